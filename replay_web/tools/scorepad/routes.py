from collections.abc import Sequence
from typing import Annotated, Any, Final
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request
from sqlalchemy import bindparam, select, update

from recorder.game.match import resting
from recorder.game.replay import state_at
from replay_web.games.library import visible_among
from replay_web.games.notebook import saved_game
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import spreadsheet
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.language import say
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.tools.scorepad.api_models import PadChange, PadState, WrittenGame
from replay_web.tools.scorepad.models import Pad
from replay_web.tools.scorepad.noted_games import notebook_urls, noted_entry
from replay_web.tools.scorepad.pictures import describe_totals, pad_picture
from replay_web.tools.scorepad.sheet import MOST_HU, Sheet, add_up, passes, spreadsheet_rows
from replay_web.ui.my_table import my_table, rules_query
from replay_web.ui.pictures import PICTURES_PER_MINUTE, PictureLink, PictureQuery, picture_link
from schemas.messages import Message

blueprint = Blueprint("scorepad", __name__)
blueprint.add_app_template_global(describe_totals)

_PAGE: Final = 30


def _visible(pad_id: str) -> Pad:
    pad = db().get(Pad, pad_id)
    return pad if pad and (pad.shared or pad.owner_id == user_id()) else abort(404)


def _own(pad_id: str) -> Pad:
    pad = _visible(pad_id)
    return pad if pad.owner_id == user_id() else abort(404)


VisiblePad = Annotated[Pad, Lookup(_visible)]
OwnPad = Annotated[Pad, Lookup(_own)]


@blueprint.get("/calculator/pads")
def list_page() -> str:
    page = min(max(request.args.get("page", 0, type=int), 0), 10**6)
    pads = _my_pads(_PAGE + 1, skip=page * _PAGE)
    last, mine = pads[0].sheet if pads else None, my_table()
    # The same people mostly meet again. So do their ways, for one who has not told us them.
    table = last.table if last and mine.origin == "default" else mine.setup
    names, first_dealer = last.players if last else (), 0
    if noted := saved_game(request.args.get("notebook")):
        rules, names = noted.record.rules, tuple(map(say, noted.names))
        first_dealer = state_at(noted.record, 0).dealer
        table = table.with_rules(rules).model_copy(update={"people": rules.seats})
    return render_template(
        "scorepad/list.html",
        table=table,
        names=names,
        first_dealer=first_dealer,
        notebook=request.args["notebook"] if noted else None,
        pads=[_describe(pad) for pad in pads[:_PAGE]],
        older=page + 1 if len(pads) > _PAGE else None,
    )


@blueprint.get("/calculator/pads/<pad_id>")
def pad_page(pad_id: str) -> str:
    pad = _visible(pad_id)
    noted = noted_entry(saved_game(request.args.get("notebook")), pad.sheet)
    return render_template(
        "scorepad/pad.html", pad=_describe(pad), table=pad.sheet.table, most_hu=MOST_HU, noted=noted
    )


@blueprint.post("/api/v1/pads")
@rate_limit(60)
@endpoint(201)
def create(body: Sheet) -> PadState:
    """Start a score pad."""
    pad = Pad(content=_checked(body), owner_id=me().id)
    db().add(pad)
    db().flush()
    return _describe(pad)


@blueprint.get("/api/v1/pads/<pad_id>")
@endpoint()
def read(pad: VisiblePad) -> PadState:
    """A score pad that is yours or shared."""
    return _describe(pad)


@blueprint.put("/api/v1/pads/<pad_id>")
@endpoint()
def rewrite(pad: OwnPad, body: PadChange) -> PadState:
    """Write the whole pad anew. A stale `version` answers 409."""
    written = db().scalar(
        update(Pad)
        .where(Pad.id == pad.id, Pad.version == body.version)
        .values(
            content=_checked(body.applied_to(pad.sheet)),
            shared=body.shared,
            version=Pad.version + 1,
            changed_at=now(),
        )
        .returning(Pad.id)
    )
    if written is None:
        message = Message("This score pad has changed meanwhile. Check it, then try again.")
        raise RefusalError(409, "stale", message)
    db().refresh(pad)
    return _describe(pad)


@blueprint.delete("/api/v1/pads/<pad_id>")
@endpoint()
def delete(pad: OwnPad) -> None:
    """Delete a score pad for good."""
    db().delete(pad)


@blueprint.get("/api/v1/pads/<pad_id>/csv")
@endpoint(gives="text/csv")
def export(pad: VisiblePad) -> Response:
    """A row for each game, then the totals, with the rules in their second cell."""
    name = pad.sheet.title or f"huapai-{pad.created_at.date()}"
    return spreadsheet(spreadsheet_rows(pad.sheet), f"{name}.csv")


@blueprint.get("/api/v1/pads/<pad_id>/picture")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def picture_of_pad(pad: VisiblePad, query: PictureQuery) -> PictureLink:
    """A picture of the standings, and of each game's points."""
    return picture_link(pad_picture(pad.sheet, query.day(pad.created_at)))


@blueprint.app_template_global()
def latest_pad() -> Pad | None:
    return next(iter(_my_pads(1)), None)


@blueprint.app_template_global()
def pad_to_count_for() -> Pad | None:
    """The visitor's pad that sent them to the calculator, or if none did, their latest."""
    return own_pad(request.args["pad"]) if "pad" in request.args else latest_pad()


@blueprint.app_template_global()
def own_pad(pad_id: str | None) -> Pad | None:
    pad = db().get(Pad, pad_id) if pad_id else None
    return pad if pad and pad.owner_id == user_id() else None


_MY_PADS = (
    select(Pad)
    .filter_by(owner_id=bindparam("owner_id"))
    .order_by(Pad.changed_at.desc(), Pad.id)
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)


def _my_pads(most: int, skip: int = 0) -> Sequence[Pad]:
    return db().scalars(_MY_PADS, {"owner_id": user_id(), "skip": skip, "most": most}).all()


def _checked(sheet: Sheet) -> dict[str, Any]:
    dealing = sheet.table.dealing
    settled = {"games": add_up(sheet).games, "dealing": dealing, "deal_passes": passes(dealing)}
    return sheet.model_copy(update=settled).model_dump(mode="json", include=set(Sheet.model_fields))


def _describe(pad: Pad) -> PadState:
    sheet = pad.sheet
    standing, table, people = add_up(sheet), sheet.table, len(sheet.players)
    return PadState(
        id=pad.id,
        version=pad.version,
        mine=pad.owner_id == user_id(),
        shared=pad.shared,
        created_at=pad.created_at,
        title=sheet.title,
        players=sheet.players,
        first_dealer=sheet.first_dealer,
        rules=sheet.rules,
        **table.options.model_dump(),
        deal_passes=passes(table.dealing),
        games=[WrittenGame(**dict(game)) for game in sheet.games],
        lines=standing.lines,
        totals=standing.totals,
        wins=standing.wins,
        next_dealer=standing.next_dealer,
        next_resting=resting(standing.next_dealer, people),
        resting_by_dealer=[resting(dealer, people) for dealer in range(people)],
        notebook_by_dealer=notebook_urls(pad.id, sheet),
        open_records=visible_among({game.record for game in sheet.games if game.record}),
        rules_query=urlencode(rules_query(sheet.rules)),
        rules_text=table.rules_text,
        match_text=table.match_text,
    )
