"""The teacher publishes a set lesson again while a pupil is doing it."""

import pytest

from tests.replay_web.teach.classes.school import API, LESSON, ok
from tests.replay_web.teach.classes.test_pupils_work import MARKS, READ, SIX, edit

FIRST, SECOND = SIX | {"id": "first"}, SIX | {"id": "second"}


def choice(right, question="How many 胡 does a win need?", options=("11", "17", "21")):
    listed = [{"text": {"en": each}, "right": each == right} for each in options]
    return {"id": "need", "kind": "choice", "text": {"en": question}, "options": listed}


@pytest.mark.both_databases
def test_a_page_that_was_left_open_cannot_hand_in_the_old_version(school, app):
    school.set_lesson(LESSON | {"steps": [READ, FIRST, SECOND]})
    pupil, steps = school.join("小梅"), f"{API}/lessons/{school.lesson}/steps"
    ok(pupil.put(f"{steps}/s0?version=1", json={"read": True}))
    edit(app, school, [READ, FIRST, SECOND | {"card": "八"}])
    for step, answer in (("first", "六"), ("second", "十"), ("second", "六")):
        ok(pupil.post(f"{steps}/{step}/answer?version=1", json={"answer": answer}))
    assert school.work("小梅", *MARKS) == ("started", 1, 0)
    assert not ok(pupil.get(f"{API}/lessons/{school.lesson}/progress"))["finished"]
    assert school.answer(pupil, "second", "八")
    assert school.work("小梅", *MARKS) == ("done", 2, 0)


def test_nor_one_that_was_only_to_be_read(school, app):
    school.set_lesson(LESSON | {"steps": [READ]})
    pupil = school.join("小梅")
    edit(app, school, [READ, FIRST])
    ok(pupil.put(f"{API}/lessons/{school.lesson}/steps/s0?version=1", json={"read": True}))
    assert school.work("小梅", "status") == ("new",)


@pytest.mark.both_databases
def test_a_corrected_key_takes_back_the_mistakes_that_it_caused(school, app):
    task = school.set_lesson(LESSON | {"steps": [choice("11")]})
    mei, qiang = school.join("小梅"), school.join("阿强")
    # Told that 17 is wrong, she tries 21, and then asks for the answer.
    assert not any(school.answer(mei, "need", [at]) for at in (1, 2))
    ok(mei.post(f"{API}/lessons/{school.lesson}/steps/need/reveal"))
    assert not any(school.answer(qiang, "need", [at]) for at in (2, 1))
    assert [school.work(name, "mistakes") for name in ("小梅", "阿强")] == [(3,), (2,)]

    corrected = choice("17", options=("21", "11", "17"))
    for steps in ([corrected], [choice("21", "Which is the largest?")]):
        edit(app, school, steps)
        assert school.work("小梅", "status", "mistakes") == ("done", 0)
        assert [row["What went wrong"] for row in school.sheet()] == [
            "",
            "A former step: answered 21",
        ]
    page = school.attempts_page(mei, task)
    assert page.count("Right by your corrected answer") == 1
    assert page.count("Practice, not marked") == 2


def test_an_answer_that_is_accepted_later_is_no_mistake(school, app):
    count = {"id": "count", "kind": "count_hu", "hand": "上上上"}
    school.set_lesson(LESSON | {"steps": [count]})
    pupil = school.join("小梅")
    assert not school.answer(pupil, "count", 9)
    edit(app, school, [count | {"accept": [9]}])
    assert school.work("小梅", "mistakes") == (0,)


def test_an_answer_that_fits_another_question_stays_a_mistake(school, app):
    school.set_lesson(LESSON | {"steps": [choice("17"), FIRST]})
    pupil = school.join("小梅")
    assert not school.answer(pupil, "need", [2]) and not school.answer(pupil, "first", "十")
    ten = FIRST | {"card": "十", "options": ["六", "土"]}
    edit(app, school, [choice("21", "Which is the largest?"), ten])
    assert school.work("小梅", "mistakes") == (2,)
