"""The wrong totals that a learner is likely to reach, each with a reply that names the mistake."""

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
from schemas.cards import CHARACTER, RED, WILD
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.grading.arrangements import recounted

Miscounts = Iterator[tuple[int, Message]]

#: What each kind of set is most often counted as by mistake.
_TAKEN_FOR: Final[dict[Kind, tuple[Kind, ...]]] = {
    "kan": ("dui", "tong"),
    "dui": ("kan", "zhao"),
    "zhao": ("dui", "tong"),
    "tong": ("kan", "zhao", "fan"),
    "fan": ("tong", "zhaofan"),
    "zhaofan": ("zhao", "fan"),
}


def hu_miscounts(hand: Hand, tallies: Sequence[Tally], rules: Rules) -> Miscounts:
    """Likeliest first. `tallies` is every arrangement of the hand, highest count first."""
    best = tallies[0]
    yield from _main_jing_miscounts(best, rules)
    yield from _rule_miscounts(hand, best, rules)
    for group in best.groups:
        for hu, reply in _group_miscounts(group, best.main_jing, rules):
            yield best.hu - group.hu + hu, reply
    for tally in tallies:
        yield tally.hu, Message("One arrangement counts that, but another counts more.")
    for group in best.groups if len(best.groups) > 1 else ():
        left_out = Message("That is the count without the {group}.", group=name_group(group))
        yield best.hu - group.hu, left_out


def _main_jing_miscounts(best: Tally, rules: Rules) -> Miscounts:
    if best.main_jing is None:
        return
    plain = recounted(best, None, rules).hu
    yield plain, Message("That is the count before 主精 doubles it.")
    yield plain * 2, Message("You doubled everything. Only the cards of the 主精 count double.")
    for jing in rules.setup.jing:
        reply = Message(
            "That doubles {jing}, but the 主精 is {main}.", jing=jing, main=best.main_jing
        )
        yield recounted(best, jing, rules).hu, reply
    every = plain + sum(recounted(best, jing, rules).hu - plain for jing in rules.setup.jing)
    yield every, Message("You doubled every 精. Only one of them is 主精.")


def _rule_miscounts(hand: Hand, best: Tally, rules: Rules) -> Miscounts:
    """The totals from forgetting one rule, or inventing one, throughout the hand."""
    groups = best.groups

    def without_flowers(group: Group, of: tuple[str, ...]) -> int:
        cards = tuple(
            CHARACTER[face] if card in of else card
            for card, face in zip(group.cards, group.faces, strict=True)
        )
        return score_group(group.kind, cards, group.characters, best.main_jing, rules).hu

    for cards, reply in (
        ((WILD,), Message("You counted 别杠 as a plain card. It is always a flowered one.")),
        (hand.all_cards, Message("That is the count without the flowers. Each one adds to it.")),
        (("花乙", "花九"), Message("You missed the black flowers: 花乙 and 花九 add 1 each.")),
    ):
        yield sum(without_flowers(group, cards) for group in groups) + best.bonus, reply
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


def _group_miscounts(group: Group, main_jing: str | None, rules: Rules) -> Miscounts:
    """The 胡 of one set if it is taken for another colour or another kind of set."""
    if group.kind not in _TAKEN_FOR:
        return
    name, character = name_group(group), group.characters[0]

    def hu_as(kind: Kind, other: str) -> int:
        cards = group.cards if other == character else (other,) * len(group.cards)
        return score_group(kind, cards, other * len(cards), main_jing, rules).hu

    if character in rules.setup.jing:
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
    if character in rules.setup.jing and group.kind == "kan":
        yield (
            hu_as("dui", character),
            Message("You counted the {group} card by card. As a 坎 it is worth more.", group=name),
        )
    for kind in _TAKEN_FOR[group.kind]:
        reply = Message("You counted the {group} as a {kind}.", group=name, kind=KIND_NAMES[kind])
        yield hu_as(kind, character), reply


def point_miscounts(hand: Hand, tallies: Sequence[Tally], rules: Rules) -> Miscounts:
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
    for wrong, reply in hu_miscounts(hand, tallies, rules):
        yield points_for(wrong, rules), reply
