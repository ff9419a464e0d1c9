"""The library, notes and variations."""

import json

from tests.compatibility.samples import BRANCH, OUT_OF_TURN, RECORD, RULES
from tests.compatibility.transcript import includes, under

FAULT = {"same": "fault.code fault.event", "types": "fault.message"}
LISTED = "title shared deleted"
SEARCHES = (
    "q=周五 q=nothing show=played show=won show=annotated show=shared show=deleted result=win "
    "result=drawn result=unfinished result=broken rules=source rules=common rules=custom "
    "q=&show=&sort=&unknown=1"
)


def form(files):
    parts = [
        f'--edge\r\nContent-Disposition: form-data; name="files"; filename="{name}"\r\n\r\n'
        f"{json.dumps(content)}\r\n"
        for name, content in files.items()
    ]
    return f"{''.join(parts)}--edge--\r\n".encode()


def library(visit):
    me, other = visit.visitor(), visit.visitor()
    me("GET /records", same="records before after")
    record = RECORD | {"club": {"an unknown": "field"}}
    made = me.make("game", "POST /records", record)
    assert me("POST /records", record, types="id") == made
    assert includes(me("GET /records/{game}"), record)
    me.make("broken", "POST /records", OUT_OF_TURN, **FAULT)
    me.refused("POST /records", {})
    me.refused("POST /records", b"not JSON")
    me.refused("POST /records", RECORD | {"version": 999})
    me.refused("POST /records", RECORD | {"events": [{"type": "dance"}]}, same="error.event")

    other.refused("GET /records/{game}")
    me("PATCH /records/{game}", {"title": " 周五 ", "shared": True}, same=LISTED, types="id")
    me("PATCH /records/{game}", same=LISTED)
    me("PATCH /records/{game}", {"shared": None}, same=LISTED)
    other("GET /records/{game}", same="title")
    other.refused("PATCH /records/{game}", {"title": "Mine"})
    me.refused("PATCH /records/{game}", {"shared": "yes"})
    me.refused("PATCH /records/{game}", {"title": "x" * 201})
    for search in SEARCHES.split():
        me(f"GET /records?{search}", same="records.@title.shared before after")
    for order in ("newest", "oldest", "added", "hu"):
        me(f"GET /records?sort={order}", types="records.*.id")
    me.refused("GET /records?sort=sideways")
    me.refused("GET /records?q=" + "x" * 201)
    me.open("/records", "/records/{game}", "/records/{game}/score.png", "/records/{broken}")
    me.open("/records/{game}?step=4&seat=1&open=1&present=1", "/records/{game}?step=x&seat=9")
    other.open("/records/demo-1", "/records/demo-2", "/records/demo-3", "/records/{broken}")
    other("GET /records/demo-1", same="format", types="version players events")
    me("PATCH /records/{game}", {"title": None}, same=LISTED)
    me("DELETE /records/{game}")
    other.refused("GET /records/{game}")
    me("PATCH /records/{game}", {"deleted": False}, same=LISTED)

    files = form({"new.json": BRANCH, "again.json": BRANCH, "bad.json": []})
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    me.refused("POST /records/uploads", files, headers=headers)
    headers["X-CSRFToken"] = me.find_on_page("/records", "data-csrf")
    kept = {"same": "files.@file.status", "types": "files.*.id files.*.fault"}
    me("POST /records/uploads", files, headers=headers, **kept)
    me.refused("POST /records/uploads")

    wish = {"bots": ["random", "beginner", "greedy"], "seed": 7, "rules": {"preset": "common"}}
    me.make("bots", "POST /records/bot-games", wish, same="seed")
    deal = under("events.0", "type dealer hands wall")
    me("GET /records/{bots}", same=f"players.*.bot {deal} {under('rules', RULES)}")
    me("POST /records/bot-games", types="id seed")
    me.refused("POST /records/bot-games", {"bots": ["greedy", "greedy", "nobody"]})
    me.refused("POST /records/bot-games", {"seed": -1})

    for number in range(21):
        other.send("POST /records", BRANCH | {"players": [{"name": f"P{number}"}] * 3})
    first = other("GET /records?sort=added", types="records before after")
    visit.ids["after"] = first["after"]
    second = other("GET /records?sort=added&after={after}", types="records before after")
    visit.ids["before"] = second["before"]
    assert (len(first["records"]), len(second["records"])) == (20, 1)
    assert other("GET /records?sort=added&before={before}")["records"] == first["records"]


def notes(visit):
    me, other = visit.visitor(), visit.visitor()
    me.make("game", "POST /records", RECORD)
    me.make("branch", "POST /records", BRANCH)
    me.make("broken", "POST /records", OUT_OF_TURN)
    note = {"text": "**好**", "highlights": [], "ask": True, "was": ""}
    me("PUT /records/{game}/notes/6", note, types="notes")
    me("GET /records/{game}", same="notes.@event.text")
    me.refused("PUT /records/{game}/notes/6", {"text": "Late", "was": "Something else"})
    me("PUT /records/{game}/notes/6", {}, types="notes")
    me("PUT /records/{game}/notes/7", types="notes")
    me("GET /records/{game}", same="notes.@event.text")
    me.refused("PUT /records/{game}/notes/999", note)
    me.refused("PUT /records/{game}/notes/6", {"text": 5})
    me.refused("PUT /records/{broken}/notes/1", note)
    other.refused("PUT /records/{game}/notes/6", note)

    branch = {"branch": visit.ids["branch"], "title": "Or 大"}
    made = me("POST /records/{game}/variations", branch, same="event", types="variation")
    visit.ids["variation"] = made["variation"]
    me.refused("POST /records/{game}/variations", {"branch": visit.ids["game"]})
    me.refused("POST /records/{game}/variations", {})
    me("PUT /records/{game}/notes/4?variation={variation}", {"text": "Here"}, types="notes")
    me("PATCH /records/{game}/variations/{variation}", {"title": "Better", "unknown": 1})
    assert {"Better", "Here"} <= set(json.dumps(me("GET /records/{game}")).split('"'))
    me("PATCH /records/{game}/variations/{variation}")
    me.open("/records/{game}?variation={variation}")
    me("DELETE /records/{game}/variations/{variation}")
    me.refused("DELETE /records/{game}/variations/{variation}")
