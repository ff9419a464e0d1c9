"""Bots. Each is a function from a seat's view, and a random generator, to one of its actions."""

from collections.abc import Callable
from pkgutil import resolve_name
from random import Random
from typing import Final, NamedTuple

from recorder.game.view import View
from schemas.errors import UnreadableError
from schemas.events import Action
from schemas.messages import Joined, Message
from schemas.reading import shorten

Bot = Callable[[View, Random], Action]


class BotEntry(NamedTuple):
    #: Its level, in a player's words.
    label: Message
    #: Named and not imported, because the solver is slow to load.
    function: str


#: Weakest first.
BOTS: Final = {
    "random": BotEntry(Message("Random"), "recorder.bots.random_play:choose"),
    "beginner": BotEntry(Message("Beginner"), "recorder.bots.beginner:choose"),
    "greedy": BotEntry(Message("Regular"), "recorder.bots.greedy:choose"),
    "coach": BotEntry(Message("Expert"), "recorder.bots.coach:choose"),
}


def load_bot(name: str) -> Bot:
    check_bot(name)
    bot: Bot = resolve_name(BOTS[name].function)
    return bot


def check_bot(name: str) -> None:
    if name not in BOTS:
        raise UnreadableError(
            Message(
                "There is no bot “{name}”. The bots are {names}.",
                name=shorten(name),
                names=Joined(BOTS),
            )
        )
