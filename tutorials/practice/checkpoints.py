"""What a lesson asks in place of an exercise that was missed."""

from functools import lru_cache
from random import Random

from schemas.rules import Rules
from tutorials.grading import AnyTask, FindCardTask, NameCardTask, task_of
from tutorials.practice.topics import exercise, fresh_seed, why_not_set


def asked_again(task: AnyTask, seed: int) -> AnyTask:
    """For a checkpoint a new exercise, and for any other the same, with its cards reshuffled."""
    wanted, rules = task.step.checkpoint, Rules(**task.rules.stated)
    if wanted and not why_not_set(wanted.topic, wanted.level, rules):
        return _generated(wanted.topic, wanted.level, seed, rules)
    if isinstance(task, NameCardTask | FindCardTask):
        # The id sets the order of the options.
        changes = {"id": f"again-{seed}", "options": tuple(task.options)}
        return task_of(task.lesson, task.step.model_copy(update=changes))
    return task


@lru_cache(maxsize=256)
def _generated(topic: str, level: int, seed: int, rules: Rules) -> AnyTask:
    return exercise(topic, level, fresh_seed(topic, level, Random(seed), rules), rules)
