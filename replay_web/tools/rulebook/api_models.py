"""The JSON that the rule book's page embeds for its script."""

from typing_extensions import TypedDict

from recorder.wording.score_text import ExplainedScore
from schemas.messages import Message


class RuleBookHand(ExplainedScore):
    """An example hand's score. `text` is the hand in the notation that the calculator reads."""

    text: str


class RuleBookPage(TypedDict):
    #: `winning`, `melded` and, unless the rules ask for very few 胡, `short`.
    hands: dict[str, RuleBookHand]
    #: By term: what it means under the book's rules.
    meanings: dict[str, Message]
