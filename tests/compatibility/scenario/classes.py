"""A class with homework of each kind, and what a teacher prints."""

from tests.compatibility.samples import DECK, LESSON, RECORD

CLASS = {"same": "name open", "types": "code deck"}
PLACE = {"same": "name pupil.name", "types": "id pupil.code"}
HOMEWORK = {
    "same": "name pupil.name tasks.@kind.work.status",
    "types": "id pupil.code tasks.*.id tasks.*.link",
}


def classes(visit):
    teacher, pupil, other = visit.visitor(), visit.visitor(), visit.visitor()
    teacher("GET /classes", same="teaching attending")
    teacher.refused("POST /classes")
    code = teacher.make("class", "POST /classes", {"name": " 周五班 "}, **CLASS)["code"]
    visit.ids["code"] = code
    pupil.open("/join", "/join?code={code}", "/join?code=wrong")
    pupil.refused("POST /classes/join", {"code": "wrong", "name": "小花"})
    place = pupil("POST /classes/join", {"code": code.lower(), "name": "小花"}, **PLACE)
    other.refused("POST /classes/join", {"code": code, "name": "小花"})
    deck = teacher("POST /decks", DECK)["id"]
    teacher("PATCH /classes/{class}", {"name": "周六班", "open": False, "deck": deck}, **CLASS)
    teacher("PATCH /classes/{class}", {"name": None, "unknown": 1}, **CLASS)
    pupil("GET /decks", same="decks.*.name decks.*.own")
    teacher("PATCH /classes/{class}", {"deck": None}, **CLASS)
    teacher.refused("PATCH /classes/{class}", {"deck": "nothing"})
    other.refused("POST /classes/join", {"code": code, "name": "小草"})
    pupil.refused("GET /classes/{class}")
    teacher("GET /classes", same="attending", types="teaching.*")
    pupil("GET /classes", same="teaching", types="attending.*")

    homework(visit, teacher, pupil)

    teacher("PATCH /classes/{class}/pupils/{pupil}", {"name": "大花"})
    other("POST /classes/return", {"code": place["pupil"]["code"]}, **PLACE)
    renewed = teacher("POST /classes/{class}/pupils/{pupil}/code", types="code")
    other.refused("GET /classes/{class}/homework")
    other.refused("POST /classes/return", {"code": place["pupil"]["code"]})
    other("POST /classes/return", renewed, **PLACE)
    other("POST /classes/{class}/leave")
    other.refused("GET /classes/{class}/homework")
    teacher("DELETE /classes/{class}/tasks/{deal_task}")
    teacher("DELETE /classes/{class}/pupils/{pupil}")
    teacher("GET /classes/{class}", same="pupils")
    teacher("DELETE /classes/{class}")
    teacher.refused("GET /classes/{class}")


def homework(visit, teacher, pupil):
    tasks = "POST /classes/{class}/tasks"
    lesson = teacher.make("lesson", "POST /lessons", LESSON)["id"]
    game = teacher("POST /records", RECORD)["id"]
    teacher.make("lesson_task", tasks, {"kind": "lesson", "lesson": lesson, "due_at": None})
    teacher.make("drill_task", tasks, {"kind": "drill", "drill": "name", "rounds": "2"})
    deal = {"kind": "deal", "title": "一局", "place": 0, "bots": "greedy", "help": False}
    teacher.make("deal_task", tasks, deal | {"record": game, "due_at": "2999-01-01T08:00:00+08:00"})
    teacher.make("typed", tasks, deal | {"hand": "上大人", "top": "五", "rules": {"min_hu": 11}})
    teacher("DELETE /classes/{class}/tasks/{typed}")
    teacher.refused(tasks, {"kind": "dance"})
    teacher.refused(tasks, {"kind": "drill", "drill": "nothing"})
    teacher("PATCH /classes/{class}/tasks/{drill_task}", {"due_at": "2020-01-01T00:00:00Z"})
    teacher("PATCH /classes/{class}/tasks/{lesson_task}", {"due_at": None})
    teacher.refused("PATCH /classes/{class}/tasks/{drill_task}", {"due_at": "2020-01-01T00:00"})
    teacher.refused("PATCH /classes/{class}/tasks/{drill_task}", {})

    pupil("GET /classes/{class}/homework", **HOMEWORK)
    pupil("POST /lessons/{lesson}/steps/name/answer", {"answer": "十"}, same="right")
    pupil.refused("POST /classes/{class}/tasks/{lesson_task}/table")
    table = pupil.make("table", "POST /classes/{class}/tasks/{deal_task}/table")
    assert pupil("POST /classes/{class}/tasks/{deal_task}/table")["id"] == table["id"]
    pupil("GET /tables/{table}", same="hand")
    pupil.play_out("{table}")
    pupil("GET /classes/{class}/homework", **HOMEWORK)
    pupil.open("/learn/classes/{class}", "/teach/classes/{class}")

    grid = teacher(
        "GET /classes/{class}",
        same="name open pupils.*.name",
        types="id code deck tasks.*.id pupils.*.id pupils.*.work.*.status confusions",
    )
    visit.ids["pupil"] = grid["pupils"][0]["id"]
    work = "/classes/{class}/pupils/{pupil}/tasks"
    visit.ids["attempt"] = teacher.find_on_page(f"/teach{work}/{{lesson_task}}", "data-attempt")
    teacher(f"GET {work}/{{lesson_task}}/attempts/{{attempt}}", same="step.kind", types="saved")
    teacher.refused(f"GET {work}/{{lesson_task}}/attempts/nothing")
    teacher(f"POST {work}/{{deal_task}}/games/{{table}}", same="seat", types="id")
    pupil.refused(f"POST {work}/{{deal_task}}/games/{{table}}")
    sheet = teacher("GET /classes/{class}/results.csv")
    assert sheet.decode().count("小花") == len(grid["tasks"])
    teacher("GET /classes/{class}/results.csv?utc_offset=480&unknown=1")
    teacher.refused("GET /classes/{class}/results.csv?utc_offset=x")
    teacher.open("/teach/classes", "/teach/classes/{class}", "/teach/classes/{class}/tasks/new")
    teacher.open(f"/teach{work}/{{lesson_task}}", f"/teach{work}/{{deal_task}}")


def paper(visit):
    teacher, other = visit.visitor(), visit.visitor()
    teacher.make("lesson", "POST /lessons", LESSON | {"steps": LESSON["steps"][:2]})
    teacher.make("game", "POST /records", RECORD)
    teacher.open(
        "/teach/print",
        "/teach/print/deck.pdf?width=&backs=1",
        "/teach/print/deck.pdf?width=wide",
        "/teach/print/flash-cards.pdf",
        "/teach/print/scoring-sheet.pdf?preset=common&min_hu=11&lang=en",
        "/teach/print/worksheet.pdf?lesson={lesson}",
        "/teach/print/answer-key.pdf?lesson={lesson}",
        "/teach/print/records/{game}/handout.pdf",
    )
    other.open("/teach/print/answer-key.pdf?lesson={lesson}")
