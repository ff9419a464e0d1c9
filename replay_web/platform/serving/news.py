"""The open streams, and finding their news.

Their versions are read from the database at a steady beat, in one query for each kind. So a write
by any process is noticed, and the moment of an event does not tell how long its work took.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable
from dataclasses import dataclass, field
from typing import Any, Final

from sqlalchemy import Connection

from replay_web.platform.http.streams import Topic, Versions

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

    def tell(self, version: int | None) -> None:
        if self.version is not None and version != self.version:
            self.version = version
            self.changed.set()

    async def versions(self) -> AsyncIterator[int]:
        """The version whenever it changes, and at each heartbeat."""
        clock = asyncio.get_running_loop()
        ends_at = clock.time() + _STREAM_SECONDS
        while clock.time() < ends_at:
            heartbeat = clock.call_later(_HEARTBEAT_SECONDS, self.changed.set)
            await self.changed.wait()
            heartbeat.cancel()
            self.changed.clear()
            if self.version is None:
                return
            yield self.version


def read_versions(connection: Connection, followers: list[Follower]) -> list[int | None]:
    """Each follower's present version."""
    keys = defaultdict[Versions[Any], set[Hashable]](set)
    for follower in followers:
        keys[follower.topic.versions].add(follower.topic.key)
    found = {versions: versions(connection, wanted) for versions, wanted in keys.items()}
    return [found[each.topic.versions].get(each.topic.key) for each in followers]
