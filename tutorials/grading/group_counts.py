"""A count that is given group by group, and which of its figures are wrong."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from recorder.hands.groups import Hand
from recorder.scoring.hu_table import BLACK_DUIS_PER_HU, Group
from recorder.scoring.scorer import Tally
from recorder.wording.miscounts import group_miscounts
from recorder.wording.score_text import name_group
from schemas.messages import Joined, Message
from schemas.rules import Rules


class GroupCounts(int):
    """A total that knows its `parts`: each group's 胡 as shown, then any extra for black 对.

    It is an int, so that an author's `accept` and `replies`, which are totals, apply to it.
    """

    parts: tuple[int, ...]

    def __new__(cls, parts: Sequence[int]) -> Self:
        total = super().__new__(cls, sum(parts))
        total.parts = tuple(parts)
        return total


class Marked(NamedTuple):
    """`marks` says of each part whether it is right, by the `tally` that is nearest to them."""

    tally: Tally
    marks: tuple[bool, ...]


def mark_parts(parts: Sequence[int], tallies: Sequence[Tally]) -> Marked:
    """The groups that are shown are the first tally's.

    Another 主精, or a 别杠 as another face, may give them the same total in other shares.
    """
    marked = (Marked(tally, _agreement(parts, tally)) for tally in _as_good(tallies))
    return max(marked, key=lambda each: sum(each.marks))


def explain_parts(parts: Sequence[int], marked: Marked, hand: Hand, rules: Rules) -> Message:
    """How many are wrong, and the likeliest slip in the first of them."""
    tally, marks = marked
    at = marks.index(False)
    if at == len(tally.groups):
        return Message(
            "Every group is right. The extra is 1 胡 for every {n} black 对, and else 0.",
            n=BLACK_DUIS_PER_HU,
        )
    group = tally.groups[at]
    slips = [
        (sum(_agreement(parts, counted)), reply)
        for counted, reply in group_miscounts(hand, tally, rules)
        if counted.groups[at].hu == parts[at]
    ]
    if slips and group.hu and not parts[at]:
        why = Message("It does score.")
    elif slips:
        why = max(slips, key=lambda slip: slip[0])[1]
    elif not group.hu:
        why = Message("Nothing in it scores.")
    else:
        why = Message("That is too many.") if parts[at] > group.hu else Message("That is too few.")
    first = Message("The {group} is not {hu} 胡.", group=name_group(group), hu=parts[at])
    others = marks.count(False) - 1
    more = Message.plural("{n} more group is wrong too.", "{n} more groups are wrong too.", others)
    return Joined([first, why, *[more] * bool(others)], "sentences")


def _agreement(parts: Sequence[int], tally: Tally) -> tuple[bool, ...]:
    right = (*(group.hu for group in tally.groups), tally.bonus)
    return tuple(given == hu for given, hu in zip(parts, right, strict=False))


def _as_good(tallies: Sequence[Tally]) -> Iterator[Tally]:
    """The tallies with the most 胡 that have the first one's piles, put into its order."""
    best = tallies[0]
    for tally in (each for each in tallies if each.hu == best.hu):
        left, ordered = list(tally.groups), []
        for pile in map(_pile, best.groups):
            if same := next((group for group in left if _pile(group) == pile), None):
                left.remove(same)
                ordered.append(same)
        if not left:
            yield tally._replace(groups=tuple(ordered))


def _pile(group: Group) -> tuple[str | None, list[str]]:
    """What a learner sees of a group: its cards and, of a meld, its kind."""
    return None if group.kind in ("ju", "kan", "kou") else group.kind, sorted(group.cards)
