"""The lesson editor."""

from tests.compatibility.samples import (
    FAULTY_LESSON,
    LESSON,
    PICTURE,
    RECORD,
    STEPS,
    WINNING,
)
from tests.compatibility.transcript import includes, under

DRAFT = "id revision lesson.format lesson.title lesson.steps published"


def drafts(visit):
    me, other = visit.visitor(), visit.visitor()
    me("GET /drafts", same="drafts")
    me("POST /drafts", types="id")
    me.make("draft", "POST /drafts/import", LESSON)
    me.make("faulty", "POST /drafts/import", FAULTY_LESSON)
    me.refused("POST /drafts/import", RECORD)
    me("GET /drafts", types=under("drafts.*", "id title steps"))
    draft = me("GET /drafts/{draft}", same="lesson.steps.*.id", types=DRAFT)
    other.refused("GET /drafts/{draft}")
    save = {"revision": draft["revision"], "lesson": draft["lesson"] | {"title": {"en": "Anew"}}}
    saved = me("PUT /drafts/{draft}", save, types="revision")
    me.refused("PUT /drafts/{draft}", save)
    me.refused("PUT /drafts/{draft}", saved)
    me("GET /drafts/{draft}/faults", same="faults")
    me("GET /drafts/{faulty}/faults", types="faults.none")
    file = me("GET /drafts/{draft}/file", same="format version title steps.*.kind")
    assert includes(list(file["records"].values()), [RECORD])

    me.refused(
        "POST /drafts/{faulty}/publish", {"revision": me("GET /drafts/{faulty}")["revision"]}
    )
    me.refused("POST /drafts/{draft}/publish", {"revision": draft["revision"]})
    lesson = me.make("lesson", "POST /drafts/{draft}/publish", saved)["id"]
    draft = me("GET /drafts/{draft}", types=DRAFT)
    assert draft["published"] == me("POST /drafts/{draft}/publish", draft)["id"] == lesson
    assert me("POST /drafts", {"edit": lesson})["id"] == draft["id"]
    me("POST /drafts", {"lesson": lesson, "unknown": 1}, types="id")
    me("POST /drafts", {"draft": draft["id"], "game": None}, types="id")
    other.refused("POST /drafts", {"lesson": lesson})
    me.open("/teach", "/teach/drafts/{draft}")
    me("DELETE /drafts/{draft}")
    me.refused("GET /drafts/{draft}")

    opening = RECORD | {"events": RECORD["events"][:7]}
    me("POST /drafts", {"game": me("POST /records", opening)["id"]}, same="id")


def steps(visit):
    me = visit.visitor()
    me.make("draft", "POST /drafts", {})
    game = me.make("game", "POST /records", RECORD)["id"]
    in_game = {"game": game, "event": 3, "seat": 2}
    in_hand = {"hand": WINNING, "seen": "上", "on_discard": None, "rules": {"preset": "common"}}
    for position, kind in ((in_game, "move"), (in_hand, "count_hu")):
        offered = me("POST /drafts/offers", position, types=under("offers.*", "kind name purpose"))
        assert kind in [offer["kind"] for offer in offered["offers"]]
        me("POST /drafts/{draft}/steps", position | {"kind": kind}, types="id")
    me("POST /drafts/{draft}/steps", {"hand": WINNING}, types="id")
    me.refused("POST /drafts/{draft}/steps", in_hand | {"kind": "walk"})
    me.refused("POST /drafts/offers", {"game": "nothing"})

    key = me("POST /drafts/{draft}/records", {"game": game}, types="key")["key"]
    visit.ids["key"] = key
    shown = me("GET /drafts/{draft}/records/{key}", same="names fixed", types="title frames")
    assert len(shown["frames"]) == len(RECORD["events"])
    deal = {"dealer": 1, "hands": ["上大人", "", ""], "top": "五", "bottom": "六"}
    visit.ids["key"] = me("POST /drafts/{draft}/records", {"deal": deal}, types="key")["key"]
    me("GET /drafts/{draft}/records/{key}", types="title names fixed frames")
    me("POST /drafts/{draft}/records", types="key")
    me.refused("POST /drafts/{draft}/records", {"deal": {"top": "花五花五花五"}})
    me.refused("GET /drafts/{draft}/records/nothing")
    visit.ids["key"] = me("POST /drafts/{draft}/pictures", PICTURE, types="key")["key"]
    me("GET /drafts/{draft}/pictures/{key}")
    me.refused("POST /drafts/{draft}/pictures", b"not a picture")

    count = {"step": {"id": "count", **STEPS["count"]}}
    faulty = {"step": FAULTY_LESSON["steps"][0]}
    play = {"step": {"id": "play", **STEPS["play"], "record": key}, "rules": {"min_hu": 17}}
    me("POST /drafts/{draft}/preview", count, same="fault answers", types="step hints worked")
    me("POST /drafts/{draft}/preview", play, same="fault", types="step hints worked? answers")
    me("POST /drafts/{draft}/preview", faulty, types="fault")
    me.refused("POST /drafts/{draft}/preview", {"step": {"id": "odd", "kind": "dance"}})
    for answer in (11, 12):
        tried = count | {"answer": answer}
        me("POST /drafts/{draft}/preview/answer", tried, same="right", types="html worked")
    me.refused("POST /drafts/{draft}/preview/answer", faulty)
    me.make("table", "POST /drafts/{draft}/preview/table", play)
    me("GET /tables/{table}", same="seat hand")
    me.refused("POST /drafts/{draft}/preview/table", count)
