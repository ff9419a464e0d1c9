"""All of a hand's arrangements, and all the groups that some cards can be, not only the best."""

from collections.abc import Sequence
from itertools import product
from typing import Final

from recorder.hands.groups import Hand, characters_of
from recorder.scoring.decomposition import SHAPES
from recorder.scoring.hu_table import Group, score_group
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
