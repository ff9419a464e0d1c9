"""The coach's review of stored games: its job, its panel in the viewer, and trends."""

from replay_web.games.review.mistakes import Mistake, reviewed_mistakes, unreviewed_mistakes
from replay_web.games.review.store import finished_review, forget_review, review_own_games

__all__ = [
    "Mistake",
    "finished_review",
    "forget_review",
    "review_own_games",
    "reviewed_mistakes",
    "unreviewed_mistakes",
]
