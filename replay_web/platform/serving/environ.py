"""An ASGI request as a WSGI environ and a body."""

import asyncio
from typing import IO, Any, Final
from urllib.parse import unquote_to_bytes

from uvicorn._types import ASGIReceiveCallable, HTTPScope

from schemas import limits

_SILENCE_SECONDS: Final = 120
_FIXED: Final = {
    "SCRIPT_NAME": "",
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
}


async def read_request(
    scope: HTTPScope, receive: ASGIReceiveCallable, body: IO[bytes]
) -> dict[str, Any] | None:
    """Read the whole body into `body`, and give the environ. None if the client has gone."""
    size = await _read_body(receive, body)
    if size is None:
        return None
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        # X_Forwarded_For must not pass for the X-Forwarded-For that a proxy has set.
        if b"_" not in name:
            key, text = "HTTP_" + name.decode().upper().replace("-", "_"), value.decode("latin-1")
            joint = "; " if name == b"cookie" else ","
            environ[key] = environ[key] + joint + text if key in environ else text
    if "HTTP_CONTENT_TYPE" in environ:
        environ["CONTENT_TYPE"] = environ.pop("HTTP_CONTENT_TYPE")
    environ.pop("HTTP_CONTENT_LENGTH", None)
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    host, port = scope["server"] or ("localhost", 80)
    return environ | {
        **_FIXED,
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "CONTENT_LENGTH": str(size),
    }


async def _read_body(receive: ASGIReceiveCallable, body: IO[bytes]) -> int | None:
    """Its size. A body past the limit is counted and not kept: the app refuses it by its size."""
    size = 0
    # Read on past the limit, for a browser shows the refusal only once it has sent everything.
    while size <= 2 * limits.REQUEST_BYTES:
        try:
            async with asyncio.timeout(_SILENCE_SECONDS):
                message = await receive()
        except TimeoutError:
            return None
        if message["type"] != "http.request":
            return None
        size += len(message["body"])
        if size <= limits.REQUEST_BYTES:
            body.write(message["body"])
        if not message.get("more_body"):
            break
    if size > limits.REQUEST_BYTES:
        body.truncate(0)
    return size
