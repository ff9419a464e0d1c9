"""Reading what a request sends."""

from flask import request

from schemas import limits
from schemas.reading import Model, check_size, read_json, validate


def is_write() -> bool:
    """Whether the request's method is one that may change something."""
    return request.method not in ("GET", "HEAD", "OPTIONS")


def raw_body(most_bytes: int) -> bytes:
    """The body, refused unread if it is too large."""
    check_size(request.content_length or 0, most_bytes)
    return request.get_data()


def json_body(model: type[Model], most_bytes: int = limits.JSON_BODY_BYTES) -> Model:
    """The JSON body as a model. An empty body is an empty object."""
    return validate(model, read_json(raw_body(most_bytes) or b"{}", most_bytes))
