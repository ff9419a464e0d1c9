"""The public Python API: these names are kept in every later release. See docs/python.md."""

from recorder.bots.self_play import play_game
from recorder.game.engine import apply, legal_actions, start
from recorder.game.records import read_record, write_record
from recorder.game.replay import verify
from recorder.game.view import view
from recorder.hands.notation import parse_cards, parse_hand
from recorder.scoring.scorer import score
from recorder.solver.analysis import analyze
from schemas.errors import HuapaiError
from schemas.record import Record
from schemas.rules import PRESETS, Rules

__all__ = [
    "PRESETS",
    "HuapaiError",
    "Record",
    "Rules",
    "analyze",
    "apply",
    "legal_actions",
    "parse_cards",
    "parse_hand",
    "play_game",
    "read_record",
    "score",
    "start",
    "verify",
    "view",
    "write_record",
]
