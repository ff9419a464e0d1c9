"""List each game's rules, and take a game with an unknown rule out of its preset"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_FILES_AT_ONCE = 50
_NAMES_LISTED = 5
_NAME_CHARACTERS = 40
#: Every stored record is of version 1, which has these rules.
_DEFAULTS = {
    "min_hu": 17,
    "win_on_discard": False,
    "fan_on_discard": False,
    "main_jing": "most_held",
    "wild_table": "standard",
    "zhao_table": "twice_dui",
}
#: Later rules are not applied in version 1, which is no loss where one is given at its default.
_LATER_DEFAULTS = {
    "seats": 3,
    "wilds": 2,
    "jing": "three",
    "max_dui": 8,
    "black_dui_bonus": True,
    "hidden_wild": False,
    "regroup_tong": False,
    "points": "ladder",
}

_games = sa.table(
    "games",
    *map(sa.column, ("id", "owner_id", "played_at", "preset", "terms")),
    sa.column("rules", sa.JSON()),
    sa.column("unknown_rules", sa.JSON()),
)
_files = sa.table("game_files", sa.column("game_id"), sa.column("text"))
_terms = sa.table("game_terms", *map(sa.column, ("owner_id", "term", "played_at", "game_id")))


def upgrade() -> None:
    op.add_column("games", sa.Column("rules", sa.JSON(), server_default="{}", nullable=False))
    op.add_column(
        "games", sa.Column("unknown_rules", sa.JSON(), server_default="[]", nullable=False)
    )
    batch = sa.select(_files).order_by(_files.c.game_id).limit(_FILES_AT_ONCE)
    connection, last = op.get_bind(), ""
    while rows := connection.execute(batch.where(_files.c.game_id > last)).all():
        for game_id, text in rows:
            _list_rules(connection, game_id, json.loads(text).get("rules", {}))
        last = rows[-1].game_id


def _list_rules(connection: sa.Connection, game_id: str, stated: dict[str, Any]) -> None:
    known = {name: value for name, value in stated.items() if name in _DEFAULTS}
    rules = {name: value for name, value in known.items() if value != _DEFAULTS[name]}
    holding = known.keys() | {
        name for name, idle in _LATER_DEFAULTS.items() if stated.get(name) == idle
    }
    unknown = [name[:_NAME_CHARACTERS] for name in stated if name not in holding][:_NAMES_LISTED]
    game = _games.update().where(_games.c.id == game_id)
    if rules or unknown:
        connection.execute(game.values(rules=rules, unknown_rules=unknown))
    if not unknown:
        return
    stored = connection.execute(sa.select(_games).where(_games.c.id == game_id)).one()
    terms = set(stored.terms.split()) - {f"#{stored.preset}#"} | {"#custom#", "#unknown#"}
    joined = "".join(f" {term}" for term in sorted(terms))
    connection.execute(game.values(preset=None, terms=joined))
    connection.execute(_terms.delete().where(_terms.c.game_id == game_id))
    entry = {"owner_id": stored.owner_id, "played_at": stored.played_at, "game_id": game_id}
    connection.execute(_terms.insert(), [entry | {"term": term} for term in terms])
