"""The kernels' answers in the game's own terms: hands and faces instead of arrays."""

from collections.abc import Iterator, Sequence

from recorder.hands.groups import Hand
from recorder.solver import search
from recorder.solver.layout import INDEX, NO_FACE
from recorder.solver.position import encode, hu_table
from recorder.solver.shape import SIGHT
from schemas.cards import FACES
from schemas.rules import DEFAULT_RULES, Rules


class Solver:
    """The questions as one object, which a caller can load late and still have typed."""

    def distance(self, hand: Hand, rules: Rules, seen: Sequence[str]) -> int | None:
        return _possible(search.distance_of(encode(hand, seen, rules), hu_table(rules)))

    def shape_distance(self, hand: Hand, seen: Sequence[str]) -> int | None:
        brief = encode(hand, seen)
        near = search.shape_distance_of(brief)
        return (
            near if near < SIGHT else _possible(search.distance_of(brief, hu_table(DEFAULT_RULES)))
        )

    def survey(
        self, hand: Hand, rules: Rules, seen: Sequence[str]
    ) -> tuple[int | None, list[str], dict[str, list[str]]]:
        """The distance, the faces that lower it, and those faces by each card to spare."""
        near, packed = search.survey(encode(hand, seen, rules), hu_table(rules))
        lacks = packed.tolist()
        spared = {card: faces_in(lacks[INDEX[card]]) for card in hand.cards if lacks[INDEX[card]]}
        return _possible(near), faces_in(lacks[NO_FACE]), spared

    def richest_hands(
        self, hand: Hand, rules: Rules, seen: Sequence[str]
    ) -> Iterator[tuple[str, ...]]:
        """The loose cards of some of the nearest winning hands, richest first, perhaps repeated."""
        rows = search.richest_hands(encode(hand, seen, rules), hu_table(rules))
        for row in rows[(-rows[:, NO_FACE]).argsort(kind="stable")]:
            yield tuple(
                face for face, n in zip(FACES, row.tolist(), strict=False) for _ in range(n)
            )


def faces_in(faces: int) -> list[str]:
    return [face for index, face in enumerate(FACES) if faces >> index & 1]


def _possible(distance: int) -> int | None:
    return None if distance == search.IMPOSSIBLE else int(distance)
