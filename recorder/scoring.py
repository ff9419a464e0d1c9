"""The 胡 of a hand under its best arrangement, its best faces for 别杠 and its 主精."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from typing import Any, Final, NamedTuple

from recorder.groups import CAP, FULL_SIZE, Hand, Kind
from recorder.shapes import ONE, Shape, splits
from recorder.values import BLACK_DUIS_PER_HU, Group, is_black_dui, points_for, score_group
from schemas.cards import CHARACTER, CHARACTERS, FACES, JING, WILD
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules

_PACKED: Final = {face: ONE.get(CHARACTER[face], 0) for face in FACES}


class Tally(NamedTuple):
    """Scored groups, the hand's own first and then its melds, and their total."""

    hu: int
    main_jing: str | None
    groups: tuple[Group, ...]
    bonus: int
    #: How many of 三, 五 and 七 the hand holds, each 别杠 as what it stands for.
    jing_held: tuple[int, ...]


class Score(NamedTuple):
    """What a full hand is worth. `tally` is None when it is not 圆."""

    tally: Tally | None
    points: int

    @property
    def round(self) -> bool:
        return self.tally is not None

    @property
    def wins(self) -> bool:
        return self.points > 0

    @property
    def hu(self) -> int | None:
        return self.tally.hu if self.tally else None

    def to_json(self) -> dict[str, Any]:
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
    if on_discard is not None and on_discard not in hand.cards:
        raise IllegalError(
            Message("The discard, {card}, is not among the hand's loose cards.", card=on_discard)
        )
    best = None
    for tally in tallies(hand, rules, on_discard):
        if best is None or tally.hu > best.hu:
            best = tally
    return Score(best, points_for(best.hu, rules)) if best else _NOT_ROUND


def tallies(hand: Hand, rules: Rules, on_discard: str | None = None) -> Iterator[Tally]:
    """Every arrangement that makes the hand 圆, under each 主精 that it may have."""
    packed = sum(map(_PACKED.__getitem__, hand.cards))
    wilds = hand.cards.count(WILD)
    # When one 别杠 is the discard it matters which is which: the first is the discard.
    choices = product(JING, repeat=wilds) if on_discard == WILD else wild_choices(wilds)
    for wilds_as in choices:
        for shapes in splits(packed + sum(map(ONE.__getitem__, wilds_as))):
            if not (wilds or hand.melds) or within_cap(shapes, hand):
                yield from tally_shapes(hand, shapes, wilds_as, rules, on_discard)


def wild_choices(wilds: int) -> Iterable[tuple[str, ...]]:
    """What so many loose 别杠 can stand for."""
    return combinations_with_replacement(JING, wilds)


def within_cap(shapes: Iterable[Shape], hand: Hand) -> bool:
    in_sets = {meld.character: len(meld.cards) for meld in hand.melds}
    for _, characters in shapes:
        if characters[0] == characters[1]:
            in_sets[characters[0]] = in_sets.get(characters[0], 0) + len(characters)
    return max(in_sets.values(), default=0) <= CAP


def main_jing_choices(held: Sequence[int], rules: Rules) -> Sequence[str | None]:
    """Which 精 may be 主精, given how many of 三, 五 and 七 are held. The best score decides."""
    least = max(*held, 1) if rules.main_jing == "most_held" else 1
    return [jing for jing, count in zip(JING, held, strict=True) if count >= least] or [None]


def jing_held(hand: Hand, wilds_as: Iterable[str]) -> tuple[int, ...]:
    characters = [*map(CHARACTER.__getitem__, hand.cards), *wilds_as]
    for meld in hand.melds:
        characters += meld.character * len(meld.cards)
    return tuple(map(characters.count, JING))


def tally_shapes(
    hand: Hand,
    shapes: Sequence[Shape],
    wilds_as: Sequence[str],
    rules: Rules,
    on_discard: str | None = None,
) -> Iterator[Tally]:
    """The hand's cards dealt into `shapes` and counted, once for each possible 主精."""
    placed = _place_cards(hand.cards, shapes, wilds_as, on_discard)
    placed += [(meld.kind, meld.cards, meld.character * len(meld.cards)) for meld in hand.melds]
    bonus = sum([is_black_dui(kind, of[0]) for kind, _, of in placed]) // BLACK_DUIS_PER_HU
    held = jing_held(hand, wilds_as)
    for main in main_jing_choices(held, rules):
        groups = tuple([score_group(kind, cards, of, main, rules) for kind, cards, of in placed])
        yield Tally(sum([group.hu for group in groups]) + bonus, main, groups, bonus, held)


def _place_cards(
    cards: Sequence[str], shapes: Sequence[Shape], wilds_as: Sequence[str], on_discard: str | None
) -> list[tuple[Kind, tuple[str, ...], str]]:
    """Give each shape real cards: flowers to a 坎 first, where they can be worth the most."""
    stock: dict[str, list[str]] = {character: [] for character in CHARACTERS}
    for card in sorted(cards, key=len):
        if card != WILD:
            stock[CHARACTER[card]].append(card)
    for character in wilds_as:
        stock[character].append(WILD)
    completed = None
    if on_discard is not None:
        character = wilds_as[0] if on_discard == WILD else CHARACTER[on_discard]
        # Cards are taken from the end, so the discard lands in a 坎 only if it has to.
        stock[character].remove(on_discard)
        stock[character].insert(0, on_discard)
        completed = character if len(stock[character]) == 3 else None
    placed: list[tuple[Kind, tuple[str, ...], str]] = []
    for kind, of in sorted(shapes, key=_placing_order):
        if kind == "kan":
            three = tuple(stock[of[0]][-3:])
            del stock[of[0]][-3:]
            placed.append(("dui" if of[0] == completed else kind, three, of))
        else:
            placed.append((kind, tuple([stock[character].pop() for character in of]), of))
    return placed


_RANK: Final = {"kan": 0, "ju": 1, "kou": 2}


def _placing_order(shape: Shape) -> int:
    return _RANK[shape[0]]
