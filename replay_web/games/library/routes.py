import secrets
from typing import Any, Final

from flask import Blueprint, Response, render_template, request
from pydantic import BaseModel, ConfigDict, Field

from recorder.bots import BOTS
from recorder.bots.self_play import play_game
from recorder.game.records import read_record, write_record
from recorder.game.replay import verify
from replay_web.games.library.access import own_row, visible_game
from replay_web.games.library.choices import CHOICES, asked_search
from replay_web.games.library.demos import demo_games, shown_record, shown_title
from replay_web.games.library.importing import import_files, unpacked
from replay_web.games.library.listing import fault_json, game_json, imported_json
from replay_web.games.library.models import Game
from replay_web.games.library.search import MANY, count_games, find_games
from replay_web.games.library.store import (
    KEPT_DELETED,
    lock_game,
    purge_deleted,
    set_deleted,
    set_shared,
    store_record,
    update_record,
)
from replay_web.platform.http.models import ChosenRules
from replay_web.platform.http.requests import json_body, raw_body
from replay_web.platform.http.responses import download
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.errors import UnreadableError
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES

blueprint = Blueprint("library", __name__)
blueprint.add_app_template_global(shown_title)

_STORES_PER_MINUTE: Final = 3000
_UPLOADS_PER_MINUTE: Final = 600
_BOT_GAMES_PER_MINUTE: Final = 60


class _Change(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    title: str | None = Field(None, max_length=limits.TITLE_CHARACTERS)
    shared: bool | None = None
    deleted: bool | None = None


class _BotGame(BaseModel):
    bots: list[str] = Field(["greedy"] * 3, min_length=3, max_length=3)
    seed: int | None = Field(None, ge=0, le=limits.TABLE_SEED)
    rules: ChosenRules = DEFAULT_RULES


@blueprint.app_template_global()
def demos() -> list[Game]:
    return demo_games(db())


@blueprint.get("/records")
def page() -> str:
    search = asked_search()
    return render_template(
        "library/library.html",
        search=search,
        page=find_games(db(), user_id(), search),
        count=count_games(db(), user_id()),
        game_json=game_json,
        BOTS=BOTS,
        CHOICES=CHOICES,
        KEPT_DELETED=KEPT_DELETED,
        MANY=MANY,
    )


@blueprint.get("/api/v1/records")
def listed() -> dict[str, Any]:
    games, before, after = find_games(db(), user_id(), asked_search())
    return {"records": [game_json(game) for game in games], "before": before, "after": after}


@blueprint.post("/api/v1/records")
@rate_limit(_STORES_PER_MINUTE)
def add() -> tuple[dict[str, Any], int]:
    record = read_record(raw_body(limits.RECORD_BYTES))
    game, new = store_record(db(), me().id, record)
    fault = {"fault": fault_json(verify(record))} if game.result == "broken" else {}
    return {"id": game.id} | fault, 201 if new else 200


@blueprint.post("/api/v1/records/uploads")
@rate_limit(_UPLOADS_PER_MINUTE)
def upload() -> dict[str, Any]:
    sent = request.files.getlist("files")
    if not sent:
        raise UnreadableError(Message("Send record files or zips in a form field named files."))
    owner_id = me().id
    db().commit()
    files = (each for file in sent for each in unpacked(file.filename or "", file.stream))
    return {"files": [imported_json(each) for each in import_files(db(), owner_id, files)]}


@blueprint.post("/api/v1/records/bot-games")
@rate_limit(_BOT_GAMES_PER_MINUTE)
def bot_game() -> tuple[dict[str, Any], int]:
    asked = json_body(_BotGame)
    seed = secrets.randbelow(10**6) if asked.seed is None else asked.seed
    title = say(Message("Bot game, seed {seed}", seed=seed))
    record = play_game(asked.bots, seed, asked.rules).model_copy(update={"title": title})
    game, new = store_record(db(), me().id, record)
    return {"id": game.id, "seed": seed}, 201 if new else 200


@blueprint.get("/api/v1/records/<game_id>")
def file(game_id: str) -> Response:
    game = visible_game(game_id)
    text = write_record(shown_record(game))
    return download(text, f"{shown_title(game)}.json", "application/json")


@blueprint.patch("/api/v1/records/<game_id>")
def change(game_id: str) -> dict[str, Any]:
    game, asked = own_row(game_id, deleted_too=True), json_body(_Change)
    lock_game(db(), game)
    if "title" in asked.model_fields_set:
        title = (asked.title or "").strip() or None
        update_record(db(), game, game.record.model_copy(update={"title": title}))
    if asked.shared is not None:
        set_shared(db(), game, asked.shared)
    if asked.deleted is not None:
        set_deleted(db(), game, asked.deleted)
    return game_json(game)


@blueprint.delete("/api/v1/records/<game_id>")
def delete(game_id: str) -> tuple[str, int]:
    set_deleted(db(), lock_game(db(), own_row(game_id)), True)
    purge_deleted(db())
    return "", 204
