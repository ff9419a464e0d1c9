"""Sending the thing itself with its news, which spares each browser a request.

A push is only a short cut: the version follows it, and whoever got no push fetches as usual. So a
stream pushes nothing until its visitor has fetched once, which tells from where to go on.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final, NamedTuple

from flask import request, session
from pydantic import BaseModel

from replay_web.platform.identity.models import standing
from replay_web.platform.identity.visitor import cookie_key, user_id
from replay_web.platform.language import language
from replay_web.platform.storage.database import db
from schemas.messages import Language

#: The key of the WSGI environ under which a route leaves its key and its `Bookmark`.
ANSWERED: Final = "huapai.answered"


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


def make_pushes(source: Source, wanted: Sequence[tuple[Subscription, int]]) -> list[Push | None]:
    """A push for each subscription, from its position. It runs in a worker, without a request."""
    rendered = source.render(source.subject, [(each.user_id, at) for each, at in wanted])
    return [
        Push(_event(found[0], each.language), found[1]) if found and _is_signed_in(each) else None
        for (each, _), found in zip(wanted, rendered, strict=True)
    ]


def _is_signed_in(subscription: Subscription) -> bool:
    epoch, _, ended = standing(db(), subscription.user_id, subscription.cookie_key)
    return not ended and (epoch or 0) == subscription.epoch


def _event(content: BaseModel, lang: Language) -> bytes:
    return f"event: push\ndata: {content.model_dump_json(context={'lang': lang})}\n\n".encode()
