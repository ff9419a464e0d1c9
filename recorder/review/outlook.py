"""What a hand has and lacks after a choice: the exact figures that reasons are built from."""

from collections import Counter
from functools import cached_property

from recorder.coach import Candidate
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


def held(holding: Holding) -> Counter[str]:
    """The loose cards by character."""
    return Counter(CHARACTER[card] for card in holding.hand.cards)


def left(holding: Holding) -> Counter[str]:
    """The unseen cards by character."""
    return Counter(CHARACTER[face] for face in Counter(unseen(*holding)).elements())


def brief(group: Group) -> list[str]:
    """A group as a fact holds it: its kind, and its characters."""
    return [group.kind, group.characters]


class Outlook:
    """One candidate, beside the hand that it starts from."""

    def __init__(self, view: View, candidate: Candidate) -> None:
        self.view, self.rules, self.candidate = view, view.rules, candidate
        self.now = Holding(view.hand, view.seen)
        self.then = after(view, candidate.action)

    @property
    def distance(self) -> int:
        """The candidate's, with no win possible counting as the farthest."""
        return FULL_SIZE if self.candidate.distance is None else self.candidate.distance

    @property
    def possible(self) -> bool:
        return self.candidate.distance is not None

    @property
    def worth_of_a_win(self) -> float:
        return self.candidate.points / self.candidate.chance if self.candidate.chance else 1.0

    @cached_property
    def shape_distance(self) -> int:
        found = analysis.load_solver().shape_distance(*self.then)
        return FULL_SIZE if found is None else found

    @cached_property
    def distance_now(self) -> int:
        found = analysis.load_solver().distance(self.now.hand, self.rules, self.now.seen)
        return FULL_SIZE if found is None else found

    @property
    def short_of_hu(self) -> bool:
        """Whether the hands that are nearest to 圆 would not reach the least 胡."""
        return self.distance > self.shape_distance

    @cached_property
    def before(self) -> Tally:
        return count_so_far(self.now.hand, self.rules).tally

    @cached_property
    def tally(self) -> Tally:
        return count_so_far(self.then.hand, self.rules).tally

    @property
    def hu_gained(self) -> int:
        """In complete groups and melds."""
        return self.tally.hu - self.before.hu

    @property
    def loose_groups(self) -> tuple[Group, ...]:
        """The complete groups that are then in the hand, as against the melds."""
        return self.tally.loose_groups(self.then.hand.melds)

    @cached_property
    def aims(self) -> list[NearestWinGroup]:
        """The groups of the nearest winning hands, the richest hand's first."""
        if self.then.hand.size not in analysis.SIZES:
            return []
        goals = analysis.nearest(self.then.hand, self.rules, self.then.seen)
        return [group for goal in goals for group in goal.groups]

    def aims_at(self, character: str) -> bool:
        """Whether one of the nearest wins has a 坎 of this character."""
        return any(aim.kind == "kan" and set_character(aim.cards) == character for aim in self.aims)

    def grouped(self, character: str) -> Group | None:
        """A complete group in the hand that then has this character."""
        return next((group for group in self.loose_groups if character in group.characters), None)

    @property
    def groups_gained(self) -> int:
        return len(self.tally.groups) - len(self.before.groups)

    def broken(self, character: str, kind: Kind | None = None) -> Group | None:
        """The complete group that needed a card of this character and is complete no more."""
        kept = Counter((group.kind, group.characters) for group in self.tally.groups)
        for group in self.before.groups:
            kept[group.kind, group.characters] -= 1
            gone = kept[group.kind, group.characters] < 0
            if gone and character in group.characters and kind in (None, group.kind):
                return group
        return None

    @cached_property
    def bottleneck(self) -> tuple[str, int] | None:
        """The scarcest character that every nearest win needs, and how many cards supply it."""
        hand, seen = self.then
        by_character: dict[str, list[str]] = {}
        for face, n in self.candidate.faces.items():
            by_character.setdefault(CHARACTER[face], []).extend([face] * n)
        solver = analysis.load_solver()
        for character, cards in sorted(by_character.items(), key=lambda pair: len(pair[1])):
            if solver.distance(hand, self.rules, (*seen, *cards)) != self.candidate.distance:
                return (cards[0] if len(set(cards)) == 1 else character), len(cards)
        return None
