"""What a teacher's edits do to the work that pupils have done, and what the teacher is told."""

import threading
from pathlib import Path

import pytest

from replay_web.learn.lessons.content_keys import fingerprint, pinned_keys
from replay_web.learn.lessons.editions import built_in
from replay_web.platform.storage import backups
from tests.replay_web.teach.classes.school import API, ok
from tests.test_releases import read, unpack
from tests.tutorials.grading.samples import HAND


def choice(question="Which sentence is red?", *options, **fields):
    """An option that begins with * is right."""
    listed = [
        {"text": {"en": text.lstrip("*")}, "right": text.startswith("*")}
        for text in options or ("Black beans", "*The first sentence", "Neither")
    ]
    return {"id": "q", "kind": "choice", "text": {"en": question}, "options": listed} | fields


READ = {"id": "read", "kind": "text", "text": {"en": "Look."}}
NAME = {"id": "q", "kind": "name_card", "card": "六", "options": ["十", "土"]}
FIND = NAME | {"kind": "find_card"}
COUNT = {"id": "q", "kind": "count_hu", "hand": "上上上"}
#: Its count depends on the rule `zhao_table`.
ZHAO = {"id": "zhao", "kind": "count_hu", "hand": "招:上上上上"}
PICK = {"id": "q", "kind": "pick_group", "hand": "上大人孔"}
MOVE = {"id": "q", "kind": "move", "hand": HAND.replace("二四", "二九")}
OTHER_RULES = {"zhao_table": "as_tong", "min_hu": 11}


class Taught:
    """A published lesson, its teacher's desk and one pupil."""

    def __init__(self, desk, pupil, steps):
        self.desk, self.pupil = desk, pupil
        desk.write(title={"en": "Edited"}, steps=steps)
        self.url = f"{API}/lessons/{ok(desk.publish())['id']}"

    def answer(self, step, answer):
        return ok(self.pupil.post(f"{self.url}/steps/{step}/answer", json={"answer": answer}))

    def solve(self, step):
        """Answer as the worked answer does, which another visitor has asked to see."""
        shown = ok(self.desk.client.post(f"{self.url}/steps/{step}/reveal"))
        assert self.answer(step, shown["answer"])["right"]

    def saved(self, step):
        return ok(self.pupil.get(f"{self.url}/steps/{step}"))["saved"]

    def done(self):
        steps = ok(self.pupil.get(f"{self.url}/progress"))["steps"]
        return [step["id"] for step in steps if step["done"]]

    def edit(self, again=None, **fields):
        """Publish an edit. Gives what the teacher was told first, by step."""
        self.desk.write(**fields)
        told = ok(self.desk.client.get(f"{self.desk.path}/effects"))["steps"]
        ok(self.desk.post("publish", revision=self.desk.read()["revision"], again=again or {}))
        return {step.pop("id"): step for step in told}


@pytest.fixture
def teach(new_desk, new_client):
    return lambda *steps: Taught(new_desk(), new_client(), steps)


@pytest.mark.both_databases
def test_house_rules_reset_only_what_they_change_until_they_are_put_back(teach):
    shown = {"id": "shown", "kind": "text", "hand": ZHAO["hand"], "scored": True}
    lesson = teach(READ, COUNT, ZHAO, shown)
    for step in ("read", "shown"):
        ok(lesson.pupil.put(f"{lesson.url}/steps/{step}", json={"read": True}))
    lesson.solve("q")
    lesson.solve("zhao")
    first_answer = lesson.saved("zhao")["answer"]

    told = lesson.edit(rules=OTHER_RULES, again={"zhao": False})
    assert {step: told[step]["reason"] for step in told} == {"zhao": "answer", "shown": "count"}
    assert lesson.done() == ["read", "q"] and "answer" not in lesson.saved("zhao")

    assert lesson.edit(rules={})["zhao"]["restored"]
    assert lesson.done() == ["read", "q", "zhao", "shown"]
    assert lesson.saved("zhao")["answer"] == first_answer


OPTIONS = ("Black beans", "*The first sentence", "Neither")
RED = "Which sentence is red?"


@pytest.mark.parametrize(
    ("before", "after", "reason", "kept"),
    [
        (choice(), choice(RED, *OPTIONS, "Both"), None, True),
        (choice(), choice(text={"en": RED, "zh": "哪一句是红的？"}), None, True),
        (choice(), choice(RED, *OPTIONS[:2], "*Neither"), None, True),
        (choice("Which sentense is red?"), choice(), "words", True),
        (choice(), choice("What does the dealer do first?"), "words", False),
        (choice(), choice("Which sentence is not red?"), "words", False),
        (choice("What is [[上上上]] worth?"), choice("What is [[上上大]] worth?"), "words", False),
        (choice(), choice(RED, "Black beans", "*Another one", "Neither"), "words", False),
        (choice(), choice(RED, "*Black beans", "The first sentence", "Neither"), "answer", False),
        (choice(several=True), choice(RED, *OPTIONS, "*Both", several=True), "answer", False),
        (NAME, NAME | {"options": ["十", "土", "七"]}, None, True),
        (NAME, NAME | {"card": "七"}, "question", False),
        (NAME, FIND, "question", False),
        (COUNT, COUNT | {"text": {"en": "Count it"}}, "words", True),
        (COUNT, COUNT | {"hand": "大大大"}, "question", False),
        (COUNT, COUNT | {"accept": [3]}, None, True),
        (COUNT | {"accept": [3]}, COUNT, "some_answers", False),
        (PICK, PICK | {"hand": "孔 人大上"}, None, True),
        (PICK, PICK | {"rules": OTHER_RULES}, None, True),
        (MOVE, MOVE | {"rules": {"zhao_table": "as_tong"}}, None, True),
    ],
)
def test_an_edit_resets_a_step_only_if_it_makes_another_exercise(
    teach, before, after, reason, kept
):
    lesson = teach(before)
    lesson.solve("q")
    told = lesson.edit(steps=[after]).get("q", {"reason": None, "again": False})
    assert (told["reason"], told["again"]) == (reason, not kept)
    assert lesson.done() == (["q"] if kept else [])
    assert ("verdict" in lesson.saved("q")) == kept


def test_stored_answers_follow_their_options(teach):
    steps = [choice(), choice() | {"id": "moved"}, choice() | {"id": "gone"}]
    lesson = teach(*steps, FIND | {"id": "find"}, NAME | {"id": "name"})
    for step, answer in (("q", [1]), ("moved", [0]), ("gone", [2]), ("name", "土")):
        lesson.answer(step, answer)
    lesson.solve("find")
    edited = choice(RED, "*The first sentence", "Black beans")
    steps = [edited | {"id": step["id"]} for step in steps]
    steps += [FIND | {"id": "find", "options": list("十土七八九")}]
    steps += [NAME | {"id": "name", "options": ["十"]}]
    assert lesson.edit(steps=steps) == {} and lesson.done() == ["q", "find"]
    assert lesson.saved("q")["answer"] == [0] and lesson.saved("moved")["answer"] == [1]
    assert "Black beans" in lesson.saved("moved")["verdict"]["html"]
    assert "answer" not in lesson.saved("gone") and "answer" not in lesson.saved("name")
    assert lesson.answer("find", lesson.saved("find")["answer"])["right"]


def test_the_teacher_decides_where_only_words_changed(teach):
    lesson = teach(choice())
    lesson.solve("q")
    assert lesson.edit(steps=[choice("Pick the red one.")], again={"q": False})["q"]["optional"]
    assert lesson.done() == ["q"]
    lesson.edit(steps=[choice("Pick the red ones.")], again={"q": True})
    assert lesson.done() == []
    lesson.edit(steps=[choice("Pick the red ones."), READ])
    assert lesson.done() == []


def test_a_deleted_step_comes_back_with_its_work(teach):
    lesson = teach(READ, COUNT)
    lesson.solve("q")
    assert lesson.edit(steps=[READ]) == {}
    assert lesson.edit(steps=[COUNT, READ])["q"]["restored"] and lesson.done() == ["q"]


def test_a_fixed_deal_follows_the_rules_when_played_and_not_when_watched(teach):
    lesson = teach(READ)
    key = ok(lesson.desk.post("records"))["key"]
    steps = [{"id": kind, "kind": kind, "record": key} for kind in ("walk", "play")]
    assert [each["reason"] for each in lesson.edit(steps=steps).values()] == ["new", "new"]
    told = lesson.edit(rules=OTHER_RULES)
    assert {step: told[step]["reason"] for step in told} == {"play": "rules"}


@pytest.mark.both_databases
def test_publishing_twice_at_once_makes_one_version(teach, new_client):
    lesson = teach(COUNT)
    lesson.desk.write(steps=[COUNT, READ])
    body, statuses = {"revision": lesson.desk.read()["revision"]}, []

    def publish():
        tab = new_client()
        for cookie in lesson.desk.client._cookies.values():
            tab.set_cookie(cookie.key, cookie.value)
        statuses.append(tab.post(f"{lesson.desk.path}/publish", json=body).status_code)

    tabs = [threading.Thread(target=publish) for _ in range(3)]
    for act in (threading.Thread.start, threading.Thread.join):
        for tab in tabs:
            act(tab)
    assert statuses == [200] * 3 and ok(lesson.pupil.get(f"{lesson.url}/progress"))["version"] == 2


@pytest.mark.both_databases
def test_work_stored_by_the_first_release_survives_a_change_of_rules(
    app, client, new_desk, tmp_path
):
    release = Path(__file__).parents[3] / "releases" / "1"
    with backups.opened(unpack(release, tmp_path / "old")) as saved:
        backups.load(saved, app.extensions["database"])
    contents = read(release, "contents")
    ok(client.post(f"{API}/account/session", json=contents["account"]))

    grid = contents["paths"]["class"]
    lessons = ok(client.get(f"{API}/lessons"))["lessons"]
    (lesson,) = (each["id"] for each in lessons if each["title"] == "Two cards")
    for rules in (OTHER_RULES, {"min_hu": 5}):
        assert "Missed by 1 of the 1" in client.get(grid.replace(API, "/teach")).text
        desk = new_desk(edit=lesson)
        desk.write(rules=rules)
        assert ok(client.get(f"{desk.path}/effects"))["steps"] == []
        ok(desk.publish())
    assert "Step 2: answered 十" in client.get(f"{grid}/results.csv").text


def test_each_built_in_step_is_still_the_one_that_its_key_was_pinned_to():
    """docs/lessons.md, "The built-in course", says what to do when this fails."""
    now = {
        f"{name}/{step.id}": fingerprint(edition.lesson, step)
        for name, edition in built_in().items()
        for step in edition.lesson.steps
    }
    assert {
        step: now.get(step) for step, pin in pinned_keys().items() if now.get(step) not in pin
    } == {}
