"""From 胡 to points, as the table that the rule book and the scoring sheet print."""

from itertools import count, groupby, islice
from typing import NamedTuple

from recorder.scoring.hu_table import points_for
from schemas.rules import Rules


class PointsRow(NamedTuple):
    #: One number of 胡, or a range such as "17–21".
    hu: str
    points: int


def points_table(rules: Rules, rows: int) -> list[PointsRow]:
    """The lowest wins, a row for each number of points."""
    table = []
    for points, run in islice(groupby(count(rules.min_hu), lambda hu: points_for(hu, rules)), rows):
        least, *others = run
        table.append(PointsRow(f"{least}–{others[-1]}" if others else str(least), points))
    return table
