"""What is written on a score pad, and the points and totals that follow from it."""

from typing import Annotated, Final, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from recorder.game.match import (
    MOST_PEOPLE,
    next_dealer,
    payments,
    people_allowed,
    playing,
    resting,
    result_objection,
)
from recorder.scoring.hu_table import points_for
from replay_web.platform.http.models import Answer, Body, ChosenRules, Omittable
from replay_web.ui.my_table import TableSetup
from schemas import limits
from schemas.errors import IllegalError, UnreadableError
from schemas.events import is_none
from schemas.match import Dealing, Paying
from schemas.messages import Joined, Message
from schemas.reading import Name
from schemas.rules import DEFAULT_RULES

#: Well above any hand's count, so that it stops only a slip of the finger.
MOST_HU: Final = 999
#: A place in `players`.
Person = Annotated[int, Field(ge=0, lt=MOST_PEOPLE, strict=True)]


class RestingError(IllegalError):
    """A game names as its winner or discarder the one who rests in it."""

    code = "rests"


class PadGame(Body):
    """One game. Without a winner it is drawn."""

    winner: Person | None = None
    hu: int | None = Field(None, strict=True, ge=0, le=MOST_HU)
    fed_by: Person | None = None
    dealer: Person | None = Field(None, exclude_if=is_none)
    """Who dealt it, if not the one whose turn it was. It is kept only where they differ."""
    record: str | None = Field(None, max_length=64, exclude_if=is_none)
    """The id of its record in the library, if it was noted."""


def _none_empty(names: object) -> object:
    for number, name in enumerate(names if isinstance(names, list | tuple) else (), 1):
        if isinstance(name, str) and not name.strip():
            raise UnreadableError(Message("The name of player {n} is empty.", n=number))
    return names


class Sheet(Body, Paying):
    title: str = Field("", max_length=limits.TITLE_CHARACTERS)
    players: Annotated[
        tuple[Name, ...], Field(min_length=2, max_length=MOST_PEOPLE), BeforeValidator(_none_empty)
    ]
    """In the order of play: one for each seat, or four, of whom one rests in each game."""
    first_dealer: Person = 0
    rules: ChosenRules = DEFAULT_RULES
    dealing: Dealing | None = None
    """Who deals next. If it is not given, `deal_passes` decides."""
    deal_passes: bool = False
    """True stands for `passes_after_draw`, and false for `winner`."""
    games: list[PadGame] = Field([], max_length=limits.PAD_GAMES)

    @model_validator(mode="after")
    def _names_only_its_players(self) -> Self:
        people, allowed = len(self.players), people_allowed(self.rules)
        if people not in allowed:
            message = Message(
                "There are {n} players, and rules for {seats} seats need one of: {allowed}.",
                n=people,
                seats=self.rules.seats,
                allowed=Joined(map(str, allowed)),
            )
            raise UnreadableError(message)
        named = {"first_dealer": self.first_dealer} | {
            f"games[{index}].{role}": getattr(game, role) or 0
            for index, game in enumerate(self.games)
            for role in ("winner", "fed_by", "dealer")
        }
        for place, person in named.items():
            if person >= people:
                message = Message("{place}: the players are 0 to {n}.", place=place, n=people - 1)
                raise UnreadableError(message)
        return self

    @property
    def table(self) -> TableSetup:
        return TableSetup(
            rules=self.rules,
            people=len(self.players),
            dealing=self.dealing or dealing_for(self.deal_passes),
            **{name: getattr(self, name) for name in Paying.model_fields},
        )


def dealing_for(deal_passes: bool) -> Dealing:
    return "passes_after_draw" if deal_passes else "winner"


def passes(dealing: Dealing) -> bool:
    """`deal_passes`: whether the deal passes on unless the dealer wins."""
    return dealing in ("unless_dealer_wins", "passes_after_draw")


class PadLine(Answer):
    """A game worked out: what it adds to each player, and the totals after it."""

    dealer: int
    resting: Omittable[int] = None
    """Of four players, the one who sat it out."""
    points: int
    changes: tuple[int, ...]
    totals: tuple[int, ...]


class Standing(NamedTuple):
    #: As written, less each `dealer` who was due to deal anyway.
    games: list[PadGame]
    lines: list[PadLine]
    totals: tuple[int, ...]
    wins: tuple[int, ...]
    next_dealer: int


def add_up(sheet: Sheet) -> Standing:
    """The totals after each game. None is stored, so a correction carries through to the end."""
    options, people = sheet.table.options, len(sheet.players)
    games, lines, due, totals = [], [], sheet.first_dealer, (0,) * people
    for number, game in enumerate(sheet.games, 1):
        dealer = due if game.dealer is None else game.dealer
        _check(number, game, dealer, sheet)
        points = 0 if game.hu is None else points_for(game.hu, sheet.rules)
        changes = _changes(game, points, dealer, sheet)
        totals = tuple(total + change for total, change in zip(totals, changes, strict=True))
        rests = resting(dealer, people)
        lines.append(
            PadLine(dealer=dealer, resting=rests, points=points, changes=changes, totals=totals)
        )
        games.append(game.model_copy(update={"dealer": None}) if game.dealer == due else game)
        due = next_dealer(dealer, game.winner, options.dealing, people)
    winners = [game.winner for game in sheet.games]
    return Standing(games, lines, totals, tuple(map(winners.count, range(people))), due)


def _check(number: int, game: PadGame, dealer: int, sheet: Sheet) -> None:
    if fault := result_objection(game.winner, game.hu, game.fed_by, sheet.rules):
        raise IllegalError(Message("Game {n}: {fault}", n=number, fault=fault))
    rests = resting(dealer, len(sheet.players))
    if rests is None or rests not in (game.winner, game.fed_by):
        return
    names = {"dealer": sheet.players[dealer], "name": sheet.players[rests]}
    fault = (
        Message("If {dealer} deals, {name} rests, and so cannot win.", **names)
        if rests == game.winner
        else Message("If {dealer} deals, {name} rests, and so cannot throw a card.", **names)
    )
    raise RestingError(Message("Game {n}: {fault}", n=number, fault=fault))


def _changes(game: PadGame, points: int, dealer: int, sheet: Sheet) -> tuple[int, ...]:
    """What a game adds to each person's total."""
    seated = playing(dealer, len(sheet.players))
    winner, fed_by = (None if p is None else seated.index(p) for p in (game.winner, game.fed_by))
    paid = dict(zip(seated, payments(winner, points, fed_by, sheet, sheet.rules), strict=True))
    return tuple(paid.get(person, 0) for person in range(len(sheet.players)))


def spreadsheet_rows(sheet: Sheet) -> list[list[Message | str | int | None]]:
    """A heading, a row for each game, and the totals.

    The rules stand in a spare cell of the totals' row, because programs take the last row for the
    totals and the last columns for the players.
    """
    names, standing = sheet.players, add_up(sheet)
    heading: list[Message | str] = [Message("Game no."), Message("Dealt by"), Message("Won by")]
    heading += ["胡", Message("Fed by")]
    if len(names) > sheet.rules.seats:
        heading.append(Message("Rested"))
    rows: list[list[Message | str | int | None]] = [[*heading, *names]]
    for number, (game, line) in enumerate(zip(sheet.games, standing.lines, strict=True), 1):
        winner = Message("Drawn (黄庄)") if game.winner is None else names[game.winner]
        fed_by = None if game.fed_by is None else names[game.fed_by]
        rested = [] if line.resting is None else [names[line.resting]]
        rows.append([number, names[line.dealer], winner, game.hu, fed_by, *rested, *line.changes])
    table = sheet.table
    played_by = Message("{rules}. {ways}", rules=table.rules_text, ways=table.match_text)
    return [*rows, [Message("Total"), played_by, *[None] * (len(heading) - 2), *standing.totals]]
