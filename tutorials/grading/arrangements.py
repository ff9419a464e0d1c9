"""The scorer's arrangements of a hand or of part of one, ranked and explained for a lesson."""

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.scoring.hu_table import points_for
from recorder.scoring.listing import groups_of, ranked_tallies, recounted
from recorder.scoring.scorer import Score, Tally
from recorder.wording.score_text import ExplainedScore, explain_result, explain_score
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import Rules

__all__ = ["all_tallies", "annotated", "best_tally", "groups_of", "loose_stacks", "recounted"]


def all_tallies(
    hand: Hand, rules: Rules, main_jing: str | None = None, on_discard: str | None = None
) -> list[Tally]:
    """`ranked_tallies`, which raises if the cards have no arrangement."""
    ranked = ranked_tallies(hand, rules, main_jing, on_discard)
    if not ranked and hand.size == FULL_SIZE:
        raise IllegalError(explain_result(Score(None, 0), rules))
    if not ranked:
        raise IllegalError(Message("These cards do not make whole groups and at most one 口."))
    return ranked


def best_tally(hand: Hand, rules: Rules) -> Tally:
    return all_tallies(hand, rules)[0]


def loose_stacks(tally: Tally) -> tuple[tuple[str, ...], ...]:
    """The cards of each group that is not a meld."""
    return tuple(group.cards for group in tally.in_hand)


def annotated(hand: Hand, tally: Tally, rules: Rules) -> ExplainedScore:
    """A tally with its explanation. Part of a hand has no points, and only a given 主精."""
    if hand.size == FULL_SIZE:
        return explain_score(tally, rules, Score(tally, points_for(tally.hu, rules)))
    given = tally.main_jing and Message("Here {jing} is 主精.", jing=tally.main_jing)
    return explain_score(tally, rules) | {"main_jing_text": given or ""}
