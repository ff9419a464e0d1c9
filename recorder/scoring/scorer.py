"""The 胡 of a hand under its best arrangement, its best faces for 别杠 and its 主精."""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement, product
from operator import attrgetter, itemgetter
from typing import Final, NamedTuple

from typing_extensions import TypedDict

from recorder.hands.groups import CAP, FULL_SIZE, Hand, Meld, characters_of
from recorder.hands.regrouping import Regrouping, layouts, may_regroup, regrouping
from recorder.hands.restrictions import discard_restriction
from recorder.scoring.best_arrangement import Arrangement, highest_scoring
from recorder.scoring.decomposition import CODE, SHAPES, Shape, splits, splits_without_kou
from recorder.scoring.hu_table import (
    BLACK_DUIS_PER_HU,
    Group,
    GroupJson,
    Placed,
    group_table,
    is_black_dui,
    main_jing_choices,
    points_for,
)
from schemas.cards import CHARACTER, FACES, FLOWERED, WILD
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules

_CODE: Final = {face: CODE.get(CHARACTER[face], 0) for face in FACES}
_FLOWERED: Final = frozenset(FLOWERED)
_hu_of: Final = attrgetter("hu")
_PLAIN_CARDS: Final = {
    shape.characters: tuple(map(CHARACTER.__getitem__, shape.characters)) for shape in SHAPES
}


class Tally(NamedTuple):
    """Scored groups, the hand's own first and then its melds, and their total."""

    hu: int
    main_jing: str | None
    groups: tuple[Group, ...]
    bonus: int
    #: How many of each 精 the hand holds, each 别杠 as what it stands for.
    jing_held: tuple[int, ...]
    #: The least 胡 that wins.
    min_hu: int
    #: The melds that were counted. Under 换统 they may not be the hand's own.
    melds: tuple[Meld, ...]
    regrouping: Regrouping | None = None

    @property
    def in_hand(self) -> tuple[Group, ...]:
        """The groups that are not among `melds`. A 坎 may have been counted as a 对."""
        return self.groups[: len(self.groups) - len(self.melds)]

    @property
    def on_table(self) -> tuple[Group, ...]:
        return self.groups[len(self.groups) - len(self.melds) :]

    @property
    def hand(self) -> Hand:
        """The cards that were counted, with the melds as they were laid for that."""
        return Hand(tuple(card for group in self.in_hand for card in group.cards), self.melds)


class ScoreJson(TypedDict):
    """A hand's score. One that is not 圆 has a null `hu` and no `groups`."""

    round: bool
    wins: bool
    hu: int | None
    points: int
    main_jing: str | None
    groups: list[GroupJson]
    bonus: int


class Score(NamedTuple):
    """What a full hand is worth. `tally` is None when it is not 圆."""

    tally: Tally | None
    points: int

    @property
    def round(self) -> bool:
        return self.tally is not None

    @property
    def wins(self) -> bool:
        """Points do not tell: where they are the 胡, a win of 0 胡 earns none."""
        return self.tally is not None and self.tally.hu >= self.tally.min_hu

    @property
    def hu(self) -> int | None:
        return self.tally.hu if self.tally else None

    def to_json(self) -> ScoreJson:
        tally = self.tally
        return {
            "round": self.round,
            "wins": self.wins,
            "hu": self.hu,
            "points": self.points,
            "main_jing": tally.main_jing if tally else None,
            "groups": [group.to_json() for group in tally.groups] if tally else [],
            "bonus": tally.bonus if tally else 0,
        }


_NOT_ROUND: Final = Score(None, 0)


def score(hand: Hand, rules: Rules = DEFAULT_RULES, on_discard: str | None = None) -> Score:
    """Score 26 cards. `on_discard` is the one among them that came from a discard."""
    if hand.size != FULL_SIZE:
        raise IllegalError(
            Message(
                "A hand is scored at 26 cards, counting three for each meld. This one has {n}.",
                n=hand.size,
            )
        )
    if on_discard is not None:
        check_discard(hand, on_discard, rules)
    best = best_tally(hand, rules, on_discard)
    if may_regroup(hand, rules):
        best = _best_regrouped(hand, best, rules, on_discard)
    return Score(best, points_for(best.hu, rules)) if best else _NOT_ROUND


def best_tally(hand: Hand, rules: Rules, on_discard: str | None = None) -> Tally | None:
    """The count of 26 cards with their melds as they lie, or None if they are not 圆 so."""
    # When one 别杠 is the discard it matters which is which: the first is the discard.
    found = find_arrangements(hand, rules, ordered_wilds=on_discard == WILD)
    if not found:
        return None
    if on_discard is None:
        chosen = highest_scoring(found, hand, rules) if len(found) > 1 else found[0]
        return tally_shapes(hand, *chosen, rules)
    return max([tally_shapes(hand, *each, rules, on_discard) for each in found], key=_hu_of)


def _best_regrouped(
    hand: Hand, as_they_lie: Tally | None, rules: Rules, on_discard: str | None
) -> Tally | None:
    """换统: the most 胡 under any layout of the melds, and for as many, the least change."""
    best, changed = as_they_lie, 0
    for layout in layouts(hand, rules, on_discard):
        tally = best_tally(layout, rules, on_discard)
        if not tally or (best and tally.hu < best.hu):
            continue
        change = regrouping(hand, layout)
        if change and (not best or tally.hu > best.hu or len(change.taken_up) < changed):
            best, changed = tally._replace(regrouping=change), len(change.taken_up)
    return best


def check_discard(hand: Hand, on_discard: str, rules: Rules) -> None:
    """Refuse a winning discard that is not a loose card of the hand, or that nobody could throw."""
    if on_discard not in hand.cards:
        raise IllegalError(
            Message("The discard, {card}, is not among the hand's loose cards.", card=on_discard)
        )
    if rule := discard_restriction(hand, on_discard, rules):
        raise IllegalError(rule)


def find_arrangements(hand: Hand, rules: Rules, ordered_wilds: bool) -> list[Arrangement]:
    """Each way to put all the loose cards into groups and at most one 口, within the cap.

    With `ordered_wilds`, two 别杠 as 三 and 五 differ from the same two as 五 and 三.
    """
    cards = hand.cards
    code, wilds = sum(map(_CODE.__getitem__, cards)), cards.count(WILD)
    split = splits if len(cards) % 3 else splits_without_kou
    choices: Iterable[tuple[str, ...]] = ((),)
    if wilds:
        choices = (
            product(characters_of(WILD, rules), repeat=wilds)
            if ordered_wilds
            else wild_choices(wilds, rules)
        )
    arrangements = []
    for wilds_as in choices:
        if found := split(sum(map(CODE.__getitem__, wilds_as), code)):
            held = jing_held(hand, wilds_as, rules)
            if max(held) > CAP:
                found = [shapes for shapes in found if within_cap(shapes, hand)]
            arrangements += [(shapes, wilds_as, held) for shapes in found]
    return arrangements


def wild_choices(wilds: int, rules: Rules) -> Iterable[tuple[str, ...]]:
    """What so many loose 别杠 can stand for, in no particular order."""
    return combinations_with_replacement(characters_of(WILD, rules), wilds)


def within_cap(shapes: Iterable[Shape], hand: Hand) -> bool:
    """Whether no character has more than `CAP` cards in the melds, 坎 and pair 口 together."""
    in_sets = {meld.character: len(meld.cards) for meld in hand.melds}
    for _, characters in shapes:
        if characters[0] == characters[1]:
            in_sets[characters[0]] = in_sets.get(characters[0], 0) + len(characters)
    return max(in_sets.values(), default=0) <= CAP


def jing_held(hand: Hand, wilds_as: Iterable[str], rules: Rules) -> tuple[int, ...]:
    """How many of each 精 the hand holds, melds included, with its loose 别杠 as `wilds_as`."""
    characters = "".join((*hand.cards, *wilds_as))
    for meld in hand.melds:
        characters += meld.character * len(meld.cards)
    return tuple(map(characters.count, rules.setup.jing))


def tally_shapes(
    hand: Hand,
    shapes: Sequence[Shape],
    wilds_as: Sequence[str],
    held: tuple[int, ...],
    rules: Rules,
    on_discard: str | None = None,
) -> Tally:
    """The hand's cards dealt into `shapes`, which begin with any 坎, under the best 主精."""
    placed = _place_cards(hand.cards, shapes, wilds_as, on_discard)
    for meld in hand.melds:
        placed.append((meld.kind, meld.cards, meld.character * len(meld.cards)))
    black_duis = [
        of for kind, _, of in placed if kind == "dui" and is_black_dui(kind, of[0], rules)
    ]
    bonus = len(black_duis) // BLACK_DUIS_PER_HU
    counted = list(map(group_table(rules).__getitem__, placed))
    best: tuple[int, str | None, tuple[Group, ...]] = -1, None, ()
    for main in main_jing_choices(held, rules):
        groups = tuple(map(itemgetter(main), counted))
        if (hu := sum(map(_hu_of, groups))) > best[0]:
            best = hu, main, groups
    return Tally(best[0] + bonus, best[1], best[2], bonus, held, rules.min_hu, hand.melds)


def _place_cards(
    cards: Sequence[str], shapes: Sequence[Shape], wilds_as: Sequence[str], on_discard: str | None
) -> list[Placed]:
    """Give each shape real cards: flowers to a 坎 first, where they can be worth the most."""
    # By character, the cards to use before plain ones, taken from the end.
    special: dict[str, list[str]] = {}
    for card in _FLOWERED.intersection(cards):
        special[CHARACTER[card]] = [card] * cards.count(card)
    for character in wilds_as:
        special.setdefault(character, []).append(WILD)
    completed = None
    if on_discard is not None:
        character = wilds_as[0] if on_discard == WILD else CHARACTER[on_discard]
        stock = special.setdefault(character, [])
        stock[:0] = [character] * cards.count(character)
        # The discard goes last, and so lands in a 坎 only if it has to.
        stock.remove(on_discard)
        stock.insert(0, on_discard)
        completed = character if len(stock) == 3 else None
    placed: list[Placed] = []
    all_plain = special.keys().isdisjoint
    for kind, of in shapes:
        taken = _PLAIN_CARDS[of]
        if not all_plain(taken):
            taken = tuple([special[c].pop() if special.get(c) else c for c in taken])
        if kind == "kan":
            placed.append(("dui" if of[0] == completed else kind, taken[::-1], of))
        else:
            placed.append((kind, taken, of))
    return placed
