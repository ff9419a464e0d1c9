"""A player's own games, added up."""

from statistics import fmean
from typing import Any, Final, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from recorder.review.habits import HABITS
from replay_web.games.library import StoredGame, last_played
from replay_web.games.review.models import Review, SeatSummary, Stage
from replay_web.games.review.queue import PENDING

#: Trends are over this many of the latest games.
GAMES: Final = 100
#: The latest so many games are set beside those before them.
RECENT: Final = 10


class Played(NamedTuple):
    """A game that a user sat in, its review's stage, and the summary of their own seat."""

    game: StoredGame
    stage: Stage | None
    summary: SeatSummary | None


def finished_games(session: Session, user_id: str) -> list[Played]:
    """The latest first."""
    games = last_played(session, user_id, GAMES)
    ids = [game.id for game in games]
    reviews = session.execute(select(Review.game_id, Review.stage).where(Review.game_id.in_(ids)))
    stages = {review.game_id: review.stage for review in reviews}
    seats = session.scalars(select(SeatSummary).where(SeatSummary.game_id.in_(ids)))
    summaries: dict[tuple[str, int | None], SeatSummary] = {(s.game_id, s.seat): s for s in seats}
    return [
        Played(game, stages.get(game.id), summaries.get((game.id, game.seat))) for game in games
    ]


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
