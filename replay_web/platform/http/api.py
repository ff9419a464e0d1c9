"""Typed routes: `@endpoint` reads a view's arguments and writes its answer, by their annotations.

    @blueprint.put("/api/v1/pads/<pad_id>")
    @endpoint()
    def rewrite(pad: Annotated[Pad, Lookup(own_pad)], body: PadChange) -> PadState: ...

The same annotations give the OpenAPI document: see openapi.py.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, NamedTuple, get_args, get_origin

from flask import Response, request
from pydantic import BaseModel

from replay_web.platform.http.requests import json_body, raw_body
from replay_web.platform.http.responses import json_response
from schemas import limits
from schemas.reading import validate

#: A pydantic model for JSON, or any other media type, such as "text/csv".
Format = type[BaseModel] | str
_Reader = Callable[[Mapping[str, Any]], Any]


class Lookup(NamedTuple):
    """Marks an argument as what `find` returns, given the parts of the path that it names.

    Arguments are read in order, so a lookup before `body` answers 404 whatever the body holds.
    """

    find: Callable[..., Any]


class Operation(NamedTuple):
    """What a route takes and gives."""

    query: type[BaseModel] | None
    body: Format | None
    #: By status. None is an answer without a body.
    answers: dict[int, Format | None]
    internal: bool = False


def endpoint(
    status: int | tuple[int, ...] = 200,
    *,
    most_bytes: int = limits.JSON_BODY_BYTES,
    takes: Format | None = None,
    gives: Format | None = None,
    internal: bool = False,
) -> Callable[[Callable[..., Any]], Callable[..., Response]]:
    """Make a view a typed route. Put it under any rate limit, which then comes before the reading.

    The argument `body` is the JSON body as its model, and `query` the query as its model. A body
    that has a reader of its own, such as a record file, is annotated `bytes` and named in `takes`.

    The view returns a model; or None, for 204; or a model and one of several statuses; or a
    Response, whose format is named in `gives`.

    An `internal` route is only for our pages: the OpenAPI document marks it, and it may change.
    """
    statuses = (status,) if isinstance(status, int) else status

    def decorate(view: Callable[..., Any]) -> Callable[..., Response]:
        signature = inspect.signature(view, eval_str=True)
        types = {name: each.annotation for name, each in signature.parameters.items()}
        readers = {name: _reader(name, kind, most_bytes) for name, kind in types.items()}

        @wraps(view)
        def typed_view(**path: Any) -> Response:
            answer = view(**{name: read(path) for name, read in readers.items()})
            if isinstance(answer, Response):
                return answer
            if answer is None:
                return Response("", 204)
            answer, chosen = answer if isinstance(answer, tuple) else (answer, statuses[0])
            return json_response(answer, chosen)

        answers = _answers(signature.return_annotation, statuses, gives)
        operation = Operation(types.get("query"), takes or types.get("body"), answers, internal)
        typed_view.__dict__["operation"] = operation
        return typed_view

    return decorate


def operation_of(view: Callable[..., Any]) -> Operation | None:
    """None for a view that is no `@endpoint`, such as a page."""
    return getattr(view, "operation", None)


def _reader(name: str, kind: Any, most_bytes: int) -> _Reader:
    if name == "body":
        return lambda _: raw_body(most_bytes) if kind is bytes else json_body(kind, most_bytes)
    if name == "query":
        return lambda _: validate(kind, request.args.to_dict())
    for mark in getattr(kind, "__metadata__", ()):
        if isinstance(mark, Lookup):
            find, parts = mark.find, inspect.signature(mark.find).parameters
            return lambda path: find(**{part: path[part] for part in parts if part in path})
    return lambda path: path[name]


def _answers(
    returned: Any, statuses: tuple[int, ...], gives: Format | None
) -> dict[int, Format | None]:
    if returned is None:
        return {204: None}
    if gives:
        return dict.fromkeys(statuses, gives)
    model, *others = get_args(returned) if get_origin(returned) else (returned,)
    if not issubclass(model, BaseModel):
        raise TypeError(f"An endpoint returns a model, or names its format in `gives`: {returned}")
    return dict.fromkeys(statuses, model) | ({204: None} if type(None) in others else {})
