"""The table's pages."""

from typing import Final
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recorder.bots import BOTS
from recorder.game.match import next_dealer, playing
from recorder.wording.match_options import describe_match, describe_paying
from replay_web.games.table import own_tables
from replay_web.games.table.access import is_present
from replay_web.games.table.codes import table_with_code
from replay_web.games.table.hand_piles import PILE_LIMITS
from replay_web.games.table.models import Table, seat_name
from replay_web.games.table.phrases import PHRASES
from replay_web.games.table.view_models import BotLabels, TablePage
from replay_web.platform.codes import spaced
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import stored_user, user_id
from replay_web.platform.storage.database import db
from replay_web.ui.my_table import rules_query
from schemas import limits
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules

blueprint = Blueprint("table", __name__)

#: How many more unfinished games each "Show more" lists.
_LISTED_AT_ONCE: Final = 20

for _lookup in (
    own_tables.other_player_names,
    own_tables.table_to_return_to,
    own_tables.unfinished_count,
    own_tables.unfinished_games,
    seat_name,
):
    blueprint.add_app_template_global(_lookup)


@blueprint.app_template_global()
def bot_labels() -> BotLabels:
    return BotLabels({name: bot.label for name, bot in BOTS.items()})


def _render(template: str, **values: object) -> str:
    user = stored_user()
    return render_template(template, name=(user and user.name) or "", **values)


@blueprint.get("/play")
def choose() -> str:
    count = own_tables.unfinished_count()
    listed = min(max(request.args.get("listed", 0, int), _LISTED_AT_ONCE), count)
    games = own_tables.unfinished_games(listed)
    more = listed + _LISTED_AT_ONCE if count > listed else None
    return _render("table/play.html", games=games, more=more)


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
    return _render(
        "table/join.html", table=table, room=room, rules=rules, match_text=_match_text(table, rules)
    )


@blueprint.get("/play/<table_id>")
def page(table_id: str) -> ResponseReturnValue:
    table = db().get(Table, table_id) or abort(404)
    if not is_present(table):
        if table.back is None:
            abort(404)
        shelved = table.seat_of(user_id()) is not None
        return render_template("table/elsewhere.html", table_id=table.id, shelved=shelved), 404
    rules = Rules.model_validate(table.rules)
    about = TablePage(
        id=table.id,
        heights=PILE_LIMITS,
        back=table.back,
        spaced_code=spaced(table.code) if table.seat_of(user_id()) else "",
        bots=bot_labels(),
        phrases=PHRASES,
        rule_book=f"{url_for('rulebook.page')}?{urlencode(rules_query(rules))}",
        match_text=_match_text(table, rules),
        rest_ends=_rest_ends(table),
    )
    house_rules = rules.stated != DEFAULT_RULES.stated
    return render_template(
        "table/table.html", table=table, rules=rules, house_rules=house_rules, about=about
    )


def _match_text(table: Table, rules: Rules) -> Message | None:
    # A lone loser pays one share however a 点炮 is paid for.
    ways_differ = rules.win_on_discard and len(table.seats) > 2
    if table.match_id:
        return describe_match(table.match_options, ways_differ)
    paying = describe_paying(table.match_options, ways_differ)
    return Message("As in the original game, {paying}", paying=paying) if table.losers_pay else None


def _rest_ends(table: Table) -> Message:
    if table.game == table.games:
        return Message("This is the match's last game.")
    people = len(table.seats)
    endings = (None, *playing(0, people))
    if all(next_dealer(0, winner, table.dealing, people) for winner in endings):
        return Message("You play in the next game.")
    return Message("You play as soon as someone else deals.")
