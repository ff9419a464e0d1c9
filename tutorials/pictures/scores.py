"""The picture of an evening's scores, from a score pad or a table's match."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from schemas.messages import Message
from schemas.rules import Rules
from tutorials.pictures.content import (
    Block,
    Grid,
    Picture,
    Place,
    Words,
    short_name,
    short_title,
)
from tutorials.pictures.hands import rules_note

#: The earlier games of a longer evening are added up in one row.
MOST_ROWS: Final = 20
#: Seats can change hands, so a match may have had more people than a picture has room for.
_MOST_COLUMNS, _MOST_PLACES = 5, 8


class Player(NamedTuple):
    name: Words
    #: For each game. None for a rest.
    points: Sequence[int | None]

    @property
    def total(self) -> int:
        return sum(filter(None, self.points))


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def scores_picture(
    title: str | None,
    players: Sequence[Player],
    hus: Sequence[int | None],
    rules: Rules,
    ways: Message,
    facts: Sequence[Words],
) -> Picture:
    """`hus` has each game's 胡, or None if it was drawn. `ways` says who deals and who pays."""
    players = [player._replace(name=short_name(player.name)) for player in players]
    ranked = sorted(players, key=lambda player: -player.total)
    games = Message.plural("{n} game", "{n} games", len(hus))
    fits = hus and len(players) <= _MOST_COLUMNS
    return Picture(
        seal="分",
        headline=short_title(title) if title else Message("The scores"),
        facts=[games, *facts],
        felt=[_place(player, ranked, hus) for player in ranked[:_MOST_PLACES]],
        paper=[_grid(players, hus)] if fits else [],
        notes=[Message("{rules}. {ways}", rules=rules_note(rules), ways=ways)],
    )


def _place(player: Player, ranked: Sequence[Player], hus: Sequence[int | None]) -> Block:
    # Only a game's winner gains.
    wins = [hu for hu, points in zip(hus, player.points, strict=True) if hu and (points or 0) > 0]
    detail = Message("No wins")
    if wins:
        detail = Message.plural(
            "{n} win, of {hu} 胡", "{n} wins, the best {hu} 胡", len(wins), hu=max(wins)
        )
    rank = 1 + sum(other.total > player.total for other in ranked)
    return Place(
        rank=rank,
        player=player.name,
        detail=detail,
        total=signed(player.total),
        leads=rank == 1 and player.total > ranked[-1].total,
    )


def _grid(players: Sequence[Player], hus: Sequence[int | None]) -> Block:
    summed = len(hus) - MOST_ROWS + 1 if len(hus) > MOST_ROWS else 0
    rows: list[list[Words]] = []
    if summed:
        earlier = (Player(each.name, each.points[:summed]).total for each in players)
        rows.append([f"1–{summed}", "", *map(signed, earlier)])
    for game in range(summed, len(hus)):
        result = Message("{hu} 胡", hu=hus[game]) if hus[game] else "黄庄"
        rows.append([str(game + 1), result, *(_cell(each.points[game]) for each in players)])
    return Grid(head=[Message("Game no."), "", *(each.name for each in players)], rows=rows)


def _cell(points: int | None) -> Words:
    return Message("rested") if points is None else signed(points) if points else "·"
