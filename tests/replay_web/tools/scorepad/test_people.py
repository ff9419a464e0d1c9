"""Pads of two and four people, under each way of dealing and paying.

The figures were worked out from the rules, and not by the code.
"""

import csv
import io

import pytest
from sqlalchemy import update

from replay_web.tools.scorepad.models import Pad

A, B, C, D = range(4)
FOUR = {"players": ["Ann", "Bo", "Chen", "Di"], "rules": {"preset": "common"}}
# By way of dealing: each game's winner and discarder, then who deals each game and the next.
# The wins are of 22, 27, 17 and 32 胡, which are 2, 3, 1 and 4 points. The third game is drawn.
EVENINGS = {
    "winner": ([(B, None), (C, A), (None, None), (C, None), (D, B)], [A, B, C, C, C, D]),
    "unless_dealer_wins": (
        [(D, None), (B, A), (None, None), (C, None), (D, B)],
        [A, B, B, B, C, D],
    ),
    "always": ([(A, None), (C, A), (None, None), (C, None), (D, B)], [A, B, C, D, A, B]),
    # Chen rests while Ann deals, so Di plays after Bo.
    "after_winner": ([(B, None), (C, A), (None, None), (C, None), (D, A)], [A, D, D, D, D, A]),
}
PAYING = {
    "nobody": {},
    "one_share": {"losers_pay": True},
    "both_shares": {"losers_pay": True, "discarder_pays": "both_shares"},
    "each_pays": {"losers_pay": True, "discarder_pays": "each_pays"},
    "other_pays_less": {"losers_pay": True, "discarder_pays": "other_pays_less", "extra": 1},
}
TOTALS = {
    "winner": [(0, 2, 4, 4), (-5, -1, 5, 1), (-8, -5, 8, 5), (-5, -4, 4, 5), (-7, -4, 7, 4)],
    "unless_dealer_wins": [
        (0, 3, 1, 6),
        (-6, -4, 2, 8),
        (-9, -5, 2, 12),
        (-6, -1, -5, 12),
        (-9, -3, -3, 15),
    ],
    "always": [(2, 0, 4, 4), (0, -6, 5, 1), (-3, -10, 8, 5), (-4, -9, 8, 5), (-4, -11, 11, 4)],
    "after_winner": [(0, 2, 4, 4), (-10, 4, 5, 1), (-17, 4, 8, 5), (-10, 4, 4, 2), (-14, 6, 7, 1)],
}


def evening(dealing):
    results, _ = EVENINGS[dealing]
    games = [
        {"winner": winner, "hu": hu, "fed_by": fed_by}
        for (winner, fed_by), hu in zip(results, (22, 27, None, 17, 32), strict=True)
    ]
    return FOUR | {"dealing": dealing, "games": games}


def start(client, sheet):
    answer = client.post("/api/v1/pads", json=sheet)
    assert answer.status_code == 201, answer.text
    return answer.json


def change(client, pad, **changes):
    return client.put(f"/api/v1/pads/{pad['id']}", json=pad | changes)


def dealers(pad):
    return [line["dealer"] for line in pad["lines"]] + [pad["next_dealer"]]


@pytest.mark.parametrize("dealing", EVENINGS)
def test_four_people_under_each_way_of_dealing_and_paying(client, dealing):
    for paying, totals in zip(PAYING.values(), TOTALS[dealing], strict=True):
        pad = start(client, evening(dealing) | paying)
        assert tuple(pad["totals"]) == totals, paying
        assert dealers(pad) == EVENINGS[dealing][1]
        resters = [line["resting"] for line in pad["lines"]] + [pad["next_resting"]]
        assert resters == [{A: C, B: D, C: A, D: B}[dealer] for dealer in dealers(pad)]
        assert [line["changes"][line["resting"]] for line in pad["lines"]] == [0] * 5


@pytest.mark.parametrize(
    ("points", "expected"),
    [("ladder", [1, 2]), ("per_hu", [17, 23]), ("round_up", [20, 25]), ("round_nearest", [20, 25])],
)
def test_two_people_under_each_way_of_points(client, points, expected):
    games = [{"winner": 1, "hu": 17}, {"winner": 0, "hu": 23, "fed_by": 1}]
    rules = {"preset": "common", "seats": 2, "points": points}
    sheet = {"players": ["Ann", "Bo"], "rules": rules, "games": games} | PAYING["both_shares"]
    pad, lead = start(client, sheet), expected[1] - expected[0]
    assert [line["points"] for line in pad["lines"]] == expected
    assert (pad["totals"], dealers(pad)) == ([lead, -lead], [0, 1, 0])
    assert "next_resting" not in pad


@pytest.mark.parametrize(
    ("changes", "status", "words"),
    [
        (
            {"games": [{"winner": C, "hu": 20}]},
            422,
            "Game 1: If Ann deals, Chen rests, and so cannot win",
        ),
        ({"games": [{"winner": B, "hu": 20, "fed_by": C}]}, 422, "Chen rests, and so cannot throw"),
        ({"players": ["Ann", "Bo", " ", "Di"]}, 400, "The name of player 3 is empty"),
        ({"players": ["Ann", "Bo"]}, 400, "There are 2 players, and rules for 3 seats"),
        ({"rules": {"seats": 2}}, 400, "There are 4 players, and rules for 2 seats"),
        ({"players": list("abc"), "first_dealer": 3}, 400, "first_dealer: the players are 0 to 2"),
        ({"extra": 11}, 400, "extra"),
    ],
)
def test_what_cannot_be_is_named(client, changes, status, words):
    answer = client.post("/api/v1/pads", json=FOUR | changes)
    assert (answer.status_code, words in answer.json["error"]["message"]) == (status, True), (
        answer.text
    )


def test_a_change_that_would_rest_a_winner_is_refused_until_the_dealers_are_kept(client):
    pad = start(client, evening("winner") | PAYING["one_share"])
    kept = [
        game | {"dealer": dealer} for game, dealer in zip(pad["games"], dealers(pad), strict=False)
    ]
    for games, status in ((pad["games"], 422), (kept, 200)):
        answer = change(client, pad, games=[games[0] | {"winner": A}, *games[1:]])
        assert answer.status_code == status
        if status == 422:
            assert answer.json["error"]["code"] == "rests"
            assert client.get(f"/api/v1/pads/{pad['id']}").json == pad
    assert (answer.json["totals"], dealers(answer.json)) == ([1, -7, 5, 1], dealers(pad))
    assert [game.get("dealer") for game in answer.json["games"]] == [None, B, None, None, None]

    assert (
        change(client, answer.json, dealing="after_winner", games=pad["games"]).status_code == 422
    )
    from_now = change(client, answer.json, dealing="after_winner", games=kept).json
    assert (from_now["lines"], from_now["next_dealer"]) == (pad["lines"], B)


def test_the_spreadsheet_says_who_rested(client):
    pad = start(client, evening("always") | PAYING["one_share"])
    text = client.get(f"/api/v1/pads/{pad['id']}/csv").data.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
    assert rows[0][5:] == ["Rested", "Ann", "Bo", "Chen", "Di"]
    assert rows[2] == ["2", "Bo", "Chen", "27", "Ann", "Di", "-3", "0", "3", "0"]
    assert rows[-1].pop(1).startswith("Common rules. Four people, one resting. ")
    assert rows[-1] == ["Total", "", "", "", "", "0", "-6", "5", "1"]


@pytest.mark.parametrize("echoes", [True, False], ids=["echoes all", "knows only its own fields"])
@pytest.mark.parametrize(
    ("dealing", "flipped"),
    [
        ("winner", "passes_after_draw"),
        ("always", "passes_after_draw"),
        ("unless_dealer_wins", "winner"),
        ("passes_after_draw", "winner"),
    ],
)
def test_a_client_that_knows_only_deal_passes(client, dealing, flipped, echoes):
    options = PAYING["other_pays_less"] | {"dealing": dealing}
    pad = start(client, {"players": list("abc")} | options)
    for flips, expected in ((False, dealing), (True, flipped)):
        known = {k: v for k, v in pad.items() if echoes or k not in options or k == "losers_pay"}
        pad = change(client, known, deal_passes=pad["deal_passes"] ^ flips).json
        assert {name: pad[name] for name in options} == options | {"dealing": expected}
    assert change(client, pad, dealing="after_winner").json["dealing"] == "after_winner"


def test_a_pad_that_was_stored_with_deal_passes_alone_passes_after_a_draw(app, client):
    pad = start(client, {"players": list("abc")})
    content = {"players": list("abc"), "deal_passes": True, "games": [{}, {"winner": 1, "hu": 17}]}
    with app.extensions["database"].begin() as connection:
        connection.execute(update(Pad).values(content=content))
    pad = client.get(f"/api/v1/pads/{pad['id']}").json
    assert (pad["dealing"], dealers(pad)) == ("passes_after_draw", [0, 1, 1])
    page = client.get(f"/calculator/pads/{pad['id']}").text
    assert 'value="passes_after_draw" selected' in page
