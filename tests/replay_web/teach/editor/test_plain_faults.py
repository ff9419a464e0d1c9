"""The editor's faults speak of what its forms show."""

import json

import pytest

from tests.replay_web.teach.classes.school import API, ok
from tests.tutorials.grading.samples import HAND, lesson_file

WALK = {"kind": "walk", "record": "game"}


def refusal(response):
    assert 400 <= response.status_code < 500
    return response.json["error"]["message"]


def test_faulty_steps_are_named_in_the_words_of_their_forms(client, new_desk, won_record):
    game = won_record.model_dump(mode="json")
    broken = game | {"events": [game["events"][0], *game["events"][3:]]}
    expected = [
        (WALK | {"end": 2, "captions": [{"event": 5, "text": {}}]}, "A comment is on a move"),
        (WALK | {"start": 900}, "The game does not reach"),
        (WALK | {"start": 3, "end": 2}, "“Stop at” comes before"),
        (WALK | {"record": "broken"}, "A move in this step's game"),
        ({"kind": "play", "record": "game", "opponents": "x"}, "Choose the pupil's opponents"),
        ({"kind": "text", "picture": "gone"}, "This step's picture is missing"),
        ({"kind": "count_hu", "hand": HAND, "main_jing": "三"}, "choose “No 主精”"),
    ]
    file = lesson_file(*(step for step, _ in expected), records={"game": game, "broken": broken})
    desk = new_desk(file=json.dumps(file))
    faults = ok(client.get(f"{desk.path}/faults"))["faults"].values()
    for fault, (_, words) in zip(faults, expected, strict=True):
        assert words in fault
    assert refusal(desk.publish()).startswith("Step 1: A comment")


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"a shopping list", "This is not a lesson file"),
        (b"[]", "This is not a lesson file"),
        (lesson_file({"kind": "text"}, {"kind": "choice", "options": 3}), "its step 2 is damaged"),
        (lesson_file(records={"a": {}}), "a game in it is damaged"),
        (lesson_file(rules={"min_hu": -1}), "its title, rules or list of steps"),
        (lesson_file(version=3), "Upgrade huapai"),
    ],
)
def test_a_file_that_cannot_be_opened_is_explained(client, file, words):
    content = file if isinstance(file, bytes) else json.dumps(file)
    assert words in refusal(client.post(f"{API}/drafts/import", data=content))


def test_a_deal_names_the_hand_that_is_too_full(desk):
    deal = {"dealer": 1, "hands": [HAND.replace("对:", ""), "", ""]}
    said = refusal(desk.post("records", deal=deal))
    assert said == "The pupil's cards: There is room for 25 cards, not 26."


def test_too_many_pictures_are_counted(client, desk):
    desk.write(steps=[{"id": f"s{n}", "kind": "text", "picture": f"p{n}"} for n in range(51)])
    assert refusal(client.get(f"{desk.path}/file")) == "A lesson can have at most 50 pictures."
