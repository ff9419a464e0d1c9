import secrets
from string import ascii_uppercase
from typing import Annotated, Final

from flask import Blueprint, Response, render_template, request

from recorder.bots import BOTS
from recorder.bots.self_play import play_game
from recorder.game.records import read_record, write_record
from recorder.game.replay import verify
from replay_web.games.library.access import own_row, visible_game
from replay_web.games.library.api_models import (
    BotGameRequest,
    GameChange,
    LibraryPage,
    LibraryQuery,
    ListedGame,
    StoredBotGame,
    StoredRecord,
    UploadReport,
)
from replay_web.games.library.demos import demo_games, readers_title, shown_record, shown_title
from replay_web.games.library.import_routes import UPLOADS_PER_MINUTE, sent_files
from replay_web.games.library.importing import import_files
from replay_web.games.library.listing import listed_game, record_fault, uploaded_record
from replay_web.games.library.models import Game
from replay_web.games.library.search import COUNT_LIMIT, count_games, find_games
from replay_web.games.library.search_options import SEARCH_OPTIONS, read_search
from replay_web.games.library.seated_rules import rules_for
from replay_web.games.library.store import (
    KEEP_DELETED_FOR,
    lock_game,
    prepare_record,
    set_deleted,
    set_shared,
    store_prepared,
    update_record,
)
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.lanes import heavy, slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import download
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.messages import Message
from schemas.record import Record
from schemas.rules import DEFAULT_RULES

blueprint = Blueprint("library", __name__)
blueprint.add_app_template_global(readers_title)
blueprint.add_app_template_global(shown_title)

_STORES_PER_MINUTE: Final = 3000
_BOT_GAMES_PER_MINUTE: Final = 60


def _own_even_if_deleted(game_id: str) -> Game:
    return own_row(game_id, deleted_too=True)


@blueprint.app_template_global()
def demos() -> list[Game]:
    return demo_games(db())


@blueprint.get("/records")
def page() -> str:
    search = read_search(request.args)
    return render_template(
        "library/library.html",
        search=search,
        page=find_games(db(), user_id(), search),
        count=count_games(db(), user_id()),
        listed_game=listed_game,
        seat_letters=ascii_uppercase[: len(DEFAULT_RULES.setup.seats)],
        BOTS=BOTS,
        SEARCH_OPTIONS=SEARCH_OPTIONS,
        KEEP_DELETED_FOR=KEEP_DELETED_FOR,
        COUNT_LIMIT=COUNT_LIMIT,
    )


@blueprint.get("/api/v1/records")
@endpoint()
def list_games(query: LibraryQuery) -> LibraryPage:
    """Your games, searched, filtered and sorted, 20 to a page."""
    games, before, after = find_games(db(), user_id(), read_search(query.model_dump()))
    return LibraryPage(records=[listed_game(game) for game in games], before=before, after=after)


def _store_as_mine(record: Record) -> tuple[Game, bool]:
    # Before `me()`, which takes the write lock if the visitor is new.
    prepared = prepare_record(record)
    return store_prepared(db(), me().id, prepared)


@blueprint.post("/api/v1/records")
@rate_limit(_STORES_PER_MINUTE)
@endpoint((201, 200), most_bytes=limits.RECORD_BYTES, takes=Record)
def add_record(body: bytes) -> tuple[StoredRecord, int]:
    """Store a record file: 201, or 200 if you have it already.

    One that breaks a rule is kept read-only, and the answer has its `fault`.
    """
    record = read_record(body)
    game, new = _store_as_mine(record)
    fault = record_fault(verify(record)) if game.result == "broken" else None
    return StoredRecord(id=game.id, fault=fault), 201 if new else 200


@blueprint.post("/api/v1/records/uploads")
@heavy
@rate_limit(UPLOADS_PER_MINUTE)
@endpoint(takes="multipart/form-data")
def upload_records() -> UploadReport:
    """Store the records, or zips of records, in a form's `files`. One bad file stops no other.

    Like any form, it needs a page's CSRF token.
    """
    files = sent_files()
    owner_id = me().id
    db().commit()
    results = import_files(db(), owner_id, files)
    return UploadReport(files=[uploaded_record(result) for result in results])


@blueprint.post("/api/v1/records/bot-games")
@slow
@rate_limit(_BOT_GAMES_PER_MINUTE)
@endpoint((201, 200))
def play_bot_game(body: BotGameRequest) -> tuple[StoredBotGame, int]:
    """Let bots play a whole game, and store it: 201, or 200 if you have that game already."""
    seed = secrets.randbelow(10**6) if body.seed is None else body.seed
    title = say(Message("Bot game, seed {seed}", seed=seed))
    bots = body.bots if "bots" in body.model_fields_set else body.bots[: body.rules.seats]
    record = play_game(bots, seed, rules_for(len(bots), body.rules)).model_copy(
        update={"title": title}
    )
    game, new = _store_as_mine(record)
    return StoredBotGame(id=game.id, seed=seed), 201 if new else 200


@blueprint.get("/api/v1/records/<game_id>")
@endpoint(gives=Record)
def download_record(game_id: str) -> Response:
    """The record file of a game that is yours, shared, or a demo (`demo-1` to `demo-3`)."""
    game = visible_game(game_id)
    text = write_record(shown_record(game))
    return download(text, f"{shown_title(game)}.json", "application/json")


@blueprint.patch("/api/v1/records/<game_id>")
@endpoint()
def change_game(
    game: Annotated[Game, Lookup(_own_even_if_deleted)], body: GameChange
) -> ListedGame:
    """Rename, share, delete or bring back a game of yours."""
    lock_game(db(), game)
    if "title" in body.model_fields_set:
        title = (body.title or "").strip() or None
        update_record(db(), game, game.record.model_copy(update={"title": title}))
    if body.shared is not None:
        set_shared(db(), game, body.shared)
    if body.deleted is not None:
        set_deleted(db(), game, body.deleted)
    return listed_game(game)


@blueprint.delete("/api/v1/records/<game_id>")
@endpoint()
def delete_game(game_id: str) -> None:
    """Delete a game of yours. It can be brought back for 30 days."""
    set_deleted(db(), lock_game(db(), own_row(game_id)), True)
