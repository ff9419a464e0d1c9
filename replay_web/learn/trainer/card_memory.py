"""The visitor's spaced-repetition schedule for the 28 faces, and the pairs that they mix up."""

from collections.abc import Callable, Collection, Iterable
from datetime import UTC, datetime, timedelta, timezone
from functools import lru_cache
from typing import Any, Final, cast

from flask import request
from fsrs import Card
from fsrs.card import CardDict
from sqlalchemy import Row, Select, bindparam, select, update

from replay_web.learn.lessons import LEARNERS_KEPT, Learner, Work, learner_at
from replay_web.learn.trainer.models import CardMemory
from replay_web.learn.trainer.reports import confusions
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, insert_new, run
from schemas.cards import FACES
from tutorials.trainer.memory import Memory
from tutorials.trainer.rounds import Pair

#: Older mistakes are ignored: the learner has probably got past them.
_CONFUSION_WINDOW: Final = timedelta(days=30)
_MOST_CONFUSIONS: Final = 40

_WORK: Final = Work(CardMemory.user_id, CardMemory.origin, CardMemory.since, "cards")
_RESCHEDULE: Final = update(CardMemory).filter_by(
    origin=bindparam("user"), since=bindparam("turn"), face=bindparam("asked")
)


def my_learner() -> Learner:
    return learner_at(db(), user_id())


def my_memory() -> Memory:
    return _memory(run(db(), _schedules(my_learner()), faces=FACES))


@lru_cache(LEARNERS_KEPT)
def _schedules(learner: Learner) -> Select[str, dict[str, Any]]:
    """The schedules of some `faces`, the latest last."""
    wanted = CardMemory.face.in_(bindparam("faces", expanding=True))
    query = select(CardMemory.face, CardMemory.schedule).where(learner.did(_WORK), wanted)
    return query.order_by(CardMemory.updated_at)


def _memory(rows: Iterable[Row[str, dict[str, Any]]]) -> Memory:
    latest = {face: schedule for face, schedule in rows}  # noqa: C416
    cards = {face: Card.from_dict(cast(CardDict, schedule)) for face, schedule in latest.items()}
    moment = now()
    return Memory(cards, moment, _next_midnight(moment))


def my_confusions() -> list[Pair]:
    """Each pair of cards once, the worst first."""
    pairs: dict[frozenset[str], Pair] = {}
    for pair in confusions(user_id(), now() - _CONFUSION_WINDOW)[:_MOST_CONFUSIONS]:
        pairs.setdefault(frozenset(pair), pair)
    return list(pairs.values())


def reschedule(face: str, right: bool, ms: int) -> None:
    _change([face], lambda memory, face: memory.after(face, right, ms))


class MemoryForLessons:
    """The same memory, as lessons read it and add to it."""

    def known(self) -> set[str]:
        memory = my_memory()
        return {face for face in FACES if memory.level(face) in ("known", "mastered")}

    def seen(self) -> set[str]:
        return set(my_memory().cards)

    def met(self, faces: Collection[str]) -> None:
        if faces:
            _change(list(dict.fromkeys(faces)), Memory.after_meeting)

    def answered(self, face: str, right: bool) -> None:
        _change([face], lambda memory, face: memory.after_lesson(face, right))


def _change(faces: list[str], schedule: Callable[[Memory, str], Card]) -> None:
    learner = my_learner()
    memory = _memory(run(db(), _schedules(learner), faces=faces))
    user, since = learner.user_id, learner.since
    for face in faces:
        card = schedule(memory, face)
        if card == memory.cards.get(face):
            continue
        values = {"schedule": card.to_dict(), "updated_at": memory.now}
        key = {"origin": user, "since": since, "face": face}
        if not insert_new(db(), CardMemory, user_id=user, **key, **values):
            run(db(), _RESCHEDULE, user=user, turn=since, asked=face, **values)


def _next_midnight(moment: datetime) -> datetime:
    """In the zone that static/time_zone.js noted in a cookie, or else in the server's."""
    minutes = request.cookies.get("utc_offset", type=int)
    known = minutes is not None and abs(minutes) < 24 * 60
    local = moment.astimezone(timezone(timedelta(minutes=minutes or 0)) if known else None)
    midnight = local.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    return midnight.astimezone(UTC)
