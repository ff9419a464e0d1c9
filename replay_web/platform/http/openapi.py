"""The OpenAPI document, which spectree writes from what each `@endpoint` takes and gives.

spectree does not read the requests. Its reader would take unreadable JSON for an empty object and
skip the body of a DELETE, and it would make every schema at start-up, not when first asked.
"""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any, Final, cast

from flask import Flask, current_app
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from spectree import Response, SpecTree
from spectree.model_adapter.pydantic_adapter import PydanticModelAdapter

from replay_web.platform.features import features
from replay_web.platform.http.api import Format, Operation, operation_of
from replay_web.platform.http.errors import Refusal
from replay_web.platform.http.streams import EVENT_STREAM
from schemas.json_schema import name_generics
from schemas.reading import Json

_REFERENCE: Final = "#/components/schemas/{model}"
_ABOUT: Final = (
    "Answers may gain fields. Whatever is marked x-internal is only for huapai's own pages, and "
    "may change. docs/api.md has the conventions."
)
_BYTES: Final = {"type": "string", "format": "binary"}
_EVENT: Final = {
    "type": "object",
    "properties": {"data": {"type": "string", "pattern": "^[0-9]+$"}},
    "required": ["data"],
}
_FILES: Final = {"type": "object", "properties": {"files": {"type": "array", "items": _BYTES}}}


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _Schemas(PydanticModelAdapter):
    """One schema for each name, whether its model is sent or received."""

    def __init__(self) -> None:
        super().__init__()
        self.by_name: dict[str, Json] = {}

    def json_schema(self, model: Any, *args: Any, **options: Any) -> Json:
        schema = name_generics(
            TypeAdapter(model).json_schema(ref_template=_REFERENCE, schema_generator=_Untitled)
        )
        named = schema.pop("$defs", {})
        # A model that refers to itself is among its own definitions.
        for name, part in ({model.__name__: schema} | named).items():
            if self.by_name.setdefault(name, part) != part or "__" in name:
                raise TypeError(f"Two different models of the API are called {name}.")
        return self.by_name[model.__name__]


def openapi_document() -> Json:
    """The running app's, made at the first call."""
    if "openapi" not in current_app.extensions:
        current_app.extensions["openapi"] = _document(current_app)
    document: Json = current_app.extensions["openapi"]
    return document


def _document(app: Flask) -> Json:
    schemas, described = _Schemas(), Flask(__name__, static_folder=None)
    tree = SpecTree(
        "flask",
        title="Huapai",
        version=version("huapai"),
        description=_ABOUT,
        annotations=False,
        model_adapter=cast(Any, schemas),
        naming_strategy=lambda model: model.__name__,
        validation_error_model=Refusal,
    )
    operations = {}
    for rule in app.url_map.iter_rules():
        view, name = app.view_functions[rule.endpoint], rule.endpoint.replace(".", "_")
        if operation := operation_of(view):
            operations[name] = operation
            view = _describe(tree, name, operation, view)
            described.add_url_rule(rule.rule, name, view, methods=rule.methods)
    with described.app_context():
        document: Json = tree.spec
    for methods in document["paths"].values():
        for entry in methods.values():
            _complete(entry, operations[entry["operationId"]])
    sent = set(schemas.by_name)
    for feature in features():
        for model in feature.page_data:
            schemas.json_schema(model)
    document["components"]["schemas"] = {
        name: schema if name in sent else schema | {"x-internal": True}
        for name, schema in sorted(schemas.by_name.items())
    }
    return document


def _describe(
    tree: SpecTree, name: str, operation: Operation, view: Callable[..., Any]
) -> Callable[..., Any]:
    def model_of(kind: Format | None) -> Any:
        return None if isinstance(kind, str) else kind

    answers = {f"HTTP_{status}": model_of(kind) for status, kind in operation.answers.items()}
    described: Callable[..., Any] = tree.validate(
        query=operation.query,
        json=model_of(operation.body),
        resp=Response(**answers),
        tags=[name.partition("_")[0]],
        operation_id=name,
    )(view)
    return described


def _complete(entry: Json, operation: Operation) -> None:
    """Add what spectree has no words for: files, and that any status may carry a refusal."""
    if operation.internal:
        entry["x-internal"] = True
    responses = entry["responses"]
    responses["default"] = responses.pop("422") | {"description": "A refusal"}
    for status, kind in operation.answers.items():
        if isinstance(kind, str):
            schema = _EVENT if kind == EVENT_STREAM else _BYTES
            responses[str(status)]["content"] = {kind: {"schema": schema}}
    if isinstance(kind := operation.body, str):
        schema = _FILES if kind == "multipart/form-data" else _BYTES
        entry["requestBody"] = {"required": True, "content": {kind: {"schema": schema}}}
