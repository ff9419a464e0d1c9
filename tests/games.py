"""Record files for tests of the library and the viewer, from the demo games."""

import io
import json
from importlib.resources import files
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from recorder.bots import load_bot
from recorder.game.engine import apply, legal_actions
from recorder.game.records import new_record, record_from_json, write_record
from recorder.game.replay import state_after
from recorder.game.view import view


def game(number=1, **fields):
    """A demo game as JSON. Their winners have 23, 80 and 24 胡."""
    path = files("replay_web.games.library") / f"demo_games/demo-{number}.json"
    return json.loads(path.read_bytes()) | fields


def broken(**fields):
    """A game whose event 6 is a discard out of turn, by seat 2."""
    data = game(**fields)
    data["events"][6]["seat"] = 2
    return data


def branch(parent_id=None, event=3):
    """The first demo game, played on at random from another move after `event`."""
    record, chance = record_from_json(game()), Random(1)
    state = state_after(record.events[: event + 1], record.rules)
    apply(state, next(move for move in legal_actions(state) if move != record.events[event + 1]))
    while state.actor is not None:
        apply(state, load_bot("random")(view(state, state.actor), chance))
    parent = {"record": parent_id, "event": event}
    played = new_record(record.players, record.rules, state.events, parent=parent)
    return json.loads(write_record(played))


def encoded(data):
    return json.dumps(data, ensure_ascii=False).encode()


def zipped(contents, method=ZIP_DEFLATED):
    file = io.BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return file.getvalue()


def add(client, data):
    """Store a record as a visitor, and give its id."""
    answer = client.post("/api/v1/records", data=encoded(data), content_type="application/json")
    assert answer.status_code in (200, 201), answer.json
    return answer.json["id"]
