"""What the coach says of a choice and of a seat."""

from typing import Final, NamedTuple

from recorder.game.view import View
from schemas.events import Action, Discard, MakeMeld, Pass

#: The share of its worth that a 统 or 泛 keeps when it is put off for a turn.
PUT_OFF: Final = 0.95


def is_dealers_pass(view: View, action: Action) -> bool:
    """Whether it ends 请统, so that the same seat can meld again before anything else happens."""
    return isinstance(action, Pass) and view.phase == "qing_tong" and view.seat == view.dealer


class Prospects(NamedTuple):
    """The chance of winning this game, and the points to expect from it."""

    chance: float
    points: float


class Goal(NamedTuple):
    """Cards that would make a hand win, and its 胡 then."""

    missing: tuple[str, ...]
    hu: int
    #: The 胡 to expect besides, from its 坎 and melds growing.
    growth: float
    #: How likely these cards are to come, against those of the hand's other goals.
    weight: float


class Candidate(NamedTuple):
    """One action and what follows it. A 对 is followed by its best discard."""

    action: Action
    distance: int | None
    #: The unseen cards that would then lower `distance`: in all, and by face.
    accepts: int
    faces: dict[str, int]
    chance: float
    #: Expected points. Where losers pay they are net of `pays`, and may be negative.
    points: float
    #: The standard error of the gap in `points` to the best candidate.
    noise: float
    #: The chance that the discard is a 点炮.
    risk: float
    #: The typical 胡 of the hands aimed at.
    hu: float
    #: What the seat can expect to pay for another's win.
    pays: float = 0.0
    #: The points that matter here as much as one does under the default rules.
    unit: float = 1.0
    #: The discard that the coach would follow it with, if one is due before any draw.
    then_throws: str | None = None
    #: The move that `chance` and `points` allow for playing next, as `evaluate_fairly` finds.
    next_move: Discard | MakeMeld | None = None
    #: Whether this discard is as well placed as the best one for every size of win that it aims at.
    keeps_up: bool = False
    #: Whether this discard has a use for the cards of the best move, a 统 or 泛 that is not of 精.
    spares_meld: bool = False
    #: The 泛 that the coach would at once make of this 统 or 招.
    then_melds: MakeMeld | None = None

    @property
    def gains(self) -> float:
        """What the seat can expect from winning: the hand's worth."""
        return self.points + self.pays

    @property
    def points_per_win(self) -> float:
        """What a win brings, on average. A hand with no chance counts as the least."""
        return self.gains / self.chance if self.chance else self.unit

    @property
    def at_stake(self) -> float:
        """What the seat can expect to gain and to pay, together."""
        return self.points + 2 * self.pays
