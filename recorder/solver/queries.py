"""The kernels' answers in the game's own terms: hands and faces instead of arrays."""

from collections.abc import Iterator, Sequence

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.hands.regrouping import may_regroup
from recorder.hands.unseen_cards import unseen
from recorder.solver import search
from recorder.solver.chain import INDEX, NO_FACE, WILD_FACE
from recorder.solver.position import HELD, LIMIT, encode
from recorder.solver.regrouped_wins import RoundHand, round_hands
from recorder.solver.shape import HORIZON
from recorder.solver.tables import tables_for
from schemas.cards import FACES, WILD, sort_cards
from schemas.rules import DEFAULT_RULES, Rules


class Solver:
    """The kernels behind one object, so that callers can import numba late and keep their types."""

    def distance(self, hand: Hand, rules: Rules, seen: Sequence[str]) -> int | None:
        if wins := _regrouped(hand, rules, seen):
            return _lacking(wins[0])
        encoded, tables = encode(hand, seen, rules), tables_for(rules)
        return _possible(search.nearest_dag(encoded, tables, 0, FULL_SIZE)[0])

    def shape_distance(
        self, hand: Hand, seen: Sequence[str], rules: Rules = DEFAULT_RULES
    ) -> int | None:
        if found := _regrouped(hand, rules, seen, winning=False):
            return _lacking(found[0])
        encoded, tables = encode(hand, seen), tables_for(rules)
        near = search.shape_distance_of(encoded, tables)
        if near < HORIZON:
            return near
        return _possible(search.nearest_dag(encoded, tables, 0, FULL_SIZE)[0])

    def useful_faces(
        self, hand: Hand, rules: Rules, seen: Sequence[str]
    ) -> tuple[int | None, list[str], dict[str, list[str]]]:
        """The distance, the faces that lower it, and those after each discard that keeps it."""
        if wins := _regrouped(hand, rules, seen):
            return _useful_faces(wins)
        encoded, tables = encode(hand, seen, rules), tables_for(rules)
        near, _, position, nodes, edges = search.nearest_dag(encoded, tables, 0, FULL_SIZE)
        lacks = search.lacking_faces(position, near, nodes, edges).tolist()
        spared = {card: faces_in(lacks[INDEX[card]]) for card in hand.cards if lacks[INDEX[card]]}
        return _possible(near), faces_in(lacks[NO_FACE]), spared

    def nearest_hands(
        self, hand: Hand, rules: Rules, seen: Sequence[str]
    ) -> Iterator[tuple[str, ...]]:
        """The loose cards of some of the nearest winning hands, most 胡 first, perhaps repeated.

        They count on drawing a 别杠 only if the hand would be further off without one.
        """
        if wins := _regrouped(hand, rules, seen):
            wins = [win for win in wins if win.missing != WILD] or wins
            yield from (win.cards for win in sorted(wins, key=lambda win: -(win.score.hu or 0)))
            return
        encoded, tables = encode(hand, seen, rules), tables_for(rules)
        near, _, position, nodes, edges = search.nearest_dag(encoded, tables, 0, FULL_SIZE)
        if near == search.IMPOSSIBLE:
            return
        if unseen_wilds := int(position[LIMIT, WILD_FACE] - position[HELD, WILD_FACE]):
            encoded = encode(hand, (*seen, *[WILD] * unseen_wilds), rules)
            without = search.nearest_dag(encoded, tables, 0, near)
            if without[0] == near:
                nodes, edges = without[3:]
        rows = search.nearest_hands(position, near, nodes, edges)
        for row in rows[(-rows[:, NO_FACE]).argsort(kind="stable")]:
            yield tuple(
                face for face, n in zip(FACES, row.tolist(), strict=False) for _ in range(n)
            )


def _regrouped(
    hand: Hand, rules: Rules, seen: Sequence[str], winning: bool = True
) -> list[RoundHand]:
    """Under 换统, the nearest hands that win, or are only 圆, if they lack at most one card."""
    if not may_regroup(hand, rules) or hand.size < FULL_SIZE - 1:
        return []
    left = unseen(hand, seen, rules)
    found = [
        each
        for each in round_hands(hand, rules)
        if (each.score.wins or not winning) and (not each.missing or left[each.missing] > 0)
    ]
    return [each for each in found if not each.missing] or found


def _lacking(goal: RoundHand) -> int:
    return int(goal.missing is not None)


def _useful_faces(wins: list[RoundHand]) -> tuple[int, list[str], dict[str, list[str]]]:
    spared: dict[str, list[str]] = {}
    for win in wins:
        if win.spare and win.missing:
            spared.setdefault(win.spare, []).append(win.missing)
    faces = sort_cards({win.missing for win in wins if win.missing})
    return _lacking(wins[0]), list(faces), spared


def faces_in(faces: int) -> list[str]:
    return [face for index, face in enumerate(FACES) if faces >> index & 1]


def _possible(distance: int) -> int | None:
    return None if distance == search.IMPOSSIBLE else int(distance)
