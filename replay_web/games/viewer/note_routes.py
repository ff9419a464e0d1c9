"""Annotating a game of one's own."""

from typing import Any

from flask import Blueprint, abort, request
from pydantic import BaseModel, ConfigDict, Field

from recorder.game.variations import as_variation
from replay_web.games.library import (
    StoredGame,
    lock_own_game,
    own_game,
    save_own_record,
    visible_game,
)
from replay_web.games.viewer import notes
from replay_web.games.viewer.routes import line_of
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from schemas import limits
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.record import Highlight, Remark

blueprint = Blueprint("viewer_note", __name__)

_CHANGES_PER_MINUTE = 240


class _Words(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field("", max_length=limits.NOTE_CHARACTERS)
    highlights: tuple[Highlight, ...] = Field((), max_length=limits.NOTE_HIGHLIGHTS)
    ask: bool = False
    #: The text that the writer began from, so that another tab's words are not lost in silence.
    was: str | None = None


class _Title(BaseModel):
    title: str = Field("", max_length=limits.TITLE_CHARACTERS)


class _Branch(_Title):
    branch: str


def _editable(game_id: str) -> StoredGame:
    game = own_game(game_id)
    if game.result == "broken":
        raise IllegalError(Message("This record breaks a rule, so it is read-only."))
    lock_own_game(game)
    return game


@blueprint.put("/api/v1/records/<game_id>/notes/<int:event>")
@rate_limit(_CHANGES_PER_MINUTE)
def write_note(game_id: str, event: int) -> dict[str, Any]:
    game, words = _editable(game_id), json_body(_Words)
    record, variation = game.record, request.args.get("variation")
    line = line_of(record, variation)
    if event >= len(line.events):
        abort(404)
    stored = notes.note_at(line, event).text
    if words.was not in (None, stored):
        changed = Message("This note was changed elsewhere, and now reads: {text}", text=stored)
        raise RefusalError(409, "stale", changed)
    text = words.text if words.text.strip() else ""
    remark = Remark(event=event, text=text, highlights=words.highlights, ask=words.ask)
    record = notes.with_remark(record, remark, variation)
    save_own_record(game, record)
    return {"notes": notes.notes_json(line_of(record, variation))}


@blueprint.post("/api/v1/records/<game_id>/variations")
@rate_limit(_CHANGES_PER_MINUTE)
def attach(game_id: str) -> tuple[dict[str, Any], int]:
    game, asked = _editable(game_id), json_body(_Branch)
    record, branch = game.record, visible_game(asked.branch)
    if branch.result == "broken":
        raise IllegalError(Message("That branch breaks a rule."))
    if not (found := as_variation(record, branch.record)):
        raise IllegalError(
            Message("A branch has the same deal and rules as its game, and then goes another way.")
        )
    event, variation = found
    variation = variation.model_copy(update={"title": asked.title.strip()})
    record, name = notes.attach_variation(record, event, variation)
    save_own_record(game, record)
    return {"variation": name, "event": event}, 201


@blueprint.patch("/api/v1/records/<game_id>/variations/<name>")
@rate_limit(_CHANGES_PER_MINUTE)
def rename_variation(game_id: str, name: str) -> tuple[str, int]:
    game, asked = _editable(game_id), json_body(_Title)
    record = game.record
    renamed = notes.find_variation(record, name)[1].model_copy(
        update={"title": asked.title.strip()}
    )
    save_own_record(game, notes.with_variation(record, name, renamed))
    return "", 204


@blueprint.delete("/api/v1/records/<game_id>/variations/<name>")
@rate_limit(_CHANGES_PER_MINUTE)
def remove_variation(game_id: str, name: str) -> tuple[str, int]:
    game = _editable(game_id)
    save_own_record(game, notes.with_variation(game.record, name, None))
    return "", 204
