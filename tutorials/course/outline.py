"""The course's parts, and who may skip which lesson."""

from collections.abc import Collection
from typing import Final, NamedTuple

from schemas.messages import Message

#: The heading of each part, by the id of its first lesson.
PARTS: Final = {
    "first-win": Message("A first win, and the red cards"),
    "number-cards": Message("The rest of the deck"),
    "count-flowers": Message("Counting a whole hand"),
    "count-dui": Message("Cards on the table"),
    "whole-game": Message("Playing for real"),
}


class PriorKnowledge(NamedTuple):
    """Two ways of showing that one knows what a lesson teaches. Either is enough."""

    #: The ids of questions of the placement check, which must all be answered right.
    questions: tuple[str, ...]
    #: The ids of lessons of the earlier course, which must all be finished.
    earlier: tuple[str, ...]

    def is_shown_by(self, answered: Collection[str], finished: Collection[str]) -> bool:
        ways = ((self.questions, answered), (self.earlier, finished))
        return any(needed and all(each in had for each in needed) for needed, had in ways)


# Each rests on the one before, so that one lucky guess skips little.
_GROUPS: Final = ("groups",)
_MELDS: Final = (*_GROUPS, "melds")
_VALUES: Final = (*_GROUPS, "values")
_DOUBLE: Final = (*_VALUES, "double")
_MELD_VALUES: Final = (*_DOUBLE, "melds", "meld-values")

#: By lesson id. Nobody skips a lesson that is not here.
PRIOR_KNOWLEDGE: Final = {
    "first-win": PriorKnowledge(_MELDS, ("winning",)),
    "red-cards": PriorKnowledge(("card-1", "card-2"), ("cards",)),
    "kan-and-kou": PriorKnowledge(_GROUPS, ("triples", "round")),
    "first-hu": PriorKnowledge(_VALUES, ("hu-in-hand",)),
    "ready": PriorKnowledge(_MELDS, ("discards",)),
    "number-cards": PriorKnowledge(("card-3", "card-4", "card-5"), ("numbers",)),
    "runs": PriorKnowledge(_GROUPS, ("sentences", "triples")),
    "dui": PriorKnowledge(_MELDS, ("turn",)),
    "count-jing": PriorKnowledge(_VALUES, ("hu-in-hand",)),
    "black-words": PriorKnowledge(("card-6", "card-7", "card-8"), ("black-cards",)),
    "whole-hand": PriorKnowledge(_VALUES, ("sentences", "round")),
    "count-flowers": PriorKnowledge(_DOUBLE, ("flowers", "hu-in-hand")),
    "double": PriorKnowledge(_DOUBLE, ("main-jing",)),
    "seventeen": PriorKnowledge(_DOUBLE, ("winning", "discards")),
    "count-dui": PriorKnowledge(_MELD_VALUES, ("hu-on-table",)),
    "zhao": PriorKnowledge(_MELD_VALUES, ("turn", "hu-on-table")),
    "tong": PriorKnowledge(_MELD_VALUES, ("four-and-five",)),
    "count-tong": PriorKnowledge(_MELD_VALUES, ("hu-in-hand", "hu-on-table", "main-jing")),
    "wild-card": PriorKnowledge((), ("wild",)),
    "whole-game": PriorKnowledge((), ("first-game",)),
}
