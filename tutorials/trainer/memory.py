"""When to see a card again, and how well it is known. `fsrs` does the scheduling."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Final, Literal

from fsrs import Card, Rating, Scheduler, State

from schemas.cards import FACES

Level = Literal["new", "learning", "known", "mastered"]
LEVELS: Final[tuple[Level, ...]] = ("new", "learning", "known", "mastered")

QUICK_MS: Final = 2_500
SLOW_MS: Final = 8_000
#: The FSRS stability from which a card is mastered. One session cannot reach it, however good.
_MASTERED_DAYS: Final = 14

_SCHEDULER: Final = Scheduler(maximum_interval=365, enable_fuzzing=False)


def rate(right: bool, ms: int, first: bool) -> Rating:
    """The FSRS rating of an answer.

    A first answer is never Easy: it may be a lucky tap, or come just after the card was shown.
    """
    if not right:
        return Rating.Again
    if ms >= SLOW_MS:
        return Rating.Hard
    return Rating.Easy if ms <= QUICK_MS and not first else Rating.Good


@dataclass(frozen=True)
class Memory:
    """One learner's schedule for each face that they have been asked, as it stands `now`."""

    cards: Mapping[str, Card]
    now: datetime
    #: The end of the learner's own day.
    midnight: datetime

    def level(self, face: str) -> Level:
        card = self.cards.get(face)
        if card is None:
            return "new"
        if card.state != State.Review:
            return "learning"
        return "mastered" if (card.stability or 0) >= _MASTERED_DAYS else "known"

    def is_due(self, face: str) -> bool:
        return face in self.cards and self.cards[face].due < self.midnight

    @property
    def due(self) -> list[str]:
        """Today's cards, the longest overdue first."""
        return sorted(filter(self.is_due, FACES), key=lambda face: self.cards[face].due)

    def count(self, *levels: Level) -> int:
        return sum(self.level(face) in levels for face in FACES)

    def after(self, face: str, right: bool, ms: int) -> Card:
        """The face's schedule once it has been answered."""
        card = self.cards.get(face)
        # A right answer before the card is due changes nothing. Otherwise one long evening of
        # drills would put off its next review for months.
        if right and card and card.state == State.Review and not self.is_due(face):
            return card
        fresh = Card(card_id=FACES.index(face), due=self.now)
        return _SCHEDULER.review_card(card or fresh, rate(right, ms, card is None), self.now, ms)[0]
