"""The drills, easiest first."""

from dataclasses import dataclass
from typing import Final

from schemas.messages import Message


@dataclass(frozen=True)
class Drill:
    """`id` is in links and homework, so it never changes."""

    id: str
    title: Message
    about: Message
    #: For a round against the clock, which has no fixed number of questions.
    seconds: int | None = None
    #: A round that ends with fewer answers than this does not count as done.
    least_answers: int = 1
    #: Whether its cards are written now in our hand, now in another maker's.
    varied: bool = False


#: What a learner may pick and a teacher may set.
DRILLS: Final = {
    drill.id: drill
    for drill in (
        Drill(
            "name",
            Message("Card to name"),
            Message("See a whole card and pick its name. New cards come a few at a time."),
        ),
        Drill("find", Message("Name to card"), Message("Read a name and pick its card from four.")),
        Drill(
            "kind",
            Message("Red or black, plain or flowered"),
            Message("Red and flowered cards score more. Learn which they are."),
        ),
        Drill(
            "upside-down",
            Message("Upside down"),
            Message("Read a card as it lies on the far side of the table."),
            varied=True,
        ),
        Drill(
            "tip",
            Message("The tip alone"),
            Message("Each right answer hides more of the next card."),
            varied=True,
        ),
        Drill(
            "pile",
            Message("Read a pile"),
            Message("Cards overlap in the hand. Read them from top to bottom."),
            varied=True,
        ),
        Drill(
            "duel",
            Message("Duel of look-alikes"),
            Message("Two cards that are easily confused, until you can tell them apart."),
            varied=True,
        ),
        Drill(
            "sprint",
            Message("One-minute sprint"),
            Message("Name as many cards as you can in a minute."),
            seconds=60,
            least_answers=10,
            varied=True,
        ),
    )
}

#: Not among `DRILLS`, because what it asks depends on what is due.
REVIEW: Final = Drill(
    "due",
    Message("Today's cards"),
    Message("The cards that you are about to forget, once each."),
)
