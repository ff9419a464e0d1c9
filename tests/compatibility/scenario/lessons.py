"""A teacher's lesson with every kind of step, a pupil who takes it, and courses."""

from tests.compatibility.samples import FAULTY_LESSON, LESSON, STEPS
from tests.compatibility.transcript import includes, under

PROGRESS = {
    "same": "version title step finished " + under("steps.*", "id kind done"),
    "types": "id steps.*.text",
}
#: By step: a wrong answer, then a right one.
ANSWERS = {
    "name": ("十", "六"),
    "find": ("十", "六"),
    "choose": ([0], [1]),
    "pick": (["五", "三", "知"], ["五", "五", "花五"]),
    "arrange": ([list("上大可"), list("人知礼")], [list("上大人"), list("可知礼")]),
    "count": (11, 12),
    "main": ("七", "五"),
    "move": ({"type": "discard", "card": "己"}, {"type": "discard", "card": "大"}),
}


def lessons(visit):
    teacher, pupil = visit.visitor(), visit.visitor()
    listed = teacher("GET /lessons", types=under("lessons.*", "id title steps built_in"))
    visit.ids["built_in"] = listed["lessons"][0]["id"]
    pupil("GET /lessons/{built_in}", same="format", types="version title steps")
    made = teacher.make("lesson", "POST /lessons", LESSON)
    teacher.refused("POST /lessons", FAULTY_LESSON)
    teacher.refused("POST /lessons", {})
    own = [each for each in teacher("GET /lessons")["lessons"] if not each["built_in"]]
    about = {"title": "Every kind", "steps": len(STEPS), "access": "private", "version": 1}
    assert includes(own, [made | about])
    assert includes(teacher("GET /lessons/{lesson}"), LESSON)
    pupil.refused("GET /lessons/{lesson}")
    teacher.refused("PATCH /lessons/{lesson}", {"access": "nobody"})
    teacher("PATCH /lessons/{lesson}", {"access": "copy"}, same="access")
    assert includes(pupil("GET /lessons/{lesson}"), LESSON)
    teacher("PATCH /lessons/{lesson}", {"access": "link", "unknown": 1}, same="access")
    pupil.refused("PATCH /lessons/{lesson}", {"access": "copy"})
    pupil("GET /lessons/{lesson}", **PROGRESS)

    step = "/lessons/{lesson}/steps"
    for name in STEPS:
        pupil(f"GET {step}/{name}", same="step.kind", types="saved")
    pupil(f"GET {step}/count?version=1", same="step.kind")
    pupil(f"GET {step}/count?version=x", same="step.kind")
    pupil.refused(f"GET {step}/count?version=9")
    pupil.refused(f"GET {step}/nothing")
    pupil(f"PUT {step}/read", {"read": True})
    pupil(f"PUT {step}/count")
    pupil(f"PUT {step}/count", {"draft": {"any": [1, None]}})
    pupil.refused(f"PUT {step}/count", {"draft": "x" * 20_000})
    pupil(f"POST {step}/count/hint", {"number": 0}, types="html")
    pupil.refused(f"POST {step}/count/hint", {"number": 1})
    pupil(f"GET {step}/count", types="step saved")
    pupil("GET /lessons/{lesson}/progress", **PROGRESS)
    pupil.refused(f"POST {step}/count/answer")
    pupil(f"POST {step}/count/reveal", same="answer", types="html explanation score? cards")
    for name, (wrong, right) in ANSWERS.items():
        pupil(f"POST {step}/{name}/answer", {"answer": wrong}, same="right worked", types="html")
        pupil(f"POST {step}/{name}/answer", {"answer": right}, same="right", types="html worked")
        pupil(f"GET {step}/{name}", types="step saved")
    pupil(f"PUT {step}/walk", {"read": True})
    pupil.refused(f"POST {step}/count/table")
    pupil.make("table", f"POST {step}/play/table")
    pupil.play_out("{table}")
    pupil(f"GET {step}/play", types="step saved")
    pupil("GET /lessons/{lesson}/progress", **PROGRESS)
    pupil.open("/learn", "/learn/lessons/{built_in}", "/learn/lessons/{lesson}?step=count")
    pupil("DELETE /lessons/{lesson}/progress")
    pupil("GET /lessons/{lesson}/progress", **PROGRESS)
    teacher.open("/teach/lessons/{lesson}")
    pupil.refused("DELETE /lessons/{lesson}")
    teacher("DELETE /lessons/{lesson}")
    pupil.refused("GET /lessons/{lesson}/progress")

    pupil("GET /placement", types=under("steps.*", "id kind"))
    pupil("PUT /placement", {"answers": {}}, same="right known")
    pupil.open("/learn/placement", "/learn/crib")


def courses(visit):
    teacher, pupil = visit.visitor(), visit.visitor()
    lesson = teacher.make("lesson", "POST /lessons", LESSON)["id"]
    teacher("POST /courses", {"title": "Empty"}, types="id")
    teacher.refused("POST /courses", {"title": " "})
    teacher.refused("POST /courses", {"title": "Lost", "lessons": ["nothing"]})
    contents = {"title": " 入门 ", "summary": "First steps", "lessons": [lesson, lesson]}
    teacher.make("course", "POST /courses", contents)
    course = pupil("GET /courses/{course}", same="title summary", types="id revision lessons")
    assert len(course["lessons"]) == 1
    pupil("GET /lessons/{lesson}/progress", same="finished")
    change = {"title": "进阶", "revision": course["revision"]}
    pupil.refused("PUT /courses/{course}", change)
    teacher("PUT /courses/{course}", change, types="revision")
    teacher.refused("PUT /courses/{course}", change)
    pupil("GET /courses/{course}", same="title summary lessons")
    teacher.open("/teach/courses/{course}")
    pupil.open("/learn/courses/{course}", "/teach/courses/{course}")
    teacher("DELETE /courses/{course}")
    pupil.refused("GET /courses/{course}")
