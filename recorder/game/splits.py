"""Where several games of one deal part ways."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from schemas.cards import sort_cards
from schemas.events import Action, Discard, Event, MakeMeld


class Split(NamedTuple):
    #: The events that the games share, up to the decision.
    events: tuple[Event, ...]
    #: Each choice, with the keys of the games in which it was made. The commonest is first.
    choices: list[tuple[Action, list[str]]]


def first_split(games: Mapping[str, Sequence[Event]], seat: int) -> Split | None:
    """The first decision that this seat did not make alike in all the games that reached it.

    A game counts until a move is made for its player, or it leaves the others in any other way.
    """
    following = dict(games)
    for number in range(max(map(len, games.values()), default=0)):
        ways: dict[object, list[str]] = {}
        for key, events in following.items():
            if number < len(events) and not getattr(events[number], "auto", None):
                ways.setdefault(_essence(events[number]), []).append(key)
        if not ways:
            return None
        groups = sorted(ways.values(), key=len, reverse=True)
        made = [(games[keys[0]][number], keys) for keys in groups]
        own = [
            (each, keys) for each, keys in made if isinstance(each, Action) and each.seat == seat
        ]
        if len(own) > 1:
            return Split(tuple(games[groups[0][0]][:number]), own)
        following = {key: games[key] for key in groups[0]}
    return None


def _essence(event: Event) -> object:
    """Without its thinking time, or the order of a meld's cards."""
    if not isinstance(event, Action):
        return event.type
    if isinstance(event, MakeMeld):
        return event.type, event.seat, sort_cards(event.cards)
    return event.type, event.seat, event.card if isinstance(event, Discard) else None
