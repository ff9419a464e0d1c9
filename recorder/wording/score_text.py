"""A score in words: each group's sum, the 主精 and the points."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Final

from typing_extensions import TypedDict

from recorder.hands.groups import KIND_NAMES, Kind, Meld
from recorder.hands.regrouping import Regrouping
from recorder.scoring.hu_table import (
    BLACK_DUIS_PER_HU,
    HU_PER_POINT,
    LEAST_WHEN_NEAREST,
    ROUNDED_TO,
    Group,
    points_for,
)
from recorder.scoring.scorer import Score, Tally
from schemas.cards import RED, WILD
from schemas.messages import Joined, Message
from schemas.rules import Rules


class ExplainedGroup(TypedDict):
    kind: Kind
    cards: tuple[str, ...]
    hu: int
    name: Message
    sum: Message


#: One step of the points: a win with `from` to `to` 胡 earns `points`.
Rung = TypedDict("Rung", {"points": int, "from": int, "to": int, "reached": bool})
_RUNGS: Final = 5


class ExplainedScore(TypedDict):
    """A hand's score, explained. `points`, `verdict` and `ladder` are null for a partial hand.

    There is no `ladder` either where the points are the 胡.
    """

    hu: int
    min_hu: int
    main_jing: str | None
    main_jing_text: Message | str
    groups: list[ExplainedGroup]
    bonus: int
    bonus_text: Message | None
    regrouping_text: Message | None
    points: int | None
    verdict: Message | None
    ladder: list[Rung] | None


def name_group(group: Group) -> Message:
    """Such as "坎 of 五" or "句 上大人"; in Chinese 一坎五 and 一句上大人."""
    kind = KIND_NAMES[group.kind]
    if group.kind in ("ju", "kou"):
        return Message("{kind} {names}", kind=kind, names=group.characters)
    return Message("{kind} of {character}", kind=kind, character=group.characters[0])


def explain_sum(group: Group, rules: Rules) -> Message:
    """As it is said aloud: "a 精 坎 is 5, its 2 flowers make 7, doubled as 主精 makes 14"."""
    if not group.reasons:
        return Message("no card here scores")
    is_set = group.kind not in ("ju", "kou")
    text = Joined(_running_totals(group, rules) if is_set else _card_by_card(group), "clauses")
    wilds = [face for card, face in zip(group.cards, group.faces, strict=True) if card == WILD]
    return Message("{sum} (别杠 as {faces})", sum=text, faces=Joined(wilds)) if wilds else text


def explain_group(group: Group, rules: Rules) -> Message:
    return Message("{group}: {sum}", group=name_group(group), sum=explain_sum(group, rules))


def _card_by_card(group: Group) -> list[Message]:
    """A 句 or 口. The 主精 doubles one card in it, and not the whole."""
    steps: list[Message] = []
    for at, reason in enumerate(group.reasons):
        if reason.code == "red_ju":
            steps.append(Message("a red sentence is {hu}", hu=reason.hu))
        elif reason.code == "main_jing":
            hu = group.reasons[at - 1].hu + reason.hu
            steps[-1] = Message("{card} counts {hu} as 主精", card=reason.card, hu=hu)
        else:
            steps.append(Message("{card} counts {hu}", card=reason.card, hu=reason.hu))
    total = [Message("for a total of {hu}", hu=group.hu)] * (len(steps) > 1)
    if len(steps) == 2 and steps[0] == steps[1]:
        return [Message("each {card_counts}", card_counts=steps[0]), *total]
    return steps + total


def _running_totals(group: Group, rules: Rules) -> Iterator[Message]:
    """A 坎 or meld. Each step ends in what the group counts so far."""
    totals = accumulate(reason.hu for reason in group.reasons)
    for reason, hu in zip(group.reasons, totals, strict=True):
        match reason.code:
            case "base":
                yield _explain_base(hu, group, rules)
            case "flowers":
                yield Message.plural(
                    "its flower makes {hu}", "its {n} flowers make {hu}", reason.hu, hu=hu
                )
            case "high_table":
                yield Message("the high table makes that {hu}", hu=hu)
            case "highest_table":
                yield Message("with two 别杠 the highest table makes that {hu}", hu=hu)
            case "multiple" if reason.times == 2:
                yield Message("doubled for a {kind} makes {hu}", kind=KIND_NAMES[group.kind], hu=hu)
            case "multiple":
                kind = KIND_NAMES[group.kind]
                yield Message("doubled twice for a {kind} makes {hu}", kind=kind, hu=hu)
            case "main_jing":
                yield Message("doubled as 主精 makes {hu}", hu=hu)


def _explain_base(hu: int, group: Group, rules: Rules) -> Message:
    character, kind = group.characters[0], KIND_NAMES[group.kind]
    if any(reason.code == "multiple" for reason in group.reasons):
        return Message("精 start at {hu}", hu=hu)
    if character in rules.setup.jing:
        return Message("a 精 {kind} is {hu}", kind=kind, hu=hu)
    if character in RED:
        return Message("a red {kind} is {hu}", kind=kind, hu=hu)
    return Message("a black {kind} is {hu}", kind=kind, hu=hu)


def explain_bonus(tally: Tally) -> Message:
    duis = BLACK_DUIS_PER_HU * tally.bonus
    return Message("{n} black 对 add {hu} 胡", n=duis, hu=tally.bonus)


def explain_regrouping(regrouping: Regrouping) -> Message:
    """换统: which melds were taken up, and which were laid in their place."""
    old, new = (Joined(map(_spell_meld, melds)) for melds in regrouping)
    return Message(
        "换统: {old} taken back into the hand, and {new} laid instead.", old=old, new=new
    )


def _spell_meld(meld: Meld) -> str:
    return f"{KIND_NAMES[meld.kind]}:{''.join(meld.cards)}"


def explain_main_jing(tally: Tally, rules: Rules) -> Message:
    if tally.main_jing is None:
        *others, last = rules.setup.jing
        return Message(
            "No {others} or {last} is held, so there is no 主精.", others=Joined(others), last=last
        )
    counts = zip(rules.setup.jing, tally.jing_held, strict=True)
    held = Joined(Message("{n} of {jing}", n=n, jing=jing) for jing, n in counts if n)
    values = {"jing": tally.main_jing, "held": held}
    if rules.main_jing == "best_score":
        return Message("{jing} is 主精: doubling it scores the most ({held}).", **values)
    if tally.jing_held.count(max(tally.jing_held)) > 1:
        return Message(
            "{jing} is 主精: tied for most held ({held}), and no other scores more.", **values
        )
    return Message("{jing} is 主精: it is the 精 held most ({held}).", **values)


def explain_result(result: Score, rules: Rules) -> Message:
    if result.hu is None:
        return Message("The hand is not 圆: it does not make eight groups and one 口.")
    if not result.wins:
        return Message(
            "圆, but {hu} 胡 is {short} short of the {least} that a win needs.",
            hu=result.hu,
            short=rules.min_hu - result.hu,
            least=rules.min_hu,
        )
    if rules.points != "ladder":
        return Message.plural(
            "{hu} 胡 wins {n} point. {how}",
            "{hu} 胡 wins {n} points. {how}",
            result.points,
            hu=result.hu,
            how=explain_points(rules),
        )
    return Message.plural(
        "{hu} 胡 wins {n} point: 1 at {least} 胡, and 1 more for every {step}.",
        "{hu} 胡 wins {n} points: 1 at {least} 胡, and 1 more for every {step}.",
        result.points,
        hu=result.hu,
        least=rules.min_hu,
        step=HU_PER_POINT,
    )


def explain_points(rules: Rules) -> Message:
    """How 胡 become points, in one sentence."""
    match rules.points:
        case "ladder":
            return Message(
                "{least} 胡 is 1 point, and every {step} more add 1 (爬坡).",
                least=rules.min_hu,
                step=HU_PER_POINT,
            )
        case "per_hu":
            return Message("Each 胡 is a point (一胡一分).")
        case "round_up":
            return Message(
                "The points are the 胡, rounded up to a multiple of {n} (逢一就包).", n=ROUNDED_TO
            )
        case "round_nearest":
            return Message(
                "The points are the 胡, rounded to the nearest multiple of {n}, "
                "and at least {least} (二舍三入).",
                n=ROUNDED_TO,
                least=LEAST_WHEN_NEAREST,
            )


def ladder(hu: int, rules: Rules) -> list[Rung] | None:
    """Five steps of the points around this many 胡, lowest first. None if each 胡 is a step."""
    if rules.points == "per_hu":
        return None
    # Far enough that the last step to be shown is whole.
    end = max(hu, rules.min_hu, LEAST_WHEN_NEAREST) + _RUNGS * max(HU_PER_POINT, ROUNDED_TO)
    rungs: list[Rung] = []
    for points, step in groupby(range(rules.min_hu, end), lambda each: points_for(each, rules)):
        hus = list(step)
        rungs.append({"points": points, "from": hus[0], "to": hus[-1], "reached": hu in hus})
    first = max(0, sum(rung["to"] < hu for rung in rungs) - _RUNGS // 2)
    return rungs[first : first + _RUNGS]


@lru_cache(maxsize=1024)
def _explained_group(group: Group, rules: Rules) -> ExplainedGroup:
    return {
        "kind": group.kind,
        "cards": group.cards,
        "hu": group.hu,
        "name": name_group(group),
        "sum": explain_sum(group, rules),
    }


def explain_score(tally: Tally, rules: Rules, result: Score | None = None) -> ExplainedScore:
    """Explain a tally for display. Pass `result` for a full hand, to add its points and verdict."""
    return {
        "hu": tally.hu,
        "min_hu": rules.min_hu,
        "main_jing": tally.main_jing,
        "main_jing_text": explain_main_jing(tally, rules),
        "groups": [_explained_group(group, rules).copy() for group in tally.groups],
        "bonus": tally.bonus,
        "bonus_text": explain_bonus(tally) if tally.bonus else None,
        "regrouping_text": explain_regrouping(tally.regrouping) if tally.regrouping else None,
        "points": result.points if result else None,
        "verdict": explain_result(result, rules) if result else None,
        "ladder": ladder(tally.hu, rules) if result else None,
    }
