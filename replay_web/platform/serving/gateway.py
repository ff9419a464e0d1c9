"""The ASGI app of the front process: it passes each request to a worker, and sends the answer."""

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Any, Final
from urllib.parse import parse_qsl

from flask import Flask
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from werkzeug.exceptions import HTTPException

from replay_web.platform.http.lanes import Lane, lane_of
from replay_web.platform.http.streams import Topic
from replay_web.platform.http.tickets import TICKET, ticket_cookie
from replay_web.platform.serving import wire
from replay_web.platform.serving.environ import read_request
from replay_web.platform.serving.first_compile import SOLVER_STATE, SolverState
from replay_web.platform.serving.news import Follower, note_answered
from replay_web.platform.serving.pool import NoAnswerError, Pool
from replay_web.platform.storage.faults import explain_storage_fault
from schemas.messages import Message

_UNANSWERED: Final = Message("The server could not answer just now. Please try again.")
#: A longer queue at a low priority would keep a page waiting for seconds.
_MOST_WAITING_MEDIUM: Final = 4


class Gateway:
    def __init__(
        self, app: Flask, pools: Mapping[Lane, Pool], is_crowded: Callable[[], bool]
    ) -> None:
        """While `is_crowded`, sockets are scarce, and no connection is kept open."""
        self._routes, self._views = app.url_map.bind(""), app.view_functions
        self._pools, self._is_crowded = pools, is_crowded
        self.followers: set[Follower] = set()
        self.solver: SolverState = "unknown"
        self.solver_ready = asyncio.Event()
        self._closing = False

    def close(self) -> None:
        """End the streams, and refuse the requests that wait for the solver."""
        self._closing = True
        self.solver_ready.set()
        for follower in self.followers:
            follower.tell(None)

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        with wire.new_body() as body:
            reply = await self._reply(scope, receive, body)
            if reply.answered:
                note_answered(self.followers, *reply.answered)
            if self._is_crowded():
                reply = wire.Reply(reply.status, [*reply.headers, (b"connection", b"close")])
            await send(
                {"type": "http.response.start", "status": reply.status, "headers": reply.headers}
            )
            while len(chunk := body.read(wire.CHUNK_BYTES)) == wire.CHUNK_BYTES:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        topic = reply.topic if scope["method"] == "GET" and not self._closing else None
        await send({"type": "http.response.body", "body": chunk, "more_body": bool(topic)})
        if topic:
            await self._follow(topic, receive, send)

    async def _reply(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, body: IO[bytes]
    ) -> wire.Reply:
        problem = _UNANSWERED
        try:
            with wire.new_body() as sent, suppress(NoAnswerError):
                environ = await read_request(scope, receive, sent)
                answer = environ and await self._ask(self._lane(scope), environ, sent, body)
                if isinstance(answer, wire.Reply):
                    return answer
        except OSError as error:
            problem = explain_storage_fault(error)
        return _refusal(scope, problem, body)

    def _lane(self, scope: HTTPScope) -> Lane:
        try:
            endpoint, _ = self._routes.match(scope["path"], scope["method"])
        except HTTPException:
            return "quick"
        lane = lane_of(self._views[endpoint])
        if lane == "medium":
            has_room = self._pools[lane].count_waiting(lane) < _MOST_WAITING_MEDIUM
            return lane if has_room and self._pools["quick"].all_busy else "quick"
        return lane

    async def _ask(
        self, lane: Lane, environ: dict[str, Any], sent: IO[bytes], body: IO[bytes]
    ) -> object:
        while True:
            request = wire.Request(environ | {SOLVER_STATE: self.solver})
            answer = await self._pools[lane].ask(lane, request, sent, body)
            if not isinstance(answer, wire.NeedsSolver):
                return answer
            await self.solver_ready.wait()
            if self._closing:
                raise NoAnswerError

    async def _follow(
        self, topic: Topic, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        follower = Follower(topic, topic.version)
        # All that is left to receive is that the client has gone.
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: follower.tell(None))
        self.followers.add(follower)
        try:
            async for events in follower.events():
                await send({"type": "http.response.body", "body": events, "more_body": True})
            await send({"type": "http.response.body", "body": b"", "more_body": False})
        finally:
            self.followers.discard(follower)
            gone.cancel()


def _refusal(scope: HTTPScope, problem: Message, body: IO[bytes]) -> wire.Reply:
    """A 503 in both languages, since the app that knows the reader's has not answered."""
    text, kind = f"{problem.render('zh')}\n{problem.render('en')}", b"text/plain; charset=utf-8"
    headers = [(b"cache-control", b"no-store")]
    ticket = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get(TICKET)
    site = dict(scope["headers"]).get(b"sec-fetch-site", b"").decode("latin-1")
    if cookie := ticket_cookie(ticket, site, text):
        headers.append((b"set-cookie", cookie.encode()))
    if scope["path"].startswith("/api/"):
        text, kind = json.dumps({"error": {"code": "busy", "message": text}}), b"application/json"
    body.seek(0)
    body.truncate()
    body.write(text.encode())
    body.seek(0)
    return wire.Reply(503, [(b"content-type", kind), *headers])
