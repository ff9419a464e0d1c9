import io
import json

import pytest
from PIL import Image

from recorder.bots.self_play import play_game
from recorder.game.records import record_from_json
from recorder.game.replay import states
from replay_web.games.viewer.timeline import timeline
from replay_web.ui.board import frames
from schemas.rules import PRESETS, choose_rules
from tests.games import add, branch, broken, game


@pytest.mark.parametrize(("preset", "seats"), [*((name, 3) for name in PRESETS), ("five_jing", 2)])
def test_every_step_shows_each_card_once_and_hides_what_a_seat_cannot_see(preset, seats):
    record = play_game(["random"] * seats, 3, choose_rules({"preset": preset, "seats": seats}))
    line = timeline(record)
    for step, state in zip(line["steps"], states(record), strict=True):
        for seat, (hidden, shown) in enumerate(step["seats"]):
            hidden, shown = line["seats"][hidden], line["seats"][shown]
            assert sorted(card for pile in shown["piles"] for card in pile) == sorted(
                state.cards[seat]
            )
            score = shown["score"]
            assert score["hu"] == score["bonus"] + sum(group["hu"] for group in score["groups"])
            assert seat == state.winner or (hidden["piles"], hidden["score"]) == (None, None)
            assert not any(any(meld["cards"]) for meld in hidden["melds"] if meld["face_down"])


def test_the_win_has_nine_groups_and_the_changes_add_up_to_it():
    line = timeline(record_from_json(game()))
    first, last = (line["seats"][line["steps"][at]["seats"][0][1]]["score"] for at in (0, -1))
    assert (last["hu"], last["points"], len(last["groups"])) == (23, 2, 9)
    changes = [step["changes"][0] for step in line["steps"] if step["changes"][0]]
    assert first["hu"] + sum(change["hu"] for change in changes) == 23
    assert str(changes[-2]["text"]) == "New: 坎 of 化."


def test_a_board_is_the_same_whatever_the_hidden_cards_are():
    other = game()
    hands = other["events"][0]["hands"]
    hands[1], hands[2] = hands[2], hands[1]
    boards = [frames(record_from_json(data), 0, last=3) for data in (game(), other)]
    assert json.dumps(boards[0], default=str) == json.dumps(boards[1], default=str)


def test_a_broken_record_stops_before_its_fault():
    assert len(timeline(record_from_json(broken()))["steps"]) == 6


def test_every_kind_of_game_has_a_picture(client):
    long = game(3, title="长" * 200, players=[{"name": "W🐱\n" * 33}] * 3)
    pictures = set()
    for data in (game(), long, branch(), broken(), game(events=game()["events"][:1])):
        content = client.get(f"/records/{add(client, data)}/score.png").data
        picture = Image.open(io.BytesIO(content))
        assert picture.width == 1080 and 900 < picture.height < 3200
        pictures.add(content)
    assert len(pictures) == 5
