from collections.abc import Sequence
from typing import Any, Final

from flask import Blueprint, Response, abort, render_template, request
from pydantic import Field
from sqlalchemy import select, update

from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.responses import spreadsheet
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from replay_web.tools.scorepad.models import Pad
from replay_web.tools.scorepad.sheet import MOST_HU, Sheet, reckon, spreadsheet_rows
from schemas.messages import Message

blueprint = Blueprint("scorepad", __name__)

_PAGE: Final = 30


class _Change(Sheet):
    version: int = Field(ge=0, lt=2**31)
    shared: bool = False


@blueprint.get("/calculator/pads")
def list_page() -> str:
    page = min(max(request.args.get("page", 0, type=int), 0), 10**6)
    pads = _my_pads(_PAGE + 1, skip=page * _PAGE)
    return render_template(
        "scorepad/list.html",
        pads=[_describe(pad) for pad in pads[:_PAGE]],
        older=page + 1 if len(pads) > _PAGE else None,
    )


@blueprint.get("/calculator/pads/<pad_id>")
def pad_page(pad_id: str) -> str:
    pad = _describe(_visible(pad_id))
    return render_template("scorepad/pad.html", pad=pad, most_hu=MOST_HU)


@blueprint.post("/api/v1/pads")
@rate_limit(60)
def create() -> tuple[dict[str, Any], int]:
    pad = Pad(content=_checked(json_body(Sheet)), owner_id=me().id)
    db().add(pad)
    db().flush()
    return _describe(pad), 201


@blueprint.get("/api/v1/pads/<pad_id>")
def read(pad_id: str) -> dict[str, Any]:
    return _describe(_visible(pad_id))


@blueprint.put("/api/v1/pads/<pad_id>")
def rewrite(pad_id: str) -> dict[str, Any]:
    pad, change = _own(pad_id), json_body(_Change)
    written = db().scalar(
        update(Pad)
        .where(Pad.id == pad.id, Pad.version == change.version)
        .values(
            content=_checked(change),
            shared=change.shared,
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
def delete(pad_id: str) -> tuple[str, int]:
    db().delete(_own(pad_id))
    return "", 204


@blueprint.get("/api/v1/pads/<pad_id>/csv")
def export(pad_id: str) -> Response:
    pad = _visible(pad_id)
    name = pad.sheet.title or f"huapai-{pad.created_at.date()}"
    return spreadsheet(spreadsheet_rows(pad.sheet), f"{name}.csv")


@blueprint.app_template_global()
def latest_pad() -> Pad | None:
    return next(iter(_my_pads(1)), None)


def _my_pads(most: int, skip: int = 0) -> Sequence[Pad]:
    mine = select(Pad).where(Pad.owner_id == user_id()).order_by(Pad.changed_at.desc(), Pad.id)
    return db().scalars(mine.offset(skip).limit(most)).all()


def _visible(pad_id: str) -> Pad:
    pad = db().get(Pad, pad_id)
    return pad if pad and (pad.shared or pad.owner_id == user_id()) else abort(404)


def _own(pad_id: str) -> Pad:
    pad = _visible(pad_id)
    return pad if pad.owner_id == user_id() else abort(404)


def _checked(sheet: Sheet) -> dict[str, Any]:
    reckon(sheet)
    return sheet.model_dump(mode="json", include=set(Sheet.model_fields))


def _describe(pad: Pad) -> dict[str, Any]:
    reckoning = reckon(pad.sheet)
    return {
        "id": pad.id,
        "version": pad.version,
        "mine": pad.owner_id == user_id(),
        "shared": pad.shared,
        "created_at": pad.created_at,
        **pad.content,
        **reckoning._asdict(),
        "lines": [line._asdict() for line in reckoning.lines],
    }
