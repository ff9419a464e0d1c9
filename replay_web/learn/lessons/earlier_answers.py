"""Showing an answer in a later version of its step, whose options may have moved or gone."""

from typing import Any

from sqlalchemy.orm import Session

from replay_web.learn.lessons.models import Attempt
from replay_web.learn.lessons.rewording import option_places
from replay_web.learn.lessons.store import load
from schemas.errors import HuapaiError
from tutorials.grading import AnyTask, ChoiceTask, FindCardTask


def answer_now(session: Session, task: AnyTask, attempt: Attempt) -> Any:
    """The attempt's answer as it would be given to `task`. None if it no longer can be."""
    edition = load(session, attempt.lesson_id, attempt.version)
    then, answer = edition and edition.task(attempt.step_id), attempt.answer
    if isinstance(then, ChoiceTask) and isinstance(task, ChoiceTask):
        places = option_places(then.step.options, task.step.options)
        return [places[at] for at in answer] if set(answer) <= places.keys() else None
    if isinstance(then, FindCardTask) and isinstance(task, FindCardTask) and type(answer) is int:
        card = then.read(answer)
        return task.options.index(card) if card in task.options else None
    try:
        return None if task.impossible(task.read(answer)) else answer
    except HuapaiError:
        return None
