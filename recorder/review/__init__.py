"""Grading a player's decisions and explaining the grades. See docs/review.md for the method.

judgement = judge(view)           # .candidates, .near_best, .clearly_best
judgement.verdict(action)         # .grade, .loss, .is_mistake, .text, .plans
hint(view)                        # .action, .text, .plans
why_not_win(view)
review_game(record)
"""

from recorder.review.game import VERSION, Decision, GameReview, SeatReview, review_game
from recorder.review.grades import GRADE_NAMES, MISTAKES, Grade
from recorder.review.judgement import Hint, Judgement, Verdict, hint, judge
from recorder.review.moves import name_action, same_action
from recorder.review.win_obstacles import why_not_win

__all__ = [
    "GRADE_NAMES",
    "MISTAKES",
    "VERSION",
    "Decision",
    "GameReview",
    "Grade",
    "Hint",
    "Judgement",
    "SeatReview",
    "Verdict",
    "hint",
    "judge",
    "name_action",
    "review_game",
    "same_action",
    "why_not_win",
]
