"""Classes: pupils, their homework, and what the teacher sees of it."""

from replay_web.teach.classes.course_homework import CourseOutline, find_courses_with
from replay_web.teach.classes.lesson_choice import (
    classes_with_homework,
    count_other_classes_with_homework,
    lesson_choices,
    may_have_answers,
)

__all__ = [
    "CourseOutline",
    "classes_with_homework",
    "count_other_classes_with_homework",
    "find_courses_with",
    "lesson_choices",
    "may_have_answers",
]
