from typing import Any

from flask import Blueprint, Response, abort, render_template
from pydantic import BaseModel

from replay_web.platform.http.requests import json_body, raw_body
from replay_web.platform.http.responses import download
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.tools.decks.access import choose_deck, usable_deck, visitors_decks
from replay_web.tools.decks.models import Deck
from replay_web.tools.decks.pictures import DeckPictures
from replay_web.tools.decks.store import deck_text, my_deck, store_deck
from replay_web.ui.cards.pictures import DRAWN_URL
from replay_web.ui.cards.routes import picture_response
from schemas import limits
from schemas.reading import Name
from tutorials.decks.files import read_deck

blueprint = Blueprint("decks", __name__)


class _Rename(BaseModel):
    name: Name


class _Choice(BaseModel):
    deck: str | None


@blueprint.app_template_global()
def deck_choices() -> list[dict[str, Any]]:
    return [_listed(deck) for deck in visitors_decks()]


@blueprint.get("/teach/decks")
def shelf() -> str:
    decks = [
        _listed(deck) | {"url": DeckPictures(deck).url, "faces": DeckPictures(deck).faces}
        for deck in visitors_decks()
    ]
    return render_template(
        "decks/shelf.html", decks=decks, drawn_url=DRAWN_URL, longest=limits.NAME_CHARACTERS
    )


@blueprint.get("/cards/<version>/<deck_id>/<edition>/<face>-<int:width>.webp")
def picture(deck_id: str, face: str, width: int, **versions: str) -> Response:
    deck = usable_deck(deck_id, user_id()) or abort(404)
    return picture_response(DeckPictures(deck), face, width)


@blueprint.get("/api/v1/decks")
def list_decks() -> dict[str, list[dict[str, Any]]]:
    return {"decks": deck_choices()}


@blueprint.post("/api/v1/decks")
@rate_limit(10)
def import_deck() -> tuple[dict[str, str], int]:
    return {"id": store_deck(*read_deck(raw_body(limits.DECK_BYTES))).id}, 201


@blueprint.get("/api/v1/decks/<deck_id>")
def export_deck(deck_id: str) -> Response:
    deck = usable_deck(deck_id, user_id()) or abort(404)
    return download(deck_text(db(), deck), f"{deck.name}.json", "application/json")


@blueprint.patch("/api/v1/decks/<deck_id>")
def rename_deck(deck_id: str) -> tuple[str, int]:
    deck = my_deck(deck_id)
    deck.name = json_body(_Rename).name
    return "", 204


@blueprint.delete("/api/v1/decks/<deck_id>")
def delete_deck(deck_id: str) -> tuple[str, int]:
    db().delete(my_deck(deck_id))
    return "", 204


@blueprint.put("/api/v1/chosen-deck")
def choose() -> tuple[str, int]:
    deck_id = json_body(_Choice).deck
    if deck_id is not None and usable_deck(deck_id, user_id()) is None:
        abort(404)
    choose_deck(deck_id, user_id())
    return "", 204


def _listed(deck: Deck) -> dict[str, Any]:
    own, chosen = deck.owner_id == user_id(), visitors_decks()[deck]
    return {"id": deck.id, "name": deck.name, "own": own, "chosen": chosen}
