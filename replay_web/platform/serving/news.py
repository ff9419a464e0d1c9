"""The open streams, and finding their news.

Their versions are read from the database at a steady beat, in one query for each kind. So a write
by any process is noticed, and the moment of an event does not tell how long its work took.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection

from replay_web.platform.http.pushes import Bookmark, Push, Source, Subscription
from replay_web.platform.http.streams import Topic, Versions, event

#: The version is repeated after this long, so that both ends notice a dead connection.
_HEARTBEAT_SECONDS: Final = 5
#: Then the browser opens another, and so its cookie is checked again.
_STREAM_SECONDS: Final = 600


@dataclass(eq=False)
class Follower:
    """One open stream."""

    topic: Topic
    #: None once the stream should end.
    version: int | None
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    #: The latest that its visitor was sent, by a push or in answer to a request.
    bookmark: Bookmark | None = None
    #: Whether a push is being made for it, which its next version waits for.
    awaits_push: bool = False
    unsent_push: bytes = b""

    def mark(self, bookmark: Bookmark) -> None:
        self.bookmark = max(bookmark, self.bookmark or bookmark)

    def tell(self, version: int | None) -> None:
        if self.version is not None and version != self.version:
            self.version = version
            self.changed.set()

    async def events(self) -> AsyncIterator[bytes]:
        """The version, after any push, whenever it changes and at each heartbeat."""
        clock = asyncio.get_running_loop()
        ends_at = clock.time() + _STREAM_SECONDS
        while clock.time() < ends_at:
            heartbeat = clock.call_later(_HEARTBEAT_SECONDS, self.changed.set)
            await self.changed.wait()
            heartbeat.cancel()
            self.changed.clear()
            if self.version is None:
                return
            push, self.unsent_push = self.unsent_push, b""
            yield push + event(self.version)


class Wanted(NamedTuple):
    """A push to be made."""

    follower: Follower
    version: int
    subscription: Subscription
    position: int


def note_answered(followers: Iterable[Follower], key: Hashable, bookmark: Bookmark) -> None:
    for follower in followers:
        if follower.topic.key == key:
            follower.mark(bookmark)


def spread(followers: list[Follower], versions: list[int | None]) -> list[list[Wanted]]:
    """Tell each follower its version. Those that await a push are returned instead, by source."""
    wanted = defaultdict[Source, list[Wanted]](list)
    for follower, version in zip(followers, versions, strict=True):
        if follower.awaits_push or version == follower.version:
            continue
        subscription, bookmark = follower.topic.subscription, follower.bookmark
        # A browser that has not yet taken the last push gets no more.
        may_push = follower.version is not None and not follower.unsent_push
        if may_push and subscription and bookmark and version and version > bookmark.version:
            follower.awaits_push = True
            wanted[subscription.source].append(
                Wanted(follower, version, subscription, bookmark.position)
            )
        else:
            follower.tell(version)
    return list(wanted.values())


def deliver(wanted: list[Wanted], pushes: list[Push | None]) -> None:
    for (follower, version, *_), push in zip(wanted, pushes, strict=True):
        follower.awaits_push = False
        if push:
            follower.unsent_push = push.event
            follower.mark(push.bookmark)
        follower.tell(version)


def read_versions(connection: Connection, followers: list[Follower]) -> list[int | None]:
    """Each follower's present version."""
    keys = defaultdict[Versions[Any], set[Hashable]](set)
    for follower in followers:
        keys[follower.topic.versions].add(follower.topic.key)
    found = {versions: versions(connection, wanted) for versions, wanted in keys.items()}
    return [found[each.topic.versions].get(each.topic.key) for each in followers]
