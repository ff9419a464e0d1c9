"""The wrong totals that a learner is likely to reach, each with the slip that leads to it."""

from collections.abc import Iterator, Sequence
from typing import Final

from recorder.hands.groups import KIND_NAMES, Hand, Kind
from recorder.scoring.hu_table import (
    BLACK_DUIS_PER_HU,
    HU_PER_POINT,
    Group,
    points_for,
    score_group,
)
from recorder.scoring.scorer import Tally
from recorder.wording.score_text import name_group
from schemas.cards import CHARACTER, JING, RED, WILD
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.grading.arrangements import recounted

Slips = Iterator[tuple[int, Message]]

#: What each kind of set is most often counted as by mistake.
_TAKEN_FOR: Final[dict[Kind, tuple[Kind, ...]]] = {
    "kan": ("dui", "tong"),
    "dui": ("kan", "zhao"),
    "zhao": ("dui", "tong"),
    "tong": ("kan", "zhao", "fan"),
    "fan": ("tong", "zhaofan"),
    "zhaofan": ("zhao", "fan"),
}


def hu_slips(hand: Hand, tallies: Sequence[Tally], rules: Rules) -> Slips:
    """Likeliest first. `tallies` is every arrangement of the hand, richest first."""
    best = tallies[0]
    yield from _main_jing_slips(best, rules)
    yield from _slips_of_a_rule(hand, best, rules)
    for group in best.groups:
        for hu, slip in _group_slips(group, best.main_jing, rules):
            yield best.hu - group.hu + hu, slip
    for tally in tallies:
        yield tally.hu, Message("One arrangement counts that, but another counts more.")
    for group in best.groups if len(best.groups) > 1 else ():
        left_out = Message("That is the count without the {group}.", group=name_group(group))
        yield best.hu - group.hu, left_out


def _main_jing_slips(best: Tally, rules: Rules) -> Slips:
    if best.main_jing is None:
        return
    plain = recounted(best, None, rules).hu
    yield plain, Message("That is the count before 主精 doubles it.")
    yield plain * 2, Message("You doubled everything. Only the cards of the 主精 count double.")
    for jing in JING:
        slip = Message(
            "That doubles {jing}, but the 主精 is {main}.", jing=jing, main=best.main_jing
        )
        yield recounted(best, jing, rules).hu, slip
    every = plain + sum(recounted(best, jing, rules).hu - plain for jing in JING)
    yield every, Message("You doubled every 精. Only one of them is 主精.")


def _slips_of_a_rule(hand: Hand, best: Tally, rules: Rules) -> Slips:
    """One rule forgotten, or one invented, all through the hand."""
    groups = best.groups

    def without_flowers(group: Group, of: tuple[str, ...]) -> int:
        cards = tuple(
            CHARACTER[face] if card in of else card
            for card, face in zip(group.cards, group.faces, strict=True)
        )
        return score_group(group.kind, cards, group.characters, best.main_jing, rules).hu

    for cards, slip in (
        ((WILD,), Message("You counted 别杠 as a plain card. It is always a flowered one.")),
        (hand.all_cards, Message("That is the count without the flowers. Each one adds to it.")),
        (("花乙", "花九"), Message("You missed the black flowers: 花乙 and 花九 add 1 each.")),
    ):
        yield sum(without_flowers(group, cards) for group in groups) + best.bonus, slip
    yield (
        best.hu - best.bonus,
        Message("You missed that every {n} black 对 add 1.", n=BLACK_DUIS_PER_HU),
    )
    red = sum(reason.hu for group in groups for reason in group.reasons if reason.code == "red_ju")
    yield best.hu - red, Message("You missed that 上大人 and 可知礼 count 1 each.")
    if red:
        yield best.hu + 2 * red, Message("A red sentence counts 1 in all, not 1 for each card.")
    others = sum(g.kind == "ju" and not set(g.characters) <= RED for g in groups)
    yield (
        best.hu + others,
        Message("Of the sentences, only 上大人 and 可知礼 count for being sentences."),
    )
    for kou in (group for group in groups if group.kind == "kou"):
        yield best.hu - kou.hu, Message("You missed the 口: its 精 and flowers count too.")
    if hand.melds and hand.cards:
        on_table = sum(group.hu for group in best.meld_groups(hand.melds)) + best.bonus
        yield best.hu - on_table, Message("That is only the hand. The melds count too.")


def _group_slips(group: Group, main_jing: str | None, rules: Rules) -> Slips:
    """What one set might be counted as."""
    if group.kind not in _TAKEN_FOR:
        return
    name, character = name_group(group), group.characters[0]

    def hu_as(kind: Kind, other: str) -> int:
        cards = group.cards if other == character else (other,) * len(group.cards)
        return score_group(kind, cards, other * len(cards), main_jing, rules).hu

    if character in JING:
        yield (
            hu_as(group.kind, "上"),
            Message("You counted the {group} as ordinary red cards, and it is 精.", group=name),
        )
    elif character in RED:
        yield (
            hu_as(group.kind, "孔"),
            Message("You counted the {group} as black, and it is red.", group=name),
        )
    else:
        yield (
            hu_as(group.kind, "上"),
            Message("You counted the {group} as red, and it is black.", group=name),
        )
    if character in JING and group.kind == "kan":
        yield (
            hu_as("dui", character),
            Message("You counted the {group} card by card. As a 坎 it is worth more.", group=name),
        )
    for kind in _TAKEN_FOR[group.kind]:
        slip = Message("You counted the {group} as a {kind}.", group=name, kind=KIND_NAMES[kind])
        yield hu_as(kind, character), slip


def point_slips(hand: Hand, tallies: Sequence[Tally], rules: Rules) -> Slips:
    hu, least = tallies[0].hu, rules.min_hu
    yield hu, Message("That is the 胡. Now turn it into points.")
    if hu < least:
        yield 1, Message("The hand is short of {least} 胡, so it wins no point.", least=least)
        return
    points = points_for(hu, rules)
    yield 0, Message("The hand does reach {least} 胡, so it wins.", least=least)
    yield (
        points - 1,
        Message(
            "One short. {least} 胡 is already 1 point, and every {step} more add 1.",
            least=least,
            step=HU_PER_POINT,
        ),
    )
    yield (
        points + 1,
        Message(
            "One too many. The next point comes only at {hu} 胡.", hu=least + points * HU_PER_POINT
        ),
    )
    for wrong, slip in hu_slips(hand, tallies, rules):
        yield points_for(wrong, rules), slip
