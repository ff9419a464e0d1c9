"""Classes: pupils, their homework, and what the teacher sees of it."""

from replay_web.teach.classes.lesson_choice import (
    classes_with_homework,
    count_other_classes_with_homework,
    lesson_choices,
    may_have_answers,
)

__all__ = [
    "classes_with_homework",
    "count_other_classes_with_homework",
    "lesson_choices",
    "may_have_answers",
]
