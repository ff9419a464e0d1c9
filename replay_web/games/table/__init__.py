"""The live table: games against bots and friends, each kept as rows of events."""

from replay_web.games.table.event_log import read_events
from replay_web.games.table.new_tables import open_set_table
from replay_web.games.table.own_tables import TABLE_WRITES
from replay_web.games.table.set_deals import (
    Outcome,
    move_seat,
    outcomes,
    record_so_far,
    shelve_all_but,
    shelve_records,
)

__all__ = [
    "TABLE_WRITES",
    "Outcome",
    "move_seat",
    "open_set_table",
    "outcomes",
    "read_events",
    "record_so_far",
    "shelve_all_but",
    "shelve_records",
]
