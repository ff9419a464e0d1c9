"""A worker process: the Flask app, and one thread for each channel from the front process."""

import gc
import logging
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Thread
from typing import IO, Any, Final

from flask import Flask

from replay_web.platform.features import features
from replay_web.platform.http.pushes import ANSWERED
from replay_web.platform.http.streams import TOPIC
from replay_web.platform.processes import exit_with_parent, take_priority
from replay_web.platform.serving import first_compile, wire
from replay_web.platform.storage.faults import STORAGE_ERRORS, explain_storage_fault

#: A database query releases the GIL, then waits this long to get it back from a busy thread.
_SWITCH_SECONDS: Final = 0.0005
#: Python's 700 would collect in the middle of every request. Slow workers keep that, since a PDF
#: leaves few objects but large ones.
_ALLOCATIONS_PER_COLLECTION: Final = 20_000

_log: Final = logging.getLogger(__name__)


def run(make_app: Callable[[], Flask], channels: Sequence[socket.socket], slow: bool) -> None:
    """Serve until the front process ends."""
    if slow:
        take_priority("low")
    exit_with_parent()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        app = make_app()
    except STORAGE_ERRORS as error:
        sys.exit(str(explain_storage_fault(error)))
    first_compile.refuse_to_compile()
    # What is loaded by now stays for good, so the collector need not look through it again.
    gc.freeze()
    threads = [Thread(target=_serve, args=(app, channel)) for channel in channels]
    for thread in threads:
        thread.start()
    first_compile.load_solver()
    if not slow:
        _warm_up(app)
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    gc.freeze()
    for thread in threads:
        thread.join()


def _warm_up(app: Flask) -> None:
    with app.app_context():
        for name in app.jinja_env.list_templates():
            app.jinja_env.get_template(name)
        for feature in features():
            if feature.warm_up:
                feature.warm_up()


def _serve(app: Flask, channel: socket.socket) -> None:
    """The first message says that this thread is ready. Then it answers each one that it gets."""
    with channel, channel.makefile("rb") as source, suppress(EOFError, OSError):
        channel.sendall(b"".join(wire.packed(None)))
        while True:
            with wire.new_body() as received, wire.new_body() as body:
                answer = _answer(app, wire.receive(source, received), received, body)
                for piece in wire.packed(answer, body):
                    channel.sendall(piece)


def _answer(app: Flask, message: object, received: IO[bytes], body: IO[bytes]) -> object:
    try:
        if isinstance(message, wire.Request):
            return _respond(app, message.environ, received, body)
        assert isinstance(message, wire.Call)
        with app.app_context():
            return wire.Outcome(True, message.function(*message.arguments))
    except first_compile.NotCompiled:
        return wire.NeedsSolver()
    except STORAGE_ERRORS as error:
        _log.error("%s", explain_storage_fault(error))
    except Exception:
        _log.exception("A worker failed.")
    return wire.Outcome(False)


def _respond(
    app: Flask, environ: dict[str, Any], received: IO[bytes], body: IO[bytes]
) -> wire.Reply:
    environ |= {"wsgi.input": received, "wsgi.errors": sys.stderr}
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        started[:] = int(status[:3]), headers
        return body.write

    chunks = app(environ, start_response)
    try:
        for chunk in chunks:
            body.write(chunk)
    finally:
        if close := getattr(chunks, "close", None):
            close()
    status, headers = started
    encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    if status != 200:
        return wire.Reply(status, encoded)
    return wire.Reply(status, encoded, environ.get(TOPIC), environ.get(ANSWERED))
