"""What a page needs to mark a player as a bot: its face and its level."""

from markupsafe import Markup
from typing_extensions import TypedDict

from recorder.bots import BOTS
from recorder.bots.players import BotName
from replay_web.ui.assets import asset
from schemas.messages import Message


class BotLook(TypedDict):
    """A bot's face in bot_faces.svg, and the words that say what it is."""

    head: str
    look: int
    tag: Message


def bot_look(name: Message | str) -> BotLook | None:
    """None for a person. A record may name a bot that is not ours, which has no level."""
    if not isinstance(name, BotName):
        return None
    if name.bot not in BOTS:
        return {"head": "other", "look": name.look, "tag": Message("Bot")}
    tag = Message("Bot · {level}", level=BOTS[name.bot].label)
    return {"head": name.bot, "look": name.look, "tag": tag}


def bot_face(bot: BotLook) -> Markup:
    """As `botFace` in bots.js draws it."""
    return Markup(
        '<svg class="face" data-look="{look}" viewBox="0 0 64 64" aria-hidden="true">'
        '<use href="{file}#{head}"/><use href="{file}#look-{look}"/></svg>'
    ).format(file=asset("ui/bot_faces.svg"), **bot)
