"""The table's pages."""

from typing import Final

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from recorder.bots import BOTS
from recorder.bots.players import display_names
from replay_web.games.table.access import is_present
from replay_web.games.table.codes import table_with_code
from replay_web.games.table.hand_piles import PILE_LIMITS
from replay_web.games.table.models import Seat, Table
from replay_web.games.table.view_models import BotLabels, TablePage
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import stored_user, user_id
from replay_web.platform.storage.database import db
from schemas import limits
from schemas.messages import Message
from schemas.rules import Rules

blueprint = Blueprint("table", __name__)

_MOST_LISTED: Final = 6


@blueprint.app_template_global()
def unfinished_tables(most: int = _MOST_LISTED) -> list[Table]:
    """The visitor's games that are still going on, the latest first."""
    own = select(Seat.table_id).filter_by(user_id=user_id(), gone=False, record_id=None)
    tables = select(Table).where(Table.id.in_(own)).order_by(Table.asked_at.desc()).limit(most)
    return list(db().scalars(tables).unique())


@blueprint.app_template_global()
def other_player_names(table: Table) -> list[Message | str]:
    """The names of the others who are seated."""
    names = display_names(tuple(seat.player for seat in table.seats))
    return [names[s.number] for s in table.seats if not s.free and s.user_id != user_id()]


@blueprint.app_template_global()
def bot_labels() -> BotLabels:
    return BotLabels({name: bot.label for name, bot in BOTS.items()})


def _render(template: str, **values: object) -> str:
    user = stored_user()
    return render_template(template, name=(user and user.name) or "", **values)


@blueprint.get("/play")
def choose() -> str:
    return _render("table/play.html")


@blueprint.get("/play/join")
@rate_limit(60)
def invitation() -> ResponseReturnValue:
    code = request.args.get("code", "")[: limits.NAME_CHARACTERS]
    table = table_with_code(db(), code)
    if table is None:
        return _render("table/join.html", table=None, code=code), 404 if code else 200
    seat = table.seat_of(user_id())
    if seat and not seat.gone:
        return redirect(url_for("table.page", table_id=table.id))
    room = table.ended_at is None and bool(seat or any(each.free for each in table.seats))
    rules = Rules.model_validate(table.rules)
    return _render("table/join.html", table=table, room=room, rules=rules)


@blueprint.get("/play/<table_id>")
def page(table_id: str) -> str:
    table = db().get(Table, table_id)
    if table is None or not is_present(table):
        abort(404)
    about = TablePage(id=table.id, heights=PILE_LIMITS, back=table.back, bots=bot_labels())
    return render_template("table/table.html", table=table, about=about)
