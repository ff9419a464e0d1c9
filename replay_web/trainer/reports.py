"""What a user did in the drills, and which cards they take for others."""

from collections import Counter
from datetime import datetime

from sqlalchemy import func, select

from replay_web.lessons.models import Attempt
from replay_web.storage.columns import now
from replay_web.storage.database import db
from replay_web.trainer.models import DrillAnswer, DrillRound
from schemas.cards import FACES
from tutorials.trainer.rounds import Pair

#: The answers in which one card was taken for another.
MISREAD = ~DrillAnswer.right & DrillAnswer.chosen.in_(FACES)


def drill_link(drill: str) -> str:
    return f"/learn/drills/{drill}"


def best_scores(user_id: str) -> dict[str, int]:
    """The most right answers in one finished round, by drill."""
    query = (
        select(DrillRound.drill, func.max(DrillRound.right))
        .where(DrillRound.user_id == user_id, DrillRound.asked > 0, DrillRound.ends_at <= now())
        .group_by(DrillRound.drill)
    )
    return {drill: most for drill, most in db().execute(query)}  # noqa: C416


def confusions(user_id: str, since: datetime) -> list[Pair]:
    """Each card and one that it was taken for, in drills or in lessons. The commonest first."""
    in_drills = (
        select(DrillAnswer.face, DrillAnswer.chosen)
        .join(DrillRound)
        .where(DrillRound.user_id == user_id, DrillRound.created_at >= since, MISREAD)
    )
    in_lessons = select(Attempt.card, Attempt.taken_for).where(
        Attempt.user_id == user_id, Attempt.created_at >= since, Attempt.card.is_not(None)
    )
    times = Counter((face, other) for face, other in db().execute(in_drills.union_all(in_lessons)))
    return sorted(times, key=lambda pair: (-times[pair], pair))
