"""How a visitor's table plays: remembered, shared by link, and given to a class."""

import io
import json
import re
from datetime import timedelta
from random import Random
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from sqlalchemy import update

from recorder.wording.house_rules import HOUSE_RULES, describe_rules
from replay_web.platform.identity.models import User
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from replay_web.site.account.clean_up import clear_empty_guests
from replay_web.ui.my_table import linked_rules, rules_query
from replay_web.ui.my_table.questions import QUESTIONS, example_counts
from schemas.rules import DEFAULT_RULES, PRESETS, Rules, choose_rules
from tests.costs import statements
from tests.replay_web.teach.classes.school import API, School, ok

ACCOUNT = {"name": "老张", "password": "上大人可知礼孔乙己"}
HAND = "大大大 人人人 知知知 礼礼礼 化三千 七十土 五花五别杠 二四 招:上上上上"


def save(client, preset, **more):
    return ok(client.put(f"{API}/my-table", json={"rules": {"preset": preset}} | more))


def shown(client, path="/calculator"):
    """The rules that a page starts from."""
    return re.search(r'class="rules-text">(.*?)<', client.get(path).text)[1]


def give(school, preset, **rules):
    table = preset and {"rules": {"preset": preset, **rules}}
    return ok(school.teacher.patch(school.path, json={"table": table}))


def any_rules(chance):
    numbers = {"min_hu": range(61), "max_dui": range(9)}
    values = {name: list(rule.choices or numbers[name]) for name, rule in HOUSE_RULES.items()}
    return Rules(**{name: chance.choice(each) for name, each in values.items()})


@pytest.mark.both_databases
def test_pages_start_from_it_and_the_api_does_not(client):
    assert ok(client.get(f"{API}/my-table"))["origin"] == "default"
    save(client, "jingzhou")
    saved = save(client, "common", people=4, dealing="always")
    assert (saved["origin"], saved["people"], saved["dealing"]) == ("own", 4, "always")
    for path in ("/calculator", "/calculator/pads", "/play", "/records", "/teach/print"):
        assert shown(client, path) == "Common rules", path
    assert "Common rules" in client.get("/").text
    assert ok(client.post(f"{API}/score", json={"hand": HAND}))["hu"] == 26
    pad = ok(client.post(f"{API}/pads", json={"players": list("abc")}))
    assert (pad["rules"], pad["dealing"]) == (DEFAULT_RULES.stated, "winner")


def test_new_rules_keep_the_rest_of_the_table_where_they_can(client):
    save(client, "common", people=4, extra=2)
    for rules, people in (({"preset": "jingzhou"}, 4), ({"seats": 2}, 2), ({}, 3)):
        table = ok(client.put(f"{API}/my-table/rules", json={"rules": rules}))
        assert (table["people"], table["extra"]) == (people, 2)
    refused = client.put(f"{API}/my-table", json={"rules": {"seats": 2}, "people": 4})
    assert "4 people cannot play by rules for 2 seats" in refused.json["error"]["message"]


def test_only_pages_that_take_rules_read_it(app, client, new_client):
    save(client, "common")
    stranger = new_client()
    stranger.get("/")
    for visitor, path, reads in (
        (client, "/account", 0),
        (client, "/play", 1),
        (stranger, "/play", 0),
    ):
        with statements(app) as seen:
            visitor.get(path)
        assert sum("my_tables" in statement for statement in seen) == reads, path


@pytest.mark.both_databases
def test_it_follows_an_account_and_goes_with_it(client, new_client):
    ok(client.post(f"{API}/account", json=ACCOUNT))
    for preset in ("jingzhou", "five_jing"):
        device = new_client()
        save(device, preset)
        ok(device.post(f"{API}/account/session", json=ACCOUNT))
        assert shown(device) == shown(client) == "荆州 rules"
    archive = ZipFile(io.BytesIO(client.get(f"{API}/account/export").data))
    assert json.loads(archive.read("data/my_tables.jsonl"))["setup"]["rules"]["max_dui"] == 2
    ok(device.delete(f"{API}/account/session"))
    assert shown(device) == "Traditional rules"


@pytest.mark.parametrize(("preset", "is_told"), [("jingzhou", False), ("five_jing", True)])
def test_a_guests_table_that_an_account_does_not_take_is_offered(
    client, new_client, preset, is_told
):
    ok(client.post(f"{API}/account", json=ACCOUNT))
    save(client, "jingzhou", people=4)
    device = new_client()
    save(device, preset, people=4)
    ok(device.post(f"{API}/account/session", json=ACCOUNT))
    offer = f"/rules/my-table?preset={preset}&amp;people=4"
    assert [offer in device.get("/account").text for _ in range(2)] == [is_told, False]


def test_a_guest_who_has_nothing_else_is_not_cleared_away(app, client):
    save(client, "common")
    with new_session(app.extensions["database"]) as session:
        session.execute(update(User).values(created_at=now() - timedelta(days=1000)))
        session.commit()
        clear_empty_guests(session)
    assert shown(client) == "Common rules"


def test_the_calculators_remembered_rules_become_the_first_table(client):
    for cookie in ("min_hu=x", "min_hu=21&win_on_discard=false", "min_hu=30"):
        client.set_cookie("calculator_rules", cookie, path="/calculator")
        assert client.get("/calculator").status_code == 200
        assert client.get_cookie("calculator_rules", path="/calculator") is None
    assert shown(client, "/play") == "Traditional rules (21 胡 to win)"


@pytest.mark.parametrize(
    ("query", "rules"),
    [
        ("hand=上", "Traditional rules"),
        ("hand=上&min_hu=21", "Traditional rules (21 胡 to win)"),
        ("preset=source", "Traditional rules"),
        ("hand=上&preset=jingzhou&seats=2", "荆州 rules (two players)"),
        ("hand=上&min_hu=x", "五精 rules"),
    ],
)
def test_a_links_rules_go_before_the_table_and_never_change_it(client, query, rules):
    save(client, "five_jing")
    assert shown(client, f"/calculator?{query}") == rules
    assert ("cannot be read" in client.get(f"/calculator?{query}").text) == query.endswith("x")
    assert shown(client) == "五精 rules"


def test_a_shared_table_is_offered_with_what_differs(client, new_client):
    save(client, "jingzhou", people=4, losers_pay=True, extra=2)
    link = re.search(r'data-link="(.*?)"', client.get("/rules/my-table").text)[1].replace(
        "&amp;", "&"
    )
    assert "plays just the same" in client.get(link).text
    friend = new_client()
    save(friend, "common")
    page = friend.get(link).text
    assert "at most 2 对" in page and "would replace the table that you saved: Common rules" in page
    assert shown(friend) == "Common rules"
    offered = json.loads(re.search(r"data-adopts='(.*?)'", page)[1])
    assert ok(friend.put(f"{API}/my-table", json=offered)) == ok(client.get(f"{API}/my-table"))
    rules_only = re.search(r"data-adopts='(.*?)'", friend.get("/rules/my-table?preset=common").text)
    assert json.loads(rules_only[1]) == offered | {"rules": PRESETS["common"].model_dump()}
    assert "cannot be read" in friend.get("/rules/my-table?seats=2&people=4").text


@pytest.mark.both_databases
def test_a_pupil_gets_the_class_table_and_loses_nothing(new_client):
    school, pupil = School(new_client), new_client()
    assert give(school, "jingzhou")["table"]["rules"]["max_dui"] == 2
    save(pupil, "common")
    school.join("小花", pupil)
    assert shown(pupil) == "荆州 rules"
    assert "The class plays by: 荆州 rules" in pupil.get(f"/learn/classes/{school.id}").text
    assert "Your own table is kept: Common rules" in pupil.get("/rules/my-table").text
    assert shown(school.come_back(pupil.code)) == "荆州 rules"

    save(pupil, "common")
    give(school, "jingzhou")
    assert shown(pupil) == "Common rules"
    assert ok(pupil.post(f"{API}/my-table/follow-class"))["origin"] == "class"
    save(pupil, "common")
    give(school, "five_jing")
    assert shown(pupil) == "五精 rules"
    give(school, None)
    assert shown(pupil) == "Common rules"
    assert pupil.patch(school.path, json={"table": {}}).status_code == 404
    assert pupil.get(f"/teach/classes/{school.id}/rules").status_code == 404


def test_pupils_at_one_device_each_have_their_own(new_client):
    school = School(new_client)
    give(school, "jingzhou")
    tablet = school.join("小花")
    first = tablet.code
    save(tablet, "common")
    school.join("小明", tablet)
    assert shown(tablet) == "荆州 rules"
    save(tablet, "five_jing")
    give(school, None)
    second = tablet.code
    assert shown(school.come_back(first, tablet)) == "Common rules"
    assert shown(school.come_back(second, tablet)) == "五精 rules"
    home = new_client()
    ok(home.post(f"{API}/account", json=ACCOUNT))
    ok(tablet.post(f"{API}/account/session", json=ACCOUNT))
    assert shown(home) == "五精 rules"


def test_a_set_deal_starts_from_the_class_table_with_two_seats_too(new_client):
    school = School(new_client)
    save(school.teacher, "common")
    form = f"/teach/classes/{school.id}/tasks/new"
    assert shown(school.teacher, form) == "Common rules"
    give(school, "five_jing", seats=2)
    assert shown(school.teacher, form) == "五精 rules (two players)"
    deal = {"kind": "deal", "rules": {"preset": "five_jing", "seats": 2}, "hand": "别杠别杠"}
    refused = school.teacher.post(f"{school.path}/tasks", json=deal | {"place": 2})
    assert "cannot be 末家" in refused.json["error"]["message"]
    task, pupil = school.set(**deal, place=1), school.join("小花")
    give(school, "jingzhou")
    assert "五精 rules (two players)" in pupil.get(f"/learn/classes/{school.id}").text
    table = ok(pupil.post(f"{school.path}/tasks/{task}/table"))["id"]
    seen = ok(pupil.get(f"{API}/tables/{table}"))
    assert (seen["seat"], len(seen["players"]), seen["hand"].count("别杠")) == (1, 2, 2)


def test_every_value_of_every_rule_can_be_chosen():
    asked = {question.rule: question for question in QUESTIONS}
    assert {*asked, "seats"} == set(Rules.model_fields)
    for name, question in asked.items():
        assert question.other or set(question.answers) == set(HOUSE_RULES[name].choices)


def test_the_examples_tell_the_answers_apart():
    counts = {key: str(text) for key, text in example_counts(DEFAULT_RULES).items()}
    assert {
        q.rule: [counts[f"{q.rule}={str(a).lower()}"] for a in q.answers] for q in QUESTIONS
    } == {
        "win_on_discard": ["Still waiting", "22 胡: it wins"],
        "jing": ["2 胡", "6 胡"],
        "max_dui": ["3 胡", "2 胡"],
        "points": [f"22 胡: {points} points" for points in (2, 22, 25, 20)],
        "min_hu": ["22 胡: it wins"],
        "main_jing": ["三 doubles: 10 胡", "七 doubles: 11 胡"],
        "zhao_table": ["2 胡", "4 胡"],
        "fan_on_discard": ["4 胡", "8 胡"],
        "wilds": [f"{cards} cards in all" for cards in (112, 111, 110)],
        "wild_table": ["8 胡, 8 胡", "9 胡, 9 胡", "9 胡, 12 胡"],
        "hidden_wild": ["4 胡", "You cannot take it"],
        "black_dui_bonus": ["1 胡", "0 胡"],
        "regroup_tong": ["18 胡", "29 胡"],
    }


def test_any_mix_is_asked_linked_and_named_apart(client):
    mixes = {any_rules(Random(seed)) for seed in range(40)} | set(PRESETS.values())
    for rules in mixes:
        assert linked_rules(rules_query(rules)) == rules
        html = ok(client.post(f"{API}/rules/questions", json={"rules": rules.stated}))["html"]
        assert (
            html.count(" checked") - (rules.model_copy(update={"seats": 3}) in PRESETS.values())
            == 14
        )
        counted = ok(client.post(f"{API}/rules/examples", json={"rules": rules.stated}))
        assert counted["query"] == urlencode(rules_query(rules))
    for lang in ("en", "zh"):
        assert len({describe_rules(rules).render(lang) for rules in mixes}) == len(mixes)


def test_rules_are_described_from_the_nearest_preset():
    rules = choose_rules({"preset": "five_jing", "seats": 2, "max_dui": 2})
    assert describe_rules(rules).render("zh") == "五精规则（两人打，最多 2 对）"
    assert str(describe_rules(Rules(haidi=True))) == "Traditional rules; not applied: haidi"
