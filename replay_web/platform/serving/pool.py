"""A pool of worker processes, as the front process sees it. It grows while it is kept busy."""

import asyncio
import logging
import socket
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from typing import IO, Any, Final

from flask import Flask

from replay_web.platform.http.lanes import Lane
from replay_web.platform.processes import PROCESSES, start_child
from replay_web.platform.serving import wire, worker

_LONGEST_WAIT_SECONDS: Final = 120
#: A worker is added when all were busy at half of this many looks in a row.
_LOOKS: Final = 10
_IDLE_SECONDS: Final = 600
_RESTART_SECONDS: Final = 2

_log: Final = logging.getLogger(__name__)


class NoAnswerError(Exception):
    """No worker was free in time, or the worker ended before it had answered."""


@dataclass(eq=False)
class _Channel:
    """The connection to one thread of a worker."""

    lane: Lane
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    busy: bool = False


@dataclass(eq=False)
class _Worker:
    process: BaseProcess
    channels: list[_Channel] = field(default_factory=list)
    used_at: float = field(default_factory=time.monotonic)

    @property
    def load(self) -> int:
        return sum(channel.busy for channel in self.channels)

    @property
    def has_ended(self) -> bool:
        return any(channel.reader.at_eof() for channel in self.channels)

    def end(self) -> None:
        self.process.kill()
        for channel in self.channels:
            channel.writer.close()


_Turn = asyncio.Future[tuple[_Worker, _Channel]]


class Pool:
    def __init__(
        self, make_app: Callable[[], Flask], threads: Mapping[Lane, int], least: int, most: int
    ) -> None:
        """`threads` says how many each worker has for each lane. `make_app` must be picklable."""
        self._make_app, self._threads, self._least, self._most = make_app, threads, least, most
        self._workers: list[_Worker] = []
        self._starting: set[asyncio.Task[bool]] = set()
        self._waiting: dict[Lane, deque[_Turn]] = {lane: deque() for lane in threads}
        self._looks: deque[bool] = deque(maxlen=_LOOKS)
        self._next_start = 0.0
        self._closed = False

    async def start(self) -> bool:
        """Start the least number of workers, and wait for the first. False if it fails."""
        self.tend()
        return await next(asyncio.as_completed(self._starting))

    @property
    def busy_workers(self) -> int:
        return sum(each.load > 0 for each in self._workers)

    @property
    def all_busy(self) -> bool:
        return self.busy_workers == len(self._workers)

    def count_waiting(self, lane: Lane) -> int:
        return len(self._waiting[lane])

    def tend(self, may_grow: bool = True) -> None:
        """Replace, add and retire workers. Call this five times a second."""
        moment = time.monotonic()
        for ended in [each for each in self._workers if each.has_ended]:
            self._lose(ended)
        self._looks.append(may_grow and not self._starting and self.all_busy)
        wanted = max(self._least, len(self._workers) + (2 * sum(self._looks) >= _LOOKS))
        while (
            len(self._workers) + len(self._starting) < min(wanted, self._most)
            and moment >= self._next_start
        ):
            self._looks.clear()
            self._starting.add(task := asyncio.create_task(self._add_worker()))
            task.add_done_callback(self._starting.discard)
        for spare in self._workers[self._least :]:
            if not spare.load and moment - spare.used_at > _IDLE_SECONDS:
                self._workers.remove(spare)
                spare.end()

    def close(self) -> None:
        """End the workers. What they were running, and what waits for them, gets no answer."""
        self._closed = True
        for waiting in self._waiting.values():
            while waiting:
                waiting.popleft().set_exception(NoAnswerError())
        for task in self._starting:
            task.cancel()
        while self._workers:
            self._workers.pop().end()

    async def ask(
        self, lane: Lane, message: object, sent: IO[bytes] | None, received: IO[bytes]
    ) -> object:
        """Send a message with the body `sent`. Returns the answer, whose body is in `received`."""
        chosen, channel = self._take_channel(lane) or await self._wait_for_channel(lane)
        try:
            for piece in wire.packed(message, sent):
                channel.writer.write(piece)
                await channel.writer.drain()
            answer = await wire.receive_async(channel.reader, received)
        except (OSError, EOFError):
            self._lose(chosen)
            raise NoAnswerError from None
        channel.busy = False
        self._serve_waiting(lane)
        return answer

    async def call(self, function: Callable[..., object], *arguments: Any) -> wire.Outcome:
        """Run a function in a worker of the first lane."""
        lane = next(iter(self._threads))
        with wire.new_body() as nothing, suppress(NoAnswerError):
            outcome = await self.ask(lane, wire.Call(function, arguments), None, nothing)
            assert isinstance(outcome, wire.Outcome)
            return outcome
        return wire.Outcome(False)

    def _take_channel(self, lane: Lane) -> tuple[_Worker, _Channel] | None:
        """A free one of the least busy worker. Ties go to the oldest, so that spares fall idle."""
        for each in sorted(self._workers, key=lambda each: each.load):
            for channel in each.channels:
                if channel.lane == lane and not channel.busy and not channel.reader.at_eof():
                    channel.busy, each.used_at = True, time.monotonic()
                    return each, channel
        return None

    async def _wait_for_channel(self, lane: Lane) -> tuple[_Worker, _Channel]:
        if self._closed:
            raise NoAnswerError
        turn = _Turn()
        self._waiting[lane].append(turn)
        await asyncio.wait([turn], timeout=_LONGEST_WAIT_SECONDS)
        if not turn.done():
            self._waiting[lane].remove(turn)
            raise NoAnswerError
        return turn.result()

    def _serve_waiting(self, lane: Lane) -> None:
        waiting = self._waiting[lane]
        while waiting and (free := self._take_channel(lane)):
            waiting.popleft().set_result(free)

    def _lose(self, ended: _Worker) -> None:
        if ended in self._workers:
            _log.error("Worker %s ended unexpectedly, and is replaced.", ended.process.pid)
            self._workers.remove(ended)
            ended.end()

    async def _add_worker(self) -> bool:
        lanes = [lane for lane, count in self._threads.items() for _ in range(count)]
        started = None
        try:
            ours, theirs = zip(*(socket.socketpair() for _ in lanes), strict=True)
            arguments = (self._make_app, theirs, "quick" not in lanes)
            process = PROCESSES.Process(target=worker.run, args=arguments, daemon=True)
            start_child(process)
            started = _Worker(process)
            for lane, own, other in zip(lanes, ours, theirs, strict=True):
                other.close()
                streams = await asyncio.open_connection(sock=own, limit=wire.CHUNK_BYTES)
                started.channels.append(_Channel(lane, *streams))
            with wire.new_body() as nothing:
                for channel in started.channels:
                    await wire.receive_async(channel.reader, nothing)
        except (OSError, EOFError) as error:
            _log.error("A worker did not start: %r", error)
            self._next_start = time.monotonic() + _RESTART_SECONDS
            return False
        else:
            self._workers.append(started)
        finally:
            # Also when the server stops meanwhile, which cancels this.
            if started and started not in self._workers:
                started.end()
        for lane in self._threads:
            self._serve_waiting(lane)
        return True
