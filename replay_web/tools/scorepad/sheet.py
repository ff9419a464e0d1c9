"""What is written on a score pad, and the points and totals that follow from it."""

from typing import Final, NamedTuple

from pydantic import Field

from recorder.game.match import next_dealer, payments, result_objection
from recorder.scoring.hu_table import points_for
from replay_web.platform.http.models import Answer, Body, ChosenRules
from schemas import limits
from schemas.errors import IllegalError
from schemas.events import Seat
from schemas.match import MatchOptions
from schemas.messages import Message
from schemas.reading import Name
from schemas.rules import DEFAULT_RULES

#: Well above any hand's count, so that it stops only a slip of the finger.
MOST_HU: Final = 999


class PadGame(Body):
    """One game. Without a winner it is drawn."""

    winner: Seat | None = None
    hu: int | None = Field(None, strict=True, ge=0, le=MOST_HU)
    fed_by: Seat | None = None


class Sheet(Body):
    title: str = Field("", max_length=limits.TITLE_CHARACTERS)
    players: tuple[Name, Name, Name]
    first_dealer: Seat = 0
    rules: ChosenRules = DEFAULT_RULES
    losers_pay: bool = False
    deal_passes: bool = False
    games: list[PadGame] = Field([], max_length=limits.PAD_GAMES)


class PadLine(Answer):
    """A game worked out: what it adds to each seat, and the totals after it."""

    dealer: int
    points: int
    changes: tuple[int, ...]
    totals: tuple[int, ...]


class Standing(NamedTuple):
    lines: list[PadLine]
    totals: tuple[int, ...]
    wins: tuple[int, ...]
    next_dealer: int


def add_up(sheet: Sheet) -> Standing:
    """The totals after each game. None is stored, so a correction carries through to the end."""
    options = MatchOptions(
        losers_pay=sheet.losers_pay, dealing="passes_after_draw" if sheet.deal_passes else "winner"
    )
    seats = sheet.rules.setup.seats
    lines, dealer, totals = [], sheet.first_dealer, (0,) * len(seats)
    for number, game in enumerate(sheet.games, 1):
        if fault := result_objection(game.winner, game.hu, game.fed_by, sheet.rules):
            raise IllegalError(Message("Game {n}: {fault}", n=number, fault=fault))
        points = 0 if game.hu is None else points_for(game.hu, sheet.rules)
        changes = payments(game.winner, points, game.fed_by, options, sheet.rules)
        totals = tuple(total + change for total, change in zip(totals, changes, strict=True))
        lines.append(PadLine(dealer=dealer, points=points, changes=changes, totals=totals))
        dealer = next_dealer(dealer, game.winner, options.dealing, len(seats))
    winners = [game.winner for game in sheet.games]
    return Standing(lines, totals, tuple(map(winners.count, seats)), dealer)


def spreadsheet_rows(sheet: Sheet) -> list[list[Message | str | int | None]]:
    """A heading, a row for each game, and the totals."""
    names, standing = sheet.players, add_up(sheet)
    heading = Message("Game no."), Message("Dealt by"), Message("Won by"), "胡", Message("Fed by")
    rows: list[list[Message | str | int | None]] = [[*heading, *names]]
    for number, (game, line) in enumerate(zip(sheet.games, standing.lines, strict=True), 1):
        winner = Message("Drawn (黄庄)") if game.winner is None else names[game.winner]
        fed_by = None if game.fed_by is None else names[game.fed_by]
        rows.append([number, names[line.dealer], winner, game.hu, fed_by, *line.changes])
    return [*rows, [Message("Total"), *[None] * (len(heading) - 1), *standing.totals]]
