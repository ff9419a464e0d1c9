"""A field that a part of a file does not know is kept, and never read as another part's field."""

import pytest

from recorder.game.records import record_from_json
from schemas.events import Part
from tests.games import add, branch, game
from tests.tutorials.paper.samples import every_kind
from tutorials.grading import lesson_from_json

API = "/api/v1"
ODD = [7, [[7]]]


def field_names(model=Part):
    own = {field.alias or name for name, field in model.model_fields.items()}
    return own.union(*map(field_names, model.__subclasses__()))


def littered(value, odd):
    """As JSON, with every other part's fields added to each part."""
    if isinstance(value, tuple):
        return [littered(each, odd) for each in value]
    if isinstance(value, dict):
        return {key: littered(each, odd) for key, each in value.items()}
    if not isinstance(value, Part):
        return value.model_dump() if hasattr(value, "model_dump") else value
    own = {
        field.alias or name: littered(getattr(value, name), odd)
        for name, field in type(value).model_fields.items()
    }
    return dict.fromkeys(sorted(field_names() | {"cls", "self", "fixed"}), odd) | own


def refusals(client, paths):
    return [path for path in paths if client.get(path).status_code != 200]


@pytest.mark.parametrize("odd", ODD)
def test_a_record_with_unknown_fields_opens_everywhere(client, odd):
    other = branch() | {"notes": [{"event": 5, "text": "a", "highlights": [{"card": "八"}]}]}
    variation = {"events": other["events"][4:8], "notes": other["notes"]}
    plain = game(notes=[{"event": 3, "text": "b", "variations": [variation]}])
    file = littered(record_from_json(plain), odd)
    name = add(client, file)
    path, page = f"{API}/records/{name}", f"/records/{name}"
    assert client.get(path).json["notes"][0]["variations"][0]["notes"][0]["variations"] == odd
    pages = [page, f"{page}?variation=3.0", f"/teach/print/records/{name}/handout.pdf"]
    assert refusals(client, pages) == []
    attached = client.post(f"{path}/variations", json={"branch": add(client, other)})
    assert attached.json == {"variation": "3.1", "event": 3}
    assert client.put(f"{path}/notes/5?variation=3.0", json={"text": "c"}).status_code == 200
    table = client.post(f"{API}/tables", json={"parent": {"record": name, "event": 9}})
    assert refusals(client, [f"{API}/tables/{table.json['id']}"]) == []


@pytest.mark.parametrize("odd", ODD)
def test_a_lesson_with_unknown_fields_opens_everywhere(client, won_record, odd):
    file = littered(lesson_from_json(every_kind(won_record)), odd)
    name = client.post(f"{API}/lessons", json=file).json["id"]
    draft = client.post(f"{API}/drafts", json={"edit": name}).json["id"]
    paths = [
        f"/learn/lessons/{name}",
        f"{API}/drafts/{draft}/file",
        *(f"{API}/lessons/{name}/steps/{step['id']}" for step in file["steps"]),
        *(f"/teach/print/{sheet}.pdf?lesson={name}" for sheet in ("worksheet", "answer-key")),
    ]
    assert refusals(client, paths) == []
    assert client.get(f"{API}/drafts/{draft}/faults").json == {"faults": {}}
