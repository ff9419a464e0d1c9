"""Storing notebooks, and making each edit exactly once."""

import hashlib
from collections.abc import Sequence
from typing import Final

from flask import abort
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from recorder.notebook.edits import edited
from recorder.notebook.history import reversal
from recorder.notebook.lines import Jottings
from recorder.notebook.reading import Reading, read
from replay_web.games.notebook.api_models import KeyedEdit, Undo
from replay_web.games.notebook.models import Content, Notebook
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.quota import charge, text_size
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from schemas.errors import HuapaiError
from schemas.messages import Message

_UNDOS_KEPT: Final = 100
#: Several times as many as one request can bring.
_KEYS_KEPT: Final = 200

_LATEST: Final = (
    select(Notebook)
    .filter_by(owner_id=bindparam("owner_id"))
    .order_by(Notebook.changed_at.desc(), Notebook.id)
    .limit(bindparam("most"))
)
_UNSAVED: Final = _LATEST.filter_by(saved=False)
_OF_GAME: Final = select(Notebook).filter_by(game_id=bindparam("game_id"))


def own_notebook(notebook_id: str) -> Notebook:
    notebook = db().get(Notebook, notebook_id)
    return notebook if notebook and notebook.owner_id == user_id() else abort(404)


def latest_notebook() -> Notebook | None:
    return db().scalar(_LATEST, {"owner_id": user_id(), "most": 1})


def unsaved_notebooks(most: int) -> Sequence[Notebook]:
    return db().scalars(_UNSAVED, {"owner_id": user_id(), "most": most}).all()


def notebook_of(game_id: str) -> Notebook | None:
    """The notebook that one of the visitor's games was saved from."""
    return db().scalar(_OF_GAME, {"game_id": game_id})


def digest(jottings: Jottings) -> str:
    return hashlib.sha256(jottings.model_dump_json().encode()).hexdigest()[:32]


def write(notebook: Notebook, content: Content) -> None:
    """Only a new notebook is refused for the quota: a game in play cannot wait for room."""
    size, begun = text_size(content.model_dump_json()), bool(notebook.size)
    charge(db(), notebook.owner_id, size - (notebook.size or 0), past_quota=begun)
    notebook.content, notebook.size = content.model_dump(mode="json"), size
    notebook.saved, notebook.changed_at = content.saved_as == digest(content.jottings), now()
    db().add(notebook)
    db().flush()


def with_jottings(content: Content, jottings: Jottings) -> Content:
    """After a change that can be undone."""
    if jottings == content.jottings:
        return content
    past = (*content.past, reversal(content.jottings, jottings))[-_UNDOS_KEPT:]
    return content.model_copy(update={"jottings": jottings, "past": past})


def make_edits(notebook: Notebook, edits: Sequence[KeyedEdit]) -> tuple[Reading, list[Message]]:
    """The notebook after those of the edits that are new, and why any could not be made."""
    content = before = notebook.written
    reading, refusals = read(content.jottings), []
    for key, edit in ((each.key, each.edit) for each in edits):
        if key in content.keys:
            continue
        if isinstance(edit, Undo):
            content = _undone(content)
            reading = read(content.jottings, reading)
        else:
            try:
                reading = edited(reading, edit, content.next_id)
            except HuapaiError as error:
                refusals.append(error.message)
            content = with_jottings(content, reading.jottings)
        keys = (*content.keys, key)[-_KEYS_KEPT:]
        content = content.model_copy(update={"keys": keys, "next_id": content.next_id + 1})
    if content is not before:
        write(notebook, content)
    return reading, list(dict.fromkeys(refusals))


def _undone(content: Content) -> Content:
    """Beyond the changes that are remembered, the last line goes."""
    jottings = content.jottings
    if content.past:
        jottings = content.past[-1].applied_to(jottings)
    else:
        jottings = jottings.model_copy(update={"lines": jottings.lines[:-1]})
    return content.model_copy(update={"jottings": jottings, "past": content.past[:-1]})


def remove(session: Session, notebook: Notebook) -> None:
    charge(session, notebook.owner_id, -notebook.size)
    session.delete(notebook)
    session.flush()


def purge_orphans(session: Session) -> None:
    """Delete the notebooks that only served to correct a game which has now gone for good."""
    orphans = select(Notebook).filter_by(game_id=None, saved=True).limit(1)
    while notebook := session.scalar(orphans):
        remove(session, notebook)
        session.commit()
