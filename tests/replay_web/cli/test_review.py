import json
import re

import pytest

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from recorder.review import VERSION
from schemas.rules import Rules


@pytest.fixture(scope="module")
def record():
    game = play_game(["random"] * 3, 1)
    return game.model_copy(update={"events": game.events[:16]})


def test_json_has_one_seats_decisions_with_ranked_candidates(huapai, tmp_path, record):
    (tmp_path / "game.json").write_text(write_record(record), encoding="gb18030")
    found = json.loads(huapai("review", "--json", "--seat", 1, "--lang", "zh", "game.json").stdout)
    (seat,) = found["seats"]
    assert (found["version"], seat["seat"], len(found["steps"])) == (VERSION, 1, 16)
    assert seat["decisions"]
    for decision in seat["decisions"]:
        played = decision["candidates"][decision["played"]]["action"]
        assert played == record.events[decision["event"]].model_dump(mode="json")
        points = [each["points"] for each in decision["candidates"]]
        assert points == sorted(points, reverse=True)
        assert decision["reason"].endswith("。")


def test_people_get_a_table_for_each_seat(huapai, tmp_path, record):
    text = write_record(record).replace(
        '"name": "Random A", "bot": "random"', '"name": "[b]\\u001b[2J"'
    )
    (tmp_path / "game.json").write_text(text, encoding="utf-8")
    done = huapai("review", "game.json")
    assert done.returncode == 0 and done.stdout.count("Accuracy") == 3
    assert "[b] [2J, the " in done.stdout
    assert re.search(r"\n  You: throwing .+ to go · .+\n    .*\[.+\n  Coach: ", done.stdout)


def test_two_seats_are_reviewed_and_a_third_is_refused(huapai, tmp_path):
    game = play_game(["random"] * 2, 1, Rules(seats=2, points="per_hu"))
    game = game.model_copy(update={"events": game.events[:10]})
    (tmp_path / "game.json").write_text(write_record(game), encoding="utf-8")
    done = huapai("review", "game.json")
    assert done.stdout.count("Accuracy") == 2 and "Here 9 points matter" in done.stdout
    done = huapai("review", "--seat", 2, "game.json")
    assert (done.returncode, done.stdout) == (1, "") and "no seat 2" in done.stderr


def test_a_wrong_file_or_seat_is_named(huapai, tmp_path, record):
    broken = record.model_copy(update={"events": (*record.events[:3], record.events[0])})
    (tmp_path / "broken.json").write_text(write_record(broken), encoding="utf-8")
    for arguments, status, words in [
        (["broken.json"], 1, "broken.json: Event 3"),
        (["missing.json"], 1, "no such file"),
        (["."], 1, "This is a folder"),
        (["--seat", 3, "broken.json"], 2, "--seat"),
    ]:
        done = huapai("review", *arguments)
        assert (done.returncode, done.stdout) == (status, "") and words in done.stderr
