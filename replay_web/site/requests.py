"""Reading what a request sends."""

from typing import Annotated, Any

from flask import request
from pydantic import BeforeValidator

from schemas import limits
from schemas.errors import UnreadableError
from schemas.messages import Message
from schemas.reading import Model, check_size, read_json, validate
from schemas.rules import Rules, choose_rules


def _chosen(value: Any) -> Rules:
    if not isinstance(value, dict | None):
        raise UnreadableError(Message("The rules should be an object of names and values."))
    return choose_rules(value or {})


#: A body's `rules`: any house rules, and an optional `preset` that they change.
ChosenRules = Annotated[Rules, BeforeValidator(_chosen)]


def raw_body(most_bytes: int) -> bytes:
    """The body, refused unread if it is too large."""
    check_size(request.content_length or 0, most_bytes)
    return request.get_data()


def json_body(model: type[Model], most_bytes: int = limits.JSON_BODY_BYTES) -> Model:
    """The JSON body as a model. An empty body is an empty object."""
    return validate(model, read_json(raw_body(most_bytes) or b"{}", most_bytes))
