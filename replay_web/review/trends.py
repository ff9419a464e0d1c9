"""A player's own games, added up."""

from statistics import fmean
from typing import Any, Final

from sqlalchemy import Row, Select, and_, select
from sqlalchemy.orm import Session

from recorder.review.habits import HABITS
from replay_web.library.models import Game
from replay_web.review.models import Review, SeatSummary, Stage
from replay_web.review.queue import PENDING

#: Trends are over this many of the latest games.
GAMES: Final = 100
#: The latest so many games are set beside those before them.
RECENT: Final = 10

Played = Row[Game, Stage, SeatSummary]


def own_games(user_id: str) -> Select[Game, Stage, SeatSummary]:
    """The latest games that a user sat in, with their review's stage and summary or None."""
    own_seat = and_(SeatSummary.game_id == Game.id, SeatSummary.seat == Game.seat)
    return (
        select(Game, Review.stage, SeatSummary)
        .outerjoin(Review, Review.game_id == Game.id)
        .outerjoin(SeatSummary, own_seat)
        .where(Game.owner_id == user_id, Game.seat.is_not(None), Game.deleted_at.is_(None))
        .order_by(Game.played_at.desc(), Game.id.desc())
        .limit(GAMES)
    )


def finished_games(session: Session, user_id: str) -> list[Played]:
    return list(session.execute(own_games(user_id).where(Game.result.in_(("win", "drawn")))))


def trends(session: Session, user_id: str) -> dict[str, Any]:
    played = finished_games(session, user_id)
    games = [
        {
            "id": game.id,
            "seat": game.seat,
            "played_at": game.played_at.isoformat(),
            "won": game.winner == game.seat,
            "drawn": game.result == "drawn",
            "hu": game.hu if game.winner == game.seat else None,
            "points": game.points if game.winner == game.seat else 0,
            "accuracy": summary.accuracy if summary else None,
        }
        for game, _, summary in played
    ]
    return _totals(games) | {
        "recent": _totals(games[:RECENT]) if len(games) > RECENT else None,
        "earlier": _totals(games[RECENT:]) if len(games) > RECENT else None,
        "reviewed": sum(summary is not None for *_, summary in played),
        "pending": sum(stage in PENDING for _, stage, _ in played),
        "habits": _habits(played),
        "latest": games,
    }


def _totals(games: list[dict[str, Any]]) -> dict[str, Any]:
    def mean(name: str) -> float | None:
        values = [game[name] for game in games if game[name] is not None]
        return round(fmean(values), 2) if values else None

    return {
        "games": len(games),
        "wins": sum(game["won"] for game in games),
        "mean_hu": mean("hu"),
        "mean_points": mean("points"),
        "accuracy": mean("accuracy"),
    }


def _habits(played: list[Played]) -> list[dict[str, Any]]:
    """The kinds of mistake made, the costliest first, each with its worst case."""
    made = [
        mistake | {"record": game.id, "seat": game.seat}
        for game, _, summary in played
        for mistake in (summary.mistakes if summary else ())
    ]
    found: list[dict[str, Any]] = [
        {
            "kind": kind,
            "name": habit.name,
            "advice": habit.advice,
            "count": len(cases),
            "loss": round(sum(case["loss"] for case in cases), 2),
            "worst": max(cases, key=lambda case: case["loss"]),
        }
        for kind, habit in HABITS.items()
        if (cases := [case for case in made if case["kind"] == kind])
    ]
    return sorted(found, key=lambda habit: -habit["loss"])
