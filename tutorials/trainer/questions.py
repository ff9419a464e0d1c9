"""One question of a drill, and its wrong options."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final, Literal

from pydantic import BaseModel

from schemas.cards import CHARACTER, CHARACTERS, FACES, FLOWERED, is_red
from tutorials.faces.features import PORTRAITS

#: `turned` is one end upside down, and `grey` one end with red and black made the same.
View = Literal["whole", "tip", "turned", "grey"]
OPTIONS: Final = 4


class Picture(BaseModel):
    face: str
    view: View
    #: For a tip: how much of the character's height is seen.
    shown: float | None = None
    #: Random. It names the picture in its address, and seeds its augmentation.
    key: str
    #: Its place in `HANDS`. A photographed deck has only its own hand.
    hand: int = 0


class Question(BaseModel):
    """The server's own copy, with the answer in it."""

    #: `name` shows pictures and offers names; `find` is the other way round.
    asks: Literal["name", "find", "colour", "flower"]
    face: str
    options: list[str]
    pictures: list[Picture]
    #: In a pile, which of the pictures is asked about.
    at: int = 0

    @property
    def answer(self) -> str:
        if self.asks == "colour":
            return "red" if is_red(self.face) else "black"
        if self.asks == "flower":
            return "flowered" if self.face in FLOWERED else "plain"
        return self.face


def look_alikes(face: str) -> tuple[str, ...]:
    """The faces that are easily taken for this one.

    A plain card's flowered twin is among them. Otherwise a flowered option would always be right.
    """
    twin = [flowered for flowered in FLOWERED if CHARACTER[flowered] == face]
    return (*PORTRAITS[face].look_alikes, *twin)


def choose_options(face: str, confusions: Iterable[Sequence[str]], random: Random) -> list[str]:
    """The face and three others, shuffled.

    `confusions` are the pairs that the learner mixes up, worst first, and give up to two options.
    Look-alikes come next, then cards of the same ink, so that colour does not give the answer away.
    """
    own = dict.fromkeys(
        other for pair in confusions if face in pair for other in pair if other != face
    )
    alike = look_alikes(face)
    rest = sorted(
        random.sample(FACES, len(FACES)),
        key=lambda other: (is_red(other) != is_red(face), other not in CHARACTERS),
    )
    ranked = dict.fromkeys((face, *list(own)[:2], *random.sample(alike, len(alike)), *rest))
    return random.sample(list(ranked)[:OPTIONS], OPTIONS)


def new_picture(
    face: str, view: View, random: Random, shown: float | None = None, hand: int = 0
) -> Picture:
    key = f"{random.getrandbits(64):016x}"
    return Picture(face=face, view=view, shown=shown, key=key, hand=hand)
