"""A new table that continues a stored game from one of its events."""

from sqlalchemy.orm import Session

from recorder.game.noted import require_complete
from recorder.game.replay import state_at
from replay_web.games.library import StoredGame
from replay_web.games.table.api_models import HUMAN, BranchPoint, TableOptions
from replay_web.games.table.models import Table
from replay_web.games.table.new_tables import open_set_table
from schemas.errors import IllegalError
from schemas.messages import Message


def open_branch(
    session: Session, user_id: str, game: StoredGame, parent: BranchPoint, options: TableOptions
) -> Table:
    """A table with the stored game's rules and paying. Only `seats` and `help` are chosen."""
    record = game.record
    kinds, seats = options.seats_under(record.rules), len(record.rules.setup.seats)
    if kinds.count(HUMAN) != 1 or len(kinds) != seats:
        raise IllegalError(
            Message("This game is played on in {n} seats: one person, and bots.", n=seats)
        )
    if parent.event >= len(record.events):
        raise IllegalError(Message("This game ends at step {n}.", n=len(record.events) - 1))
    require_complete(state_at(record, 0))
    table_id = open_set_table(
        session,
        user_id,
        record.rules,
        record.events[: parent.event + 1],
        seat=kinds.index(HUMAN),
        bots=[kind for kind in kinds if kind != HUMAN],
        help=options.help,
        paying=record.paying,
        parent=parent.model_dump(),
    )
    return session.get_one(Table, table_id)
