"""The commands that need no database, as the real process."""

import json

import pytest
from PIL import Image
from rich.cells import cell_len

from schemas.cards import FACES
from schemas.json_schema import schema_text
from schemas.rules import DEFAULT_RULES, Rules
from tests.games import encoded, game

HAND = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"


def test_score_json(huapai):
    result = json.loads(huapai("score", "--json", HAND).stdout)
    groups = result.pop("groups")
    assert result.pop("rules") == DEFAULT_RULES.stated
    assert result == {
        "round": True,
        "wins": True,
        "hu": 18,
        "points": 1,
        "main_jing": "五",
        "bonus": 0,
    }
    assert sum(group["hu"] for group in groups) == 18
    assert sorted(group["kind"] for group in groups) == ["dui", *["ju"] * 6, "kan", "kou"]


def test_score_obeys_its_flags(huapai):
    done = huapai("score", "--json", "--rule", "preset=common", "--rule", "min_hu=9", HAND)
    assert json.loads(done.stdout)["points"] == 2
    done = huapai("score", "--json", "--on-discard", "5", HAND)
    assert (done.returncode, json.loads(done.stdout)["hu"]) == (0, 14)


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_score_table_is_aligned(huapai, lang):
    lines = huapai("score", "--lang", lang, HAND).stdout.split("\n\n")[0].splitlines()
    assert len(lines) > 10
    assert len({cell_len(line) for line in lines}) == 1


def test_red_cards_are_red(huapai):
    out = huapai("score", HAND, env={"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}).stdout
    assert "\x1b[31m上" in out
    assert "\x1b[31m孔" not in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_bad_line_does_not_stop_the_rest(huapai, encoding):
    done = huapai("score", "-", input=f"{HAND}\r\n上太人\r\n{HAND}".encode(encoding))
    first, bad, last = map(json.loads, done.stdout.splitlines())
    assert (first["hu"], list(bad), last["hu"], done.returncode) == (18, ["error"], 18, 1)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["score", "上大人"], 1, "has 3 cards"),
        (["score", "--lang", "zh", "上太人"], 1, "第 2"),
        (["score"], 2, "HAND"),
        (["score", "--rule", "min=3", HAND], 2, "min_hu"),
        (["score", "--rule", "min_hu=61", HAND], 2, "60"),
        (["record", "--bots", "a,b,c", "--out", "x"], 2, "greedy"),
        (["verify", "missing.json"], 1, "no such file"),
        (["nothing"], 2, "nothing"),
    ],
)
def test_errors_go_to_standard_error(huapai, arguments, status, words):
    done = huapai(*arguments)
    assert done.returncode == status
    assert words in done.stderr


def test_the_language_follows_the_locale(huapai):
    assert "用法" in huapai("--help", env={"LC_ALL": "zh_CN.UTF-8"}).stdout


def test_jobs_do_not_change_the_games_and_verify_finds_the_wrong_one(huapai, tmp_path):
    for jobs in (1, 2):
        huapai("record", "--games", 4, "--seed", 3, "--jobs", jobs, "--out", jobs)
    one, two = (sorted((tmp_path / folder).iterdir()) for folder in "12")
    assert [path.read_bytes() for path in one] == [path.read_bytes() for path in two]
    assert huapai("verify", "1").returncode == 0

    fields = json.loads(one[1].read_bytes())
    del fields["events"][5]
    one[1].write_text(json.dumps(fields))
    done = huapai("verify", "--json", "1")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["ok"], line["event"]) for line in lines] == [
        (True, None),
        (False, 5),
        (True, None),
        (True, None),
    ]
    assert done.returncode == 1


def test_schema(huapai):
    assert huapai("schema", "record").stdout == schema_text("record")


def test_cards(huapai, tmp_path):
    huapai("cards", "--out", "cards", "--width", 40)
    assert {path.stem for path in (tmp_path / "cards").iterdir()} == {*FACES, "sheet"}
    with Image.open(tmp_path / "cards/花五.png") as picture:
        assert picture.size == (40, 156)


@pytest.mark.parametrize("how", [["--bots", "random,random"], ["--rule", "seats=2"]])
def test_two_bots_or_two_seats_make_a_game_of_two(huapai, tmp_path, how):
    done = huapai("record", "--out", str(tmp_path), "--rule", "preset=five_jing", *how)
    (played,) = (json.loads(path.read_bytes()) for path in tmp_path.glob("*.json"))
    assert (played["version"], played["rules"]["seats"], len(played["players"])) == (2, 2, 2)
    assert "五精" in done.stdout
    assert huapai("verify", str(tmp_path)).returncode == 0


def test_bots_that_the_rules_have_no_seats_for_are_bad_usage(huapai, tmp_path):
    done = huapai("record", "--out", str(tmp_path), "--bots", "random,random", "--rule", "seats=3")
    assert (done.returncode, "seats=3" in done.stderr) == (2, True)


def test_verify_reports_the_rules_that_it_did_not_apply(huapai, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(encoded(game(rules=game()["rules"] | {"haidi": True, "max_dui": 0})))
    verdict = json.loads(huapai("verify", "--json", str(path)).stdout)
    assert (verdict["ok"], verdict["unknown_rules"]) == (True, ["haidi", "max_dui"])
    done = huapai("verify", "--lang", "en", str(path))
    assert done.returncode == 0
    assert "not applied: haidi." in done.stderr
    assert 'need "version": 2: max_dui.' in done.stderr


def test_a_count_names_its_rules_and_the_help_lists_them_all(huapai):
    assert "荆州" in huapai("score", "--rule", "preset=jingzhou", HAND).stdout.splitlines()[-1]
    listed = huapai("score", "--help").stdout
    assert all(f"{name}=" in listed for name in Rules.model_fields)
    assert "max_dui=0..8" in listed
