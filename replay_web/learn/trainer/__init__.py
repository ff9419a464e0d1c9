"""The gallery of faces, and the drills that teach them."""

from replay_web.learn.trainer.activity import drill_activity
from replay_web.learn.trainer.reports import (
    PastRound,
    drill_link,
    drill_origins,
    misread_in_drills,
    rounds_by,
)

__all__ = [
    "PastRound",
    "drill_activity",
    "drill_link",
    "drill_origins",
    "misread_in_drills",
    "rounds_by",
]
