"""What one candidate move does to a hand: its groups, 胡 and distance, before and after.

The explanations of grades are built from these exact figures.
"""

from collections import Counter
from functools import cached_property

from recorder.coach import Candidate, Stakes, stakes_of
from recorder.game.holding import Holding, after
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE, Kind, set_character
from recorder.hands.unseen_cards import unseen
from recorder.scoring.hu_table import Group
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import Tally
from recorder.solver import analysis
from recorder.solver.nearest_wins import NearestWinGroup
from schemas.cards import CHARACTER
from schemas.rules import Rules


def held_by_character(holding: Holding) -> Counter[str]:
    """How many loose (unmelded) cards of each character the hand has."""
    return Counter(CHARACTER[card] for card in holding.hand.cards)


def unseen_by_character(holding: Holding, rules: Rules) -> Counter[str]:
    """How many cards of each character the player has not seen, and so could still get."""
    return Counter(CHARACTER[face] for face in Counter(unseen(*holding, rules)).elements())


def group_summary(group: Group) -> list[str]:
    """A group in the form that facts store: `[kind, characters]`."""
    return [group.kind, group.characters]


class MoveEffect:
    """A candidate move, with the player's holding `before` and `after` it."""

    def __init__(self, view: View, candidate: Candidate) -> None:
        self.view, self.rules, self.candidate = view, view.rules, candidate
        self.before = Holding(view.hand, view.seen)
        self.after = after(view, candidate.action)

    @property
    def distance(self) -> int:
        """How many cards from a win the move leaves the hand; FULL_SIZE if it cannot win."""
        return FULL_SIZE if self.candidate.distance is None else self.candidate.distance

    @property
    def can_win(self) -> bool:
        return self.candidate.distance is not None

    @property
    def points_per_win(self) -> float:
        """The expected points, given that the hand wins."""
        return self.candidate.points_per_win

    @cached_property
    def stakes(self) -> Stakes:
        return stakes_of(self.view)

    @property
    def duis_left(self) -> int:
        """How many more 对 the rules allow the hand before the move."""
        return self.rules.max_dui - sum(meld.kind == "dui" for meld in self.before.hand.melds)

    @cached_property
    def shape_distance(self) -> int:
        """How many cards from 圆 the move leaves the hand, whatever its 胡."""
        found = analysis.load_solver().shape_distance(*self.after, self.rules)
        return FULL_SIZE if found is None else found

    @cached_property
    def distance_before(self) -> int:
        found = analysis.load_solver().distance(self.before.hand, self.rules, self.before.seen)
        return FULL_SIZE if found is None else found

    @property
    def short_of_hu(self) -> bool:
        """Whether the quickest ways to 圆 all fall short of the minimum 胡."""
        return self.distance > self.shape_distance

    @cached_property
    def tally_before(self) -> Tally:
        return count_so_far(self.before.hand, self.rules).tally

    @cached_property
    def tally_after(self) -> Tally:
        return count_so_far(self.after.hand, self.rules).tally

    @property
    def hu_gained(self) -> int:
        """The change in the 胡 of complete groups and melds. Negative for a loss."""
        return self.tally_after.hu - self.tally_before.hu

    @property
    def loose_groups(self) -> tuple[Group, ...]:
        """The complete groups in the hand after the move, not counting melds."""
        return self.tally_after.in_hand

    @cached_property
    def nearest_groups(self) -> list[NearestWinGroup]:
        """The groups of the nearest winning hands after the move, highest-scoring hand first."""
        if self.after.hand.size not in analysis.SIZES:
            return []
        wins = analysis.nearest(self.after.hand, self.rules, self.after.seen)
        return [group for win in wins for group in win.groups]

    def nearest_has_kan(self, character: str) -> bool:
        """Whether one of the nearest wins has a 坎 of this character."""
        return any(
            planned.kind == "kan" and set_character(planned.cards, self.rules) == character
            for planned in self.nearest_groups
        )

    def group_with(self, character: str) -> Group | None:
        """A complete unmelded group that contains this character after the move, if any."""
        return next((group for group in self.loose_groups if character in group.characters), None)

    @property
    def groups_gained(self) -> int:
        return len(self.tally_after.groups) - len(self.tally_before.groups)

    def broken_group(self, character: str, kind: Kind | None = None) -> Group | None:
        """A complete group containing this character that the move breaks up, if any."""
        kept = Counter((group.kind, group.characters) for group in self.tally_after.groups)
        for group in self.tally_before.groups:
            kept[group.kind, group.characters] -= 1
            gone = kept[group.kind, group.characters] < 0
            if gone and character in group.characters and kind in (None, group.kind):
                return group
        return None

    @cached_property
    def bottleneck(self) -> tuple[str, int] | None:
        """The scarcest character that every nearest win needs, and how many cards supply it."""
        hand, seen = self.after
        by_character: dict[str, list[str]] = {}
        for face, n in self.candidate.faces.items():
            by_character.setdefault(CHARACTER[face], []).extend([face] * n)
        solver = analysis.load_solver()
        for character, cards in sorted(by_character.items(), key=lambda pair: len(pair[1])):
            if solver.distance(hand, self.rules, (*seen, *cards)) != self.candidate.distance:
                return (cards[0] if len(set(cards)) == 1 else character), len(cards)
        return None
