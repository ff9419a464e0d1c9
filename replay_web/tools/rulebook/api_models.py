"""The JSON that the rule book's page embeds for its script."""

from typing_extensions import TypedDict

from recorder.wording.score_text import ExplainedScore


class RuleBookHand(ExplainedScore):
    """An example hand's score. `text` is the hand in the notation that the calculator reads."""

    text: str


class RuleBookHands(TypedDict):
    """A hand that wins, one that is 圆 with too few 胡, and one with five melds."""

    winning: RuleBookHand
    short: RuleBookHand
    melded: RuleBookHand
