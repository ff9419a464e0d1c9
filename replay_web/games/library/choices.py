"""The library's filters and sorts, as an address names them."""

from typing import Final

from flask import request

from recorder.wording.house_rules import PRESET_LABELS
from replay_web.games.library.search import Search
from schemas import limits
from schemas.errors import TooLargeError, UnreadableError
from schemas.messages import Joined, Message
from schemas.reading import shorten

#: For each argument: its label, and the words for each value. The first value is the default.
CHOICES: Final[dict[str, tuple[Message, dict[str, Message]]]] = {
    "show": (
        Message("Which games"),
        {
            "": Message("All games"),
            "played": Message("Played by me"),
            "won": Message("Won by me"),
            "annotated": Message("With notes"),
            "shared": Message("Shared by link"),
            "deleted": Message("Recently deleted"),
        },
    ),
    "result": (
        Message("Result"),
        {
            "": Message("Any result"),
            "win": Message("Ended in a win"),
            "drawn": Message("Drawn (黄庄)"),
            "unfinished": Message("Unfinished"),
            "broken": Message("Breaks a rule"),
        },
    ),
    "rules": (
        Message("House rules"),
        {"": Message("Any rules"), **PRESET_LABELS, "custom": Message("Other rules")},
    ),
    "sort": (
        Message("Order of games"),
        {
            "newest": Message("Newest first"),
            "oldest": Message("Oldest first"),
            "added": Message("Last added"),
            "hu": Message("Most 胡 first"),
        },
    ),
}


def asked_search() -> Search:
    text = request.args.get("q", "")
    if len(text) > limits.SEARCH_CHARACTERS:
        raise TooLargeError(
            Message("A search is at most {n} characters long.", n=limits.SEARCH_CHARACTERS)
        )
    chosen = {name: _chosen(name) for name in CHOICES}
    sort = chosen.pop("sort")
    edges = request.args.get("after"), request.args.get("before")
    return Search(text, tuple(filter(None, chosen.values())), sort, *edges)


def _chosen(name: str) -> str:
    values = list(CHOICES[name][1])
    value = request.args.get(name) or values[0]
    if value not in values:
        found, choices = f"{name}={shorten(value)}", Joined(filter(None, values))
        raise UnreadableError(
            Message("{found} is not one of {choices}.", found=found, choices=choices)
        )
    return value
