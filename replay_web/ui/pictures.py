"""Pictures for a chat, and the previews of links.

A picture's address is its content, compressed and signed. So it needs no cookie, which a chat
app's saver or crawler would not send; it opens nothing but itself; and nothing is stored.
"""

import io
from datetime import datetime, timedelta, timezone
from hashlib import sha256
from threading import Lock
from typing import Final, Literal

from cachetools import LRUCache, cached
from flask import Blueprint, Response, abort, current_app, render_template, url_for
from itsdangerous import BadData, URLSafeSerializer
from markupsafe import Markup
from PIL.Image import Image
from pydantic import Field, ValidationError

from recorder.bots.players import BotName
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.models import Answer, Body, Text
from replay_web.platform.http.origin import share_origin
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.language import language, say
from replay_web.ui.cards.pictures import card_picture, cards_url
from schemas.messages import Message
from tutorials.pictures.content import TITLE_LETTERS, Picture, Pile, Preview, Words, shortened
from tutorials.pictures.drawing import PREVIEW_SIZE, draw_picture, draw_preview

blueprint = Blueprint("pictures", __name__)

PICTURES_PER_MINUTE: Final = 60
#: A process keeps so much of what it has drawn, which is about 40 pictures.
_CACHED_BYTES: Final = 16_000_000
_DESCRIPTION_LETTERS: Final = 200
Kind = Literal["pictures", "previews"]


class PictureQuery(Body):
    utc_offset: int = Field(0, ge=-900, le=900)
    """In minutes, for the reader's date."""

    def day(self, moment: datetime) -> Message:
        """A time without a zone is on the same day for every reader."""
        if moment.tzinfo and 1 < moment.year < 9999:
            moment = moment.astimezone(timezone(timedelta(minutes=self.utc_offset)))
        return Message(
            "{year}-{month:02}-{day:02}", year=moment.year, month=moment.month, day=moment.day
        )


class PictureLink(Answer):
    url: str
    """A PNG, which anyone who has this address may fetch."""
    text: Text
    """What it is of, for its `alt` and its file's name."""
    unnamed: bool
    """Whether it calls its reader by a letter, and would use their name if they gave one."""


def picture_link(picture: Picture, reader: Words | None = None) -> PictureLink:
    """`reader` is what the picture's game calls the visitor, if they played in it."""
    text = " ".join(map(say, filter(None, (picture.headline, picture.figure))))
    lettered = reader if isinstance(reader, Message) and not isinstance(reader, BotName) else None
    unnamed = lettered and say(lettered) in picture.model_dump_json(context={"lang": language()})
    return PictureLink(url=_address("pictures", picture), text=text, unnamed=bool(unnamed))


def picture_response(picture: Picture) -> Response:
    """The picture itself, for a route that has checked who may see it."""
    return Response(
        _png("pictures", _token("pictures", picture), cards_url()), mimetype="image/png"
    )


@blueprint.app_template_global()
def link_preview(title: Text, description: Text, hand: list[Pile] | None = None) -> Markup:
    """A page's Open Graph tags. Give it only what everyone who has the link may see."""
    title, description = say(title), shortened(say(description), _DESCRIPTION_LETTERS)
    words = [shortened(text, TITLE_LETTERS) for text in (title, description)]
    preview = Preview(title=words[0], line=words[1], hand=hand or [])
    image = share_origin() + _address("previews", preview)
    return Markup(
        render_template(
            "ui/preview.html", title=title, description=description, image=image, size=PREVIEW_SIZE
        )
    )


@blueprint.get("/<any(pictures, previews):kind>/<token>/huapai.png")
@slow
@rate_limit(PICTURES_PER_MINUTE)
def image(kind: Kind, token: str) -> Response:
    response = Response(_png(kind, token, cards_url()), mimetype="image/png")
    # With a cookie it is drawn in the visitor's own deck.
    response.headers["Cache-Control"] = "private, max-age=86400"
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def _signer(kind: Kind) -> URLSafeSerializer:
    return URLSafeSerializer(current_app.secret_key or "", salt=kind)


def _token(kind: Kind, content: Picture | Preview) -> str:
    lang = language()
    data = content.model_dump(mode="json", exclude_defaults=True, context={"lang": lang})
    return _signer(kind).dumps([lang, data])


def _address(kind: Kind, content: Picture | Preview) -> str:
    # Another deck makes another address, or the browser would show the picture that it has.
    deck = sha256(cards_url().encode()).hexdigest()[:6] if kind == "pictures" else None
    return url_for("pictures.image", kind=kind, token=_token(kind, content), deck=deck)


@cached(LRUCache(_CACHED_BYTES, len), lock=Lock())
def _png(kind: Kind, token: str, deck: str) -> bytes:
    """`deck` is only for the cache's key."""
    file = io.BytesIO()
    _draw(kind, token).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _draw(kind: Kind, token: str) -> Image:
    try:
        lang, data = _signer(kind).loads(token)
        content = (Picture if kind == "pictures" else Preview).model_validate(data)
    except (BadData, ValidationError):
        abort(404)
    if isinstance(content, Picture):
        return draw_picture(content, lang, card_picture)
    return draw_preview(content, lang, card_picture)
