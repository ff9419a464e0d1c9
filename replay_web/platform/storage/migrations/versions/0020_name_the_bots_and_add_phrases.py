"""Find stored games by their bots' new names, and keep what a seat last said"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

_GAMES_AT_ONCE = 500
#: The words of each bot's characters, A to D: its Chinese name, and then its English one.
_NAMES = {
    "random": ("樱桃 cherry", "蓝莓 berry", "芒果 mango", "毛豆 bean"),
    "beginner": ("小桃 peach", "小兰 iris", "小姜 ginger", "小柳 willow"),
    "greedy": ("阿枫 maple", "阿江 river", "阿麦 barley", "阿苇 reed"),
    "coach": ("老梅 old plum", "老石 old slate", "老金 old amber", "老松 old pine"),
}

_games = sa.table(
    "games",
    *map(sa.column, ("id", "owner_id", "played_at", "terms")),
    sa.column("players", sa.JSON()),
)
_terms = sa.table("game_terms", *map(sa.column, ("owner_id", "term", "played_at", "game_id")))


def upgrade() -> None:
    op.add_column("table_seats", sa.Column("phrase", sa.Text(), nullable=True))
    op.add_column("table_seats", sa.Column("said_at", sa.DateTime(), nullable=True))
    batch = sa.select(_games).order_by(_games.c.id).limit(_GAMES_AT_ONCE)
    rewrite = _games.update().where(_games.c.id == sa.bindparam("game"))
    connection, last = op.get_bind(), ""
    while games := connection.execute(batch.where(_games.c.id > last)).all():
        changed, entries = [], []
        for game in games:
            stored = set(game.terms.split())
            if added := _new_terms(game.players) - stored:
                joined = "".join(f" {term}" for term in sorted(stored | added))
                changed.append({"game": game.id, "terms": joined})
                entry = {"owner_id": game.owner_id, "played_at": game.played_at, "game_id": game.id}
                entries += [entry | {"term": term} for term in added]
        if changed:
            connection.execute(rewrite, changed)
            connection.execute(_terms.insert(), entries)
        last = games[-1].id


def _new_terms(players: list[dict[str, Any]]) -> set[str]:
    terms: set[str] = set()
    for player in players:
        bot = player.get("bot") or ""
        for letter, words in zip("ABCD", _NAMES.get(bot, ()), strict=False):
            if player.get("name") == f"{bot.title()} {letter}":
                # Chinese is found by its end too.
                terms |= {*words.split(), words[1]}
    return terms
