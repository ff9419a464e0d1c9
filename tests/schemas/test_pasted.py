"""Files that came through a chat, and what their reader is told when one cannot be used."""

import json

import pytest

from recorder.game.records import read_record
from recorder.game.replay import verify_file
from schemas import limits
from schemas.errors import HuapaiError
from schemas.messages import ROOT
from schemas.reading import check_size, read_json
from tests.games import encoded, game
from tutorials.decks.files import read_deck
from tutorials.grading import read_lesson

FIRST = ROOT / "tests/releases/1"
TITLE = '第\u00a0一\u3000局 ```json “好” \\" ~~~\u200b'
PASTED = {
    "no-break spaces": lambda text: text.replace("\t", "\u00a0\u00a0"),
    "wide and invisible spaces": lambda text: "\u200b" + text.replace("\t", "\u3000\u202f\ufeff"),
    "a fence": lambda text: f"```json\n{text}\n```",
    "a fence on one line": lambda text: "```json " + text.replace("\n", "") + "```",
    "half a fence": lambda text: f"{text}\n```",
    "a whole reply": lambda text: (
        f'[图片] 这是"牌谱"：\r\n~~~~ JSON\r\n{text}\r\n~~~~\r\n看看 {{ 吧'.replace("\t", "\u00a0")
    ),
}


def written(data):
    return json.dumps(data, ensure_ascii=False, indent="\t")


@pytest.mark.parametrize("paste", PASTED.values(), ids=PASTED)
def test_a_pasted_file_is_read_and_its_strings_are_untouched(paste):
    record = written(game(title=TITLE))
    assert read_record(paste(record)) == read_record(record)
    assert read_record(paste(record).encode()).title == TITLE
    for read, name in (read_lesson, "lesson.json"), (read_deck, "deck.json"):
        text = written(json.loads((FIRST / name).read_bytes()))
        assert read(paste(text)) == read(text)


def test_a_pasted_record_is_uploaded_and_downloaded_clean(client):
    pasted = PASTED["a whole reply"](written(game(title=TITLE)))
    added = client.post("/api/v1/records", data=pasted, content_type="application/json")
    assert added.status_code == 201
    assert client.get(f"/api/v1/records/{added.json['id']}").json["title"] == TITLE


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('```json\n{\n"五五": “坎”}\n```', "line 3, column 7. It has curly quotes"),
        ("{“a”: 1}", "line 1, column 2. It has curly quotes"),
        ('{"a": "五”, "b": 1}', "curly quotes"),
        ('{"a": "五”,\n"b": 1}', "curly quotes"),
        ('{"a": "“五”"，"b": 1}', "Chinese mark ，"),
        ('{"a": "“五”" "b": 1}', "column 13.$"),
        ("{'a': 1}", "single quotes"),
        ('{"a": 1,\n}', "line 2, column 1. The comma"),
        ('{"a": "一\n二"}', "line 1, column 9. A line ends inside quotes"),
        ('{"a": 1 // one\n}', "Comments"),
        ('{"a": [1, ...]}', "left out"),
        ('牌谱：{"a": 1}', "should begin with a curly bracket"),
        ("```\n{}\n```\n和\n```\n{}\n```", "several blocks"),
        ('```json\n{"a": [', "cut short"),
    ],
)
def test_what_cannot_be_mended_names_its_cause(text, told):
    with pytest.raises(HuapaiError, match=told):
        read_json(text, limits.RECORD_BYTES)


@pytest.mark.parametrize(
    ("change", "english", "chinese"),
    [
        (
            {"events": []},
            "The game's moves (“events” in the file): This cannot be empty.",
            "对局过程（文件里的“events”）：不能为空。",
        ),
        (
            {"players": [{"name": None}] * 3},
            "At “players[0].name” in the file: This is empty, and should be text.",
            "文件里的“players[0].name”：这里是空的，应填文本。",
        ),
        (
            {"title": "长" * 201},
            "The title (“title” in the file): This is too long: the most is 200 characters.",
            "标题（文件里的“title”）：太长了，最多 200 个字。",
        ),
    ],
)
def test_a_wrong_field_is_told_in_the_readers_words(change, english, chinese):
    fault = verify_file(encoded(game() | change))
    assert (fault.message.render("en"), fault.message.render("zh")) == (english, chinese)


def test_a_move_out_of_turn_names_the_players_by_their_places():
    record = json.loads((FIRST / "record.json").read_bytes())
    # Seat 2 deals, so seat 0 is 二家.
    record["events"][4]["seat"] = 0
    fault = verify_file(encoded(record))
    assert fault.event == 4
    assert str(fault).startswith(
        "Event 4, by the second player (二家): It is the turn of the dealer"
    )
    assert fault.message.render("zh") == "第 4 步（二家）：现在轮到庄家统牌、和牌或出牌。"


def test_a_small_limit_is_told_in_kilobytes():
    with pytest.raises(HuapaiError, match="limit of 16 KB"):
        check_size(limits.MIB, limits.ANSWER_BYTES)
