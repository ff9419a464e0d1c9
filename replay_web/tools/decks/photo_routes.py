"""The workbench: a photo comes in, and its cards are outlined, named and kept as faces."""

import io
from functools import lru_cache
from typing import Annotated, Any, Final

from flask import Blueprint, Response, abort, render_template, request
from PIL import Image
from pydantic import BaseModel, Field
from sqlalchemy import delete, select

from replay_web.platform.http.requests import json_body, raw_body
from replay_web.platform.http.responses import forever
from replay_web.platform.http.security import rate_limit
from replay_web.platform.storage.database import db
from replay_web.tools.decks.access import visitors_deck
from replay_web.tools.decks.models import Deck, DeckPhoto
from replay_web.tools.decks.pictures import DeckPictures
from replay_web.tools.decks.store import my_deck, set_face
from replay_web.ui.cards.pictures import DRAWN_URL, WIDTHS
from schemas import limits
from schemas.cards import FACES, PINYIN
from schemas.reading import read_json, validate
from tutorials.decks.outlines import Point, marked_outline, starting_outline
from tutorials.decks.photos import jpeg, open_photo
from tutorials.decks.pictures import WIDTH, face_webp

blueprint = Blueprint("decks_photo", __name__)

#: What a cut-out card is laid on, so that its edge can be found.
_TABLE: Final = "#1c4f3c"


class _Cut(BaseModel):
    photo: str
    corners: Annotated[list[Point], Field(min_length=4, max_length=4)]
    #: For a card that lies upside down.
    turned: bool = False


@blueprint.get("/teach/decks/<deck_id>")
def workbench(deck_id: str) -> str:
    deck = my_deck(deck_id)
    waiting = db().scalar(select(DeckPhoto).filter_by(deck_id=deck.id))
    return render_template(
        "decks/workbench.html",
        deck=deck,
        chosen=deck is visitors_deck(),
        state=_faces(deck),
        photo=waiting and _shown(waiting),
        pinyin={face: PINYIN[face] for face in FACES},
        drawn_url=DRAWN_URL,
    )


@blueprint.post("/api/v1/decks/<deck_id>/photos")
@rate_limit(40)
def add_photo(deck_id: str) -> tuple[dict[str, Any], int]:
    from tutorials.decks.corners import find_cards  # numpy is slow to import.

    deck = my_deck(deck_id)
    image = open_photo(raw_body(limits.PHOTO_BYTES), behind=_TABLE)
    outlines = [[[round(x, 1), round(y, 1)] for x, y in card] for card in find_cards(image)]
    width, height = image.size
    photo = DeckPhoto(
        deck_id=deck.id, picture=jpeg(image), width=width, height=height, outlines=outlines
    )
    # A photo may show a room as well as cards, so none is kept longer than it is needed.
    db().execute(delete(DeckPhoto).filter_by(deck_id=deck.id))
    db().add(photo)
    db().flush()
    return _shown(photo), 201


@blueprint.delete("/api/v1/decks/<deck_id>/photos/<photo_id>")
def drop_photo(deck_id: str, photo_id: str) -> tuple[str, int]:
    db().execute(delete(DeckPhoto).filter_by(deck_id=my_deck(deck_id).id, id=photo_id))
    return "", 204


@blueprint.put("/api/v1/decks/<deck_id>/faces/<face>")
@rate_limit(120)
def keep_face(deck_id: str, face: str) -> dict[str, Any]:
    deck = _deck_with(deck_id, face)
    set_face(deck, face, _cut(deck, json_body(_Cut), WIDTH))
    return _faces(deck)


@blueprint.delete("/api/v1/decks/<deck_id>/faces/<face>")
def drop_face(deck_id: str, face: str) -> dict[str, Any]:
    deck = _deck_with(deck_id, face)
    set_face(deck, face, None)
    return _faces(deck)


@blueprint.get("/teach/decks/<deck_id>/<photo_id>.jpg")
def photo_file(deck_id: str, photo_id: str) -> Response:
    photo = _photo(my_deck(deck_id), photo_id)
    return forever(Response(photo.picture, mimetype="image/jpeg"), shared=False)


@blueprint.get("/teach/decks/<deck_id>/preview.webp")
@rate_limit(300)
def preview(deck_id: str) -> Response:
    deck = my_deck(deck_id)
    cut = validate(_Cut, read_json(request.args.get("cut", ""), limits.JSON_BODY_BYTES))
    return forever(Response(_cut(deck, cut, WIDTHS[0]), mimetype="image/webp"), shared=False)


def _deck_with(deck_id: str, face: str) -> Deck:
    return my_deck(deck_id) if face in FACES else abort(404)


def _photo(deck: Deck, photo_id: str) -> DeckPhoto:
    return db().scalar(select(DeckPhoto).filter_by(deck_id=deck.id, id=photo_id)) or abort(404)


def _cut(deck: Deck, cut: _Cut, width: int) -> bytes:
    from tutorials.decks.straighten import cut_card  # numpy is slow to import.

    image = _decoded(_photo(deck, cut.photo).id)
    card = cut_card(image, marked_outline(cut.corners, image.size), width)
    return face_webp(card.rotate(180) if cut.turned else card, width)


# A photo is cut many times over, and is up to 67 MB once decoded.
@lru_cache(maxsize=2)
def _decoded(photo_id: str) -> Image.Image:
    return Image.open(io.BytesIO(db().get_one(DeckPhoto, photo_id).picture)).convert("RGB")


def _faces(deck: Deck) -> dict[str, Any]:
    present = DeckPictures(deck).faces
    return {"url": DeckPictures(deck).url, "faces": [face for face in FACES if face in present]}


def _shown(photo: DeckPhoto) -> dict[str, Any]:
    return {
        "id": photo.id,
        "url": f"/teach/decks/{photo.deck_id}/{photo.id}.jpg",
        "width": photo.width,
        "height": photo.height,
        "outlines": photo.outlines,
        "spare": starting_outline((photo.width, photo.height)),
    }
