"""Where two counts of the same cards differ, group by group."""

from collections.abc import Callable
from typing import Final, NamedTuple

from recorder.scoring.hu_table import Group
from recorder.scoring.scorer import Tally


class Difference(NamedTuple):
    """A group and its 胡 in each count, which is None in a count that has no such group."""

    #: None for the bonus of black 对.
    group: Group | None
    ours: int | None
    theirs: int | None


#: What makes two groups the same one, the closest likeness first.
_LIKENESSES: Final[tuple[Callable[[Group], object], ...]] = (
    lambda group: (group.characters, group.hu),
    lambda group: (group.characters, sorted(group.cards)),
    lambda group: group.characters,
)


def differences(ours: Tally, theirs: Tally) -> tuple[Difference, ...]:
    """The groups that count differently. They add up to the difference between the totals."""
    left, right, found = list(ours.groups), list(theirs.groups), []
    for likeness in _LIKENESSES:
        for group in left.copy():
            if twin := next((each for each in right if likeness(each) == likeness(group)), None):
                left.remove(group)
                right.remove(twin)
                found.append(Difference(group, group.hu, twin.hu))
    found += [Difference(group, group.hu, None) for group in left]
    found += [Difference(group, None, group.hu) for group in right]
    found.append(Difference(None, ours.bonus, theirs.bonus))
    return tuple(each for each in found if (each.ours or 0) != (each.theirs or 0))
