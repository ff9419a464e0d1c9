"""What an unfinished hand is worth so far: its melds and its best set of complete groups."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from recorder.hands.groups import CAP, RED_SENTENCES, Hand
from recorder.scoring.decomposition import GROUPS_FROM, GUARDS, ONE, ORDER, SHIFT, Shape
from recorder.scoring.hu_table import (
    loose_hu_counter,
    main_jing_choices,
    main_jing_extra,
    per_hu_table,
    plain_hu,
)
from recorder.scoring.scorer import Tally, jing_held, tally_shapes, wild_choices
from schemas.cards import CHARACTER, FLOWERED, WILD, sort_cards
from schemas.rules import Rules

# A value is this much for each 胡 and 1 for each group: of equal 胡, more groups are nearer to 圆.
_PER_HU = 16
#: Each group, packed, and the bits that hold the counts of its characters.
_GROUPS = [
    (packed, sum(15 << SHIFT[character] for character in set(shape.characters)))
    for groups in GROUPS_FROM
    for packed, shape in groups
]
_IN_ORDER = [shape for groups in GROUPS_FROM for _, shape in groups]
_RANK = {shape: (shape.kind != "kan", at) for at, shape in enumerate(_IN_ORDER)}


class _Choice(NamedTuple):
    """A group that the search may take."""

    packed: int
    shape: Shape
    is_kan: bool
    #: Its value apart from its cards' own 胡.
    worth: int


class PartialCount(NamedTuple):
    """The groups that a hand already has, and the loose cards that are in none of them."""

    tally: Tally
    spare: tuple[str, ...]


def count_so_far(hand: Hand, rules: Rules) -> PartialCount:
    """A hand of any size. Cards outside a complete group, a 口 too, count for nothing yet."""
    return _count_so_far(Hand(sort_cards(hand.cards), hand.melds), rules)


@lru_cache(maxsize=4096)
def _count_so_far(hand: Hand, rules: Rules) -> PartialCount:
    candidates = (
        tally_shapes(hand, shapes, wilds_as, held, rules)
        for wilds_as in wild_choices(hand.cards.count(WILD), rules)
        for held in [jing_held(hand, wilds_as, rules)]
        for shapes in _best_shapes(hand, wilds_as, main_jing_choices(held, rules), rules)
    )
    best = max(candidates, key=lambda tally: (tally.hu, len(tally.groups)))
    spare = list(hand.cards)
    for group in best.in_hand:
        for card in group.cards:
            spare.remove(card)
    return PartialCount(best, tuple(spare))


def _best_shapes(
    hand: Hand, wilds_as: tuple[str, ...], mains: Iterable[str | None], rules: Rules
) -> Iterable[tuple[Shape, ...]]:
    """For each 主精, without repeats, the complete groups with the most 胡, any 坎 first.

    Only characters that the hand's complete groups link affect each other, so each connected
    component is searched alone. Most draws and discards leave all of them solved already.
    """
    faces = [card for card in hand.cards if card != WILD] + [f"花{c}" for c in wilds_as]
    held = sum(ONE[CHARACTER[face]] for face in faces)
    flowers = sum(ONE[CHARACTER[face]] for face in faces if face in FLOWERED)
    wilds = sum(ONE[character] for character in wilds_as)
    melded = sum(ONE[meld.character] * len(meld.cards) for meld in hand.melds)
    components, search = _components(held), _searcher(rules)

    def best(main: str | None) -> tuple[Shape, ...]:
        shapes: list[Shape] = []
        for bits in components:
            main_here = main if main and bits & ONE[main] else None
            shapes += search(held & bits, flowers & bits, wilds & bits, melded & bits, main_here)
        return tuple(sorted(shapes, key=_RANK.__getitem__))

    return dict.fromkeys(map(best, mains))


def _components(held: int) -> list[int]:
    """The bits of each set of characters that are linked by the groups that can be made."""
    components: list[int] = []
    guarded = held | GUARDS
    for bits in [bits for packed, bits in _GROUPS if (guarded - packed) & GUARDS == GUARDS]:
        apart = []
        for other in components:
            if other & bits:
                bits |= other
            else:
                apart.append(other)
        components = [*apart, bits]
    return components


@per_hu_table
def _searcher(rules: Rules) -> Callable[[int, int, int, int, str | None], tuple[Shape, ...]]:
    """`_search` under these rules, memoized."""
    sentence_hu = {sentence: plain_hu("ju", sentence, rules) for sentence in RED_SENTENCES}
    groups_from = [
        [
            _Choice(packed, shape, shape.kind == "kan", 1 + _PER_HU * hu)
            for packed, shape in groups
            for hu in [sentence_hu.get(shape.characters, 0)]
        ]
        for groups in GROUPS_FROM
    ]
    return lru_cache(maxsize=4096)(partial(_search, groups_from, loose_hu_counter(rules)))


def _search(
    groups_from: list[list[_Choice]],
    loose_hu: Callable[[str, int, int, int, bool], int],
    held: int,
    flowers: int,
    wilds: int,
    melded: int,
    main: str | None,
) -> tuple[Shape, ...]:
    """Dynamic programming over the characters in ORDER. The numbers are packed counts."""
    guarded = held | GUARDS
    # Each character that is held, with the groups that can begin at it.
    steps = [
        (
            character,
            shift,
            held >> shift & 15,
            flowers >> shift & 15,
            wilds >> shift & 15,
            melded >> shift & 15,
            [group for group in groups if (guarded - group.packed) & GUARDS == GUARDS],
        )
        for character, groups in zip(ORDER, groups_from, strict=True)
        if held >> (shift := SHIFT[character]) & 15
    ]
    solved: dict[tuple[int, int, int, bool], tuple[int, tuple[Shape, ...]]] = {}

    def search(step: int, left: int, first: int, kan: bool) -> tuple[int, tuple[Shape, ...]]:
        """The best value and groups for the packed cards `left`, from the character at `step` on.

        Its groups before `first` are skipped, so that no set is tried twice. `kan` says that this
        character already has a 坎.
        """
        if best := solved.get(key := (step, left, first, kan)):
            return best
        character, shift, count, flowered, wild, in_melds, groups = steps[step]
        unused = left >> shift & 15
        # What the used cards of the character bring, its flowers being used first.
        used = count - unused
        hu = loose_hu(character, used, flowered if flowered < used else used, wild, kan)
        if character == main:
            hu += main_jing_extra(hu)
        value, shapes = (
            (0, ()) if step == last else search(step + 1, left - (unused << shift), 0, False)
        )
        best = value + _PER_HU * hu, shapes
        for choice in range(first, len(groups) if unused else 0):
            packed, shape, is_kan, worth = groups[choice]
            over_cap = is_kan and in_melds + 3 * (1 + kan) > CAP
            if over_cap or ((left | GUARDS) - packed) & GUARDS != GUARDS:
                continue
            value, shapes = search(step, left - packed, choice, kan or is_kan)
            if value + worth > best[0]:
                best = value + worth, (shape, *shapes)
        solved[key] = best
        return best

    last = len(steps) - 1
    return search(0, held, 0, False)[1]
