"""The visitor's spaced-repetition schedule for the 28 faces, and the pairs that they mix up."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone
from typing import Any, Final, cast

from flask import request
from fsrs import Card
from fsrs.card import CardDict
from sqlalchemy import Row, bindparam, select, update

from replay_web.learn.trainer.models import CardMemory
from replay_web.learn.trainer.reports import confusions
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, insert_new, run
from tutorials.trainer.memory import Memory
from tutorials.trainer.rounds import Pair

#: Older mistakes are ignored: the learner has probably got past them.
_CONFUSION_WINDOW: Final = timedelta(days=30)
_MOST_CONFUSIONS: Final = 40

_MINE: Final = CardMemory.user_id == bindparam("user")
_MINE_OF_FACE: Final = _MINE & (CardMemory.face == bindparam("asked"))
_SCHEDULES: Final = select(CardMemory.face, CardMemory.schedule).where(_MINE)
_SCHEDULE: Final = select(CardMemory.face, CardMemory.schedule).where(_MINE_OF_FACE)
_RESCHEDULE: Final = update(CardMemory).where(_MINE_OF_FACE)


def my_memory() -> Memory:
    return _memory(run(db(), _SCHEDULES, user=user_id()))


def _memory(rows: Iterable[Row[str, dict[str, Any]]]) -> Memory:
    cards = {face: Card.from_dict(cast(CardDict, schedule)) for face, schedule in rows}
    moment = now()
    return Memory(cards, moment, _next_midnight(moment))


def my_confusions() -> list[Pair]:
    """Each pair of cards once, the worst first."""
    pairs: dict[frozenset[str], Pair] = {}
    for pair in confusions(user_id(), now() - _CONFUSION_WINDOW)[:_MOST_CONFUSIONS]:
        pairs.setdefault(frozenset(pair), pair)
    return list(pairs.values())


def reschedule(face: str, right: bool, ms: int) -> None:
    user = user_id()
    memory = _memory(run(db(), _SCHEDULE, user=user, asked=face))
    card, was = memory.after(face, right, ms), memory.cards.get(face)
    if card == was:
        return
    schedule = card.to_dict()
    if was or not insert_new(db(), CardMemory, user_id=user, face=face, schedule=schedule):
        run(db(), _RESCHEDULE, user=user, asked=face, schedule=schedule)


def _next_midnight(moment: datetime) -> datetime:
    """In the zone that static/time_zone.js noted in a cookie, or else in the server's."""
    minutes = request.cookies.get("utc_offset", type=int)
    known = minutes is not None and abs(minutes) < 24 * 60
    local = moment.astimezone(timezone(timedelta(minutes=minutes or 0)) if known else None)
    midnight = local.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    return midnight.astimezone(UTC)
