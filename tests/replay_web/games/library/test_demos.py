"""The first demo's notes, its review and the lesson made from it tell one story."""

import pytest

from recorder.game.records import read_record
from recorder.review import review_game
from recorder.review.moments import decisive_moments
from replay_web.games.library import startup
from replay_web.games.library.models import Game
from replay_web.games.library.store import update_record
from replay_web.platform.storage.database import db
from schemas.record import Note
from tests.games import add
from tutorials.drafting.from_game import lesson_from_game

DEMO = "/api/v1/records/demo-1?lang=en"


@pytest.fixture(autouse=True)
def _demos(app):
    with app.app_context():
        startup.start()


def test_the_notes_and_the_coach_agree(client):
    record = read_record(client.get(DEMO).data)
    review = review_game(record)
    notes = {note.event: note.text for note in record.notes}
    (noted,) = (each for seat in review.seats for each in seat.mistakes if each.event in notes)
    claim, passing = noted.candidates
    assert "a missed chance" in notes[noted.event]
    assert f"[[{claim.then_throws}]], {claim.accepts} unseen cards" in notes[noted.event]
    assert f"only {passing.accepts} do" in notes[noted.event]

    first, _, last = decisive_moments(review.seats[0].decisions)
    assert first == noted and last.event == len(record.events) - 1

    steps = lesson_from_game(record, review, "en").steps
    told = {step.event: step.explanation.en for step in steps if step.kind == "move"}
    assert told[9].endswith("It is sound too.") and noted.event - 1 not in told
    # The worked answer compares this move with the best already.
    steps = lesson_from_game(record.model_copy(update={"notes": ()}), review, "en").steps
    (asked,) = (step for step in steps if step.kind == "move" and step.event == noted.event - 1)
    assert asked.explanation.en.endswith("went wrong here: Pass (过).")


def test_an_earlier_releases_note_gives_way_in_the_demo_and_stays_in_a_copy(app, client):
    today = client.get(DEMO).json
    with app.app_context():
        demo = db().get(Game, "demo-1")
        earlier = demo.record.model_copy(update={"notes": (Note(event=17, text="Well passed."),)})
        update_record(db(), demo, earlier)
        db().commit()
    copy = add(client, today | {"notes": [{"event": 17, "text": "Well passed."}]})
    assert client.get(DEMO).json == today
    assert client.get(f"/api/v1/records/{copy}").json["notes"][0]["text"] == "Well passed."
