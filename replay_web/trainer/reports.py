"""What users did in the drills, for homework and for their own next round.

The drills are `tutorials.trainer.drills.DRILLS`. The macro `answers(round)` of
"trainer/macros.html" shows one round, answer by answer. The caller decides who may see whose.
"""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, distinct, func, select

from replay_web.storage.columns import now
from replay_web.storage.database import db
from replay_web.trainer.models import DrillAnswer, DrillRound
from schemas.cards import FACES


class Confusion(NamedTuple):
    """`face` was taken for `chosen`, so many times by so many people."""

    face: str
    chosen: str
    times: int
    people: int


def drill_link(drill: str) -> str:
    return f"/learn/drills/{drill}"


def rounds_of(
    user_ids: Collection[str], drill: str | None = None, since: datetime | None = None
) -> list[DrillRound]:
    """The rounds with at least one answer, oldest first. See `finished`, `asked` and `right`."""
    query = select(DrillRound).where(*_among(user_ids, since), DrillRound.asked > 0)
    if drill is not None:
        query = query.where(DrillRound.drill == drill)
    return list(db().scalars(query.order_by(DrillRound.created_at)))


def best_scores(user_id: str) -> dict[str, int]:
    """The most right answers in one finished round, by drill."""
    query = (
        select(DrillRound.drill, func.max(DrillRound.right))
        .where(DrillRound.user_id == user_id, DrillRound.asked > 0, DrillRound.ends_at <= now())
        .group_by(DrillRound.drill)
    )
    return {drill: most for drill, most in db().execute(query)}  # noqa: C416


def confusions(
    user_ids: Collection[str], since: datetime | None = None, most: int = 10
) -> list[Confusion]:
    """The cards that these users took for other cards, the commonest first."""
    pair = (DrillAnswer.face, DrillAnswer.chosen)
    query = (
        select(*pair, func.count(), func.count(distinct(DrillRound.user_id)))
        .join(DrillRound)
        .where(*_among(user_ids, since), ~DrillAnswer.right, DrillAnswer.chosen.in_(FACES))
        .group_by(*pair)
        .order_by(func.count().desc(), *pair)
        .limit(most)
    )
    return [Confusion(*row) for row in db().execute(query)]


def _among(user_ids: Collection[str], since: datetime | None) -> list[ColumnElement[bool]]:
    recent = [] if since is None else [DrillRound.created_at >= since]
    return [DrillRound.user_id.in_(user_ids), *recent]
