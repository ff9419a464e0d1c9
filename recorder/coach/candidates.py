"""What the coach says of a choice and of a seat."""

from typing import NamedTuple

from schemas.events import Action


class Prospects(NamedTuple):
    """The chance of winning this game, and the points to expect from it."""

    chance: float
    points: float


class Candidate(NamedTuple):
    """One action and what follows it. A 对 is followed by its best discard."""

    action: Action
    distance: int | None
    #: The unseen cards that would then lower `distance`: in all, and by face.
    accepts: int
    faces: dict[str, int]
    chance: float
    points: float
    #: The standard error of the gap in `points` to the best candidate.
    noise: float
    #: The chance that the discard is a 点炮.
    risk: float
    #: The typical 胡 of the hands aimed at.
    hu: float
