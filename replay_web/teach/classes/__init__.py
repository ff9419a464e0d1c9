"""Classes: pupils, their homework, and what the teacher sees of it."""

from replay_web.teach.classes.access import lock as lock_class
from replay_web.teach.classes.access import own_class, own_classes, visitor_pupils
from replay_web.teach.classes.api_models import NewTask, TaskChange, TaskSummary
from replay_web.teach.classes.class_table import table_of
from replay_web.teach.classes.course_homework import CourseOutline, find_courses_with
from replay_web.teach.classes.deal_comparison import (
    DealComparison,
    Entrant,
    choice_at_split,
    compare,
)
from replay_web.teach.classes.deal_homework import (
    SetDeal,
    count_as_pupils,
    describe_outcome,
    first_table,
)
from replay_web.teach.classes.homework import (
    add_deal_task,
    check_room_for_task,
    make_deal,
    task_summary,
)
from replay_web.teach.classes.lesson_choice import (
    classes_with_homework,
    count_other_classes_with_homework,
    lesson_choices,
    may_have_answers,
)
from replay_web.teach.classes.live_marks import (
    LiveMarking,
    change_live_mark,
    give_live_marks,
    open_live_column,
)
from replay_web.teach.classes.membership import join as enrol
from replay_web.teach.classes.missed_homework import missed_tasks, set_missed_steps
from replay_web.teach.classes.models import Pupil, SchoolClass, Task
from replay_web.teach.classes.names import Name

__all__ = [
    "CourseOutline",
    "DealComparison",
    "Entrant",
    "LiveMarking",
    "Name",
    "NewTask",
    "Pupil",
    "SchoolClass",
    "SetDeal",
    "Task",
    "TaskChange",
    "TaskSummary",
    "add_deal_task",
    "change_live_mark",
    "check_room_for_task",
    "choice_at_split",
    "classes_with_homework",
    "compare",
    "count_as_pupils",
    "count_other_classes_with_homework",
    "describe_outcome",
    "enrol",
    "find_courses_with",
    "first_table",
    "give_live_marks",
    "lesson_choices",
    "lock_class",
    "make_deal",
    "may_have_answers",
    "missed_tasks",
    "open_live_column",
    "own_class",
    "own_classes",
    "set_missed_steps",
    "table_of",
    "task_summary",
    "visitor_pupils",
]
