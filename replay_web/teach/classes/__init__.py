"""Classes: pupils, their homework, and what the teacher sees of it."""

from replay_web.teach.classes.lesson_choice import lesson_choices, may_have_answers

__all__ = ["lesson_choices", "may_have_answers"]
