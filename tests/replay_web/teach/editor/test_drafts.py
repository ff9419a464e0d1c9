"""Drafts: saving, checking, publishing, and who may touch them."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from recorder.game.records import write_record
from replay_web.app import create_app
from replay_web.learn.lessons.editions import built_in
from replay_web.platform.settings import Settings
from schemas import limits
from tests import games
from tutorials.drafting.step_kinds import KINDS, new_step
from tutorials.grading import read_lesson

WINNING = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"


def photo():
    """Taken sideways, with its place in the EXIF."""
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x8825] = 6, {1: "N"}
    Image.new("RGB", (2000, 1000), "red").save(file, "JPEG", exif=exif)
    return file.getvalue()


@pytest.mark.both_databases
def test_of_two_saves_from_one_revision_one_is_refused(app, desk, new_client):
    stored = desk.read()

    def save(title):
        tab = new_client()
        tab.set_cookie("huapai", desk.client.get_cookie("huapai").value)
        body = {"revision": stored["revision"], "lesson": stored["lesson"] | {"title": title}}
        return tab.put(desk.path, json=body).status_code

    titles = [{"zh": "", "en": f"Tab\0 {n}"} for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(save, titles))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert desk.read()["lesson"]["title"] == titles[statuses.index(200)]


def test_what_is_read_and_saved_comes_back_the_same(desk):
    """The editor relies on it to know its own save when the answer was lost."""
    steps = [new_step(kind, kind).model_dump(mode="json") for kind in KINDS]
    desk.write(steps=steps)
    assert desk.read()["lesson"]["steps"] == steps


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ({"kind": "count_hu", "hand": "上上上上上上"}, "one 上 too many"),
        ({"kind": "pick_group", "hand": "上可孔"}, "句"),
        ({"kind": "move", "hand": "上大人"}, "It needs 26"),
        ({"kind": "play", "record": "none"}, "needs a game"),
        ({"kind": "text", "picture": "gone"}, "picture is missing"),
        (
            {"kind": "pick_group", "hand": "上大人", "accept": [["孔", "乙", "己"]]},
            "cannot be given",
        ),
    ],
)
def test_a_faulty_step_is_saved_and_named_but_not_published(desk, step, fault):
    step = step | {"id": "b"}
    assert fault in desk.post("preview", step=step).json["fault"]
    desk.write(steps=[*desk.read()["lesson"]["steps"], step])
    assert list(desk.client.get(f"{desk.path}/faults").json["faults"]) == ["b"]
    refusal = desk.publish()
    assert refusal.status_code == 422 and refusal.json["error"]["message"].startswith("Step 2: ")
    assert desk.read()["published"] is None


def test_the_preview_grades_with_the_teachers_own_answers_and_replies(desk):
    step = {"id": "a", "kind": "count_hu", "hand": "上上上", "hints": [{"en": "<b>Red</b>"}]}
    step |= {"accept": [4], "replies": [{"answer": 1, "text": {"en": "That is for black."}}]}
    tried = desk.post("preview", step=step).json
    assert tried["answers"] == [2] and "&lt;b&gt;Red" in tried["hints"][0]
    verdicts = [desk.post("preview/answer", step=step, answer=n).json for n in (2, 4, 1)]
    assert [each["right"] for each in verdicts] == [True, True, False]
    assert "That is for black." in verdicts[2]["html"]


@pytest.mark.both_databases
def test_editing_a_published_lesson_keeps_its_link_and_its_pupils_work(desk, new_client):
    lesson, pupil = f"/api/v1/lessons/{desk.publish().json['id']}", new_client()
    assert pupil.post(f"{lesson}/steps/a/answer", json={"answer": 2}).json["right"]
    first = desk.read()["lesson"]["steps"][0] | {"text": {"en": "Reworded"}}
    desk.write(steps=[{"id": "b", "kind": "name_card", "card": "孔"}, first])
    assert [step["id"] for step in pupil.get(lesson).json["steps"]] == ["a"]
    assert "Has unpublished changes" in desk.client.get("/teach").text
    assert "Go on editing" in desk.client.get("/").text
    assert desk.post("publish", revision=1).status_code == 409
    assert lesson.endswith(desk.publish().json["id"])
    assert [(s["id"], s["done"]) for s in pupil.get(lesson).json["steps"]] == [
        ("b", False),
        ("a", True),
    ]
    assert desk.client.delete(desk.path).status_code == 204
    assert pupil.get(lesson).status_code == 404


@pytest.mark.both_databases
def test_a_lesson_travels_whole_to_another_server(desk, new_desk, game, tmp_path):
    picture = desk.client.post(f"{desk.path}/pictures", data=photo()).json["key"]
    walked = desk.post("records", game=game).json["key"]
    dealt = desk.post("records", deal={"hands": ["上大人", "", ""]}).json["key"]
    desk.post("records", deal={})
    steps = [
        {"id": "a", "kind": "walk", "record": walked, "end": 3, "picture": picture},
        {"id": "b", "kind": "play", "record": dealt},
    ]
    desk.write(steps=steps)
    file = desk.client.get(f"{desk.path}/file").data
    lesson = read_lesson(file)
    assert (set(lesson.records), set(lesson.pictures)) == ({walked, dealt}, {picture})

    other = create_app(Settings(tmp_path / "other", None))
    there = new_desk(other.test_client(), file=file)
    assert there.client.get(f"{there.path}/file").data == file
    assert there.publish().status_code == 200
    assert there.client.get(f"{there.path}/records/{dealt}").json["fixed"]["hands"][0] == "上大人"
    shown = Image.open(io.BytesIO(there.client.get(f"{there.path}/pictures/{picture}").data))
    assert shown.size == (500, 1000) and not shown.getexif()
    other.extensions["database"].dispose()


def test_files_that_no_step_uses_make_room_when_a_draft_is_full(desk, monkeypatch):
    used, unused = (desk.post("records", deal={}).json["key"] for _ in range(2))
    desk.write(steps=[{"id": "a", "kind": "play", "record": used}])
    monkeypatch.setattr("replay_web.teach.editor.drafts._KEPT_BYTES", 1)
    desk.post("records", deal={})
    found = [desk.client.get(f"{desk.path}/records/{key}").status_code for key in (used, unused)]
    assert found == [200, 404]


def test_a_fixed_deal_can_be_tried_at_a_table(desk):
    key = desk.post("records", deal={"hands": ["别杠 别杠", "", ""]}).json["key"]
    table = desk.post("preview/table", step={"id": "a", "kind": "play", "record": key}).json["id"]
    assert desk.client.get(f"/api/v1/tables/{table}").json["hand"].count("别杠") == 2


@pytest.mark.parametrize(
    ("hand", "kinds"),
    [
        (WINNING, ["count_hu", "move", "arrange", "main_jing", "text"]),
        ("上大人 孔孔孔", ["count_hu", "arrange", "text"]),
        ("上可孔", ["text"]),
    ],
)
def test_a_hand_is_offered_only_as_steps_that_it_can_bear(client, hand, kinds):
    offers = client.post("/api/v1/drafts/offers", json={"hand": hand}).json["offers"]
    assert [offer["kind"] for offer in offers] == kinds


def test_every_step_of_a_replay_can_be_added(desk, game, won_record):
    for event in range(len(won_record.events)):
        assert desk.post("steps", game=game, event=event, seat=1).status_code == 201
    assert desk.client.get(f"{desk.path}/faults").json["faults"] == {}
    assert desk.read()["lesson"]["steps"][-1]["kind"] == "count_hu"
    assert desk.post("steps", game=game, event=len(won_record.events)).status_code == 422


def test_a_hand_brings_its_rules_only_if_they_differ_from_the_lessons(desk):
    for rules in ({}, {"preset": "common"}):
        desk.post("steps", hand=WINNING, rules=rules)
    plain, common = desk.read()["lesson"]["steps"][1:]
    assert plain["rules"] is None and common["rules"]["wild_table"] == "high"


def test_a_full_lesson_takes_no_more_steps(desk):
    desk.write(steps=[{"id": f"s{n}", "kind": "text"} for n in range(limits.LESSON_STEPS)])
    assert "at most 200 steps" in desk.post("steps", hand=WINNING).json["error"]["message"]


def test_copies_need_their_teachers_leave(desk, new_desk, new_client):
    lesson, other = desk.publish().json["id"], new_client()
    for start in ({"lesson": lesson}, {"edit": lesson}, {"draft": desk.id}):
        assert other.post("/api/v1/drafts", json=start).status_code == 404
    desk.client.patch(f"/api/v1/lessons/{lesson}", json={"access": "copy"})
    copy = new_desk(other, lesson=lesson)
    assert copy.read()["lesson"]["title"]["en"] == "Counting (copy)"
    assert copy.publish().json["id"] != lesson
    assert other.post("/api/v1/drafts", json={"edit": lesson}).status_code == 404


def test_a_copy_of_each_built_in_lesson_is_sound(new_desk):
    for name in built_in():
        copy = new_desk(lesson=name)
        assert copy.publish().status_code == 200, name


def test_a_lesson_that_came_by_the_api_is_edited_under_its_own_link(desk, new_desk):
    file = desk.client.get(f"{desk.path}/file").data
    lesson = desk.client.post("/api/v1/lessons", data=file).json["id"]
    assert f"/teach/lessons/{lesson}" in desk.client.get("/teach").text
    draft = new_desk(edit=lesson)
    assert new_desk(edit=lesson).id == draft.id
    assert draft.publish().json["id"] == lesson


def test_every_route_of_a_draft_is_closed_to_others(app, desk, game, new_desk, new_client):
    key, other = desk.post("records", game=game).json["key"], new_client()
    picture = desk.client.post(f"{desk.path}/pictures", data=photo()).json["key"]
    lesson, before = desk.publish().json["id"], desk.read()
    body = before | {"step": before["lesson"]["steps"][0], "hand": WINNING}
    rules = [rule for rule in app.url_map.iter_rules() if "draft_id" in rule.arguments]
    assert len(rules) > 10
    for rule in rules:
        path = rule.rule.replace("<draft_id>", desk.id)
        path = path.replace("<key>", picture if "pictures" in path else key)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            assert other.open(path, method=method, json=body).status_code == 404, (method, path)
    assert other.get(f"/teach/lessons/{lesson}").status_code == 404
    assert other.get("/api/v1/drafts").json == {"drafts": []}
    own = new_desk(other)
    for path in (
        "/api/v1/drafts",
        "/api/v1/drafts/offers",
        f"{own.path}/records",
        f"{own.path}/steps",
    ):
        assert other.post(path, json={"game": game}).status_code == 404
    assert desk.read() == before


def test_wrong_files_are_refused_in_plain_words(client, desk, won_record):
    refusal = client.post("/api/v1/drafts/import", data=write_record(won_record))
    assert "a game, not a lesson" in refusal.json["error"]["message"]
    file = client.get(f"{desk.path}/file").json | {"pictures": {"p": "data:image/png;base64,A"}}
    assert "cut short" in client.post("/api/v1/drafts/import", json=file).json["error"]["message"]
    assert client.post(f"{desk.path}/pictures", data=b"GIF89a").status_code == 400


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.sampled_from(["上", WINNING, "none", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["zh", "text", "type", "answer"]), inner, max_size=2)
    ),
    max_leaves=5,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.data())
def test_any_imported_lesson_opens_or_is_refused(client, data):
    step = new_step(data.draw(st.sampled_from(list(KINDS)))).model_dump(mode="json")
    step[data.draw(st.sampled_from(list(step)))] = data.draw(_VALUES)
    file = {"format": "huapai-lesson", "version": 1, "title": {}, "steps": [step]}
    answer = client.post("/api/v1/drafts/import", data=json.dumps(file))
    assert answer.status_code in (201, 400)
    if answer.status_code == 201:
        path = f"/api/v1/drafts/{answer.json['id']}"
        assert client.post(f"{path}/preview", json={"step": step}).status_code == 200
        assert client.get(f"{path}/file").status_code == 200


@pytest.mark.both_databases
def test_asking_twice_at_once_to_edit_a_lesson_makes_one_draft(client, new_client):
    lesson = client.post("/api/v1/lessons", json=client.get("/api/v1/lessons/cards").json).json

    def edit(_):
        tab = new_client()
        tab.set_cookie("huapai", client.get_cookie("huapai").value)
        return tab.post("/api/v1/drafts", json={"edit": lesson["id"]}).json["id"]

    with ThreadPoolExecutor(4) as tabs:
        assert len(set(tabs.map(edit, range(4)))) == 1


def test_a_lesson_that_could_not_be_read_back_is_not_published(client):
    deep = []
    for _ in range(limits.JSON_DEPTH - 2):
        deep = [deep]
    stored = client.post("/api/v1/records", json=games.game(deep=deep)).json["id"]
    draft = client.post("/api/v1/drafts", json={"lesson": "cards"}).json["id"]
    path = f"/api/v1/drafts/{draft}"
    assert client.post(f"{path}/steps", json={"game": stored, "kind": "walk"}).status_code == 201
    assert client.post(f"{path}/publish", json={"revision": 2}).status_code == 413
    assert client.get(f"{path}/file").status_code == 413


def test_a_lessons_ending_offers_a_copy_only_to_those_who_teach(new_client):
    learner, author, teacher = new_client(), new_client(), new_client()
    assert author.post("/api/v1/drafts", json={"lesson": "first-hu"}).status_code == 201
    assert teacher.post("/api/v1/classes", json={"name": "一班"}).status_code == 201
    pages = [each.get("/learn/lessons/first-hu").text for each in (learner, author, teacher)]
    assert ["Edit a copy" in page for page in pages] == [False, True, True]
