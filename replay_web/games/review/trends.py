"""A player's own games, added up."""

from collections.abc import Iterable
from statistics import fmean
from typing import Final, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from recorder.review.mistake_kinds import HABITS
from recorder.scoring.hu_table import points_for
from replay_web.games.library import StoredGame, last_played
from replay_web.games.review.api_models import (
    TrendGame,
    TrendHabit,
    TrendMistake,
    Trends,
    TrendTotals,
)
from replay_web.games.review.job import REVIEW_JOB
from replay_web.games.review.models import SeatSummary
from replay_web.platform.jobs.models import JobStage
from replay_web.platform.jobs.queue import PENDING, find_jobs
from schemas.rules import DEFAULT_RULES

#: Trends are over this many of the latest games.
_MOST_GAMES: Final = 100
#: This many of the latest games are compared with the rest.
_RECENT_GAMES: Final = 10


class PlayedGame(NamedTuple):
    """A game that a user sat in, the stage of any review job, and their own seat's summary."""

    game: StoredGame
    stage: JobStage | None
    summary: SeatSummary | None


def finished_games(session: Session, user_id: str) -> list[PlayedGame]:
    """The games that a user's trends are over, the latest first."""
    games = last_played(session, user_id, _MOST_GAMES)
    ids = [game.id for game in games]
    stages = {each: job.stage for each, job in find_jobs(session, REVIEW_JOB.name, ids).items()}
    seats = session.scalars(select(SeatSummary).where(SeatSummary.game_id.in_(ids)))
    summaries: dict[tuple[str, int | None], SeatSummary] = {(s.game_id, s.seat): s for s in seats}
    return [
        PlayedGame(game, stages.get(game.id), summaries.get((game.id, game.seat))) for game in games
    ]


def trends(session: Session, user_id: str) -> Trends:
    played = finished_games(session, user_id)
    games = [
        TrendGame(
            id=game.id,
            seat=game.seat,
            played_at=game.shown_time,
            won=game.winner == game.seat,
            drawn=game.result == "drawn",
            hu=game.hu if game.winner == game.seat else None,
            points=game.points if game.winner == game.seat else 0,
            accuracy=summary.accuracy if summary else None,
        )
        for game, _, summary in played
    ]
    totals, has_earlier = _totals(games), len(games) > _RECENT_GAMES
    return Trends(
        games=totals.games,
        wins=totals.wins,
        mean_hu=totals.mean_hu,
        mean_points=totals.mean_points,
        ladder_points=totals.ladder_points,
        accuracy=totals.accuracy,
        recent=_totals(games[:_RECENT_GAMES]) if has_earlier else None,
        earlier=_totals(games[_RECENT_GAMES:]) if has_earlier else None,
        reviewed=sum(summary is not None for *_, summary in played),
        pending=sum(stage in PENDING for _, stage, _ in played),
        habits=_habits(played),
        latest=games,
    )


def _totals(games: list[TrendGame]) -> TrendTotals:
    return TrendTotals(
        games=len(games),
        wins=sum(game.won for game in games),
        mean_hu=_mean(game.hu for game in games),
        mean_points=_mean(game.points for game in games),
        ladder_points=_mean(_ladder_points(game.hu) for game in games),
        accuracy=_mean(game.accuracy for game in games),
    )


def _ladder_points(hu: int | None) -> int:
    return 0 if hu is None else points_for(max(hu, DEFAULT_RULES.min_hu), DEFAULT_RULES)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 2) if known else None


def _habits(played: list[PlayedGame]) -> list[TrendHabit]:
    """The kinds of mistake made, the costliest first, each with its worst case."""
    made = [
        TrendMistake(record=game.id, seat=summary.seat, **mistake)
        for game, _, summary in played
        if summary
        for mistake in summary.mistakes
    ]
    found = [
        TrendHabit(
            kind=kind,
            name=habit.name,
            advice=habit.advice,
            count=len(cases),
            loss=round(sum(case.loss for case in cases), 2),
            worst=max(cases, key=lambda case: case.loss),
        )
        for kind, habit in HABITS.items()
        if (cases := [case for case in made if case.kind == kind])
    ]
    return sorted(found, key=lambda habit: -habit.loss)
