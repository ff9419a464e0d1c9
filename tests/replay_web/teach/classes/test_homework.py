"""Each kind of homework, from setting it to the grid and the spreadsheet."""

import re

import pytest

from replay_web.learn.lessons import store
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from tests.replay_web.games.table.players import Player
from tests.replay_web.teach.classes.school import API, LESSON, drill, ok, play_out
from tests.tutorials.paper.samples import every_kind
from tutorials.course import built_in_lessons
from tutorials.grading import lesson_from_json


@pytest.mark.both_databases
def test_a_mistake_reaches_the_grid_the_attempt_and_the_sheet(school, database_url):
    task = school.set_lesson(due_at="2999-01-01T20:00:00+08:00")
    mei, qiang, _ = school.join("小梅"), school.join("阿强"), school.join("老周")
    for step, answer in (("six", "十"), ("six", "六"), ("count", 2)):
        school.answer(mei, step, answer)
    school.answer(qiang, "six", "十")
    ok(qiang.post(f"{API}/lessons/{school.lesson}/steps/six/reveal"))

    fields = ("status", "done", "of", "mistakes")
    assert [school.work(name, *fields) for name in ("小梅", "阿强", "老周")] == [
        ("done", 2, 2, 1),
        ("started", 1, 2, 2),
        ("new", 0, 2, 0),
    ]
    assert school.grid()["confusions"] == [{"face": "六", "chosen": "十", "times": 2, "people": 2}]
    page = school.teacher.get(f"/teach/classes/{school.id}").text
    assert "Two cards, step 2" in page and "Missed by 2 of the 2" in page

    first, _, _ = re.findall(r'data-attempt="(\w+)"', school.attempts_page(mei, task))
    shown = ok(school.teacher.get(f"{school.path}/pupils/{mei.id}/tasks/{task}/attempts/{first}"))
    assert (shown["saved"]["answer"], shown["saved"]["verdict"]["right"]) == ("十", False)

    rows = school.sheet("?utc_offset=480")
    assert [row["What went wrong"] for row in rows] == [
        "Step 2: answered 十",
        "Step 2: answered 十\nStep 2: asked to see the answer",
        "",
    ]
    assert (rows[0]["Pupil"], rows[0]["Due date"]) == ("小梅", "2999-01-01 20:00")


def test_the_due_date_makes_work_overdue_or_late_until_it_is_moved(school):
    task = school.set_lesson(due_at="2020-01-01T00:00:00Z")
    pupil = school.join("小梅")
    assert school.work("小梅", "status") == ("overdue",)
    school.answer(pupil, "six", "六")
    school.answer(pupil, "count", 2)
    assert school.work("小梅", "status") == ("late",)
    ok(school.teacher.patch(f"{school.path}/tasks/{task}", json={"due_at": None}))
    assert school.work("小梅", "status") == ("done",)
    ok(school.teacher.delete(f"{school.path}/tasks/{task}"))
    assert ok(pupil.get(f"{school.path}/homework"))["tasks"] == []


def test_editing_or_withdrawing_a_lesson_keeps_what_was_handed_in(school, app):
    task, pupil = school.set_lesson(), school.join("小梅")
    for step in ("read", "more"):
        ok(pupil.put(f"{API}/lessons/{school.lesson}/steps/{step}", json={"read": True}))
    for step, answer in (("six", "六"), ("count", 1), ("count", 2)):
        school.answer(pupil, step, answer)
    changed = LESSON | {"steps": [{"id": "count", "kind": "count_hu", "hand": "孔孔孔"}]}
    with app.test_request_context():
        store.republish(db(), store.stored_lesson(db(), school.lesson), lesson_from_json(changed))
        db().commit()
    ok(school.teacher.delete(f"{API}/lessons/{school.lesson}"))
    assert school.work("小梅", "status", "mistakes") == ("done", 1)
    assert school.sheet()[0]["What went wrong"] == "A former step: answered 1"
    assert school.attempts_page(pupil, task).count("data-attempt") == 3
    assert "no longer shared" in pupil.get(f"/learn/classes/{school.id}").text


def test_an_answer_of_every_kind_is_put_into_words(school, won_record):
    task, pupil = school.set_lesson(every_kind(won_record)), school.join("小梅")
    steps = f"{API}/lessons/{school.lesson}/steps"
    wrong = {"s4": [0], "s5": ["上", "孔", "九"], "s6": [["二", "三"], ["四"]], "s7": 3, "s8": "三"}
    assert not any(school.answer(pupil, step, answer) for step, answer in wrong.items())
    school.answer(pupil, "s3", "乙")
    school.answer(pupil, "s10", {"type": "pass"})
    table = ok(pupil.post(f"{steps}/s12/table"))["id"]
    play_out(pupil, table)
    school.grid()
    page = school.attempts_page(pupil, task)
    said = ("answered 乙", "answered Red", "answered 上孔九", "answered 二三 四", "answered 3")
    assert all(words in page for words in (*said, "chose to pass", "reached the goal"))
    ok(school.teacher.post(f"{school.path}/pupils/{pupil.id}/tasks/{task}/games/{table}"))


@pytest.mark.both_databases
def test_a_drill_counts_the_rounds_played_after_it_was_set(school, new_client, database_url):
    pupil = new_client()
    drill(pupil, "find")
    school.join("小梅", pupil)
    task = school.set(kind="drill", drill="find", rounds=2)
    assert school.work("小梅", "status") == ("new",) and school.grid()["confusions"] == []
    verdicts = drill(pupil, "find") + drill(pupil, "find", most=1)
    assert school.work("小梅", "status", "done") == ("started", 1)
    verdicts += drill(pupil, "find")
    wrong = sum(not verdict["right"] for verdict in verdicts)
    assert school.work("小梅", "status", "mistakes") == ("done", wrong)
    assert school.sheet()[0]["What went wrong"].count("taken for") == wrong
    assert "Round 3" in school.attempts_page(pupil, task) and school.grid()["confusions"]


@pytest.mark.both_databases
def test_every_pupil_gets_the_same_deal_and_the_teacher_a_replay(school, database_url):
    task = school.set(kind="deal", title="三个花", hand="花三花三别杠", place=1, bots="random")
    mei, qiang = school.join("小梅"), school.join("阿强")
    path = f"{school.path}/tasks/{task}/table"
    tables = [ok(pupil.post(path))["id"] for pupil in (mei, qiang, mei)]
    assert tables[0] == tables[2] != tables[1]
    hands = [
        ok(p.get(f"{API}/tables/{t}"))["hand"] for p, t in zip((mei, qiang), tables, strict=False)
    ]
    assert hands[0] == hands[1] and hands[0].count("花三") == 2
    assert "wall" not in mei.get(f"{school.path}/homework").text

    private = play_out(mei, tables[0])
    assert school.work("小梅", "status") == ("done",) and school.work("阿强", "status") == (
        "started",
    )
    assert tables[0] in school.attempts_page(mei, task)
    assert school.teacher.get(f"{API}/records/{private}").status_code == 404
    copy = ok(school.teacher.post(f"{school.path}/pupils/{mei.id}/tasks/{task}/games/{tables[0]}"))
    record = school.teacher.get(f"{API}/records/{copy['id']}").json
    assert record["events"] == mei.get(f"{API}/records/{private}").json["events"]
    assert record["players"][copy["seat"]]["name"] == "小梅"
    assert ok(mei.post(path))["id"] != tables[0]


def test_a_deal_is_taken_from_a_game(school, won_record):
    game = ok(school.teacher.post(f"{API}/records", json=won_record.model_dump(mode="json")))["id"]
    task, pupil = school.set(kind="deal", record=game, place=2), school.join("小梅")
    table = ok(pupil.post(f"{school.path}/tasks/{task}/table"))["id"]
    deal = won_record.events[0]
    hand = ok(pupil.get(f"{API}/tables/{table}"))["hand"]
    assert sorted(hand) == sorted(deal.hands[(deal.dealer + 2) % 3])
    assert pupil.get(f"{API}/records/{game}").status_code == 404


@pytest.mark.parametrize(
    ("task", "status", "words"),
    [
        ({"kind": "essay"}, 400, "kind"),
        ({"kind": "lesson", "lesson": "nothing"}, 404, "nothing here"),
        ({"kind": "drill", "drill": "juggle"}, 400, "There is no drill"),
        ({"kind": "drill", "drill": "find", "rounds": 0}, 400, "rounds"),
        ({"kind": "drill", "drill": "find", "due_at": "2030-01-01T10:00"}, 400, "due_at"),
        ({"kind": "drill", "drill": "find", "due_at": "9999-12-31T23:00-08:00"}, 400, "9999"),
        ({"kind": "deal", "hand": "上上上上上上"}, 422, "too many"),
        ({"kind": "deal", "bots": "human"}, 400, "There is no bot"),
        ({"kind": "deal", "record": "nothing"}, 404, "nothing here"),
    ],
)
def test_a_task_that_cannot_be_done_is_refused(school, task, status, words):
    response = school.teacher.post(f"{school.path}/tasks", json=task)
    assert response.status_code == status and words in response.json["error"]["message"]
    assert school.grid()["tasks"] == []


def test_names_and_titles_stay_text_in_pages_and_the_sheet(school):
    names = ["=1+1", "@SUM(A1)", '<b>"梅",</b>']
    task = school.set(kind="deal", title="-2<i>")
    pupil = [school.join(name) for name in names][-1]
    rows = school.sheet("?lang=zh")
    assert [row["学生"] for row in rows] == ["'=1+1", "'@SUM(A1)", names[2]]
    assert rows[0]["作业"] == "'-2<i>"
    pages = (
        school.teacher.get(f"/teach/classes/{school.id}"),
        pupil.get(f"/learn/classes/{school.id}"),
    )
    for page in (*(page.text for page in pages), school.attempts_page(pupil, task)):
        assert '<b>"' not in page and "<i>" not in page and "&lt;b&gt;" in page


def set_a_game(school):
    """Homework whose one step is to make a 统, which is open at once."""
    record = built_in_lessons()["first-game"].records["game"].model_dump(mode="json")
    step = {"id": "play", "kind": "play", "record": "r", "event": 2, "goal": "tong"}
    return school.set_lesson(LESSON | {"steps": [step], "records": {"r": record}})


def sit_down(school, pupil):
    return Player(pupil, ok(pupil.post(f"{API}/lessons/{school.lesson}/steps/play/table"))["id"])


def reach_the_goal(school, pupil):
    player = sit_down(school, pupil)
    player.do(**next(action for action in player.look()["actions"] if action["type"] == "tong"))
    return player


@pytest.mark.both_databases
def test_a_game_played_in_time_is_not_late_because_the_teacher_looks_later(school, database_url):
    task = set_a_game(school)
    reach_the_goal(school, school.join("小梅"))
    ok(school.teacher.patch(f"{school.path}/tasks/{task}", json={"due_at": now().isoformat()}))
    assert school.work("小梅", "status") == ("done",)


def test_a_game_on_a_shared_phone_counts_for_the_pupil_who_played_it(school):
    set_a_game(school)
    phone = school.join("小梅")
    reach_the_goal(school, phone)
    school.join("阿强", phone)
    assert [school.work(name, "status") for name in ("小梅", "阿强")] == [("done",), ("new",)]


@pytest.mark.parametrize("then", ["leave", "table", "reveal", "progress"])
def test_a_goal_once_reached_is_not_lost(school, then):
    set_a_game(school)
    pupil, lesson = school.join("小梅"), f"{API}/lessons/{school.lesson}"
    player = reach_the_goal(school, pupil)
    if then == "progress":
        ok(pupil.delete(f"{lesson}/progress"))
    else:
        ok(player.post(then) if then == "leave" else pupil.post(f"{lesson}/steps/play/{then}"))
    assert school.work("小梅", "status", "mistakes") == ("done", 0)


def test_a_missed_goal_is_there_at_the_teachers_first_look(school):
    task, pupil = set_a_game(school), school.join("小梅")
    sit_down(school, pupil).post("leave")
    assert school.sheet()[0]["What went wrong"] == "Step 1: missed the goal"
    sit_down(school, pupil).post("leave")
    assert school.attempts_page(pupil, task).count("missed the goal") == 2


def test_a_deal_tells_of_a_pupil_who_saw_its_cards_by_leaving(school):
    task, pupil = school.set(kind="deal", bots="random"), school.join("小梅")
    path = f"{school.path}/tasks/{task}/table"
    Player(pupil, ok(pupil.post(path))["id"]).post("leave")
    play_out(pupil, ok(pupil.post(path))["id"])
    assert school.work("小梅", "result")[0].endswith("after starting the deal again")
