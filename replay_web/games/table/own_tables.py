"""The visitor's tables that other pages lead back to."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from recorder.bots.players import marked_name
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.models import Seat, Table
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db, run
from schemas.cards import sort_cards
from schemas.messages import Message
from schemas.rules import Rules

#: To join with a table's id: `writes` and `asked_at` tell whether anything has happened at it.
TABLE_WRITES = select(Table.id, Table.writes, Table.asked_at).subquery()


class UnfinishedGame(NamedTuple):
    """What tells one game from another in a list. It holds only what the visitor's seat may see."""

    table: Table
    rules: Rules
    #: The visitor's piles. There are none before the deal.
    piles: list[list[str]]
    rests: bool
    wall: int
    last_played: Message


_UNFINISHED = Table.id.in_(
    select(Seat.table_id).filter_by(
        user_id=bindparam("user_id"), gone=False, cleared=False, shelved=False, record_id=None
    )
)
_LATEST_UNFINISHED = (
    select(Table)
    .where(_UNFINISHED)
    .order_by(Table.asked_at.desc(), Table.id)
    .limit(bindparam("most"))
)


def unfinished_count() -> int:
    return db().scalar(select(func.count()).where(_UNFINISHED), {"user_id": user_id()}) or 0


def unfinished_games(most: int) -> list[UnfinishedGame]:
    """The visitor's games that are still going on, the latest first."""
    latest = db().scalars(_LATEST_UNFINISHED, {"user_id": user_id(), "most": most})
    return [
        _described(LiveGame(db(), table), seat)
        for table in latest.unique().all()
        if (seat := table.seat_of(user_id()))
    ]


def _described(game: LiveGame, seat: Seat) -> UnfinishedGame:
    seen = game.view(seat)
    piles = seat.piles or [list(sort_cards(seen.hand.cards))]
    return UnfinishedGame(
        table=game.table,
        rules=game.rules,
        piles=[pile for pile in piles if pile] if game.table.started_at else [],
        rests=seat.rests,
        wall=seen.wall_count,
        last_played=_ago(game.now - game.table.asked_at),
    )


def _ago(time: timedelta) -> Message:
    if time.days > 0:
        return Message.plural("{n} day ago", "{n} days ago", time.days)
    hours, minutes = divmod(max(0, int(time.total_seconds())) // 60, 60)
    if hours:
        return Message.plural("{n} hour ago", "{n} hours ago", hours)
    if minutes:
        return Message.plural("{n} minute ago", "{n} minutes ago", minutes)
    return Message("A moment ago")


def other_player_names(table: Table) -> list[Message | str]:
    """The names of the others who are seated, with the bots marked."""
    seats = sorted(table.seats, key=lambda seat: seat.chair)
    others = [seat for seat in seats if not seat.free and seat.user_id != user_id()]
    return [marked_name(seat.name) for seat in others]


# Every viewer's page asks.
_CODE_PLAYED_UNDER = (
    select(Table.code)
    .join(Seat)
    .where(Seat.user_id == bindparam("user_id"), Seat.record_id == bindparam("record_id"))
    .where(~Seat.shelved)
    .order_by(Table.created_at.desc())
    .limit(1)
)


def table_to_return_to(record_id: str) -> Table | None:
    """For a game that the visitor played here, their latest table under the same invitation."""
    played = run(db(), _CODE_PLAYED_UNDER, user_id=user_id(), record_id=record_id).first()
    if played is None:
        return None
    own = select(Table).join(Seat).where(Seat.user_id == user_id(), ~Seat.shelved)
    latest = own.where(Table.code == played.code).order_by(Table.created_at.desc()).limit(1)
    return db().scalars(latest).unique().first()
