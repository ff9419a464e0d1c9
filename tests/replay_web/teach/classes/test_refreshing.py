"""An open class page is sent only what changed, and only changed work is marked again."""

import re
from datetime import timedelta
from urllib.request import Request, urlopen

import pytest
from flask import abort
from sqlalchemy import text

from replay_web.learn.trainer import activity
from replay_web.learn.trainer import models as trainer_models
from replay_web.platform.storage.columns import now
from replay_web.teach.classes import progress, results, routes, versions
from tests.costs import calls, statements
from tests.replay_web.teach.classes.school import API, LESSON, drill, ok, play_out
from tests.replay_web.teach.classes.test_homework import set_a_game, sit_down
from tests.replay_web.teach.classes.test_pupils_work import edit


class OpenPage:
    """Asks as class.js does."""

    def __init__(self, school):
        self.school, self.known = school, ""
        self.path = f"/teach/classes/{school.id}"
        self.refresh()

    def refresh(self):
        """The grid's cells that came, by pupil and task. None if nothing has changed."""
        answer = self.school.teacher.get(self.path, headers={"Known-Versions": self.known})
        if answer.status_code == 204:
            return None
        ok(answer)
        self.text = answer.text
        self.known = "".join(re.findall(r'data-version="([\w-]+)"', self.text))
        cells = re.findall(r'<td><a href="\S+/pupils/(\S+)/tasks/(\S+)">(.*?)</td>', self.text)
        return {(pupil, task): content for pupil, task, content in cells}


@pytest.mark.both_databases
def test_only_the_work_that_changed_is_marked_and_sent(school, monkeypatch):
    lesson = school.set_lesson()
    rounds, deal = school.set(kind="drill", drill="name"), school.set(kind="deal")
    mei, qiang = school.join("小梅"), school.join("阿强")
    page, marked = OpenPage(school), calls(monkeypatch, results, "_mark_task")

    def only_change(pupil, task):
        marked.clear()
        cells = page.refresh()
        assert list(cells) == [(pupil.id, task)]
        assert [(t.id, [p.id for p in pupils]) for t, pupils in marked] == [(task, [pupil.id])]
        assert page.refresh() is None
        return cells[pupil.id, task]

    assert page.refresh() is None and not marked
    school.answer(mei, "six", "十")
    assert "1 mistake" in only_change(mei, lesson)
    assert "六 taken for 十" in page.text and "Missed by 1 of the 1 who tried" in page.text
    drill(qiang, "name")
    assert "Handed in" in only_change(qiang, rounds)
    assert "1 of 2 handed in" in page.text and "Missed by 1 of the 1 who tried" in page.text
    table = ok(mei.post(f"{school.path}/tasks/{deal}/table"))["id"]
    assert "Still playing" in only_change(mei, deal)
    play_out(mei, table)
    assert "Handed in" in only_change(mei, deal)


def test_each_change_to_the_class_sends_its_row_or_column(app, school):
    task, mei = school.set_lesson(), school.join("小梅")
    page = OpenPage(school)
    qiang = school.join("阿强")
    assert list(page.refresh()) == [(qiang.id, task)]
    rounds = school.set(kind="drill", drill="name")
    assert list(page.refresh()) == [(mei.id, rounds), (qiang.id, rounds)]
    ok(school.teacher.patch(f"{school.path}/pupils/{mei.id}", json={"name": "大梅"}))
    assert page.refresh() == {} and "大梅" in page.text and "阿强" not in page.text
    ok(school.teacher.delete(f"{school.path}/pupils/{qiang.id}"))
    assert page.refresh() == {} and "1 pupil has joined" in page.text
    lesson = f"{API}/lessons/{school.lesson}"
    school.answer(mei, "six", "六")
    assert "1 of 2 exercises" in page.refresh()[mei.id, task]
    more = {"id": "again", "kind": "count_hu", "hand": "大大大"}
    edit(app, school, [*LESSON["steps"], more])
    assert "1 of 3 exercises" in page.refresh()[mei.id, task]
    ok(school.teacher.delete(lesson))
    assert "Withdrawn" in page.refresh()[mei.id, task]
    ok(school.teacher.patch(school.path, json={"open": False}))
    assert page.refresh() == {} and "Closed to new pupils" in page.text


@pytest.mark.both_databases
def test_time_alone_ends_a_sprint_and_makes_work_overdue(school, monkeypatch):
    lesson = school.set_lesson(due_at=(now() + timedelta(minutes=5)).isoformat())
    sprint, mei = school.set(kind="drill", drill="sprint"), school.join("小梅")
    drill(mei, "sprint", most=20)
    page, later = OpenPage(school), now() + timedelta(minutes=6)
    assert "Under way" in page.text and "Overdue" not in page.text
    for module in (activity, trainer_models, progress, versions):
        monkeypatch.setattr(module, "now", lambda: later)
    cells = page.refresh()
    assert "Overdue" in cells[mei.id, lesson] and "Handed in" in cells[mei.id, sprint]


@pytest.mark.both_databases
def test_a_move_in_a_lessons_game_is_news(school):
    task, mei = set_a_game(school), school.join("小梅")
    player = sit_down(school, mei)
    page = OpenPage(school)
    player.do(**next(action for action in player.look()["actions"] if action["type"] == "tong"))
    assert "Handed in" in page.refresh()[mei.id, task]


def test_another_server_gives_the_same_versions(app, school, serve):
    task, mei = school.set_lesson(), school.join("小梅")
    school.answer(mei, "six", "十")
    drill(mei, "name", most=3)
    page, other = OpenPage(school), serve()
    cookie = f"huapai={school.teacher.get_cookie('huapai').value}"

    def status():
        headers = {"Cookie": cookie, "Known-Versions": page.known, "Accept-Language": "en"}
        with urlopen(Request(other.url.rstrip("/") + page.path, headers=headers)) as answer:
            return answer.status

    assert status() == 204
    school.answer(mei, "six", "六")
    assert status() == 200
    assert list(page.refresh()) == [(mei.id, task)]
    assert status() == 204


def test_versions_open_nothing_to_a_stranger_and_wrong_ones_get_everything(school):
    task, mei = school.set_lesson(), school.join("小梅")
    page = OpenPage(school)
    assert mei.get(page.path, headers={"Known-Versions": page.known}).status_code == 404
    page.known = "not versions, é"
    assert list(page.refresh()) == [(mei.id, task)]


def test_a_hand_in_is_stored_even_if_the_first_look_fails(app, school, monkeypatch):
    school.set_lesson()
    mei = school.join("小梅")
    school.answer(mei, "six", "六")
    school.answer(mei, "count", 2)
    with monkeypatch.context() as broken:
        broken.setattr(routes, "own_deck_names", lambda _: abort(503))
        assert school.teacher.get(f"/teach/classes/{school.id}").status_code == 503
    assert "Handed in" in OpenPage(school).text
    with app.extensions["database"].connect() as connection:
        assert connection.scalar(text("SELECT count(*) FROM class_hand_ins")) == 1


def test_no_news_takes_the_same_statements_however_large_the_class(app, school):
    counts = []
    for size in range(2):
        for n in range(3):
            school.set_lesson()
            school.set(kind="deal", title=f"{size} {n}")
            school.answer(school.join(f"{size} {n}"), "six", "十")
        page = OpenPage(school)
        with statements(app) as run:
            assert page.refresh() is None
        counts.append(len(run))
    assert counts[0] == counts[1] <= 12
