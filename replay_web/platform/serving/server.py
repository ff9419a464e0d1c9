"""The front process: uvicorn, the pools, and the beat that finds news and due timers."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, cycle
from typing import Final, cast

import uvicorn
from flask import Flask

from recorder import coach
from replay_web.platform.features import Timer
from replay_web.platform.http.lanes import Lane
from replay_web.platform.http.pushes import Push, make_pushes
from replay_web.platform.processes import PROCESSES, exit_with_parent, start_child
from replay_web.platform.serving import first_compile
from replay_web.platform.serving.gateway import Gateway
from replay_web.platform.serving.news import Follower, Wanted, deliver, read_versions, spread
from replay_web.platform.serving.pool import Pool
from replay_web.platform.storage.faults import STORAGE_ERRORS
from schemas.errors import HuapaiError
from schemas.messages import Message

_BEAT_SECONDS: Final = 0.2
#: While no stream is open. Whoever polls settles a due timer by asking.
_BEATS_PER_IDLE_LOOK: Final = 5
#: Waking a worker costs about as much as one subject's pushes, so a call makes those of several.
_SOURCES_PER_CALL: Final = 8
_ACCEPT_AGAIN_SECONDS: Final = 0.01
_RETRY_TIMER_SECONDS: Final = 2
#: Longer than nginx keeps an idle connection, so that it is never the server that closes one.
_KEEP_ALIVE_SECONDS: Final = 75
_SHUTDOWN_SECONDS: Final = 4
#: The most that macOS allows is 10,240.
_OPEN_FILES: Final = (65_536, 10_240)
#: Open files that are not connections.
_OWN_FILES: Final = 48
_FILES_PER_WORKER: Final = 14
#: Enough that reads go on while several writes wait for SQLite's one writer.
_QUICK_THREADS: Final[Mapping[Lane, int]] = {"quick": 6}
_SLOW_THREADS: Final[Mapping[Lane, int]] = {"slow": 2, "medium": 1, "heavy": 1}

_log: Final = logging.getLogger(__name__)


class Server:
    def __init__(self, app: Flask, make_app: Callable[[], Flask], workers: int) -> None:
        """`app` serves no request. Each worker makes its own with `make_app`."""
        self._engine = app.extensions["database"]
        self._timers = [each.timer for each in app.extensions["features"] if each.timer]
        self._running_timers: dict[tuple[Timer, str], asyncio.Task[None]] = {}
        self._pushing: set[asyncio.Task[None]] = set()
        self._cores = workers
        self._quick = Pool(make_app, _QUICK_THREADS, min(2, workers), workers)
        self._slow = Pool(make_app, _SLOW_THREADS, 1, workers)
        files = _raise_open_files()
        self._most_connections = max(files - _OWN_FILES - _FILES_PER_WORKER * workers, files // 2)
        pools = dict.fromkeys(_QUICK_THREADS, self._quick) | dict.fromkeys(
            _SLOW_THREADS, self._slow
        )
        self._gateway = Gateway(app, pools, self._is_crowded)
        config = uvicorn.Config(
            self._gateway,
            interface="asgi3",
            lifespan="off",
            ws="none",
            workers=1,
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS + 2,
        )
        config.load()
        self._uvicorn = uvicorn.Server(config)

    def run(self, listener: socket.socket, when_ready: Callable[[], None]) -> None:
        """Serve until a signal ends it."""
        # asyncio's default loop is epoll, kqueue or IOCP. None has a limit on sockets.
        with suppress(KeyboardInterrupt):
            asyncio.run(self._serve(listener, when_ready))

    async def _serve(self, listener: socket.socket, when_ready: Callable[[], None]) -> None:
        try:
            if not await self._quick.start():
                raise HuapaiError(Message("The server could not start its worker processes."))
            when_ready()
            async with asyncio.TaskGroup() as tasks:
                beside = (self._accept(listener), self._beat(), self._ready_solver())
                running = [tasks.create_task(each) for each in beside]
                await self._uvicorn.serve(sockets=[])
                for task in running:
                    task.cancel()
        finally:
            self._close_pools()

    def _close_pools(self) -> None:
        self._quick.close()
        self._slow.close()

    def _is_crowded(self) -> bool:
        """Half of the connections are kept for those that close after one answer."""
        return 2 * len(self._uvicorn.server_state.connections) > self._most_connections

    async def _accept(self, listener: socket.socket) -> None:
        """Hand connections to uvicorn.

        asyncio's own server accepts until no file is left for the database, and on Windows stops
        listening for good if a client hangs up while it is being accepted.
        """
        loop = asyncio.get_running_loop()
        config, state = self._uvicorn.config, self._uvicorn.server_state
        make: Callable[..., asyncio.Protocol] = config.http_protocol_class
        protocol = partial(make, config=config, server_state=state, app_state={})
        listener.setblocking(False)
        while not self._uvicorn.should_exit:
            with suppress(OSError):
                while len(state.connections) < self._most_connections:
                    connection, _ = await loop.sock_accept(listener)
                    await loop.connect_accepted_socket(protocol, connection)
            await asyncio.sleep(_ACCEPT_AGAIN_SECONDS)

    async def _ready_solver(self) -> None:
        if not (await self._quick.call(first_compile.load_solver)).value:
            self._gateway.solver = "compiling"
            compiler = PROCESSES.Process(target=_compile_solver, daemon=True)
            start_child(compiler)
            while compiler.is_alive():
                await asyncio.sleep(_BEAT_SECONDS)
        self._gateway.solver = "ready"
        self._gateway.solver_ready.set()
        first_compile.solver_ready.set()

    async def _beat(self) -> None:
        clock = asyncio.get_running_loop()
        beats = cycle(range(_BEATS_PER_IDLE_LOOK))
        while not self._uvicorn.should_exit:
            self._quick.tend()
            # Starting a worker takes seconds of a core, and gains nothing unless one is free.
            self._slow.tend(self._quick.busy_workers + self._slow.busy_workers < self._cores)
            if self._gateway.followers or next(beats) == 0:
                await self._act_on_news()
            await asyncio.sleep(_BEAT_SECONDS - clock.time() % _BEAT_SECONDS)
        self._gateway.close()
        # Before uvicorn's patience ends, so that the requests still open are refused, not cut off.
        await asyncio.sleep(_SHUTDOWN_SECONDS)
        self._close_pools()

    async def _act_on_news(self) -> None:
        """Tell the streams their versions, and start the pushes and the timers that are due."""
        followers = list(self._gateway.followers)
        versions, due = await asyncio.to_thread(self._look, followers)
        by_source = spread(followers, versions)
        for first in range(0, len(by_source), _SOURCES_PER_CALL):
            wanted = list(chain(*by_source[first : first + _SOURCES_PER_CALL]))
            self._pushing.add(task := asyncio.create_task(self._push(wanted)))
            task.add_done_callback(self._pushing.discard)
        for timer_and_key in due:
            if timer_and_key not in self._running_timers and self._gateway.solver == "ready":
                task = asyncio.create_task(self._run_timer(*timer_and_key))
                self._running_timers[timer_and_key] = task

    def _look(self, followers: list[Follower]) -> tuple[list[int | None], list[tuple[Timer, str]]]:
        """Each follower's version, and the timers that are due."""
        try:
            with self._engine.connect() as connection:
                due = [(timer, key) for timer in self._timers for key in timer.due(connection)]
                return read_versions(connection, followers), due
        except STORAGE_ERRORS:
            pass  # The streams end, and their pages then poll and are told of the fault.
        except Exception:
            _log.exception("Looking for news failed.")
        return [None] * len(followers), []

    async def _push(self, wanted: list[Wanted]) -> None:
        readers = [(each.subscription, each.position) for each in wanted]
        made = None
        # Until then the browsers fetch, since only a request can wait for the solver.
        if self._gateway.solver == "ready":
            made = (await self._quick.call(make_pushes, readers)).value
        deliver(wanted, cast(list[Push | None], made or [None] * len(wanted)))

    async def _run_timer(self, timer: Timer, key: str) -> None:
        if not (await self._quick.call(timer.run, key)).succeeded:
            await asyncio.sleep(_RETRY_TIMER_SECONDS)
        del self._running_timers[timer, key]


def _compile_solver() -> None:
    exit_with_parent()
    coach.warm_up()


def _raise_open_files() -> int:
    """Raise this process's limit on open files, which is only 256 on macOS, and return it."""
    if sys.platform == "win32":
        return _OPEN_FILES[0]
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (*_OPEN_FILES, hard):
        if soft == resource.RLIM_INFINITY or soft >= wanted:
            break
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
    return _OPEN_FILES[0] if soft == resource.RLIM_INFINITY else soft
