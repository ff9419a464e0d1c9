import json
from random import Random

import pytest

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
        (f"{SEVEN_GROUPS} 二三四 六 可", {}, "Best discard: 可"),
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


def test_a_hand_that_is_one_card_off_is_told_which_cards_are_in_the_way(ask):
    hand = "上大人 可知礼 上大人 可知礼 孔孔孔 化化化 五花五花五 土土土 子二"
    assert ask("hands/explain", hand).json["not_round"] == "Not 圆: 子 and 二 make no 口."
    assert "not_round" not in ask("hands/explain", WINNING, rules={"min_hu": 60}).json
