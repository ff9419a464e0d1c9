"""Classes: pupils, their homework, and what the teacher sees of it."""

from replay_web.teach.classes.access import own_class, own_classes, visitor_pupils
from replay_web.teach.classes.course_homework import CourseOutline, find_courses_with
from replay_web.teach.classes.homework import check_room_for_task
from replay_web.teach.classes.lesson_choice import (
    classes_with_homework,
    count_other_classes_with_homework,
    lesson_choices,
    may_have_answers,
)
from replay_web.teach.classes.live_marks import LiveMarking, give_live_marks, open_live_column
from replay_web.teach.classes.membership import join as enrol
from replay_web.teach.classes.models import Pupil, SchoolClass
from replay_web.teach.classes.names import Name

__all__ = [
    "CourseOutline",
    "LiveMarking",
    "Name",
    "Pupil",
    "SchoolClass",
    "check_room_for_task",
    "classes_with_homework",
    "count_other_classes_with_homework",
    "enrol",
    "find_courses_with",
    "give_live_marks",
    "lesson_choices",
    "may_have_answers",
    "open_live_column",
    "own_class",
    "own_classes",
    "visitor_pupils",
]
