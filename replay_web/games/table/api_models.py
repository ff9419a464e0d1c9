"""What the table's routes take, and their short answers. view_models.py has the view."""

from typing import Annotated, Final, Literal

from pydantic import Field, StringConstraints

from recorder.game.match import MOST_PEOPLE
from replay_web.games.table.hand_piles import SentPiles
from replay_web.games.table.models import RESTING, STAND_IN_BOT
from replay_web.games.table.phrases import Phrase
from replay_web.platform.http.models import Answer, Body, ChosenRules, Internal, QueryNumber
from schemas import limits
from schemas.events import Count
from schemas.match import MatchOptions
from schemas.reading import Json
from schemas.rules import DEFAULT_RULES, Rules

#: In `seats`, a seat for a person rather than a bot.
HUMAN: Final = "human"

_Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_CHARACTERS)]


class TableOptions(Body, MatchOptions):
    seats: list[str] = Field([HUMAN, "greedy", "greedy"], min_length=2, max_length=MOST_PEOPLE)
    """For each place round the table, "human" or the name of a bot. You get the first human one.
    Two make it a game of two, unless `rules` say otherwise. Of four, one rests in each game."""
    rules: ChosenRules = DEFAULT_RULES
    timers: bool | None = None
    """By default, on among people and off against bots."""
    seed: Annotated[int, Field(ge=0, le=limits.TABLE_SEED, strict=True)] | None = None
    """The same seed gives the same deals. Against bots only."""
    help: bool = False
    """Turns on the live count, the waits and warnings. Against bots only."""
    games: Annotated[int, Field(ge=1, le=limits.MATCH_GAMES, strict=True)] | None = None
    """How many games the match has. Null for no limit."""
    deal_passes: bool = False
    """Without `dealing`, true stands for `passes_after_draw`."""

    @property
    def match_options(self) -> MatchOptions:
        chosen = self.model_dump(include=set(MatchOptions.model_fields))
        if self.deal_passes and "dealing" not in self.model_fields_set:
            chosen["dealing"] = "passes_after_draw"
        return MatchOptions(**chosen)

    def seats_under(self, rules: Rules) -> list[str]:
        """`seats` or, if they were not given, as many of the default ones as these rules have."""
        given = "seats" in self.model_fields_set
        return self.seats if given else self.seats[: len(rules.setup.seats)]


class BranchPoint(Body):
    """The place in a stored game from which a table plays on."""

    record: str = Field(max_length=limits.NAME_CHARACTERS)
    """The record's id."""
    event: Count
    """The last event that the two games share."""


class NewTable(TableOptions):
    name: _Name | None = None
    """Your name at the table. It becomes your name on the site."""
    parent: BranchPoint | None = None
    """Play on from this event, with that game's rules and paying.
    Only `seats`, `help` and `name` apply."""


class OpenedTable(Answer):
    id: str
    code: str
    """The invitation, with which others join or watch."""


class TableQuery(Body):
    since: QueryNumber = None
    """Begin `history` at this step. Its last twelve entries then each carry a `table`."""


class TablePoll(TableQuery):
    revision: QueryNumber = None
    """The last that you saw. The answer is 204 for as long as it is the latest."""


class TableFollowing(Body):
    push: Internal[bool] = False
    """Also send the view, as a `push` event, where that spares you a request."""


class TableJoin(Body):
    code: str = Field("", max_length=limits.NAME_CHARACTERS)
    """The invitation. It is not needed to take your own seat back."""
    name: _Name | None = None
    """Your name at the table. It becomes your name on the site."""
    watch: bool = False
    """Join as a spectator."""


class TableVersion(Body):
    version: int = Field(strict=True)
    """Of the view that you decided from. A stale one answers 409."""


class TableTakeBack(TableVersion):
    skip_idle: Internal[bool] = False
    """Go back past a 请统 in which you had nothing to declare."""


class TablePhrase(Body):
    phrase: Phrase


class TableMove(TableVersion):
    action: Json
    """One of the view's `actions`. It may leave out `seat`, and a win its `hu` and `points`."""
    piles: SentPiles | None = None
    """With a discard: your piles without that card, to say which of two equal cards it was."""
    warn: bool = False
    """If help is on, a grave mistake is not made, and the view carries a `warning`."""


class SeatChange(Body):
    """What is left out stays as it is."""

    piles: SentPiles | None = None
    """Your hand as nine lists of cards."""
    arrange: bool = False
    """Have the solver arrange your piles."""
    trustee: bool | None = None
    """托管: whether a bot plays for you."""
    help: bool | None = None
    """The live count, the waits and warnings. Against bots only."""
    cleared: Internal[bool | None] = None
    """Leaves the game out of your list of unfinished ones, until you next move in it."""


class StandInRequest(Body):
    seat: Annotated[int, Field(ge=0, le=RESTING, strict=True)]
    """An index into the view's `players`."""
    bot: str = STAND_IN_BOT
    """The bot that takes a free seat."""


class TableHelpQuestion(Body):
    ask: Literal["hint", "why"]
    """The best move, or why you cannot win."""
