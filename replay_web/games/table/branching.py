"""Playing on from a step of a stored game."""

from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from replay_web.games.library import StoredGame
from replay_web.games.table.models import Table
from replay_web.games.table.opening import HUMAN, TableOptions, open_set_table
from schemas import limits
from schemas.errors import IllegalError
from schemas.events import Count
from schemas.messages import Message


class Parent(BaseModel):
    record: str = Field(max_length=limits.NAME_CHARACTERS)
    #: The last event that the two games share.
    event: Count


def open_branch(
    session: Session, user_id: str, game: StoredGame, parent: Parent, options: TableOptions
) -> Table:
    """A table under the game's own rules. Of the options it takes the seats and `help`."""
    record = game.record
    if options.seats.count(HUMAN) != 1:
        raise IllegalError(Message("A game is played on by one person against two bots."))
    if parent.event >= len(record.events):
        raise IllegalError(Message("This game's last event is {n}.", n=len(record.events) - 1))
    table_id = open_set_table(
        session,
        user_id,
        record.rules,
        record.events[: parent.event + 1],
        seat=options.seats.index(HUMAN),
        bots=[kind for kind in options.seats if kind != HUMAN],
        help=options.help,
        parent=parent.model_dump(),
    )
    return session.get_one(Table, table_id)
