"""The slips that people make in counting 胡, each with the count that it gives.

A total does not tell how it was reached. So the words say what gives that total, never what the
person did.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Final

from recorder.hands.groups import KIND_NAMES, Hand, Kind
from recorder.scoring.hu_table import (
    BLACK_DUIS_PER_HU,
    Group,
    black_with_flowers,
    is_black_dui,
    score_group,
    set_hu,
)
from recorder.scoring.listing import recounted
from recorder.scoring.scorer import Tally
from recorder.wording.house_rules import HOUSE_RULES
from recorder.wording.score_text import name_group
from schemas.cards import CHARACTER, RED, WILD
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules

#: The hand as each slip counts it, with the words for that slip, likeliest first.
Miscounts = Iterator[tuple[Tally, Message]]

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


def hu_miscounts(
    hand: Hand, tallies: Sequence[Tally], rules: Rules, habits: bool = True
) -> list[Miscounts]:
    """By what the slip is about, likeliest first. `tallies` is every arrangement, highest first.

    With `habits`, counting by a traditional rule that does not hold is a slip too.
    """
    best = tallies[0]
    return [
        *_within_groups(hand, best, rules, habits),
        _arrangement_miscounts(tallies),
        _omissions(hand, best),
    ]


def group_miscounts(hand: Hand, tally: Tally, rules: Rules) -> Miscounts:
    """The slips that keep the groups as they are, and miscount some. Likeliest first.

    Where no meld is in sight, a 坎 is not taken for one: a beginner may not have met any.
    """
    slips = _within_groups(hand, tally, rules, habits=True, other_kinds=bool(hand.melds))
    return chain.from_iterable(slips)


def _within_groups(
    hand: Hand, best: Tally, rules: Rules, habits: bool, other_kinds: bool = True
) -> list[Miscounts]:
    return [
        _main_jing_miscounts(best, rules),
        *([_other_tables_miscounts(best, rules)] if habits else []),
        _bonus_miscounts(best),
        _flower_miscounts(hand, best, rules),
        _sentence_miscounts(best),
        *(_set_miscounts(group, best, rules, other_kinds) for group in best.groups),
    ]


def _counting(best: Tally, hu_of: Callable[[Group], int], bonus: int | None = None) -> Tally:
    """The same groups, each counted as `hu_of` says."""
    groups = tuple(group._replace(hu=hu_of(group)) for group in best.groups)
    bonus = best.bonus if bonus is None else bonus
    return best._replace(hu=sum(group.hu for group in groups) + bonus, groups=groups, bonus=bonus)


def _counting_one(best: Tally, group: Group, hu: int) -> Tally:
    at = best.groups.index(group)
    groups = (*best.groups[:at], group._replace(hu=hu), *best.groups[at + 1 :])
    return best._replace(hu=best.hu - group.hu + hu, groups=groups)


def _main_jing_miscounts(best: Tally, rules: Rules) -> Miscounts:
    if best.main_jing is None:
        return

    def under(main: str | None, group: Group) -> int:
        return score_group(group.kind, group.cards, group.characters, main, rules).hu

    def with_every_jing(group: Group) -> int:
        plain = under(None, group)
        return plain + sum(under(jing, group) - plain for jing in rules.setup.jing)

    yield recounted(best, None, rules), Message("That is the count before 主精 doubles it.")
    yield (
        _counting(best, lambda group: 2 * under(None, group), 2 * best.bonus),
        Message("That is the count with everything doubled. Only the 主精's cards count double."),
    )
    for jing in rules.setup.jing:
        reply = Message(
            "That is the count with {jing} doubled, but the 主精 is {main}.",
            jing=jing,
            main=best.main_jing,
        )
        yield recounted(best, jing, rules), reply
    yield (
        _counting(best, with_every_jing),
        Message("That is the count with every 精 doubled. Only one of them is 主精."),
    )
    yield (
        _counting(best, lambda g: under(None, g) if g.kind in ("ju", "kou") else g.hu),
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
        yield recounted(best._replace(bonus=black // BLACK_DUIS_PER_HU), main, habit), reply


def _bonus_miscounts(best: Tally) -> Miscounts:
    yield (
        best._replace(hu=best.hu - best.bonus, bonus=0),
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
        yield _counting(best, partial(without_flowers, of=cards)), reply


def _sentence_miscounts(best: Tally) -> Miscounts:
    def red(group: Group) -> int:
        return sum(reason.hu for reason in group.reasons if reason.code == "red_ju")

    yield (
        _counting(best, lambda group: group.hu - red(group)),
        Message("That is the count without the red sentences: 上大人 and 可知礼 count 1 each."),
    )
    yield (
        _counting(best, lambda group: group.hu + 2 * red(group)),
        Message("That is the count with 1 for each card of a red sentence, which is 1 in all."),
    )
    yield (
        _counting(best, lambda group: group.hu + (group.kind == "ju" and not red(group))),
        Message("That is the count with 1 for every sentence, but only 上大人 and 可知礼 get it."),
    )


def _set_miscounts(group: Group, best: Tally, rules: Rules, other_kinds: bool) -> Miscounts:
    """The totals if one set is taken for another colour or another kind of set."""
    if group.kind not in _TAKEN_FOR:
        return
    name, character = name_group(group), group.characters[0]

    def counted_as(kind: Kind, other: str) -> Tally:
        cards = group.cards if other == character else (other,) * len(group.cards)
        hu = score_group(kind, cards, other * len(cards), best.main_jing, rules).hu
        return _counting_one(best, group, hu)

    if character in rules.setup.jing and character not in RED:
        reply = Message("That is the count with the {group} as black. Here it is 精.", group=name)
        flowers = sum(face != character for face in group.faces)
        yield _counting_one(best, group, set_hu(group.kind, "孔", flowers, rules)), reply
    elif character in rules.setup.jing:
        reply = Message("That is the count with the {group} as ordinary red. It is 精.", group=name)
        yield counted_as(group.kind, "上"), reply
    elif character in RED:
        reply = Message("That is the count with the {group} as black. It is red.", group=name)
        yield counted_as(group.kind, "孔"), reply
    else:
        reply = Message("That is the count with the {group} as red. It is black.", group=name)
        more = counted_as(group.kind, "上").hu - counted_as(group.kind, "孔").hu
        yield _counting_one(best, group, group.hu + more), reply
    if character in rules.setup.jing and group.kind == "kan":
        reply = Message(
            "That is the count with the {group} taken card by card. As a 坎 it is worth more.",
            group=name,
        )
        yield counted_as("dui", character), reply
    for kind in _TAKEN_FOR[group.kind] if other_kinds else ():
        reply = Message(
            "That is the count with the {group} as a {kind}.", group=name, kind=KIND_NAMES[kind]
        )
        yield counted_as(kind, character), reply


def _arrangement_miscounts(tallies: Sequence[Tally]) -> Miscounts:
    as_they_lie = next((tally for tally in tallies if not tally.regrouping), None)
    if as_they_lie and tallies[0].regrouping:
        reply = Message("That is the count with the melds as they lie. 换统 makes it more.")
        yield as_they_lie, reply
    for tally in tallies:
        yield tally, Message("One arrangement counts that, but another counts more.")


def _omissions(hand: Hand, best: Tally) -> Miscounts:
    for kou in (group for group in best.groups if group.kind == "kou"):
        yield (
            _counting_one(best, kou, 0),
            Message("That is the count without the 口, whose 精 and flowers count too."),
        )
    if hand.melds and hand.cards:
        groups = (*best.in_hand, *(group._replace(hu=0) for group in best.on_table))
        loose = best._replace(hu=sum(group.hu for group in groups), groups=groups, bonus=0)
        yield loose, Message("That is only the hand. The melds count too.")
    for group in best.groups if len(best.groups) > 1 else ():
        alike = (name_group(other) for other in best.groups if other.hu == group.hu)
        names = list(dict.fromkeys(alike))
        reply = (
            Message("That is the count without the {group}.", group=names[0])
            if len(names) == 1
            else Message("That is the count without one of these: {groups}.", groups=Joined(names))
        )
        yield _counting_one(best, group, 0), reply
