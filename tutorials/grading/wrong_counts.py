"""Replies to a learner's wrong 胡 or points. Where several slips give them, the likeliest few."""

from collections.abc import Iterator, Sequence
from typing import Final

from recorder.hands.groups import Hand
from recorder.scoring.hu_table import HU_PER_POINT, is_enough, points_for
from recorder.scoring.scorer import Tally
from recorder.wording.house_rules import HOUSE_RULES
from recorder.wording.miscounts import hu_miscounts
from recorder.wording.score_text import explain_points
from schemas.messages import Joined, Message
from schemas.rules import Rules

#: Wrong totals with their replies, likeliest first. A learner is told one of them at most.
Miscounts = Iterator[tuple[int, Message]]

_MOST_NAMED: Final = 3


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
    return [
        ((counted.hu, reply) for counted, reply in miscounts)
        for miscounts in hu_miscounts(hand, tallies, rules)
    ]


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
