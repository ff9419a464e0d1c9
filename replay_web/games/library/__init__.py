"""The library of stored games."""

from replay_web.games.library.access import (
    game_if_visible,
    is_visible,
    lock_own_game,
    own_game,
    save_own_record,
    set_own_seat,
    visible_among,
    visible_game,
)
from replay_web.games.library.api_models import ListedGame
from replay_web.games.library.demos import (
    pictured_names,
    readers_seat,
    readers_title,
    shown_record,
    shown_title,
)
from replay_web.games.library.export import exported_files
from replay_web.games.library.importing import NamedFile, import_files, unpacked
from replay_web.games.library.listing import listed_demos
from replay_web.games.library.queries import (
    branches_of,
    games_to_join,
    last_added,
    last_played,
    stored_record,
)
from replay_web.games.library.seated_rules import rules_for
from replay_web.games.library.store import add_to_library, shelve_game, shelve_games
from replay_web.games.library.stored_game import StoredGame
from replay_web.games.library.zips import holds_records

__all__ = [
    "ListedGame",
    "NamedFile",
    "StoredGame",
    "add_to_library",
    "branches_of",
    "exported_files",
    "game_if_visible",
    "games_to_join",
    "holds_records",
    "import_files",
    "is_visible",
    "last_added",
    "last_played",
    "listed_demos",
    "lock_own_game",
    "own_game",
    "pictured_names",
    "readers_seat",
    "readers_title",
    "rules_for",
    "save_own_record",
    "set_own_seat",
    "shelve_game",
    "shelve_games",
    "shown_record",
    "shown_title",
    "stored_record",
    "unpacked",
    "visible_among",
    "visible_game",
]
