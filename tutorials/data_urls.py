"""Encoding and decoding `data:` URLs, which embed pictures in JSON."""

import base64

from schemas.errors import UnreadableError
from schemas.messages import Message


def data_url(mimetype: str, content: bytes) -> str:
    return f"data:{mimetype};base64,{base64.b64encode(content).decode()}"


def read_data_url(url: str) -> tuple[str, bytes]:
    """The URL's media type and content. As in a browser, the base64 padding may be left out."""
    mimetype, _, data = url.removeprefix("data:").partition(";base64,")
    try:
        return mimetype, base64.b64decode(f"{data}==")
    except ValueError:
        raise UnreadableError(Message("The picture's base64 text is cut short.")) from None
