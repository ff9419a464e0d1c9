"""What a lesson asks again is practice: it follows the pupil, and changes no mark."""

from tests.replay_web.teach.classes.school import API, LESSON, School, ok


def test_a_second_try_goes_on_at_another_device_and_leaves_the_marks(new_client):
    school = School(new_client)
    file = LESSON | {"steps": [{"id": "count", "kind": "count_hu", "hand": "上上上 可知礼 六六六"}]}
    school.set_lesson(file)
    pupil = school.join("小梅")
    school.answer(pupil, "count", [1, 1, 2])
    school.answer(pupil, "count", [2, 1, 1])
    marked = school.sheet()
    assert "1 + 1 + 2 = 4" in str(marked)

    lesson = f"{API}/lessons/{school.lesson}"
    seed = ok(pupil.get(f"{lesson}/progress"))["steps"][0]["again"]
    ok(pupil.post(f"{lesson}/steps/count/answer?again={seed}", json={"answer": [0, 1, 1]}))
    other = school.come_back(pupil.code)
    assert ok(other.get(f"{lesson}/steps/count?again={seed}"))["saved"]["answer"] == [0, 1, 1]
    ok(other.post(f"{lesson}/steps/count/reveal?again={seed}"))
    assert ok(pupil.get(f"{lesson}/progress"))["steps"][0]["again"] is None
    assert school.sheet() == marked
