"""The list of decks, their pictures, and decks as files."""

from typing import Annotated

from flask import Blueprint, Response, abort, render_template

from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.lanes import heavy
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import download
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.tools.decks.access import choose_deck, usable_deck, visitors_decks
from replay_web.tools.decks.api_models import (
    DeckList,
    DeckName,
    DeckToShow,
    ListedDeck,
)
from replay_web.tools.decks.models import Deck
from replay_web.tools.decks.pictures import DeckPictures
from replay_web.tools.decks.store import deck_text, my_deck, remove_deck, store_deck
from replay_web.ui.cards.pictures import DRAWN_URL
from replay_web.ui.cards.routes import picture_response
from schemas import limits
from schemas.deck import Deck as DeckFile
from tutorials.decks.files import read_deck

blueprint = Blueprint("decks", __name__)


OwnDeck = Annotated[Deck, Lookup(my_deck)]


@blueprint.app_template_global()
def deck_choices() -> list[ListedDeck]:
    return [_listed(deck) for deck in visitors_decks()]


@blueprint.get("/learn/decks", endpoint="learners_shelf")
@blueprint.get("/teach/decks")
def shelf() -> str:
    decks = [
        dict(_listed(deck)) | {"url": DeckPictures(deck).url, "faces": DeckPictures(deck).faces}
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
@endpoint()
def list_decks() -> DeckList:
    """Your decks, and those given to you."""
    return DeckList(decks=deck_choices())


@blueprint.post("/api/v1/decks")
@heavy
@rate_limit(10)
@endpoint(201, takes=DeckFile, most_bytes=limits.DECK_BYTES)
def import_deck(body: bytes) -> Created:
    """Store a deck file, whose `faces` may be empty."""
    return Created(id=store_deck(*read_deck(body)).id)


@blueprint.get("/api/v1/decks/<deck_id>")
@heavy
@endpoint(gives=DeckFile)
def export_deck(deck_id: str) -> Response:
    """The deck file, if the deck is yours or was given to you."""
    deck = usable_deck(deck_id, user_id()) or abort(404)
    return download(deck_text(db(), deck), f"{deck.name}.json", "application/json")


@blueprint.patch("/api/v1/decks/<deck_id>")
@endpoint()
def rename_deck(deck: OwnDeck, body: DeckName) -> None:
    """Rename a deck of yours."""
    deck.name = body.name


@blueprint.delete("/api/v1/decks/<deck_id>")
@endpoint()
def delete_deck(deck: OwnDeck) -> None:
    """Delete a deck. Everyone who used it goes back to our drawing."""
    remove_deck(deck)


@blueprint.put("/api/v1/chosen-deck")
@endpoint()
def choose(body: DeckToShow) -> None:
    """Choose the deck that you see on every page."""
    deck_id = body.deck
    if deck_id is not None and usable_deck(deck_id, user_id()) is None:
        abort(404)
    choose_deck(deck_id, user_id())


def _listed(deck: Deck) -> ListedDeck:
    own, chosen = deck.owner_id == user_id(), visitors_decks()[deck]
    return ListedDeck(id=deck.id, name=deck.name, own=own, chosen=chosen)
