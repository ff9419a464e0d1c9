"""A cheap fingerprint of users' drills, by which a report knows that it is stale."""

from collections.abc import Collection, Iterator
from typing import Final

from sqlalchemy import Text, bindparam, cast, func, select

from replay_web.learn.trainer.models import DrillRound
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, run

_ACTIVITY: Final = (
    select(
        DrillRound.user_id,
        DrillRound.drill,
        func.sum(DrillRound.asked),
        func.count().filter(DrillRound.ends_at <= bindparam("now")),
        cast(func.max(DrillRound.created_at), Text),
    )
    .where(DrillRound.user_id.in_(bindparam("users", expanding=True)), DrillRound.asked > 0)
    .group_by(DrillRound.user_id, DrillRound.drill)
)


def drill_activity(user_ids: Collection[str]) -> Iterator[tuple[str, str, str]]:
    """Rows of a user, a drill and some text, which changes with any answer or end of a sprint."""
    rows = run(db(), _ACTIVITY, users=list(user_ids), now=now()).all()
    for user_id, drill, answers, over, latest in rows:
        yield user_id, drill, f"{answers} {over} {latest}"
