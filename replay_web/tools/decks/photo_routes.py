"""The workbench: a photo comes in, and its cards are outlined, named and kept as faces."""

import io
from functools import lru_cache
from typing import Annotated, Final

from flask import Blueprint, Response, abort, render_template, request, url_for
from PIL import Image
from sqlalchemy import select

from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.lanes import heavy, slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import forever
from replay_web.platform.storage.database import db
from replay_web.tools.decks.access import visitors_deck
from replay_web.tools.decks.api_models import (
    DeckFaces,
    FaceCut,
    UploadedPhoto,
    Workbench,
)
from replay_web.tools.decks.models import Deck, DeckPhoto
from replay_web.tools.decks.pictures import DeckPictures
from replay_web.tools.decks.routes import OwnDeck
from replay_web.tools.decks.store import my_deck, remove_photo, replace_photo, set_face
from replay_web.ui.cards.pictures import DRAWN_URL, WIDTHS
from schemas import limits
from schemas.cards import FACES, PINYIN
from schemas.reading import read_json, validate
from tutorials.decks.outlines import marked_outline, starting_outline
from tutorials.decks.photos import jpeg, open_photo
from tutorials.decks.pictures import WIDTH, face_webp

blueprint = Blueprint("decks_photo", __name__)

#: What a cut-out card is laid on, so that its edge can be found.
_TABLE: Final = "#1c4f3c"


def _deck_with(deck_id: str, face: str) -> Deck:
    return my_deck(deck_id) if face in FACES else abort(404)


DeckWithFace = Annotated[Deck, Lookup(_deck_with)]


@blueprint.get("/learn/decks/<deck_id>", endpoint="learners_workbench")
@blueprint.get("/teach/decks/<deck_id>")
def workbench(deck_id: str) -> str:
    deck = my_deck(deck_id)
    waiting = db().scalar(select(DeckPhoto).filter_by(deck_id=deck.id))
    data = Workbench(
        id=deck.id,
        name=deck.name,
        longest=limits.NAME_CHARACTERS,
        bytes=limits.PHOTO_BYTES,
        state=_faces(deck),
        photo=_shown(waiting) if waiting else None,
    )
    return render_template(
        "decks/workbench.html",
        deck=data,
        chosen=deck is visitors_deck(),
        pinyin={face: PINYIN[face] for face in FACES},
        drawn_url=DRAWN_URL,
    )


@blueprint.post("/api/v1/decks/<deck_id>/photos")
@heavy
@rate_limit(40)
@endpoint(201, takes="application/octet-stream", most_bytes=limits.PHOTO_BYTES)
def add_photo(deck: OwnDeck, body: bytes) -> UploadedPhoto:
    """Find the cards in a JPEG, PNG, WebP or HEIC photo, which replaces the deck's last one."""
    from tutorials.decks.corners import find_cards  # numpy is slow to import.

    image = open_photo(body, behind=_TABLE)
    outlines = [[[round(x, 1), round(y, 1)] for x, y in card] for card in find_cards(image)]
    width, height = image.size
    photo = DeckPhoto(
        deck_id=deck.id, picture=jpeg(image), width=width, height=height, outlines=outlines
    )
    replace_photo(deck, photo)
    return _shown(photo)


@blueprint.delete("/api/v1/decks/<deck_id>/photos/<photo_id>")
@endpoint()
def drop_photo(deck: OwnDeck, photo_id: str) -> None:
    """Delete a photo. The faces that were cut from it stay."""
    remove_photo(deck, photo_id)


@blueprint.put("/api/v1/decks/<deck_id>/faces/<face>")
@slow
@rate_limit(120)
@endpoint()
def keep_face(deck: DeckWithFace, face: str, body: FaceCut) -> DeckFaces:
    """Cut a card out of the photo, straighten it, and keep it as this face."""
    set_face(deck, face, _cut(deck, body, WIDTH))
    return _faces(deck)


@blueprint.delete("/api/v1/decks/<deck_id>/faces/<face>")
@endpoint()
def drop_face(deck: DeckWithFace, face: str) -> DeckFaces:
    """Go back to our drawing of one face."""
    set_face(deck, face, None)
    return _faces(deck)


@blueprint.get("/teach/decks/<deck_id>/<photo_id>.jpg")
def photo_file(deck_id: str, photo_id: str) -> Response:
    photo = _photo(my_deck(deck_id), photo_id)
    return forever(Response(photo.picture, mimetype="image/jpeg"), shared=False)


@blueprint.get("/teach/decks/<deck_id>/preview.webp")
@slow
@rate_limit(300)
def preview(deck_id: str) -> Response:
    deck = my_deck(deck_id)
    cut = validate(FaceCut, read_json(request.args.get("cut", ""), limits.JSON_BODY_BYTES))
    return forever(Response(_cut(deck, cut, WIDTHS[0]), mimetype="image/webp"), shared=False)


def _photo(deck: Deck, photo_id: str) -> DeckPhoto:
    return db().scalar(select(DeckPhoto).filter_by(deck_id=deck.id, id=photo_id)) or abort(404)


def _cut(deck: Deck, cut: FaceCut, width: int) -> bytes:
    from tutorials.decks.straighten import cut_card  # numpy is slow to import.

    image = _decoded(_photo(deck, cut.photo).id)
    card = cut_card(image, marked_outline(cut.corners, image.size), width)
    return face_webp(card.rotate(180) if cut.turned else card, width)


# A photo is cut many times over, and is up to 67 MB once decoded.
@lru_cache(maxsize=2)
def _decoded(photo_id: str) -> Image.Image:
    return Image.open(io.BytesIO(db().get_one(DeckPhoto, photo_id).picture)).convert("RGB")


def _faces(deck: Deck) -> DeckFaces:
    pictures = DeckPictures(deck)
    return DeckFaces(url=pictures.url, faces=[face for face in FACES if face in pictures.faces])


def _shown(photo: DeckPhoto) -> UploadedPhoto:
    return UploadedPhoto(
        id=photo.id,
        url=url_for("decks_photo.photo_file", deck_id=photo.deck_id, photo_id=photo.id),
        width=photo.width,
        height=photo.height,
        outlines=photo.outlines,
        spare=list(starting_outline((photo.width, photo.height))),
    )
