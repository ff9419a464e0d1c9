"""What the front process and a worker say to each other, over a private pair of sockets.

A frame is a length and that many bytes. A message is one pickled frame, and a body follows its
message as frames of its own, ending with an empty one.
"""

import pickle
import struct
from asyncio import StreamReader
from collections.abc import Callable, Hashable, Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Final, NamedTuple

from replay_web.platform.http.pushes import Bookmark
from replay_web.platform.http.streams import Topic

CHUNK_BYTES: Final = 256 * 1024
_LENGTH: Final = struct.Struct("!I")


class Request(NamedTuple):
    """An HTTP request, as a WSGI environ. Its body follows."""

    environ: dict[str, Any]


class Reply(NamedTuple):
    """The answer to a `Request`. Its body follows."""

    status: int
    headers: list[tuple[bytes, bytes]]
    #: For a stream, what it goes on to follow.
    topic: Topic | None = None
    #: The key of the streams that need not push what this answer holds.
    answered: tuple[Hashable, Bookmark] | None = None


class NeedsSolver(NamedTuple):
    """In place of a `Reply`: nothing was done, so send it again once the solver is compiled."""


class Call(NamedTuple):
    """A function to run in the app's context."""

    function: Callable[..., object]
    arguments: tuple[Any, ...]


class Outcome(NamedTuple):
    """The answer to a `Call`."""

    succeeded: bool
    value: object = None


def new_body() -> IO[bytes]:
    """A file that stays in memory while it is small."""
    return SpooledTemporaryFile(4 * CHUNK_BYTES)


def frame(content: bytes) -> bytes:
    return _LENGTH.pack(len(content)) + content


def packed(message: object, body: IO[bytes] | None = None) -> Iterator[bytes]:
    """A message and its body, in pieces to send. A small one is a single piece."""
    piece = frame(pickle.dumps(message))
    if body is not None:
        body.seek(0)
        while chunk := body.read(CHUNK_BYTES):
            piece += frame(chunk)
            if len(chunk) == CHUNK_BYTES:
                yield piece
                piece = b""
    yield piece + frame(b"")


def receive(source: IO[bytes], body: IO[bytes]) -> object:
    """Read a message, and its body into `body`. Raises EOFError if the other side has gone."""

    def exactly(size: int) -> bytes:
        if len(content := source.read(size)) < size:
            raise EOFError
        return content

    def next_frame() -> bytes:
        return exactly(*_LENGTH.unpack(exactly(_LENGTH.size)))

    message = pickle.loads(next_frame())
    while chunk := next_frame():
        body.write(chunk)
    body.seek(0)
    return message


async def receive_async(source: StreamReader, body: IO[bytes]) -> object:
    """As `receive`, in the event loop."""

    async def next_frame() -> bytes:
        return await source.readexactly(*_LENGTH.unpack(await source.readexactly(_LENGTH.size)))

    message = pickle.loads(await next_frame())
    while chunk := await next_frame():
        body.write(chunk)
    body.seek(0)
    return message
