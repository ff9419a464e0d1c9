"""Setting what a room missed as homework."""

import pytest

from tests.replay_web.teach.classes.school import API, ok
from tests.replay_web.teach.live.room import EXERCISES, LiveClass, publish


def set_missed(live):
    return live.teacher.post(f"{live.path}/missed", json={"due_at": None})


def homework(school, pupil):
    """The latest task, and its lesson's address in the API with the steps that are left."""
    task = ok(pupil.get(f"{school.path}/homework"))["tasks"][-1]
    path = f"{API}/lessons/{task['link'].split('/')[-1].partition('?')[0]}"
    return task, path, [s for s in ok(pupil.get(f"{path}/progress"))["steps"] if not s["done"]]


@pytest.mark.both_databases
def test_each_pupil_gets_only_what_they_missed(school):
    exercises = [EXERCISES[n] for n in (0, 2, 5)]
    lesson = publish(school.teacher, *(step for step, _, _ in exercises))
    live = LiveClass(school.teacher, kind="lesson", subject=lesson)
    mei, qiang, fang = (live.come_in(school.join(name)) for name in ("小梅", "阿强", "小芳"))
    away = school.join("没来")
    live.move("next")
    assert set_missed(live).status_code == 422
    for number, (_, right, wrong) in enumerate(exercises):
        live.answer(fang, right)
        live.answer(mei, wrong if number == 2 else right)
        if number != 0:
            live.answer(qiang, right)
        live.move("next", "next", "next")
    task = ok(set_missed(live))
    assert ok(set_missed(live)) == task and school.grid()["tasks"] == [task]
    assert mei.post(f"{live.path}/missed", json={"due_at": None}).status_code == 404

    phone = school.come_back(mei.code)
    left = [[s["kind"] for s in homework(school, p)[2]] for p in (phone, qiang, fang, away)]
    assert left == [["count_hu"], ["name_card"], [], ["name_card", "count_hu"]]
    work = [school.work(name, "status", "of") for name in ("小梅", "小芳", "没来")]
    assert work == [("new", 1), ("done", 0), ("new", 2)]
    hers, path, (step,) = homework(school, phone)
    assert hers["link"].endswith(f"step={step['id']}")
    assert ok(phone.get(f"{path}/progress"))["steps"] == [step]
    ok(phone.post(f"{path}/steps/{step['id']}/answer", json={"answer": exercises[2][1]}))
    assert school.work("小梅", "status", "done", "of", "mistakes") == ("done", 1, 1, 0)
    ok(phone.delete(f"{path}/progress"))
    assert ok(phone.get(f"{path}/progress"))["steps"] == [step]


@pytest.mark.both_databases
def test_a_drill_a_game_and_a_lesson_under_other_rules_make_one_homework(school, won_record):
    teacher, mei = school.teacher, school.join("小梅")
    game = ok(teacher.post(f"{API}/records", json=won_record.model_dump(mode="json")))["id"]
    lesson = publish(teacher, EXERCISES[0][0], rules={"min_hu": 21})

    def miss(**what):
        live = LiveClass(teacher, **what)
        live.come_in(mei)
        while (live.projector()["question"] or {}).get("stage") != "results":
            live.move("next")
        return live

    miss(kind="drill", subject="name")
    miss(kind="game", subject=game, event=10, ask=True)
    first = ok(set_missed(miss(kind="lesson", subject=lesson)))
    _, path, steps = homework(school, mei)
    assert [step["kind"] for step in steps] == ["name_card", "move", "name_card"]
    assert ok(teacher.get(path))["steps"][2]["rules"]["min_hu"] == 21
    assert ok(mei.post(f"{path}/steps/{steps[1]['id']}/reveal"))

    assert ok(set_missed(miss(kind="drill", subject="find"))) != first
    assert [step["kind"] for step in homework(school, mei)[2]] == ["find_card"]
