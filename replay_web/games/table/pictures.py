"""A table's pictures: how its game ended, and its match's scores."""

from typing import Annotated

from flask import Blueprint, abort
from sqlalchemy import select

from recorder.wording.match_options import describe_match
from replay_web.games.table.access import is_present
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.match_score import match_score
from replay_web.games.table.models import Table
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.ui.pictures import PICTURES_PER_MINUTE, PictureLink, PictureQuery, picture_link
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.pictures.content import short_title, stated
from tutorials.pictures.hands import ending_picture
from tutorials.pictures.scores import Player, scores_picture

blueprint = Blueprint("table_pictures", __name__)


def _present_at(table_id: str) -> Table:
    table = db().get(Table, table_id)
    return table if table and is_present(table) else abort(404)


def _reader(table: Table) -> Message | str | None:
    seat = table.seat_of(user_id())
    return seat.name if seat else None


OwnTable = Annotated[Table, Lookup(_present_at)]


@blueprint.get("/api/v1/tables/<table_id>/pictures/ending")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def ending_at_table(table: OwnTable, query: PictureQuery) -> PictureLink:
    """A picture of the winning hand, or of every hand after 黄庄. 409 until the game is over."""
    if table.ended_at is None:
        raise RefusalError(409, "not_over", Message("This game is not over yet."))
    facts = stated(
        table.title and short_title(table.title),
        Message("Game {n}", n=table.game) if table.game > 1 else None,
        query.day(table.started_at or table.created_at),
    )
    names = [seat.name for seat in table.dealt_in]
    return picture_link(ending_picture(LiveGame(db(), table).state, names, facts), _reader(table))


@blueprint.get("/api/v1/tables/<table_id>/pictures/scores")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def scores_at_table(table: OwnTable, query: PictureQuery) -> PictureLink:
    """A picture of the match's scores, as they stand at this game."""
    if table.match_id is None:
        abort(404)
    of_match = select(Table.game, Table.hu, Table.created_at).filter_by(
        code=table.code, match_id=table.match_id
    )
    games = db().execute(of_match.order_by(Table.game)).all()
    counted = {game.game: game.hu for game in games}
    hus = [counted.get(number) for number in range(1, len(table.payments) + 1)]
    seated, departed = match_score(db(), table)
    columns = [*sorted(seated, key=lambda each: each.seat.chair), *departed]
    rules = Rules.model_validate(table.rules)
    ways = describe_match(table.match_options, rules.win_on_discard and len(table.seats) > 2)
    players = [Player(each.seat.name, each.points) for each in columns]
    day = query.day(games[0].created_at)
    return picture_link(
        scores_picture(table.title, players, hus, rules, ways, [day]), _reader(table)
    )
