"""Presenting, grading and checking the steps of a lesson. docs/lessons.md has the shapes.

    task = task_of(lesson, step)
    task.present()        # what the learner sees, without the answer
    task.grade(answer)    # a Verdict
    task.worked()         # the answer, and why
    task.answers()        # right answers, shaped like the step's `accept`
    task.legal_moves()    # of a MoveTask

Each raises a HuapaiError if the step is impossible, which `check_lesson` finds beforehand.
"""

from tutorials.grading.cards import FindCardTask, NameCardTask
from tutorials.grading.checking import Fault, check_lesson, check_step
from tutorials.grading.counting import CountHuTask, MainJingTask
from tutorials.grading.files import lesson_from_json, read_lesson, write_lesson
from tutorials.grading.group_counts import GroupCounts
from tutorials.grading.grouping import ArrangeTask, PickGroupTask
from tutorials.grading.kinds import task_of
from tutorials.grading.moves import MoveTask
from tutorials.grading.playing import PlayTask
from tutorials.grading.reading import ChoiceTask, TextTask, WalkTask
from tutorials.grading.task import AnyTask, Task, Verdict, Worked

__all__ = [
    "AnyTask",
    "ArrangeTask",
    "ChoiceTask",
    "CountHuTask",
    "Fault",
    "FindCardTask",
    "GroupCounts",
    "MainJingTask",
    "MoveTask",
    "NameCardTask",
    "PickGroupTask",
    "PlayTask",
    "Task",
    "TextTask",
    "Verdict",
    "WalkTask",
    "Worked",
    "check_lesson",
    "check_step",
    "lesson_from_json",
    "read_lesson",
    "task_of",
    "write_lesson",
]
