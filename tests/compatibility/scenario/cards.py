"""Drills and photographed decks."""

import io

from PIL import Image

from tests.compatibility.samples import DECK, PICTURE
from tests.compatibility.transcript import under

DRILLS = "name find kind upside-down tip pile duel sprint"
ROUND = "id drill asked right length? over ms_left? html? question"
CORNERS = [[280, 84], [360, 84], [360, 396], [280, 396]]


def drills(visit):
    me, other = visit.visitor(), visit.visitor()
    me(
        "GET /drills",
        same="cards.@face.level",
        types="cards.*.due " + under("drills.*", "id title url"),
    )
    for name in DRILLS.split():
        me(f"POST /drills/{name}/rounds", same="drill asked right over", types=ROUND)
        me.open(f"/learn/drills/{name}")
    me.make("round", "POST /drills/duel/rounds", {"cards": ["六", "十"], "unknown": 1}, types=ROUND)
    me.refused("POST /drills/duel/rounds", {"cards": ["六", "六"]})
    me.refused("POST /drills/duel/rounds", {"cards": ["六"]})
    me.refused("POST /drills/nothing/rounds")
    me("GET /rounds/{round}", same="drill asked right over", types=ROUND)
    other.refused("GET /rounds/{round}")
    answer = {"number": 0, "option": 0, "ms": 900}
    me.refused("POST /rounds/{round}/answers", answer | {"option": "0"})
    me.refused("POST /rounds/{round}/answers", answer | {"option": 99})
    verdict = f"right option card message html? {under('round', ROUND)}"
    going = me("POST /rounds/{round}/answers", answer, same="round.asked", types=verdict)["round"]
    me.refused("POST /rounds/{round}/answers", answer)
    while not going["over"]:
        next_answer = answer | {"number": going["asked"]}
        going = me.send("POST /rounds/{round}/answers", next_answer).body["round"]
    me("GET /rounds/{round}", same="drill over", types="id asked right length html")
    me.open("/learn/cards", "/learn/cards/花五", "/learn/cards/X", "/learn/drills")
    me.open("/learn/drills/duel?cards=六,十", "/learn/drills/due")


def photo():
    """A card on a dark table."""
    picture, file = Image.new("RGB", (640, 480), "#203020"), io.BytesIO()
    picture.paste(Image.open(io.BytesIO(PICTURE)).resize((80, 312)), tuple(CORNERS[0]))
    picture.save(file, "PNG")
    return file.getvalue()


def decks(visit):
    me, other = visit.visitor(), visit.visitor()
    me("GET /decks", same="decks")
    me.make("deck", "POST /decks", DECK | {"unknown": 1})
    me("POST /decks", DECK | {"name": "Empty", "faces": {}}, types="id")
    me.refused("POST /decks", {})
    me("GET /decks/{deck}", same="format version name", types="faces.花五")
    other.refused("GET /decks/{deck}")
    me("PATCH /decks/{deck}", {"name": "新街"})
    me.refused("PATCH /decks/{deck}", {"name": ""})
    me("PUT /chosen-deck", {"deck": visit.ids["deck"]})
    me("GET /decks", same="decks.@name.own decks.@name.chosen", types="decks.*.id")
    other.refused("PUT /chosen-deck", {"deck": visit.ids["deck"]})
    me.refused("PUT /chosen-deck", {})
    me("PUT /chosen-deck", {"deck": None})

    me.refused("POST /decks/{deck}/photos", b"not a photo")
    taken = me(
        "POST /decks/{deck}/photos",
        photo(),
        headers={"Content-Type": "image/png"},
        same="width height",
        types="id url outlines.*.*.* spare.*.*",
    )
    visit.ids |= {"photo": taken["id"], "photo_url": taken["url"]}
    cut = {"photo": taken["id"], "corners": CORNERS}
    me("PUT /decks/{deck}/faces/上", cut, same="faces", types="url")
    me("PUT /decks/{deck}/faces/大", cut | {"turned": True}, same="faces", types="url")
    me.refused("PUT /decks/{deck}/faces/X", cut)
    me.refused("PUT /decks/{deck}/faces/上", cut | {"corners": CORNERS[:3]})
    me("DELETE /decks/{deck}/faces/上", same="faces", types="url")
    me.open("/teach/decks", "/teach/decks/{deck}", "{photo_url}")
    me("DELETE /decks/{deck}/photos/{photo}")
    me.refused("PUT /decks/{deck}/faces/上", cut)
    me("DELETE /decks/{deck}")
    me.refused("DELETE /decks/{deck}")
