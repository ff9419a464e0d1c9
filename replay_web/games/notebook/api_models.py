"""What the notebook's routes take and give. They are only for its page."""

from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, Field, model_validator

from recorder.notebook.edits import Edit
from recorder.notebook.lines import Call, Kind, PlayerName, Setup
from replay_web.platform.http.models import Answer, Body, ChosenRules, StatedRules, Text
from replay_web.ui.board import Board
from schemas.errors import UnreadableError
from schemas.events import Seat
from schemas.record import no_such_seat
from schemas.rules import DEFAULT_RULES


class NotebookSetup(Body):
    names: tuple[PlayerName, ...] = Field((), max_length=3)
    """By seat. Any may be empty."""
    rules: ChosenRules = DEFAULT_RULES
    dealer: Seat = 0
    followed: tuple[Seat, ...] = Field((), max_length=3)
    """The seats whose cards the writer sees."""
    played_at: AwareDatetime | None = None
    """Null leaves it as it is, which at first is when the notebook was begun."""

    @model_validator(mode="after")
    def _has_its_dealer(self) -> Self:
        if self.dealer >= self.rules.seats:
            raise UnreadableError(no_such_seat(self.dealer, self.rules))
        return self

    def applied_to(self, before: Setup) -> Setup:
        names = (*(name.strip() for name in self.names), *before.names[len(self.names) :])
        chosen = {"rules": self.rules, "dealer": self.dealer, "followed": self.followed}
        played_at = self.played_at.isoformat() if self.played_at else before.played_at
        return before.model_copy(update={"names": names, "played_at": played_at, **chosen})


class NewNotebook(NotebookSetup):
    pad: str | None = Field(None, max_length=64)
    """The score pad from which it is begun."""


class Undo(Body):
    do: Literal["undo"]


class KeyedEdit(Body):
    key: str = Field(min_length=1, max_length=24)
    """Its own, by which it is known if it is sent again."""
    edit: Annotated[Edit | Undo, Field(discriminator="do")]


class NotebookEdits(Body):
    edits: list[KeyedEdit] = Field(max_length=40)


class NotebookLine(Answer):
    """A line as it is written, and as it was read."""

    id: int
    kind: Kind
    seat: int | None
    cards: tuple[str, ...]
    hu: int | None
    text: Text
    shown: tuple[str | None, ...]
    """The cards to draw beside it. Null for one that was not seen."""
    fault: Text | None
    remark: Text | None
    open: bool
    """Whether one of `seats` or `ways` has to be chosen, or the winner's hand is lacking."""
    seats: list[int]
    ways: list[tuple[str, ...]]
    to_turn_up: int
    """For a win, how many cards the hand needs in all."""
    due_kind: Kind
    """With `due_seat`, what was to come next before it."""
    due_seat: int | None


class NotebookHand(Answer):
    """The dealt hand of a seat that is followed."""

    seat: int
    cards: tuple[str, ...]
    fault: Text | None
    remark: Text | None


class NotebookState(Answer):
    id: str
    version: int
    names: tuple[str, ...]
    """As they were typed. The board has them as they are shown."""
    rules: StatedRules
    dealer: int
    played_at: str
    hands: list[NotebookHand]
    lines: list[NotebookLine]
    board: Board
    stage: Literal["deal", "play", "turn_up", "over"]
    prompt: Text
    cards: list[str]
    """Those that can be tapped, with `?` if one may have gone unseen."""
    calls: dict[Call, list[int]]
    """Those that can be made, each with the seats that could make it."""
    ruled_out: list[Call]
    """Those that the house rules never allow."""
    unseen: dict[str, int]
    can_undo: bool
    objection: Text | None
    """Why it cannot be saved."""
    game_id: str | None
    saved: bool
    """Whether that game has all that is written here."""
    next_game: str
    """The address at which to note the same people's next game."""
    refusals: list[Text]
    """Why any of the edits that were sent could not be made."""
