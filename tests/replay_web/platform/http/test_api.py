"""Typed routes, and the OpenAPI document that is made from them."""

from typing import Annotated

import pytest
from flask import abort

from replay_web.platform.http.api import Lookup, endpoint, operation_of
from replay_web.platform.http.models import Answer, Body, Internal, Omittable, QueryNumber, Text
from schemas.messages import Message


class Saying(Body):
    text: str


class Paging(Body):
    page: QueryNumber = None


class Echo(Answer):
    name: str
    words: list[Text]
    page: Omittable[int] = None
    secret: Internal[int | None]


def known(name: str) -> str:
    return name.upper() if name == "east" else abort(404)


@pytest.fixture
def echo(app):
    @app.post("/api/v1/echo/<name>")
    @endpoint(201, most_bytes=64)
    def echo(name: Annotated[str, Lookup(known)], body: Saying, query: Paging) -> Echo:
        """Say it back."""
        return Echo(name=name, words=[Message("Total"), body.text], page=query.page, secret=None)


def test_arguments_are_read_and_the_answer_is_in_the_readers_language(echo, client):
    answer = client.post("/api/v1/echo/east?page=2&lang=zh", json={"text": "Total"})
    assert answer.status_code == 201
    assert answer.json == {"name": "EAST", "words": ["合计", "Total"], "page": 2, "secret": None}
    assert "page" not in client.post("/api/v1/echo/east?page=x", json={"text": ""}).json


@pytest.mark.parametrize(
    ("name", "body", "status"),
    [("west", "{", 404), ("east", "{", 400), ("east", "{}", 400), ("east", " " * 65, 413)],
)
def test_a_lookup_comes_before_the_body(echo, client, name, body, status):
    answer = client.post(f"/api/v1/echo/{name}", data=body, content_type="application/json")
    assert answer.status_code == status


def test_the_document_describes_a_route_and_marks_what_is_internal(echo, client):
    document = client.get("/api/v1/openapi.json").json
    entry = document["paths"]["/api/v1/echo/{name}"]["post"]
    assert entry["summary"] == "Say it back."
    assert [each["name"] for each in entry["parameters"]] == ["name", "page"]
    assert set(entry["responses"]) == {"201", "default"}
    described = document["components"]["schemas"]["Echo"]
    assert described["required"] == ["name", "words", "secret"]
    assert [name for name, f in described["properties"].items() if "x-internal" in f] == ["secret"]


def test_two_models_of_one_name_are_refused(app, client):
    @app.get("/api/v1/twin")
    @endpoint()
    def twin() -> type("Created", (Answer,), {"__annotations__": {"other": int}}): ...

    with pytest.raises(TypeError, match="called Created"):
        client.get("/api/v1/openapi.json")


def test_an_answer_without_a_model_is_refused():
    def untyped() -> dict[str, int]: ...

    with pytest.raises(TypeError, match="returns a model"):
        endpoint()(untyped)


def test_every_api_route_is_typed_and_described(app):
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")]
    views = {rule.endpoint: app.view_functions[rule.endpoint] for rule in rules}
    assert [name for name, view in views.items() if not (operation_of(view) and view.__doc__)] == []
