"""All of a hand's arrangements, and all the groups that some cards can be, not only the best."""

from collections.abc import Sequence
from itertools import product
from typing import Final

from recorder.hands.groups import FULL_SIZE, Hand, characters_of
from recorder.hands.regrouping import layouts, may_regroup, regrouping
from recorder.scoring.decomposition import SHAPES
from recorder.scoring.hu_table import Group, main_jing_choices, score_group
from recorder.scoring.scorer import Tally, check_discard, find_arrangements, tally_shapes
from schemas.rules import Rules

_SHAPE_OF_SORTED: Final = {"".join(sorted(shape.characters)): shape for shape in SHAPES}


def list_arrangements(hand: Hand, rules: Rules, on_discard: str | None = None) -> list[Tally]:
    """Each way to put all the loose cards into groups and at most one 口, under its best 主精.

    The hand may be of any size. `on_discard` is the loose card that came from a discard.
    The melds stay as they lie, even under 换统.
    """
    if on_discard is not None:
        check_discard(hand, on_discard, rules)
    found = find_arrangements(hand, rules, ordered_wilds=True)
    return [tally_shapes(hand, *each, rules, on_discard) for each in found]


def ranked_tallies(
    hand: Hand, rules: Rules, main_jing: str | None = None, on_discard: str | None = None
) -> list[Tally]:
    """Every arrangement, most 胡 first. Only part of a hand takes its 主精 from `main_jing`.

    Under 换统 those of a whole hand include each way to lay its face-down melds again.
    """
    is_full = hand.size == FULL_SIZE
    found = list_arrangements(hand, rules, on_discard)
    for layout in layouts(hand, rules, on_discard) if is_full and may_regroup(hand, rules) else ():
        change = regrouping(hand, layout)
        laid_again = list_arrangements(layout, rules, on_discard)
        found += [tally._replace(regrouping=change) for tally in laid_again]
    return sorted(
        (
            recounted(tally, main, rules)
            for tally in found
            for main in (main_jing_choices(tally.jing_held, rules) if is_full else [main_jing])
        ),
        key=lambda tally: (-tally.hu, len(tally.regrouping.taken_up) if tally.regrouping else 0),
    )


def groups_of(cards: Sequence[str], rules: Rules) -> list[Group]:
    """Each 句, 坎 or 口 that the cards can be, in any order, counted without 主精."""
    if len(cards) not in (2, 3):
        return []
    groups = []
    for characters in product(*(characters_of(card, rules) for card in cards)):
        if shape := _SHAPE_OF_SORTED.get("".join(sorted(characters))):
            pairs = sorted(
                zip(cards, characters, strict=True), key=lambda p: shape.characters.index(p[1])
            )
            ordered = tuple(card for card, _ in pairs)
            groups.append(score_group(shape.kind, ordered, shape.characters, None, rules))
    return groups


def recounted(tally: Tally, main_jing: str | None, rules: Rules) -> Tally:
    """The same groups under another 主精."""
    groups = tuple(
        score_group(group.kind, group.cards, group.characters, main_jing, rules)
        for group in tally.groups
    )
    hu = sum(group.hu for group in groups) + tally.bonus
    return tally._replace(hu=hu, main_jing=main_jing, groups=groups)
