"""The public Python API: these names are kept in every later release. See docs/python.md."""

from recorder.analysis import analyze
from recorder.engine import apply, legal_actions, start
from recorder.notation import parse_cards, parse_hand
from recorder.play import play_game
from recorder.records import read_record, write_record
from recorder.replay import verify
from recorder.scoring import score
from recorder.view import view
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
