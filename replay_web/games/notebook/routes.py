from typing import Annotated, Final

from flask import Blueprint, render_template, request

from recorder.notebook.lines import Jottings, Setup
from recorder.notebook.reading import read
from replay_web.games.library import StoredGame, own_game
from replay_web.games.notebook import store
from replay_web.games.notebook.api_models import (
    NewNotebook,
    NotebookEdits,
    NotebookSetup,
    NotebookState,
)
from replay_web.games.notebook.models import Content, Notebook
from replay_web.games.notebook.saving import notebook_for, save_game
from replay_web.games.notebook.showing import show
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.lanes import medium
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import me
from replay_web.platform.storage.database import db
from replay_web.ui.my_table import page_rules

blueprint = Blueprint("notebook", __name__)
blueprint.add_app_template_global(store.unsaved_notebooks)
blueprint.add_app_template_global(store.notebook_of)

OwnNotebook = Annotated[Notebook, Lookup(store.own_notebook)]
_LISTED: Final = 100


@blueprint.get("/records/notebooks")
def start_page() -> str:
    """The form has what its link says, and otherwise the people of the last notebook."""
    rules, last = page_rules().rules, store.latest_notebook()
    before = last.jottings.setup if last else Setup(rules=rules, followed=(0,))
    names, followed = request.args.getlist("name") or list(before.names), before.followed
    # The writer most likely sits behind the same person, whichever seat that now is.
    if seen := [before.names[seat] for seat in followed if before.names[seat]]:
        followed = tuple(seat for seat, name in enumerate(names) if name in seen) or (0,)
    return render_template(
        "notebook/start.html",
        rules=rules,
        names=names,
        dealer=request.args.get("dealer", 0, type=int) % rules.seats,
        followed=followed,
        notebooks=store.unsaved_notebooks(_LISTED),
    )


@blueprint.get("/records/notebooks/<notebook_id>")
@medium
def page(notebook_id: str) -> str:
    notebook = store.own_notebook(notebook_id)
    state = show(notebook, read(notebook.jottings))
    return render_template("notebook/notebook.html", state=state, pad_id=notebook.pad_id)


@blueprint.post("/api/v1/notebooks")
@rate_limit(60)
@endpoint(201, internal=True)
def create(body: NewNotebook) -> Created:
    """Begin to note a game."""
    notebook = Notebook(owner_id=me().id, pad_id=body.pad)
    setup = body.applied_to(Setup(rules=body.rules))
    store.write(notebook, Content(jottings=Jottings(setup=setup)))
    return Created(id=notebook.id)


@blueprint.post("/api/v1/records/<game_id>/notebook")
@medium
@rate_limit(60)
@endpoint(internal=True)
def open_game(game: Annotated[StoredGame, Lookup(own_game)]) -> Created:
    """The notebook in which to correct a game. One is written out if it came from a file."""
    return Created(id=notebook_for(game).id)


@blueprint.post("/api/v1/notebooks/<notebook_id>/edits")
@medium
@rate_limit(600)
@endpoint(internal=True)
def edit(notebook: OwnNotebook, body: NotebookEdits) -> NotebookState:
    """Make taps and corrections, in order. One whose key is known is not made again."""
    state = show(notebook, *store.make_edits(notebook, body.edits))
    # The keys make it safe to repeat, so it needs no receipt, which would hold this whole answer.
    db().commit()
    return state


@blueprint.put("/api/v1/notebooks/<notebook_id>/setup")
@medium
@rate_limit(120)
@endpoint(internal=True)
def change_setup(notebook: OwnNotebook, body: NotebookSetup) -> NotebookState:
    """Change the people, rules or dealer. Every line stays."""
    content = notebook.written
    setup = body.applied_to(content.jottings.setup)
    reading = read(content.jottings.model_copy(update={"setup": setup}))
    store.write(notebook, store.with_jottings(content, reading.jottings))
    return show(notebook, reading)


@blueprint.post("/api/v1/notebooks/<notebook_id>/game")
@medium
@rate_limit(60)
@endpoint(internal=True)
def save(notebook: OwnNotebook) -> NotebookState:
    """Put the game into the library, finished or not, or correct the one that was put there."""
    reading = read(notebook.jottings)
    save_game(notebook, reading)
    return show(notebook, reading)


@blueprint.delete("/api/v1/notebooks/<notebook_id>")
@endpoint(internal=True)
def delete(notebook: OwnNotebook) -> None:
    """Delete a notebook for good. A game that was saved from it stays."""
    store.remove(db(), notebook)
