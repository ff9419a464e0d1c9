"""The five pictures for a chat, and the route that draws them."""

import pytest

from recorder.game.replay import state_at
from recorder.hands.notation import parse_hand
from replay_web.platform.http.lanes import lane_of
from replay_web.ui import pictures
from schemas.record import Player
from tests.games import add, game
from tests.jobs import work
from tests.pictures import cards, image, picture, words
from tests.reviewing import careless_game, upload
from tutorials.pictures.drawing import TALLEST
from tutorials.pictures.scores import MOST_ROWS

WINNING = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 六六六 二四"
TO_THROW = "上大人 可知 化花三千 七七花七 八九子 孔孔己 四五六 二二四 十土 大"


def of_hand(client, kind, **body):
    return client.post(f"/api/v1/hands/pictures/{kind}", json=body)


def of_pad(client, query="", **sheet):
    made = client.post("/api/v1/pads", json=sheet)
    assert made.status_code == 201, made.json
    return made.json, client.get(f"/api/v1/pads/{made.json['id']}/picture{query}")


def test_a_private_games_picture_is_fetched_without_a_cookie_and_opens_nothing_else(app, client):
    path = f"/api/v1/records/{add(client, game())}/pictures/ending"
    url, saver = client.get(path).json["url"], app.test_client(use_cookies=False)
    assert saver.get(url).data == client.get(url).data
    assert image(saver, url).width == 1080
    assert saver.get(path).status_code == 404
    for forged in (url.replace("/pictures/", "/previews/"), url.replace("/huapai", "x/huapai")):
        assert saver.get(forged).status_code == 404


def test_drawing_is_slow_work_that_is_done_once_and_limited(app, client, monkeypatch):
    views = [view for name, view in app.view_functions.items() if "pictures." in name]
    assert len(views) > 5 and {lane_of(view) for view in views} == {"slow"}
    url = of_pad(client, players=["甲", "乙", "丙"])[1].json["url"]
    assert client.get(url).status_code == 200
    monkeypatch.setattr(pictures, "draw_picture", None)
    statuses = [client.get(url).status_code for _ in range(pictures.PICTURES_PER_MINUTE)]
    assert statuses == [200] * (pictures.PICTURES_PER_MINUTE - 1) + [429]


def test_a_counted_hand_adds_up_and_names_its_rules_in_the_readers_language(client):
    body = {"hand": WINNING, "rules": {"points": "per_hu"}}
    shown = picture(client.post("/api/v1/hands/pictures/count?lang=zh", json=body))
    assert (shown["headline"], shown["figure"]) == ("这手牌和了", "19 胡 · 19 分")
    assert sum(int(row["value"]) for row in shown["paper"] if "value" in row) == 19
    assert cards(shown["felt"]) == sorted(parse_hand(WINNING).cards)
    assert "一胡一分" in words(shown["notes"])


@pytest.mark.parametrize(
    ("hand", "seal"), [("", "算"), ("上大人 五", "算"), (WINNING[:-1], "听"), (TO_THROW, "算")]
)
def test_any_hand_can_be_counted(client, hand, seal):
    answer = of_hand(client, "count", hand=hand)
    assert picture(answer)["seal"] == seal
    assert cards(picture(answer)["felt"][:1]) == sorted(parse_hand(hand).cards)
    image(client, answer.json["url"])


def test_a_typed_question_is_the_same_whatever_was_thrown(client):
    table = {"seen": "土", "others": [{"cards": "子", "tong": 1}]}
    asked = picture(of_hand(client, "question", hand=TO_THROW, **table))
    assert picture(of_hand(client, "question", hand=TO_THROW, threw="孔", **table)) == asked
    without = TO_THROW.replace("孔孔", "孔")
    assert picture(of_hand(client, "question", hand=without, threw="孔", **table)) == asked
    assert cards(asked["paper"]) == sorted(["土", "子", *"????"])
    assert "needs 26 cards" in words(of_hand(client, "question", hand="上").json)


def test_a_question_from_a_game_shows_only_what_its_seat_saw(client):
    record = careless_game()
    path = f"/api/v1/records/{upload(client)}/pictures/question"
    throws = [(at, each.seat) for at, each in enumerate(record.events) if each.type == "discard"]
    for event, seat in throws[::2]:
        state = state_at(record, event - 1)
        shown = picture(client.get(path, query_string={"step": event - 1, "seat": seat}))
        assert cards(shown["felt"]) == sorted(state.cards[seat])
        melds = [
            "?" if meld.face_down and owner != seat else card
            for owner, own in enumerate(state.melds)
            for meld in own
            for card in meld.cards
        ]
        assert cards(shown.get("paper", [])) == sorted(sum(state.discards, melds))
        assert picture(client.get(path, query_string={"step": event, "seat": seat})) == shown
    assert client.get(f"{path}?step=0&seat=3").status_code == 422


def test_a_verdict_has_its_two_plans_and_the_players_name(app, client):
    record = careless_game()
    players = (record.players[0].model_copy(update={"name": "老张", "bot": None}),)
    path = "/api/v1/records/" + upload(
        client, record.model_copy(update={"players": players + record.players[1:]})
    )
    assert client.get(f"{path}/pictures/verdict/5").status_code == 404
    client.post(f"{path}/review", json={})
    work(app)
    seat = client.get(f"{path}/review").json["review"]["seats"][0]
    decision = next(each for each in seat["decisions"] if len(each["plans"]) == 2)
    answer = client.get(f"{path}/pictures/verdict/{decision['event']}")
    shown = picture(answer)
    headings = [block["heading"] for block in shown["felt"] if "heading" in block]
    assert [heading.partition(":")[0] for heading in headings] == ["老张", "Coach"]
    hands = [block for block in shown["felt"] if "piles" in block]
    for hand, plan in zip(hands, decision["plans"], strict=True):
        assert sum(len(pile.get("missing", [])) for pile in hand["piles"]) == plan["to_go"]
    assert shown["paper"] == [{"heading": "The coach, to 老张"}, {"text": decision["reason"]}]
    image(client, answer.json["url"])


def test_a_name_given_after_the_game_is_on_its_owners_pictures_only(client, new_client):
    record = careless_game()
    players = (Player(name=""), *record.players[1:])
    path = "/api/v1/records/" + upload(client, record.model_copy(update={"players": players}))
    client.patch(path, json={"shared": True})
    question = f"{path}/pictures/question?step=0&seat=0"
    assert not client.get(question).json["unnamed"]
    client.put(f"{path}/seat", json={"seat": 0})
    assert client.get(question).json["unnamed"]

    stranger = new_client()
    client.patch("/api/v1/account", json={"name": "老张"})
    stranger.patch("/api/v1/account", json={"name": "老李"})
    for reader, name in ((client, "老张"), (stranger, "Player A")):
        answer = reader.get(question)
        assert f"{name}'s hand" in str(picture(answer)) and not answer.json["unnamed"]


def test_a_typed_throw_has_the_verdict_that_the_page_gives(client):
    body = {"hand": TO_THROW, "threw": "花七"}
    judged = client.post("/api/v1/hands/judge", json=body).json
    shown = picture(of_hand(client, "verdict", **body))
    assert (shown["headline"], shown["tone"]) == ("Discard 花七", "bad")
    assert shown["paper"][1] == {"text": judged["reason"]}


@pytest.mark.parametrize(("people", "rules"), [(2, {"seats": 2}), (3, {}), (4, {})])
def test_a_long_evening_with_long_names_fits_and_adds_up(client, people, rules):
    names = [f"{letter}👨‍👩‍👧𠮷" * 5 for letter in "甲乙丙丁"[:people]]
    games = [{"winner": 0, "hu": 17 + n % 40} if n % 7 else {} for n in range(300)]
    sheet = {"title": "长" * 200, "players": names, "games": games, "losers_pay": True}
    pad, answer = of_pad(client, rules=rules, **sheet)
    shown = picture(answer)

    def number(cell):
        return 0 if cell in ("·", "rested") else int(cell.replace("−", "-"))

    rows = shown["paper"][0]["rows"]
    assert len(rows) == MOST_ROWS
    assert [sum(map(number, column)) for column in list(zip(*rows, strict=True))[2:]] == pad[
        "totals"
    ]
    assert [number(place["total"]) for place in shown["felt"]] == sorted(pad["totals"])[::-1]
    assert shown["felt"][0]["detail"] == "257 wins, the best 56 胡"
    assert len(answer.json["url"]) < 2000
    assert image(client, answer.json["url"]).height < TALLEST


def test_a_date_is_the_readers(client):
    path = f"/api/v1/records/{add(client, game(played_at='2025-01-31T20:00:00+00:00'))}"
    shown = picture(client.get(f"{path}/pictures/ending?utc_offset=480&lang=zh"))
    assert shown["facts"][-1] == "2025年2月1日"
