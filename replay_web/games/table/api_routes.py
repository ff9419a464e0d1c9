"""The table's API. docs/bots.md shows how to play through it."""

from flask import Blueprint, Response, abort

from replay_web.games.library import visible_game
from replay_web.games.table import coach_help, moves, phrases, seating
from replay_web.games.table.access import (
    is_present,
    is_unchanged,
    own_seat,
    revision,
    revisions,
    update_table,
)
from replay_web.games.table.api_models import (
    NewTable,
    OpenedTable,
    SeatChange,
    StandInRequest,
    TableFollowing,
    TableHelpQuestion,
    TableJoin,
    TableMove,
    TablePhrase,
    TablePoll,
    TableQuery,
    TableTakeBack,
)
from replay_web.games.table.branching import open_branch
from replay_web.games.table.codes import is_code_of
from replay_web.games.table.hand_piles import solver_piles, sync_with_hand
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.models import Table, Watcher
from replay_web.games.table.new_tables import open_table
from replay_web.games.table.pushed_views import bookmark_of, pushed_views
from replay_web.games.table.table_view import table_view
from replay_web.games.table.view_models import MoveAdvice, TableHelpAnswer, TableView
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.models import Created
from replay_web.platform.http.pushes import note_answer, subscribe
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.streams import EVENT_STREAM, stream
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.database import db, insert_new

blueprint = Blueprint("table_api", __name__)

_TABLE = "/api/v1/tables/<table_id>"


def _own_view(game: LiveGame, query: TableQuery, warning: MoveAdvice | None = None) -> TableView:
    since = query.since and max(query.since, 0)
    own = table_view(game, game.table.seat_of(user_id()), since, warning)
    note_answer((game.table.id, user_id()), bookmark_of(own))
    return own


def _save_visitor(name: str | None) -> str:
    """Store the visitor under this name and return their id.

    It commits at once, so that the rollback before a retry of the table's update cannot undo it.
    """
    user = me()
    user.name = name or user.name
    db().commit()
    return user.id


@blueprint.post("/api/v1/tables")
@rate_limit(120)
@endpoint(201)
def create(body: NewTable) -> OpenedTable:
    """Open a table and sit down at it. The game starts when every seat is taken."""
    if body.parent:
        stored = visible_game(body.parent.record)
        table = open_branch(db(), _save_visitor(body.name), stored, body.parent, body)
    else:
        table = open_table(db(), _save_visitor(body.name), body)
    return OpenedTable(id=table.id, code=table.code)


@blueprint.get(_TABLE)
@endpoint()
def read(table_id: str, query: TablePoll) -> TableView | None:
    """Your view of a table that you sit at or watch. With `revision`, 204 while nothing is new."""
    if query.revision is not None and is_unchanged(table_id, query.revision):
        return None
    game, _ = update_table(table_id, lambda game: None)
    # The move that was due may have been a secret pass, which must look as if nothing happened.
    if revision(game.table, game.table.seat_of(user_id())) == query.revision:
        return None
    return _own_view(game, query)


@blueprint.get(f"{_TABLE}/stream")
@endpoint(gives=EVENT_STREAM)
def follow(table_id: str, query: TableFollowing) -> Response:
    """Server-sent events: your view's `revision`, now and whenever it changes."""
    table = db().get(Table, table_id)
    if table is None or not is_present(table):
        abort(404)
    pushed = subscribe(pushed_views, table_id) if query.push else None
    return stream(revisions, (table_id, user_id()), pushed)


@blueprint.post(f"{_TABLE}/actions")
@endpoint()
def act(table_id: str, body: TableMove, query: TableQuery) -> TableView:
    """Make a move. A stale `version` answers 409 and an illegal action 422, changing nothing."""

    def change(game: LiveGame) -> MoveAdvice | None:
        seat = own_seat(game)
        moves.check_version(game, seat, body.version)
        action = moves.legal_action(game, seat, body.action)
        if body.warn and (warning := coach_help.mistake_warning(game, seat, action)):
            return warning
        moves.play(game, seat, action, body.piles)
        return None

    game, warning = update_table(table_id, change)
    return _own_view(game, query, warning)


@blueprint.patch(f"{_TABLE}/seat")
@rate_limit(600)
@endpoint()
def change_seat(table_id: str, body: SeatChange, query: TableQuery) -> TableView:
    """Arrange your piles, or switch 托管 or the coach's help. Only a running game is changed."""

    def change(game: LiveGame) -> None:
        seat = own_seat(game)
        if body.cleared is not None:
            seat.cleared = body.cleared
        if not game.playing or seat.rests:
            return
        piles = solver_piles(game.view(seat)) if body.arrange else body.piles
        if piles:
            seat.piles = sync_with_hand(piles, game.state.cards[seat.number])
            seat.revision += 1
        if body.trustee is not None:
            seating.set_trustee(game, seat, body.trustee)
        if body.help is not None:
            coach_help.switch_help(game, seat, body.help)

    return _own_view(update_table(table_id, change)[0], query)


@blueprint.post(f"{_TABLE}/join")
@rate_limit(60)
@endpoint()
def join(table_id: str, body: TableJoin, query: TableQuery) -> TableView:
    """Take a free human seat or your own again, or watch. 409 if every seat is taken."""
    user = _save_visitor(body.name)

    def change(game: LiveGame) -> None:
        if body.watch:
            insert_new(db(), Watcher, code=game.table.code, user_id=user)
        else:
            seating.sit_down(game, user)

    def admits(table: Table) -> bool:
        return is_code_of(table, body.code) or table.seat_of(user) is not None

    update_table(table_id, change, admits)
    return _own_view(update_table(table_id, lambda game: None)[0], query)


@blueprint.post(f"{_TABLE}/leave")
@endpoint()
def leave(table_id: str, query: TableQuery) -> TableView:
    """Hand your seat to a bot. Before the deal, this frees the seat."""

    def change(game: LiveGame) -> None:
        seating.leave(game, own_seat(game))

    game, _ = update_table(table_id, change)
    following = game.table.next_id and db().get(Table, game.table.next_id)
    if following and following.seat_of(user_id()):
        update_table(following.id, change)
    return _own_view(game, query)


@blueprint.post(f"{_TABLE}/stand-in")
@endpoint()
def stand_in(table_id: str, body: StandInRequest, query: TableQuery) -> TableView:
    """Give a free seat to a bot, or put an absent player's seat into 托管."""

    def change(game: LiveGame) -> None:
        seating.stand_in(game, own_seat(game), body.seat, body.bot)

    return _own_view(update_table(table_id, change)[0], query)


@blueprint.post(f"{_TABLE}/say")
@rate_limit(10)
@endpoint(internal=True)
def say(table_id: str, body: TablePhrase, query: TableQuery) -> TableView:
    """Say a set phrase to the others. 429 within a few seconds of your last."""

    def change(game: LiveGame) -> None:
        phrases.say_phrase(game, own_seat(game), body.phrase)

    return _own_view(update_table(table_id, change)[0], query)


@blueprint.post(f"{_TABLE}/next")
@rate_limit(120)
@endpoint()
def next_game(table_id: str) -> Created:
    """Sit down in the match's next game, which is a new table."""

    def deal(game: LiveGame) -> str:
        own_seat(game)
        return seating.next_table(game)

    _, next_id = update_table(table_id, deal)
    update_table(next_id, lambda game: seating.sit_down(game, user_id()), lambda table: True)
    return Created(id=next_id)


@blueprint.post(f"{_TABLE}/help")
@rate_limit(60)
@endpoint()
def ask(table_id: str, body: TableHelpQuestion) -> TableHelpAnswer:
    """Ask the coach for a hint, or why you cannot win. Against bots only."""
    return update_table(table_id, lambda game: coach_help.answer(game, own_seat(game), body.ask))[1]


@blueprint.post(f"{_TABLE}/take-back")
@rate_limit(120)
@endpoint()
def take_back(table_id: str, body: TableTakeBack, query: TableQuery) -> TableView:
    """Undo your last decision. Against bots only."""

    def change(game: LiveGame) -> None:
        seat = own_seat(game)
        coach_help.check_help(game, seat)
        moves.check_version(game, seat, body.version)
        moves.take_back(game, seat, body.skip_idle)

    return _own_view(update_table(table_id, change)[0], query)
