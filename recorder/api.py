"""The public Python API: these names are kept in every later release. See docs/python.md."""

from collections.abc import Sequence

from recorder.bots.self_play import play_game
from recorder.game.engine import apply, legal_actions, start
from recorder.game.records import read_record, write_record
from recorder.game.replay import verify
from recorder.game.view import view
from recorder.hands.groups import Hand
from recorder.hands.notation import parse_cards, parse_hand
from recorder.hands.restrictions import check_hand
from recorder.scoring import scorer
from recorder.solver import analysis
from schemas.errors import HuapaiError
from schemas.record import Record
from schemas.rules import DEFAULT_RULES, PRESETS, Rules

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


def score(hand: Hand, rules: Rules = DEFAULT_RULES, on_discard: str | None = None) -> scorer.Score:
    """Score 26 cards. `on_discard` is the one among them that came from a discard."""
    check_hand(hand, rules)
    return scorer.score(hand, rules, on_discard)


def analyze(
    hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = ()
) -> analysis.Analysis:
    """Answer every question about a hand of 25 or 26 cards."""
    check_hand(hand, rules)
    return analysis.analyze(hand, rules, seen)
