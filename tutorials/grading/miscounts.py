"""The wrong totals that a learner is likely to reach, and the replies that name their slips.

A total does not tell how it was reached. So a reply says what gives that total, never what the
learner did, and where several slips give it, it names the likeliest few.
"""

from collections.abc import Iterator, Sequence
from typing import Final

from recorder.hands.groups import KIND_NAMES, Hand, Kind
from recorder.scoring.hu_table import (
    BLACK_DUIS_PER_HU,
    HU_PER_POINT,
    Group,
    is_black_dui,
    is_enough,
    points_for,
    score_group,
    set_hu,
)
from recorder.scoring.scorer import Tally
from recorder.wording.house_rules import HOUSE_RULES
from recorder.wording.score_text import explain_points, name_group
from schemas.cards import CHARACTER, RED, WILD
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.grading.arrangements import recounted
from tutorials.set_hu_table import black_with_flowers

#: Wrong totals with their replies, likeliest first. A learner is told one of them at most.
Miscounts = Iterator[tuple[int, Message]]

_MOST_NAMED: Final = 3
#: The house rules that change what given groups count.
_COUNTING_RULES: Final = ("jing", "black_dui_bonus", "wild_table", "zhao_table")
#: What each kind of set is most often counted as by mistake.
_TAKEN_FOR: Final[dict[Kind, tuple[Kind, ...]]] = {
    "kan": ("dui", "tong"),
    "dui": ("kan", "zhao"),
    "zhao": ("dui", "tong"),
    "tong": ("kan", "zhao", "fan"),
    "fan": ("tong", "zhaofan"),
    "zhaofan": ("zhao", "fan"),
}


def explain_wrong_hu(
    answer: int, hand: Hand, tallies: Sequence[Tally], rules: Rules
) -> Message | None:
    """The slips that give this wrong count. `tallies` is every arrangement, highest first."""
    found = (_reply_to(answer, miscounts) for miscounts in _hu_miscounts(hand, tallies, rules))
    slips = list(dict.fromkeys(filter(None, found)))[:_MOST_NAMED]
    if len(slips) < 2:
        return slips[0] if slips else None
    heading = Message("More than one slip gives that total. See if yours is here:")
    return Joined([heading, *(part for slip in slips for part in ("\n- ", slip))], "sentences")


def explain_wrong_points(
    answer: int, hand: Hand, tallies: Sequence[Tally], rules: Rules
) -> Message | None:
    """The slip that gives these wrong points."""
    return _reply_to(answer, _point_miscounts(hand, tallies, rules))


def _reply_to(answer: int, miscounts: Miscounts) -> Message | None:
    return next((reply for wrong, reply in miscounts if wrong == answer), None)


def _hu_miscounts(hand: Hand, tallies: Sequence[Tally], rules: Rules) -> list[Miscounts]:
    """By what the slip is about, likeliest first."""
    best = tallies[0]
    return [
        _main_jing_miscounts(best, rules),
        _other_tables_miscounts(best, rules),
        _bonus_miscounts(best),
        _flower_miscounts(hand, best, rules),
        _sentence_miscounts(best),
        *(_set_miscounts(group, best, rules) for group in best.groups),
        _arrangement_miscounts(tallies),
        _omissions(hand, best),
    ]


def _main_jing_miscounts(best: Tally, rules: Rules) -> Miscounts:
    if best.main_jing is None:
        return
    undoubled = recounted(best, None, rules)
    plain = undoubled.hu
    yield plain, Message("That is the count before 主精 doubles it.")
    yield (
        plain * 2,
        Message("That is the count with everything doubled. Only the 主精's cards count double."),
    )
    for jing in rules.setup.jing:
        reply = Message(
            "That is the count with {jing} doubled, but the 主精 is {main}.",
            jing=jing,
            main=best.main_jing,
        )
        yield recounted(best, jing, rules).hu, reply
    every = plain + sum(recounted(best, jing, rules).hu - plain for jing in rules.setup.jing)
    yield every, Message("That is the count with every 精 doubled. Only one of them is 主精.")
    singly = sum(
        group.hu - before.hu
        for group, before in zip(best.groups, undoubled.groups, strict=True)
        if group.kind in ("ju", "kou")
    )
    yield (
        best.hu - singly,
        Message(
            "That is the count if the 主精 is not doubled in a 句 or 口. It doubles there too."
        ),
    )


def _other_tables_miscounts(best: Tally, rules: Rules) -> Miscounts:
    """The totals of someone who counts one thing as the traditional rules do."""
    for name in _COUNTING_RULES:
        own, traditional = getattr(rules, name), getattr(DEFAULT_RULES, name)
        if own == traditional:
            continue
        habit = rules.model_copy(update={name: traditional})
        main = best.main_jing if best.main_jing in habit.setup.jing else None
        black = sum(is_black_dui(group.kind, group.characters[0], habit) for group in best.groups)
        rule = HOUSE_RULES[name]
        reply = Message(
            "That is the count by a traditional rule which does not hold here. {rule}: {value}.",
            rule=rule.label,
            value=rule.choices[own],
        )
        yield recounted(best._replace(bonus=black // BLACK_DUIS_PER_HU), main, habit).hu, reply


def _bonus_miscounts(best: Tally) -> Miscounts:
    yield (
        best.hu - best.bonus,
        Message(
            "That is the count without the extra 胡 for every {n} black 对.", n=BLACK_DUIS_PER_HU
        ),
    )


def _flower_miscounts(hand: Hand, best: Tally, rules: Rules) -> Miscounts:
    def without_flowers(group: Group, of: tuple[str, ...]) -> int:
        cards = tuple(
            CHARACTER[face] if card in of else card
            for card, face in zip(group.cards, group.faces, strict=True)
        )
        return score_group(group.kind, cards, group.characters, best.main_jing, rules).hu

    slips = [
        ((WILD,), Message("That is the count with 别杠 as a plain card. It is always flowered.")),
        (hand.all_cards, Message("That is the count without the flowers. Each one adds to it.")),
        (
            tuple(f"花{character}" for character in black_with_flowers(rules)),
            Message("That is the count without the black flowers: 花乙 and 花九 add 1 each."),
        ),
        *(
            ((card,), Message("That is the count with {card} as a plain card.", card=card))
            for card in dict.fromkeys(hand.all_cards)
        ),
    ]
    for cards, reply in slips:
        yield sum(without_flowers(group, cards) for group in best.groups) + best.bonus, reply


def _sentence_miscounts(best: Tally) -> Miscounts:
    groups = best.groups
    red = sum(reason.hu for group in groups for reason in group.reasons if reason.code == "red_ju")
    yield (
        best.hu - red,
        Message("That is the count without the red sentences: 上大人 and 可知礼 count 1 each."),
    )
    yield (
        best.hu + 2 * red,
        Message("That is the count with 1 for each card of a red sentence, which is 1 in all."),
    )
    others = sum(g.kind == "ju" and not set(g.characters) <= RED for g in groups)
    yield (
        best.hu + others,
        Message("That is the count with 1 for every sentence, but only 上大人 and 可知礼 get it."),
    )


def _set_miscounts(group: Group, best: Tally, rules: Rules) -> Miscounts:
    """The totals if one set is taken for another colour or another kind of set."""
    if group.kind not in _TAKEN_FOR:
        return
    name, character = name_group(group), group.characters[0]

    def total_as(kind: Kind, other: str) -> int:
        cards = group.cards if other == character else (other,) * len(group.cards)
        hu = score_group(kind, cards, other * len(cards), best.main_jing, rules).hu
        return best.hu - group.hu + hu

    if character in rules.setup.jing and character not in RED:
        reply = Message("That is the count with the {group} as black. Here it is 精.", group=name)
        flowers = sum(face != character for face in group.faces)
        yield best.hu - group.hu + set_hu(group.kind, "孔", flowers, rules), reply
    elif character in rules.setup.jing:
        reply = Message("That is the count with the {group} as ordinary red. It is 精.", group=name)
        yield total_as(group.kind, "上"), reply
    elif character in RED:
        reply = Message("That is the count with the {group} as black. It is red.", group=name)
        yield total_as(group.kind, "孔"), reply
    else:
        reply = Message("That is the count with the {group} as red. It is black.", group=name)
        more = total_as(group.kind, "上") - total_as(group.kind, "孔")
        yield best.hu + more, reply
    if character in rules.setup.jing and group.kind == "kan":
        reply = Message(
            "That is the count with the {group} taken card by card. As a 坎 it is worth more.",
            group=name,
        )
        yield total_as("dui", character), reply
    for kind in _TAKEN_FOR[group.kind]:
        reply = Message(
            "That is the count with the {group} as a {kind}.", group=name, kind=KIND_NAMES[kind]
        )
        yield total_as(kind, character), reply


def _arrangement_miscounts(tallies: Sequence[Tally]) -> Miscounts:
    as_they_lie = next((tally for tally in tallies if not tally.regrouping), None)
    if as_they_lie and tallies[0].regrouping:
        reply = Message("That is the count with the melds as they lie. 换统 makes it more.")
        yield as_they_lie.hu, reply
    for tally in tallies:
        yield tally.hu, Message("One arrangement counts that, but another counts more.")


def _omissions(hand: Hand, best: Tally) -> Miscounts:
    for kou in (group for group in best.groups if group.kind == "kou"):
        yield (
            best.hu - kou.hu,
            Message("That is the count without the 口, whose 精 and flowers count too."),
        )
    if hand.melds and hand.cards:
        on_table = sum(group.hu for group in best.on_table) + best.bonus
        yield best.hu - on_table, Message("That is only the hand. The melds count too.")
    for group in best.groups if len(best.groups) > 1 else ():
        alike = (name_group(other) for other in best.groups if other.hu == group.hu)
        names = list(dict.fromkeys(alike))
        reply = (
            Message("That is the count without the {group}.", group=names[0])
            if len(names) == 1
            else Message("That is the count without one of these: {groups}.", groups=Joined(names))
        )
        yield best.hu - group.hu, reply


def _point_miscounts(hand: Hand, tallies: Sequence[Tally], rules: Rules) -> Miscounts:
    hu, least = tallies[0].hu, rules.min_hu
    if rules.points == "ladder" or is_enough(hu, rules):
        yield hu, Message("That is the 胡. Now turn it into points.")
    if not is_enough(hu, rules):
        short = Message("The hand is short of {least} 胡, so it wins no point.", least=least)
        yield from ((wrong, short) for wrong in (1, hu, points_for(least, rules)))
        return
    yield 0, Message("The hand does reach {least} 胡, so it wins.", least=least)
    yield from _ladder_miscounts(hu, rules) if rules.points == "ladder" else _other_ways(hu, rules)
    for miscounts in _hu_miscounts(hand, tallies, rules):
        for wrong, reply in miscounts:
            worth = Message("Those are the points for {hu} 胡.", hu=wrong)
            yield points_for(wrong, rules), Joined([worth, reply], "sentences")


def _ladder_miscounts(hu: int, rules: Rules) -> Miscounts:
    points, least = points_for(hu, rules), rules.min_hu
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


def _other_ways(hu: int, rules: Rules) -> Miscounts:
    """The points that the right 胡 earn at tables that score them in another way."""
    theirs = Message("Those are the points at a table that scores in another way.")
    reply = Joined([theirs, explain_points(rules)], "sentences")
    for way in HOUSE_RULES["points"].choices:
        yield points_for(hu, rules.model_copy(update={"points": way})), reply
