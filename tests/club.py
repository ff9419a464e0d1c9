"""A small club that has used everything, so that every table of the database has a row."""

import json
from types import SimpleNamespace

from sqlalchemy import select, update

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from replay_web.games.library.uploads import queue_import
from replay_web.games.table import downtime
from replay_web.platform.jobs.models import Job
from replay_web.platform.storage.columns import Base
from replay_web.platform.storage.database import new_session
from tests.jobs import work
from tests.photographs import photograph, saved
from tests.replay_web.teach.classes.school import API, School, drill, ok, play_out
from tests.replay_web.teach.live.room import LiveClass, LiveDeal

TEACHER = {"name": "老师", "password": "上大人可知礼孔乙己"}
PUPIL = {"name": "学生", "password": "化三千七十土八九子"}


def everything(engine):
    """Every row, in a form that is the same on both databases."""
    with engine.connect() as connection:
        return {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in Base.metadata.tables.items()
        }


def found_club(app, new_client, accounts=True):
    school = School(new_client)
    teacher, pupil = school.teacher, school.join("小花")
    game = _reviewed_game(app, teacher)
    deck = _photographed_deck(teacher)
    ok(teacher.patch(school.path, json={"deck": deck}))

    draft = ok(teacher.post(f"{API}/drafts", json={"game": game}))
    path = f"{API}/drafts/{draft['id']}"
    lesson = ok(
        teacher.post(f"{path}/publish", json={"revision": ok(teacher.get(path))["revision"]})
    )
    course = ok(teacher.post(f"{API}/courses", json={"title": "入门", "lessons": [lesson["id"]]}))
    ok(pupil.get(f"/learn/courses/{course['id']}"))
    pad = {"players": ["东", "南", "西"], "games": [{"winner": 1, "hu": 23}]}
    pad = ok(teacher.post(f"{API}/pads", json=pad, headers={"Idempotency-Key": "first pad"}))
    notebook = ok(teacher.post(f"{API}/notebooks", json={"names": ["东", "南", "西"]}))["id"]
    ok(teacher.put(f"{API}/my-table", json={"rules": {"preset": "common"}, "people": 4}))
    ok(new_client().delete(f"{API}/account/session"))

    school.set_lesson()
    assert not school.answer(pupil, "six", "十")
    assert school.answer(pupil, "six", "六") and school.answer(pupil, "count", 2)
    task = school.set(kind="deal", title="一局", place=0)
    play_out(pupil, ok(pupil.post(f"{school.path}/tasks/{task}/table"))["id"])
    for learner in (teacher, pupil):
        drill(learner, "name", most=2)
        exercise = ok(learner.post(f"{API}/practice", json={"topic": "count", "level": 1}))
        ok(learner.post(f"{API}/practice/{exercise['id']}/reveal"))

    seats = {"seats": ["human", "human", "greedy"], "timers": False}
    table = ok(teacher.post(f"{API}/tables", json=seats))
    ok(pupil.post(f"{API}/tables/{table['id']}/join", json={"code": table["code"], "watch": True}))
    dealt = LiveDeal(teacher)
    dealt.come_in(pupil)
    dealt.move("next")
    # It waits for the pupil, so that a server leaves it as it is.
    assert ok(pupil.get(f"{API}/tables/{dealt.sit(pupil)}"))["actions"]
    live = LiveClass(teacher, kind="lesson", subject=school.lesson)
    live.move("next", "next")
    live.answer(pupil, "十")
    live.move("next", "finish")
    ok(pupil.post(f"{live.path}/pairing"))
    _waiting_import(app, teacher)
    downtime.beat(app.extensions["database"])
    for client, account in ((teacher, TEACHER), (pupil, PUPIL)) if accounts else ():
        ok(client.post(f"{API}/account", json=account))
    return SimpleNamespace(
        teacher=teacher,
        pupil=pupil,
        # By the word before each in an address.
        ids={
            "records": game,
            "lessons": lesson["id"],
            "steps": ok(teacher.get(f"{API}/lessons/{lesson['id']}"))["steps"][-1]["id"],
            "decks": deck,
            "faces": "花五",
            "drafts": draft["id"],
            "courses": course["id"],
            "notebooks": notebook,
            "pads": pad["id"],
            "classes": school.path.rpartition("/")[2],
            "pupils": ok(teacher.get(school.path))["pupils"][0]["id"],
            "tasks": task,
            "tables": table["id"],
            "play": table["id"],
            "practice": exercise["id"],
            "drills": "name",
            "rounds": ok(teacher.post(f"{API}/drills/name/rounds"))["id"],
            "live": live.id,
            "notes": 4,
        },
        paths={
            "record": f"{API}/records/{game}",
            "lesson": f"{API}/lessons/{lesson['id']}",
            "deck": f"{API}/decks/{deck}",
            "draft": path,
            "course": f"{API}/courses/{course['id']}",
            "pad": f"{API}/pads/{pad['id']}",
            "class": school.path,
            "table": f"{API}/tables/{table['id']}",
        },
    )


def _reviewed_game(app, client):
    games = (play_game(["beginner"] * 3, seed) for seed in range(50))
    record = next(game for game in games if game.events[-1].type == "win")
    game = ok(client.post(f"{API}/records", json=json.loads(write_record(record))))["id"]
    ok(client.put(f"{API}/records/{game}/notes/4", json={"text": "**看** [[上大人]]"}))
    ok(client.post(f"{API}/records/{game}/review"))
    work(app)
    return game


def _waiting_import(app, client):
    """Its job has failed, so that a server leaves it as it is."""
    with client.session_transaction() as cookie, new_session(app.extensions["database"]) as session:
        queue_import(session, cookie["user"], [("牌谱.json", b"{}")])
        session.execute(update(Job).values(stage="failed"))
        session.commit()


def _photographed_deck(client):
    empty = {"format": "huapai-deck", "version": 1, "name": "老街", "faces": {}}
    deck = ok(client.post(f"{API}/decks", json=empty))["id"]
    picture = saved(photograph(["花五"], size=(320, 240))[0])
    photo = ok(client.post(f"{API}/decks/{deck}/photos", data=picture))
    cut = {"photo": photo["id"], "corners": photo["outlines"][0]}
    ok(client.put(f"{API}/decks/{deck}/faces/花五", json=cut))
    return deck
