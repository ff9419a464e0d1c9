"""How lessons reach the learner's memory of the cards, which the drills keep."""

from collections.abc import Collection
from typing import Final, Protocol

from flask import current_app
from flask.sansio.app import App

from tutorials.grading import AnyTask, FindCardTask, NameCardTask

_KEPT: Final = "lessons.card_memory"


class CardMemory(Protocol):
    """That of the person who made the request."""

    def known(self) -> set[str]:
        """The faces that they can read."""

    def seen(self) -> set[str]:
        """The faces that they have been shown or asked, known or not."""

    def met(self, faces: Collection[str]) -> None:
        """These were shown with their names."""

    def answered(self, face: str, right: bool) -> None:
        """They were asked for a face."""


def keep_card_memory_in(app: App, memory: CardMemory) -> None:
    app.extensions[_KEPT] = memory


def card_memory() -> CardMemory:
    memory: CardMemory = current_app.extensions[_KEPT]
    return memory


def remember_first_answer(task: AnyTask, right: bool, hinted: bool) -> None:
    """If the step asks for a card. One that was found with a hint is not yet known."""
    if not isinstance(task, NameCardTask | FindCardTask):
        return
    if right and hinted:
        card_memory().met([task.step.card])
    else:
        card_memory().answered(task.step.card, right)
