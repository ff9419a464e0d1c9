"""No request gets a 500, and every answer of the API is as its OpenAPI document says."""

import json
import re
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from replay_web.platform.features import PACKAGE_FOLDER
from replay_web.platform.http.api import operation_of
from schemas.rules import Rules
from tests.club import found_club

CHECKS = (
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
)
ODD = ["", " ", "\0", "上", "上" * 300, "<b>", "-1", "0", "1", "1.5", str(2**31), str(10**30)]
quickly = settings(
    max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)


@pytest.fixture
def club(app, new_client, monkeypatch):
    monkeypatch.setattr(app.extensions["rate_counts"], "add", lambda *_: 0)
    return found_club(app, new_client)


def without_tuples(schema):
    """schemathesis turns an answer's `prefixItems` into a form that its own validator refuses."""
    if items := schema.pop("prefixItems", None):
        schema["items"] = {"anyOf": items}
    return schema


def real_parts(path, club):
    """For each part of a path that the club has something for, that thing's id."""
    # In both "/tables/{table_id}" and "/play/<table_id>", the word before says what is meant.
    parts = re.findall(r"(\w+)/[{<](?:\w+:)?(\w+)", path)
    return {name: club.ids[word] for word, name in parts if word in club.ids}


def last_if_destructive(operation):
    """Deleting goes from the innermost things outwards, and the account goes last of all."""
    ends = operation.method.upper() == "DELETE" or operation.path.endswith(("/leave", "/code"))
    return "/account" in operation.path, ends, -len(operation.path)


def ask_many(app, club, operation):
    """Send right and wrong requests, most about things that exist. Returns the statuses seen."""
    pupils_only = re.search(r"/classes/.*/(homework|leave|table)$", operation.path)
    client, statuses = club.pupil if pupils_only else club.teacher, set()
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @quickly
    @given(cases, st.integers(0, 5))
    def ask(case, dice):
        if dice < 5:
            case.path_parameters |= real_parts(case.path, club)
        cookies = {"huapai": client.get_cookie("huapai").value}
        answer = case.call(app=app, cookies=cookies, headers={"Accept-Encoding": "identity"})
        case.validate_response(answer, checks=CHECKS)
        statuses.add(answer.status_code)

    ask()
    return statuses


@pytest.mark.both_databases
def test_the_api_refuses_or_answers_as_documented(app, club):
    document = club.teacher.get("/api/v1/openapi.json").data
    schema = schemathesis.openapi.from_dict(json.loads(document, object_hook=without_tuples))
    operations = sorted(
        (each.ok() for each in schema.get_all_operations()), key=last_if_destructive
    )
    statuses = {operation.label: ask_many(app, club, operation) for operation in operations}
    # Requests that were all turned away at the door would prove little.
    reached = [label for label, seen in statuses.items() if min(seen) < 300]
    assert len(reached) > 0.7 * len(operations), sorted(set(statuses) - set(reached))


def query_arguments():
    """Every name that the app's code reads from a query, and the house rules."""
    sources = (path for path in PACKAGE_FOLDER.rglob("*") if path.suffix in (".py", ".html"))
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = re.findall(r"""request\.args(?:\.get\(|\[)["'](\w+)""", code)
    return {*named, *Rules.model_fields}


@pytest.mark.both_databases
def test_no_page_fails(app, club):
    chance, failures = Random(1), []
    rules = list(app.url_map.iter_rules())
    operations = {name: operation_of(view) for name, view in app.view_functions.items()}
    queries = [each.query for each in operations.values() if each and each.query]
    arguments = sorted(query_arguments().union(*(query.model_fields for query in queries)))
    for rule in (rule for rule in rules if operations[rule.endpoint] is None):
        for odd in ("1", "上", "%00", str(10**30)):
            parts = dict.fromkeys(rule.arguments, odd)
            parts |= real_parts(rule.rule, club) if chance.random() < 0.9 else {}
            address = re.sub(r"<(?:[^>]+:)?(\w+)>", r"{\1}", rule.rule).format_map(parts)
            query = {name: chance.choice(ODD) for name in chance.sample(arguments, 12)}
            try:
                club.teacher.get(address, query_string=query).close()
            except Exception as error:  # Under test, the app raises in place of a 500.
                failures.append((address, query, repr(error)[:200]))
    assert failures == []


def test_a_form_part_without_a_name_is_refused(client):
    body = '--a\r\nContent-Disposition: form-data; name=""\r\n\r\nx\r\n--a--\r\n'
    kind = "multipart/form-data; boundary=a"
    assert client.post("/api/v1/records/uploads", data=body, content_type=kind).status_code == 400
