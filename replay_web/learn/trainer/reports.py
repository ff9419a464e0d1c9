"""What a user did in the drills, and which cards they take for others."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import Protocol

from flask import url_for
from sqlalchemy import ColumnElement, SQLColumnExpression, case, func, select
from sqlalchemy.orm import defer

from replay_web.learn.lessons import Learners, learner_at, misreadings_since
from replay_web.learn.trainer.models import DrillAnswer, DrillRound
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from schemas.cards import FACES
from tutorials.trainer.drills import DRILLS
from tutorials.trainer.rounds import Pair

#: The answers in which one card was taken for another.
_MISREAD = ~DrillAnswer.right & DrillAnswer.chosen.in_(FACES)


class PastRound(Protocol):
    """A `DrillRound`, read-only. trainer/macros.html lists its answers."""

    @property
    def id(self) -> str: ...
    @property
    def asked(self) -> int: ...
    @property
    def right(self) -> int: ...
    @property
    def finished(self) -> bool: ...
    @property
    def fell_short(self) -> bool: ...
    @property
    def created_at(self) -> datetime: ...
    @property
    def ends_at(self) -> datetime | None: ...


def drill_link(drill: str) -> str:
    return url_for("trainer.drill", name=drill)


def best_scores(user_id: str) -> dict[str, int]:
    """The most right answers in one finished round, by drill."""
    least = {drill.id: drill.least_answers for drill in DRILLS.values()}
    enough = DrillRound.asked >= case(least, value=DrillRound.drill, else_=1)
    query = (
        select(DrillRound.drill, func.max(DrillRound.right))
        .where(DrillRound.played_by(learner_at(db(), user_id)), enough, DrillRound.ends_at <= now())
        .group_by(DrillRound.drill)
    )
    return {drill: most for drill, most in db().execute(query)}  # noqa: C416


def confusions(user_id: str, since: datetime) -> list[Pair]:
    """Each card and one that it was taken for, in drills or in lessons. The commonest first."""
    query = select(DrillAnswer.face, DrillAnswer.chosen).join(DrillRound).where(_MISREAD)
    own = DrillRound.played_by(learner_at(db(), user_id))
    wrong = db().execute(query.where(own, DrillRound.created_at >= since))
    times = Counter((face, other) for face, other in wrong)
    times.update(misreadings_since(db(), user_id, since))
    return sorted(times, key=lambda pair: (-times[pair], pair))


def drill_origins(user_id: str) -> set[str]:
    """The `origin` of each of a user's rounds: themselves, or a guest who signed in as them."""
    return set(db().scalars(select(DrillRound.origin).filter_by(user_id=user_id).distinct()))


def rounds_by(learners: Learners, drill: str, since: datetime) -> list[tuple[str, PastRound]]:
    """The rounds of a drill that have an answer, each with its learner's id, oldest first."""
    query = select(learners.id, DrillRound).where(DrillRound.asked > 0, _begun(learners, since))
    query = query.where(DrillRound.drill == drill).order_by(DrillRound.created_at)
    query = query.options(defer(DrillRound.plan), defer(DrillRound.question))
    return [(who, each) for who, each in db().execute(query).unique()]


def misread_in_drills(
    learners: Learners,
    since: datetime | SQLColumnExpression[datetime],
    only: Collection[str] | None = None,
) -> list[tuple[str, str, str]]:
    """Each time that a card was taken for another: who, the card and the other. Oldest first.

    `only` holds the ids of the rounds to look in.
    """
    order = (DrillRound.created_at, DrillRound.id, DrillAnswer.number)
    query = select(learners.id, DrillAnswer.face, DrillAnswer.chosen, *order).distinct()
    query = query.where(DrillAnswer.round_id == DrillRound.id, _begun(learners, since), _MISREAD)
    if only is not None:
        query = query.where(DrillRound.id.in_(only))
    return [(row[0], row[1], row[2]) for row in db().execute(query.order_by(*order))]


def _begun(
    learners: Learners, since: datetime | SQLColumnExpression[datetime]
) -> ColumnElement[bool]:
    theirs = learners.did(DrillRound.origin, DrillRound.created_at)
    return theirs & (DrillRound.created_at >= since)
