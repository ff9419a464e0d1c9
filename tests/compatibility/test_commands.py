"""The commands answer as in every release. transcript.py says how to record one."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator
from PIL import Image

from tests.compatibility.samples import (
    ANALYSIS,
    BRANCH,
    CHEAP,
    FAR,
    FAULTY_LESSON,
    FIRST,
    LESSON,
    NOT_ROUND,
    OUT_OF_TURN,
    READY,
    RECORD,
    REVIEW,
    RULES,
    SCORE,
    WINNING,
    WINNING_SCORE,
)
from tests.compatibility.transcript import Transcript, includes, under

COMMANDS = (
    "serve,record,verify,score,analyze,review,import,export,lesson check,backup,restore,password,"
    "schema,cards"
)
FILES = {
    "games/won.json": RECORD,
    "games/unfinished.json": BRANCH,
    "broken.json": OUT_OF_TURN,
    "unreadable.json": [],
    "lesson.json": LESSON,
    "faulty.json": FAULTY_LESSON,
}


@pytest.fixture
def transcript(request):
    return Transcript(request.node.name.replace("test_", "command-", 1).replace("_", "-"))


@pytest.fixture
def run(huapai, transcript, tmp_path):
    """Runs a command among FILES, and keeps its exit status and fields of its lines of JSON."""
    (tmp_path / "games").mkdir()
    for name, content in FILES.items():
        (tmp_path / name).write_text(json.dumps(content))

    def run(command, *last, input="", same="", types="", lines=False):
        done = huapai(*command.split(), *last, input=input)
        answer = None
        if lines:
            answer = [json.loads(line) for line in done.stdout.splitlines()]
        elif same or types:
            answer = json.loads(done.stdout)
        question = " ".join([command, *last])
        transcript.note(question, answer, same, types, {"(exit)": done.returncode})
        return done.stdout

    return run


def test_flags(huapai, run, transcript):
    assert re.search(r"\d+\.\d+", run("--version"))
    commands = COMMANDS.split(",")
    with ThreadPoolExecutor(2) as pool:
        helps = pool.map(lambda command: huapai(*command.split(), "--help"), commands)
    for command, done in zip(commands, helps, strict=True):
        flags = dict.fromkeys(re.findall(r"(?m)^ +(?:-\w, )?(--[a-z-]+)", done.stdout), True)
        transcript.note(f"{command} --help", facts={"(exit)": done.returncode} | flags)
    for wrong in ("dance", "score", "score --no-such-flag", "record --games 1", "schema dance"):
        run(wrong)
    transcript.check()


def test_hands(run, transcript):
    run("score --json", WINNING, **WINNING_SCORE)
    run("score --json --rule preset=common --rule min_hu=11 --on-discard 花五", WINNING, **SCORE)
    assert run("score --lang zh", NOT_ROUND)
    run("score --json 上大人")
    run("score --rule min_hu=many", WINNING)
    hands = "\n".join([WINNING, "上大X", CHEAP, NOT_ROUND])
    kept = " ".join(under(line, SCORE["same"]) for line in "023")
    run("score -", input=hands, lines=True, same=kept, types="1.error")
    run("analyze --json --seen 孔孔己 --rule preset=common", READY, **ANALYSIS)
    kept = " ".join(under(line, ANALYSIS["same"]) for line in "02")
    run("analyze -", input=f"{FAR}\n上\n{NOT_ROUND}\n", lines=True, same=kept, types="1.error")
    transcript.check()


def test_records(run, transcript, tmp_path):
    verdicts = {"same": "@file.ok @file.event", "types": "*.error", "lines": True}
    run("verify --json games", **verdicts)
    run("verify --json --jobs 1 broken.json unreadable.json games/won.json", **verdicts)
    run("verify broken.json")
    run("review --json --seat 2 games/won.json", same="seats.*.decisions.*.event", types=REVIEW)
    run("review broken.json")

    run(
        "record --out out --games 2 --seed 7 --bots random,beginner,coach --jobs 1 --rule min_hu=11"
    )
    deal = under("events.0", "type dealer hands wall")
    for file in sorted((tmp_path / "out").glob("*.json")):
        kept = f"format version players.*.bot {deal} {under('rules', RULES)}"
        transcript.note("a recorded game", json.loads(file.read_bytes()), kept)
    run("verify out")
    run("record --out out --bots greedy,greedy")
    transcript.check()


def test_library(run, transcript, tmp_path):
    run("import --data first games/won.json")
    run("import --data first unreadable.json games")
    run("backup --data first saved")
    run("restore --data second saved")
    run("export --data first --out own")
    run("export --data second --all --out all")
    for folder in ("own", "all"):
        games = [json.loads(file.read_bytes()) for file in (tmp_path / folder).rglob("*.json")]
        unfinished, won = sorted(games, key=lambda game: len(game["events"]))
        assert includes(won, RECORD) and includes(unfinished["events"], BRANCH["events"])
    run("password --data first nobody")
    transcript.check()


def test_lessons(run, transcript):
    run("lesson check lesson.json")
    run(
        "lesson check --json lesson.json faulty.json unreadable.json",
        lines=True,
        same="@file.ok @file.faults.*.step",
        types="*.faults.*.error",
    )
    transcript.check()


def test_schemas(run, transcript):
    for kind in ("record", "lesson", "deck"):
        schema = json.loads(run(f"schema {kind}", same="$schema"))
        transcript.note(f"the fields of a {kind}", facts=dict.fromkeys(schema["properties"], True))
        Draft202012Validator(schema).validate(json.loads((FIRST / f"{kind}.json").read_bytes()))
    transcript.check()


def test_cards(run, transcript, tmp_path):
    run("cards --out faces --width 20")
    files = sorted(file.name for file in (tmp_path / "faces").iterdir())
    transcript.note("the files", facts=dict.fromkeys(files, True))
    with Image.open(tmp_path / "faces" / "花五.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (20, 78))
    transcript.check()
