import json
from itertools import chain
from random import Random

import pytest

from recorder.hands.notation import parse_hand
from schemas.cards import FACES
from schemas.rules import PRESETS

SEVEN_GROUPS = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠"
WINNING = f"{SEVEN_GROUPS} 二四 对:六六六"
READY = f"{SEVEN_GROUPS} 二三四 可"
ROUTES = ["score", "analyze", "hands/read", "hands/explain"]


@pytest.fixture
def ask(client):
    return lambda route, hand, **more: client.post(f"/api/v1/{route}", json={"hand": hand} | more)


def test_score_and_analyze_answer_as_the_commands_do(ask, huapai):
    flags = "--json", "--rule", "preset=common"
    scored = ask("score", WINNING, rules={"preset": "common"}, on_discard="5").json
    assert scored == json.loads(huapai("score", *flags, "--on-discard", "5", WINNING).stdout)
    assert (scored["hu"], scored["wins"]) == (14, False)
    analyzed = ask("analyze", READY, rules={"preset": "common"}, seen="礼 礼").json
    assert analyzed == json.loads(huapai("analyze", *flags, "--seen", "礼 礼", READY).stdout)
    assert analyzed == ask("analyze", READY, rules={"preset": "common"}, seen=["礼", "礼"]).json
    assert scored["rules"] == analyzed["rules"] == PRESETS["common"].stated
    assert ask("score", WINNING, rules=scored["rules"], on_discard="5").json == scored


@pytest.mark.parametrize(
    ("route", "hand", "more", "status", "words"),
    [
        ("score", READY, {}, 422, "25 cards"),
        ("score", WINNING, {"on_discard": "六"}, 422, "not among"),
        ("score", "上太人", {}, 400, "“太” at position 2"),
        ("analyze", READY, {"seen": "花五花五"}, 422, "one 花五 too many"),
        ("analyze", READY, {"rules": {"min_hu": 61}}, 400, "House rules: Least 胡 to win"),
        ("analyze", "上" * 3000, {}, 413, "2000"),
        ("hands/read", "上大人 对:六六六", {"most": 5}, 422, "room for 5"),
        ("hands/explain", f"{WINNING} 孔", {}, 422, "room for 26"),
    ],
)
def test_a_refusal_names_its_cause(ask, route, hand, more, status, words):
    answer = ask(route, hand, **more)
    assert answer.status_code == status
    assert words in answer.json["error"]["message"]


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("field", ["hand", "seen", "rules", "on_discard", "most"])
def test_no_value_of_any_field_breaks_the_server(client, route, field):
    for value in (None, 7, -1, True, "", "\ud800", "对", [], [1], {}, {"preset": []}):
        body = json.dumps({"hand": WINNING, field: value})
        answer = client.post(f"/api/v1/{route}", data=body, content_type="application/json")
        assert answer.status_code in (200, 400, 422)


def test_only_what_the_deck_and_the_hand_allow_is_possible(ask):
    entry = ask("hands/read", "花五 上上上 对:三三别杠", seen="花五 上上 别杠").json
    assert set(FACES) - set(entry["possible_cards"]) == {"上", "花五", "别杠"}
    duis = entry["possible_melds"]["对"]
    assert [cards for cards in duis if {"五", "三", "花三", "上"} & set(cards)] == [["五"] * 3]
    assert not any(ask("hands/read", f"{SEVEN_GROUPS} 二三四").json["possible_melds"].values())
    assert ask("hands/read", WINNING).json["possible_cards"] == []


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_offered_can_be_added_until_the_hand_is_full(ask, seed):
    chance, entry = Random(seed), ask("hands/read", "").json
    while entry["possible_cards"]:
        melds = [
            f"{kind}:{''.join(cards)}"
            for kind, ways in entry["possible_melds"].items()
            for cards in ways
        ]
        added = chance.choice(melds if melds and chance.random() < 0.3 else entry["possible_cards"])
        entry = ask("hands/read", f"{entry['text']} {added}").json
    assert entry["size"] == 26
    assert ask("hands/explain", entry["text"]).json["headline"]


def test_the_order_of_the_cards_can_be_kept(ask):
    assert ask("hands/read", "人 上 大", sort=False).json["text"] == "人上大"
    assert ask("hands/read", "人 上 大").json["text"] == "上大人"


@pytest.mark.parametrize(
    ("hand", "more", "headline"),
    [
        (WINNING, {}, "18 胡, 1 point"),
        (WINNING, {"on_discard": "五"}, "No win on a discard"),
        (READY, {}, "Waiting for 可, 知, 礼"),
        (f"{SEVEN_GROUPS} 二三四 六 可", {}, "Nearest to a win: discard 可"),
        ("上大人", {}, None),
    ],
)
def test_the_headline_for_each_kind_of_hand(ask, hand, more, headline):
    assert ask("hands/explain", hand, **more).json.get("headline") == headline


def test_a_round_hand_short_of_hu_gets_its_count_and_a_way_on(ask):
    answer = ask("hands/explain", WINNING, rules={"min_hu": 19}).json
    assert "1 short" in answer["score"]["verdict"]
    assert answer["discards"][0]["best"] and answer["nearest"]


def test_a_wait_says_when_a_discard_would_be_worth_less(ask):
    hand = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五 二二 对:六六六"
    waits = ask("hands/explain", hand, rules={"preset": "common"}).json["waits"]
    wait = next(wait for wait in waits if wait["card"] == "花五")
    assert (wait["worth"], wait["on_discard"]) == ("18 胡, 1 point", "14 胡, too few to win")


def test_a_link_with_a_wrong_rule_still_opens(client):
    page = client.get("/calculator?min_hu=lots")
    assert page.status_code == 200 and "notice warn" in page.text


def test_the_keys_follow_the_rules(ask):
    def read(hand="", **rules):
        return ask("hands/read", hand, rules=rules).json

    assert "别杠" not in read(wilds=0)["possible_cards"]
    assert "别杠" not in read("别杠", wilds=1)["possible_cards"]
    assert ["九", "九", "别杠"] in read(jing="five")["possible_melds"]["对"]
    assert ["九", "九", "别杠"] not in read()["possible_melds"]["对"]
    assert read("对:上上上 对:可可可", max_dui=2)["possible_melds"]["对"] == []
    hidden = read(hidden_wild=True)["possible_melds"]
    assert {kind for kind in hidden if any("别杠" in cards for cards in hidden[kind])} == {
        "统",
        "泛",
    }


@pytest.mark.parametrize(
    ("hand", "rules", "words"),
    [
        ("别杠别杠", {"wilds": 0}, "(wilds)"),
        ("对:九九别杠", {}, "别杠 stands only for"),
        ("对:三三别杠", {"hidden_wild": True}, "别字不下地"),
        ("对:上上上 对:可可可", {"max_dui": 1}, "at most 1 对"),
    ],
)
def test_a_hand_that_only_other_rules_allow_is_refused_but_can_be_mended(ask, hand, rules, words):
    for route in ("hands/read", "hands/explain"):
        assert words in ask(route, hand, rules=rules).json["error"]["message"]
    entry = ask("hands/read", hand, rules=rules, mendable=True).json
    assert words in entry["objection"] and entry["size"] and not entry["possible_cards"]
    assert ask("hands/read", "上" * 6, rules=rules, mendable=True).status_code == 422


def test_the_explanation_follows_the_rules_of_other_tables(ask):
    def explain(hand, **rules):
        return ask("hands/explain", hand, rules={"preset": "jingzhou"} | rules).json

    regrouped = explain("上大人 上大人 可知礼 可知礼 孔孔孔 化化化 五五花五花五四 统:六六六六")
    assert (regrouped["score"]["hu"], bool(regrouped["score"]["regrouping_text"])) == (35, True)
    both_wilds = "上大人 可知礼 化三千 七十土 八九子 孔乙己 花五别杠别杠 六六六 二四"
    assert "别杠" not in explain(both_wilds)["throwable"]
    assert "别杠" in explain(both_wilds, hidden_wild=False)["throwable"]
    waits = explain(both_wilds.replace("别杠", "", 1))["waits"]
    assert "别杠" in [wait["card"] for wait in waits]
    assert "别字不下地" in explain(f"{READY} 孔")["kept_wild"]
    assert explain(WINNING, points="per_hu")["score"]["points"] == 18


@pytest.mark.parametrize(
    ("hand", "more", "words"),
    [
        (f"{SEVEN_GROUPS} 二三四 子二", {}, "Not 圆: 子 and 二 make no 口."),
        (f"{SEVEN_GROUPS} 上可孔 二二", {}, "Not 圆: 上, 可 and 孔 make no group."),
        (f"{SEVEN_GROUPS} 上可孔 化子", {}, "are left over"),
        (WINNING, {"rules": {"min_hu": 19}}, "18 胡 is 1 short of the 19"),
        (WINNING, {"rules": {"min_hu": 60}}, "18 胡 is 42 short of the 60"),
        (WINNING, {"rules": {"preset": "common"}, "on_discard": "五"}, "14 胡 is 3 short"),
    ],
)
def test_26_cards_that_do_not_win_are_told_why(ask, hand, more, words):
    assert words in ask("hands/explain", hand, **more).json["why_not"]


@pytest.mark.parametrize("rest", ["二三四 子二", "九十子 二四", "上可孔 化子", "对:六六六 二土"])
def test_the_hand_is_laid_out_with_the_cards_that_are_named(ask, rest):
    found = ask("hands/explain", f"{SEVEN_GROUPS} {rest}").json
    groups, left = found["laid_out"]["groups"], found["laid_out"]["left_over"]
    assert sorted(chain(left, *groups)) == sorted(parse_hand(f"{SEVEN_GROUPS} {rest}").all_cards)
    assert left and all(card in found["why_not"] for card in left)


def test_27_cards_with_four_alike_are_told_how_to_write_a_meld(ask):
    assert (
        "统:六六六六" in ask("hands/read", f"{SEVEN_GROUPS} 二四 六六六六").json["error"]["message"]
    )


def test_a_complete_hand_does_not_win_just_after_a_dui(ask):
    counted = ask("hands/explain", WINNING, after_dui=True).json
    assert "wins" not in counted and "brings no draw" in counted["why_not"]
    drawn, claimed = (
        ask("hands/judge", WINNING, threw="二", after_dui=after_dui).json
        for after_dui in (False, True)
    )
    assert "win" in [each["action"]["type"] for each in drawn["candidates"]]
    assert "taken to have been drawn" in drawn["assumed"]
    assert {each["action"]["type"] for each in claimed["candidates"]} == {"discard"}
    assert "just claimed a 对" in claimed["assumed"]


def test_a_win_and_a_waiting_hand_need_no_excuse(ask):
    assert not any("why_not" in ask("hands/explain", hand).json for hand in (WINNING, READY))


def test_cards_at_the_seats_are_gone_for_the_waits(ask):
    table = {"discards": "知", "others": [{"cards": "对:知知知"}, {"cards": "礼"}]}
    waits = ask("hands/explain", READY, **table).json["waits"]
    assert {wait["card"]: wait["left"] for wait in waits} == {"可": 3, "礼": 3}


def test_a_throw_is_judged_alike_before_and_after_it(ask):
    before = ask("hands/judge", f"{READY} 孔", threw="花五").json
    after = ask("hands/judge", f"{READY} 孔".replace("花五", ""), threw="花五").json
    assert before["grade"] == "blunder" and "花五" in before["reason"]
    assert "taken to have 36" in before.pop("assumed")
    assert "these 25 cards and 花五" in after.pop("assumed")
    assert before == after
    best = ask("hands/judge", f"{READY} 孔").json
    assert (best["judged"], best["grade"]) == (0, "best")
    ranked = ask("hands/judge", f"{READY} 孔", rank=before["judged"]).json
    assert ranked["reason"] == before["reason"]
    assert ask("hands/judge", f"{READY} 孔", rank=99).status_code == 404


def test_throwing_from_a_winning_hand_is_a_missed_win(ask):
    found = ask("hands/judge", WINNING, threw="花五", wall=3).json
    assert found["candidates"][0]["action"]["type"] == "win" and "18 胡" in found["reason"]


def test_the_verdict_follows_the_paying(ask):
    found = ask("hands/judge", f"{READY} 孔", paying={"losers_pay": True, "extra": 2}).json
    assert found["candidates"][0]["pays"] > 0
    assert "the losers pay the points and 2 more" in found["assumed"]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"threw": "六"}, "no 六 to discard"),
        ({"threw": "太"}, "The card you threw: “太”"),
        ({"threw": "别杠", "rules": {"hidden_wild": True}}, "别字不下地"),
        ({"wall": 37}, "cannot have 37 cards: the hands and the table leave from 0 to 36"),
        ({"after_dui": True}, "no 对 that can just have been claimed"),
        ({"wall": -1}, "cannot have -1 cards"),
        ({"wall": 35, "discards": "六六"}, "from 0 to 34"),
        (
            {"discards": "孔", "others": [{}, {"cards": "对:孔孔孔"}]},
            "6 of 孔 here, and the deck has 5: Your hand ×2, Your earlier discards ×1, "
            "Previous seat ×3",
        ),
        ({"others": [{"cards": "对:上大人"}]}, "Next seat: The 对 at position 1"),
        ({"others": [{"cards": "对:六六六", "tong": 8}]}, "Next seat has 9 melds"),
        ({"others": [{"fan": 8}]}, "cannot make that many face-down"),
        ({"others": [{}, {}], "rules": {"seats": 2}}, "only 2 seats"),
        ({"discards": "上大人知礼化千土子己八" * 4}, "8 more than the deck can supply"),
        ({"hand": READY}, "26 cards, or 25 and the one that you threw"),
        ({"hand": READY, "threw": "可", "seen": "可可可"}, "The card you threw ×1, Seen cards ×3"),
    ],
)
def test_an_impossible_position_is_refused_by_name(client, more, words):
    answer = client.post("/api/v1/hands/judge", json={"hand": f"{READY} 孔"} | more)
    assert answer.status_code in (400, 422)
    assert words in answer.json["error"]["message"]


@pytest.mark.parametrize("field", ["discards", "others", "threw", "wall", "paying", "rank", "said"])
def test_no_value_of_a_position_or_a_dispute_breaks_the_server(ask, field):
    values = None, -1, 10**30, True, "", "?", "对", [1], [{"cards": "?", "tong": 9}], {"extra": []}
    for value in values:
        for route in ("hands/judge", "hands/dispute"):
            assert ask(route, WINNING, **{field: value}).status_code in (200, 400, 404, 422)


def test_a_link_with_a_wrong_way_of_paying_still_opens(client):
    assert "paying in this link cannot be read" in client.get("/calculator?extra=lots").text
