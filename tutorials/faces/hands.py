"""The ways in which one maker's writing differs from another's."""

from typing import Final, NamedTuple


class Hand(NamedTuple):
    """A style of writing. The defaults are our own deck's."""

    #: How far the top leans to the right, for each unit of height.
    slant: float = 0
    #: Added to each side of every stroke, in drawing units.
    weight: float = 0
    #: The size of the barbs on stems and the horns on bars.
    barbs: float = 1
    corner_marks: bool = True


#: Our deck's hand, then those that the later drills mix in.
HANDS: Final = (
    Hand(),
    Hand(slant=0.1, weight=-1.1, barbs=1.35),
    Hand(slant=-0.06, weight=1.3, barbs=0.6, corner_marks=False),
)
