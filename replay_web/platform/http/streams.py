"""Server-sent events that tell a browser when something that it shows has changed.

A stream carries a version number, and the browser then fetches what is new, unless that was pushed
(`pushes.py`). A route checks the visitor and names what to follow; the front process
(`serving/news.py`) holds the connection open. Under any other server the stream ends after its
first event, and the page polls.
"""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any, Final, NamedTuple, TypeVar

from flask import Response, abort, request
from sqlalchemy import Connection

from replay_web.platform.http.pushes import Subscription
from replay_web.platform.storage.database import db

EVENT_STREAM: Final = "text/event-stream"
#: The key of the WSGI environ under which a route leaves its `Topic`.
TOPIC: Final = "huapai.topic"

Key = TypeVar("Key", bound=Hashable)
#: The present version of each of many keys, in one query. A key that is left out ends its streams.
Versions = Callable[[Connection, Collection[Key]], Mapping[Key, int]]


class Topic(NamedTuple):
    versions: Versions[Any]
    key: Hashable
    #: The version that the stream's first event gave.
    version: int
    subscription: Subscription | None = None


def stream(versions: Versions[Key], key: Key, subscription: Subscription | None = None) -> Response:
    """Answer with the key's version, and again whenever it changes. 404 if it has none."""
    version = versions(db().connection(), [key]).get(key)
    if version is None:
        abort(404)
    request.environ[TOPIC] = Topic(versions, key, version, subscription)
    # nginx would otherwise hold the events back.
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "private, no-store, no-transform"}
    return Response(iter([event(version)]), mimetype=EVENT_STREAM, headers=headers)


def event(version: int) -> bytes:
    return b"data: %d\n\n" % version
