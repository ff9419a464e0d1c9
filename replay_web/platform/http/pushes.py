"""Sending the thing itself with its news, which spares each browser a request.

A push is only a short cut: the version follows it, and whoever got no push fetches as usual. So a
stream pushes nothing until its visitor has fetched once, which tells from where to go on.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import Any, Final, NamedTuple

from flask import request, session
from pydantic import BaseModel
from sqlalchemy import Executable, bindparam, null, select, union_all

from replay_web.platform.identity.models import EndedSession, User
from replay_web.platform.identity.visitor import cookie_key, user_id
from replay_web.platform.language import language
from replay_web.platform.storage.database import db, run
from schemas.messages import Language

#: The key of the WSGI environ under which a route leaves its key and its `Bookmark`.
ANSWERED: Final = "huapai.answered"
_EPOCHS_AND_ENDED: Final[Executable] = union_all(
    select(User.id, User.epoch).where(User.id.in_(bindparam("users", expanding=True))),
    select(EndedSession.key, null()).where(EndedSession.key.in_(bindparam("keys", expanding=True))),
)


class Bookmark(NamedTuple):
    """How much a visitor has been sent."""

    version: int
    #: Where the next push should begin, in the feature's own terms.
    position: int


#: For one subject and several users' ids and positions: what each is sent, or None if nothing.
Render = Callable[[Any, Sequence[tuple[str, int]]], Sequence[tuple[BaseModel, Bookmark] | None]]


class Source(NamedTuple):
    """The streams that share one are served by a single call of `render`."""

    render: Render
    subject: Hashable


class Subscription(NamedTuple):
    """What a stream is pushed, and for whom."""

    source: Source
    user_id: str
    epoch: int
    cookie_key: str
    language: Language


class Push(NamedTuple):
    event: bytes
    bookmark: Bookmark


def subscribe(render: Render, subject: Hashable) -> Subscription:
    source = Source(render, subject)
    return Subscription(source, user_id(), session.get("epoch", 0), cookie_key(), language())


def note_answer(key: Hashable, bookmark: Bookmark) -> None:
    """Tell the streams of this key what the present request answers, so that they skip it."""
    request.environ[ANSWERED] = key, bookmark


def make_pushes(wanted: Sequence[tuple[Subscription, int]]) -> list[Push | None]:
    """A push for each subscription, from its position. It runs in a worker, without a request."""
    rendered: list[tuple[BaseModel, Bookmark] | None] = []
    for source, readers in groupby(wanted, lambda each: each[0].source):
        rendered += source.render(source.subject, [(each.user_id, at) for each, at in readers])
    signed_in = _signed_in([each for each, _ in wanted])
    return [
        Push(_event(found[0], each.language), found[1]) if found and each in signed_in else None
        for (each, _), found in zip(wanted, rendered, strict=True)
    ]


def _signed_in(subscriptions: Sequence[Subscription]) -> list[Subscription]:
    """Those whose cookie still works, in one statement."""
    users = [each.user_id for each in subscriptions]
    keys = [each.cookie_key for each in subscriptions]
    found = dict(run(db(), _EPOCHS_AND_ENDED, users=users, keys=keys).tuples().all())
    return [
        each
        for each in subscriptions
        if found.get(each.user_id, 0) == each.epoch and each.cookie_key not in found
    ]


def _event(content: BaseModel, lang: Language) -> bytes:
    return f"event: push\ndata: {content.model_dump_json(context={'lang': lang})}\n\n".encode()
