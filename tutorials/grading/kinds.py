"""The subclass of `Task` for each kind of step."""

from typing import Final

from schemas.lesson import Lesson
from schemas.lesson_steps import Step
from tutorials.grading.cards import FindCardTask, NameCardTask
from tutorials.grading.counting import CountHuTask, MainJingTask
from tutorials.grading.grouping import ArrangeTask, PickGroupTask
from tutorials.grading.moves import MoveTask
from tutorials.grading.playing import PlayTask
from tutorials.grading.reading import ChoiceTask, TextTask, WalkTask
from tutorials.grading.task import AnyTask

_TASKS: Final[dict[str, type[AnyTask]]] = {
    "text": TextTask,
    "name_card": NameCardTask,
    "find_card": FindCardTask,
    "choice": ChoiceTask,
    "pick_group": PickGroupTask,
    "arrange": ArrangeTask,
    "count_hu": CountHuTask,
    "main_jing": MainJingTask,
    "move": MoveTask,
    "walk": WalkTask,
    "play": PlayTask,
}


def task_of(lesson: Lesson, step: Step) -> AnyTask:
    return _TASKS[step.kind](lesson, step)
