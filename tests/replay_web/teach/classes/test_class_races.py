"""Requests about one class that arrive together, without an `Idempotency-Key`."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from replay_web.teach.classes import access
from tests.replay_web.teach.classes.school import ok

pytestmark = pytest.mark.both_databases


def together(*requests):
    barrier = Barrier(len(requests))

    def send(request):
        barrier.wait(timeout=60)
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def statuses(*requests):
    return sorted(answer.status_code for answer in together(*requests))


def test_what_is_sent_twice_at_once_is_done_once(school):
    mei, qiang = school.join("小梅"), school.join("阿强")
    for task, expected in (
        ({"kind": "lesson", "lesson": "main-jing"}, [201, 422]),
        ({"kind": "drill", "drill": "find"}, [201, 201]),
        ({"kind": "deal", "bots": "random"}, [201, 201]),
    ):
        add = partial(school.teacher.post, f"{school.path}/tasks", json=task)
        assert statuses(add, add) == expected
    _, _, deal = school.grid()["tasks"]
    sit_down = partial(mei.post, f"{school.path}/tasks/{deal['id']}/table")
    assert len({ok(answer)["id"] for answer in together(sit_down, sit_down)}) == 1

    rename = partial(school.teacher.patch, json={"name": "小李"})
    renames = (partial(rename, f"{school.path}/pupils/{pupil.id}") for pupil in (mei, qiang))
    assert statuses(*renames) == [200, 409]


@pytest.mark.parametrize("what", ["task", "class"])
@pytest.mark.parametrize("opening", ["table", "homework", "attempts"])
def test_deleting_what_another_is_opening(school, monkeypatch, what, opening):
    """The teacher's thread deletes just after the other request has found its pupil."""
    pupil, task = school.join("小梅"), school.set(kind="deal", bots="random")
    doomed = [school.path + (f"/tasks/{task}" if what == "task" else "")]
    finder = "get_in_class" if opening == "attempts" else "last_by_class"
    find = getattr(access, finder)

    def find_then_delete(*args):
        found = find(*args)
        if doomed:
            ok(*together(partial(school.teacher.delete, doomed.pop())))
        return found

    monkeypatch.setattr(access, finder, find_then_delete)
    if opening == "table":
        assert pupil.post(f"{school.path}/tasks/{task}/table").status_code == 404
    elif opening == "homework":
        assert "No homework has been set" in pupil.get(f"/learn/classes/{school.id}").text
    else:
        page = f"/teach/classes/{school.id}/pupils/{pupil.id}/tasks/{task}"
        assert school.teacher.get(page).status_code == 404
    assert not doomed
