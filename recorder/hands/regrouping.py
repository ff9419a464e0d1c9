"""换统: the ways in which a winner may take up its face-down melds and lay them again."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from recorder.hands.groups import MELD_SIZES, Hand, Meld, MeldKind, characters_of
from schemas.cards import CHARACTER, FACES, FLOWERED, WILD, sort_cards
from schemas.rules import Rules

#: What a meld takes beyond a group's three cards. Each of those was paid for with a draw.
_EXTRA_CARDS: Final[dict[MeldKind, int]] = {"tong": 1, "fan": 2}
_FLOWERS_FIRST: Final = sorted(FACES, key=lambda face: face not in FLOWERED)


class Regrouping(NamedTuple):
    """The melds that were taken up, and those laid in their place."""

    taken_up: tuple[Meld, ...]
    laid: tuple[Meld, ...]


class _Option(NamedTuple):
    """A meld that could be laid: its cards that are held, its 别杠, and how many it lacks."""

    meld: Meld
    held: tuple[str, ...]
    wilds: int
    lacking: int


def may_regroup(hand: Hand, rules: Rules) -> bool:
    return rules.regroup_tong and any(meld.face_down for meld in hand.melds)


def layouts(
    hand: Hand, rules: Rules, on_discard: str | None = None, to_come: int = 0
) -> Iterator[Hand]:
    """The hand under each choice of 统 and 泛 that take as many extra cards as its own do.

    A meld gets its character's flowers first, since they are never worth more outside it.
    `on_discard` stays loose. The melds may count on `to_come` cards that are not held: each is
    written as its plain character, and makes the layout one card larger than the hand.
    """
    down = [meld for meld in hand.melds if meld.face_down]
    cards = (*hand.cards, *(card for meld in down for card in meld.cards))
    free = Counter(cards)
    if on_discard:
        free[on_discard] -= 1
    stocks: dict[str, list[str]] = {}
    for face in _FLOWERS_FIRST:
        if copies := free.get(face):
            stocks.setdefault(CHARACTER[face], []).extend([face] * copies)
    wilds = len(stocks.pop(WILD, ()))
    face_up = {meld.character for meld in hand.melds if not meld.face_down}
    jing = characters_of(WILD, rules)
    options = [
        found
        for character, stock in stocks.items()
        if character not in face_up
        and (found := _options(tuple(stock), wilds * (character in jing), to_come))
    ]
    extra = sum(_EXTRA_CARDS[meld.kind] for meld in down)
    for chosen in _choices(options, extra, wilds, to_come):
        loose = list(cards)
        for option in chosen:
            for card in option.held:
                loose.remove(card)
        yield Hand(tuple(loose), _in_place(hand.melds, [option.meld for option in chosen]))


def regrouping(before: Hand, after: Hand) -> Regrouping | None:
    """How a layout differs from the hand. None if its melds are the same."""
    old, new = (
        [meld._replace(cards=sort_cards(meld.cards)) for meld in hand.melds]
        for hand in (before, after)
    )
    taken_up = tuple(meld for meld in old if meld not in new)
    laid = tuple(meld for meld in new if meld not in old)
    return Regrouping(taken_up, laid) if laid else None


@cache
def _options(stock: tuple[str, ...], most_wilds: int, to_come: int) -> list[_Option]:
    """The melds of one character, whose cards are `stock`."""
    options = []
    for kind in _EXTRA_CARDS:
        for wilds in range(most_wilds + 1):
            own = MELD_SIZES[kind] - wilds
            if (lacking := max(0, own - len(stock))) <= to_come:
                held = (*stock[:own], *[WILD] * wilds)
                meld = Meld(kind, sort_cards((*held, *[CHARACTER[stock[0]]] * lacking)))
                options.append(_Option(meld, held, wilds, lacking))
    return options


def _choices(
    options: list[list[_Option]], extra: int, wilds: int, to_come: int
) -> Iterator[tuple[_Option, ...]]:
    """At most one option of each character, such that they take exactly `extra` extra cards."""
    if not extra:
        yield ()
        return
    for at, own in enumerate(options):
        for option in own:
            left = (
                extra - _EXTRA_CARDS[option.meld.kind],
                wilds - option.wilds,
                to_come - option.lacking,
            )
            if min(left) >= 0:
                for others in _choices(options[at + 1 :], *left):
                    yield option, *others


def _in_place(old: tuple[Meld, ...], laid: list[Meld]) -> tuple[Meld, ...]:
    """The face-up melds and those laid again, each where its character lay before, or last."""
    places = {meld.character: at for at, meld in enumerate(old)}
    melds = [*(meld for meld in old if not meld.face_down), *laid]
    return tuple(sorted(melds, key=lambda meld: places.get(meld.character, len(old))))
