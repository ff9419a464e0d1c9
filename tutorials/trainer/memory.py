"""When to see a card again, and how well it is known. `fsrs` does the scheduling."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Final, Literal

from fsrs import Card, Rating, Scheduler, State

from schemas.cards import FACES

Level = Literal["new", "learning", "known", "mastered"]
LEVELS: Final[tuple[Level, ...]] = ("new", "learning", "known", "mastered")

QUICK_MS: Final = 2_500
SLOW_MS: Final = 8_000
#: The FSRS stability from which a card is mastered. One session cannot reach it, however good.
_MASTERED_DAYS: Final = 14
#: For this long after a card was missed, naming it shows only that the correction is still in mind.
_FRESH_FOR: Final = timedelta(hours=6)
_DAY: Final = timedelta(days=1)

_SCHEDULER: Final = Scheduler(maximum_interval=365, enable_fuzzing=False)
_WITHOUT_STEPS: Final = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


def rate(ms: int, known: bool) -> Rating:
    """The FSRS rating of a right answer.

    Only a known card can be Easy. Any other was shown with its name too recently for speed to tell.
    """
    if ms >= SLOW_MS:
        return Rating.Hard
    return Rating.Easy if ms <= QUICK_MS and known else Rating.Good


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

    def after_meeting(self, face: str) -> Card:
        """The face's schedule once it has been shown with its name. A new one is due today."""
        return self.cards.get(face) or Card(card_id=FACES.index(face), due=self.now)

    def after_lesson(self, face: str, right: bool) -> Card:
        """Like `after`, for a lesson's question, which is not timed and does not come twice.

        So one right answer makes a card known, and the next day's review tests that.
        """
        card = self.after_meeting(face)
        if not right or card.state == State.Review or self._just_stumbled_on(card):
            return self.after(face, right, (QUICK_MS + SLOW_MS) // 2)
        known, _ = _WITHOUT_STEPS.review_card(card, Rating.Good, self.now)
        return replace(known, due=self.now + _DAY)

    def after(self, face: str, right: bool, ms: int) -> Card:
        """The face's schedule once it has been answered.

        In every time zone, a miss makes it one of today's cards and a right answer takes it off.
        """
        card = self.after_meeting(face)
        if not right:
            return replace(self._reviewed(card, Rating.Again, ms), due=self.now)
        known = card.state == State.Review
        # A right answer before the card is due changes nothing. Otherwise one long evening of
        # drills would put off its next review for months.
        if known and not self.is_due(face):
            return card
        if not self._just_stumbled_on(card):
            card = self._reviewed(card, rate(ms, known), ms)
        return replace(card, due=max(card.due, self.now + _DAY))

    def _just_stumbled_on(self, card: Card) -> bool:
        """A miss puts a card on the first learning step, and slow answers leave it there."""
        return (
            card.step == 0
            and card.last_review is not None
            and self.now < card.last_review + _FRESH_FOR
        )

    def _reviewed(self, card: Card, rating: Rating, ms: int) -> Card:
        return _SCHEDULER.review_card(card, rating, self.now, ms)[0]
