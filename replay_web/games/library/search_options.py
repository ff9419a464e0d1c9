"""The library's filters and sort orders: their names in a query, and their labels."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from recorder.wording.house_rules import PRESET_LABELS
from replay_web.games.library.search import Search
from schemas import limits
from schemas.errors import TooLargeError, UnreadableError
from schemas.messages import Joined, Message
from schemas.reading import shorten


class SearchOption(NamedTuple):
    label: Message
    #: The label of each value. The first value is the default.
    values: dict[str, Message]


#: By the name of the query's parameter.
SEARCH_OPTIONS: Final = {
    "show": SearchOption(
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
    "result": SearchOption(
        Message("Result"),
        {
            "": Message("Any result"),
            "win": Message("Ended in a win"),
            "drawn": Message("Drawn (黄庄)"),
            "unfinished": Message("Unfinished"),
            "broken": Message("Breaks a rule"),
        },
    ),
    "rules": SearchOption(
        Message("House rules"),
        {
            "": Message("Any rules"),
            **PRESET_LABELS,
            "custom": Message("Other rules"),
            "two": Message("Games of two"),
            "unknown": Message("With an unknown rule"),
        },
    ),
    "sort": SearchOption(
        Message("Order of games"),
        {
            "newest": Message("Newest first"),
            "oldest": Message("Oldest first"),
            "added": Message("Last added"),
            "hu": Message("Most 胡 first"),
        },
    ),
}


def read_search(query: Mapping[str, str]) -> Search:
    """The search that a query's parameters ask for. A value that no option has is refused."""
    text = query.get("q", "")
    if len(text) > limits.SEARCH_CHARACTERS:
        raise TooLargeError(
            Message("A search is at most {n} characters long.", n=limits.SEARCH_CHARACTERS)
        )
    chosen = {name: _chosen_value(name, query) for name in SEARCH_OPTIONS}
    sort = chosen.pop("sort")
    filters = tuple(filter(None, chosen.values()))
    return Search(text, filters, sort, query.get("after"), query.get("before"))


def _chosen_value(name: str, query: Mapping[str, str]) -> str:
    values = list(SEARCH_OPTIONS[name].values)
    value = query.get(name) or values[0]
    if value not in values:
        found, choices = f"{name}={shorten(value)}", Joined(filter(None, values))
        raise UnreadableError(
            Message("{found} is not one of {choices}.", found=found, choices=choices)
        )
    return value
