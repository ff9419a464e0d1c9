"""Annotating a game of one's own."""

from typing import Annotated, Final

from flask import Blueprint, abort

from recorder.game.variations import as_variation
from replay_web.games.library import (
    StoredGame,
    lock_own_game,
    own_game,
    save_own_record,
    visible_game,
)
from replay_web.games.viewer import notes
from replay_web.games.viewer.api_models import (
    AttachedVariation,
    NewVariation,
    NoteChange,
    NoteContent,
    NoteQuery,
    ShownNotes,
    VariationTitle,
)
from replay_web.games.viewer.note_edits import edited
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.rate_limits import rate_limit
from schemas.errors import IllegalError, UnreadableError
from schemas.messages import Message
from schemas.record import no_such_seat

blueprint = Blueprint("viewer_note", __name__)

_CHANGES_PER_MINUTE: Final = 240


def _editable(game_id: str) -> StoredGame:
    """The visitor's own game, locked until the request commits."""
    game = own_game(game_id)
    if game.result == "broken":
        raise IllegalError(Message("This record breaks a rule, so it is read-only."))
    lock_own_game(game)
    return game


EditableGame = Annotated[StoredGame, Lookup(_editable)]


@blueprint.put("/api/v1/records/<game_id>/notes/<int:event>")
@rate_limit(_CHANGES_PER_MINUTE)
@endpoint()
def write_note(game: EditableGame, event: int, query: NoteQuery, body: NoteChange) -> ShownNotes:
    """Write the note on an event of your game. `{}` removes it.

    409 if `was` is given and is not the stored text.
    """
    record, variation = game.record, query.variation
    annotated = notes.game_or_variation(record, variation)
    if event >= len(annotated.events):
        abort(404)
    for highlight in body.highlights:
        if highlight.seat is not None and highlight.seat not in record.rules.setup.seats:
            raise UnreadableError(no_such_seat(highlight.seat, record.rules))
    stored = notes.note_at(annotated, event)
    record = notes.with_remark(record, edited(stored, body), variation)
    save_own_record(game, record)
    return ShownNotes(
        notes=notes.shown_notes(notes.game_or_variation(record, variation)),
        replaced=NoteContent(text=stored.text, highlights=stored.highlights, ask=stored.ask),
    )


@blueprint.post("/api/v1/records/<game_id>/variations")
@rate_limit(_CHANGES_PER_MINUTE)
@endpoint(201)
def attach_variation(game: EditableGame, body: NewVariation) -> AttachedVariation:
    """Copy a game that branched from yours into it, as a variation."""
    record, branch = game.record, visible_game(body.branch)
    if branch.result == "broken":
        raise IllegalError(Message("That branch breaks a rule."))
    if not (found := as_variation(record, branch.record)):
        raise IllegalError(
            Message("A branch has the same deal and rules as its game, and then goes another way.")
        )
    event, variation = found
    variation = variation.model_copy(update={"title": body.title.strip()})
    record, name = notes.attach_variation(record, event, variation)
    save_own_record(game, record)
    return AttachedVariation(variation=name, event=event)


@blueprint.patch("/api/v1/records/<game_id>/variations/<name>")
@rate_limit(_CHANGES_PER_MINUTE)
@endpoint()
def rename_variation(game: EditableGame, name: str, body: VariationTitle) -> None:
    """Change the title of a variation of your game."""
    record = game.record
    renamed = notes.find_variation(record, name)[1].model_copy(update={"title": body.title.strip()})
    save_own_record(game, notes.with_variation(record, name, renamed))


@blueprint.delete("/api/v1/records/<game_id>/variations/<name>")
@rate_limit(_CHANGES_PER_MINUTE)
@endpoint()
def remove_variation(game: EditableGame, name: str) -> None:
    """Remove a variation of your game, with its notes. The branch that it came from stays."""
    save_own_record(game, notes.with_variation(game.record, name, None))
