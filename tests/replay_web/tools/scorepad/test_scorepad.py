import csv
import io

import pytest

NAMES = ["老张", "Mei", "小王"]
GAMES = [{"winner": 1, "hu": 23}, {}, {"winner": 2, "hu": 47, "fed_by": 0}]
EVENING = {"players": NAMES, "rules": {"preset": "common"}, "games": GAMES}


@pytest.fixture
def pad(client):
    return client.post("/api/v1/pads", json=EVENING).json


def change(client, pad, **changes):
    return client.put(f"/api/v1/pads/{pad['id']}", json=pad | changes)


@pytest.mark.parametrize(
    ("options", "totals", "dealers"),
    [
        ({}, [0, 2, 7], [0, 1, 1, 2]),
        ({"losers_pay": True}, [-9, 4, 5], [0, 1, 1, 2]),
        ({"deal_passes": True, "first_dealer": 1}, [0, 2, 7], [1, 1, 2, 2]),
    ],
)
def test_totals_and_dealers_follow_the_options(client, options, totals, dealers):
    pad = client.post("/api/v1/pads", json=EVENING | options).json
    assert (pad["totals"], pad["wins"]) == (totals, [0, 1, 1])
    assert [line["dealer"] for line in pad["lines"]] + [pad["next_dealer"]] == dealers


@pytest.mark.both_databases
def test_a_correction_carries_through_and_a_stale_page_changes_nothing(client, pad):
    mended = change(client, pad, games=[{"winner": 0, "hu": 17}, *GAMES[1:]]).json
    assert (mended["totals"], mended["lines"][2]["dealer"]) == ([1, 0, 7], 0)
    assert change(client, pad, games=[]).status_code == 409
    assert client.get(f"/api/v1/pads/{pad['id']}").json == mended
    assert client.delete(f"/api/v1/pads/{pad['id']}").status_code == 204
    assert client.get(f"/calculator/pads/{pad['id']}").status_code == 404


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"games": [{}, {"winner": 0, "hu": 16}]}, "Game 2: The hand has 16 胡"),
        ({"games": [{"winner": 0}]}, "Game 1: Enter"),
        ({"games": [{"hu": 20}]}, "A drawn game"),
        ({"games": [{"winner": 0, "hu": 20, "fed_by": 0}]}, "their own discard"),
        ({"games": [{"winner": 3, "hu": 20}]}, "winner"),
        ({"games": [{}] * 501}, "500"),
        ({"rules": {}}, "Game 3: Under these rules"),
        ({"players": ["a", " ", "c"]}, "players"),
        ({"version": 2**70}, "version"),
    ],
)
def test_a_wrong_entry_is_named_and_nothing_is_lost(client, pad, changes, words):
    answer = change(client, pad, **changes)
    assert answer.status_code in (400, 413, 422)
    assert words in answer.json["error"]["message"]
    assert client.get(f"/api/v1/pads/{pad['id']}").json == pad


def test_others_see_a_pad_only_while_it_is_shared_and_never_write(client, new_client, pad):
    other, path = new_client(), f"/api/v1/pads/{pad['id']}"
    reads = [path, f"{path}/csv", f"/calculator/pads/{pad['id']}"]
    assert [other.get(each).status_code for each in reads] == [404] * 3
    pad = change(client, pad, shared=True).json
    assert [other.get(each).status_code for each in reads] == [200] * 3
    assert change(other, pad).status_code == other.delete(path).status_code == 404
    assert pad["id"] in client.get("/calculator/pads").text
    assert pad["id"] not in other.get("/calculator/pads").text
    change(client, pad, shared=False)
    assert other.get(path).status_code == 404


@pytest.mark.both_databases
def test_the_spreadsheet_keeps_names_as_text(client, pad):
    change(client, pad, players=["=1+1", "<b>Mei", "小王"], losers_pay=True, title="五\0一\r\n")
    text = client.get(f"/api/v1/pads/{pad['id']}/csv").data.decode("utf-8-sig")
    ways = "The winner deals, the losers pay (for a 点炮, the discarder alone)"
    assert list(csv.reader(io.StringIO(text)))[1:] == [
        ["1", "'=1+1", "<b>Mei", "23", "", "-2", "4", "-2"],
        ["2", "<b>Mei", "Drawn (黄庄)", "", "", "0", "0", "0"],
        ["3", "<b>Mei", "小王", "47", "'=1+1", "-7", "0", "7"],
        ["Total", f"Common rules. {ways}", "", "", "", "-9", "4", "5"],
    ]
    for path in ("/", "/calculator/pads", f"/calculator/pads/{pad['id']}"):
        page = client.get(path).text
        assert "Mei" in page and "<b>Mei" not in page
