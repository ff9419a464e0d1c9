"""What one candidate move does to a hand: the cards that it leaves, and the wins they allow."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Final

from recorder.coach import Candidate, Goal, Stakes, stakes_of
from recorder.game.holding import Holding, after
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE, Hand, Meld, meld_character
from recorder.hands.unseen_cards import unseen
from recorder.review.moves import move_summary
from recorder.review.plans import Plan, PlanGroup, unfinished_first
from recorder.scoring.hu_table import points_for
from recorder.scoring.scorer import Tally, score
from recorder.solver import analysis
from recorder.solver.nearest_wins import nearest_win
from schemas.cards import CHARACTER, WILD
from schemas.events import Discard, MakeMeld, Win

#: A plan that counts on a 别杠, or on the card just thrown, is shown only if much the likeliest.
_FAR_FETCHED: Final = 0.1


class MoveEffect:
    """A candidate move, with the player's holding `after` it and any discard that must follow.

    `put_off` is a 统 or 泛 that the move leaves for a later turn. It counts as made.
    """

    def __init__(self, view: View, candidate: Candidate, put_off: MakeMeld | None = None) -> None:
        self.view, self.rules, self.candidate = view, view.rules, candidate
        self.action, self.put_off = candidate.action, put_off
        self.thrown = (
            self.action.card if isinstance(self.action, Discard) else candidate.then_throws
        )
        holding = after(view, self.action)
        if candidate.then_throws:
            holding = holding.discard(candidate.then_throws)
        self.after: Holding = holding.declare(put_off) if put_off else holding

    @property
    def summary(self) -> list[str]:
        return move_summary(self.action, self.view.actions)

    @property
    def meld(self) -> Meld:
        """The meld that the move itself makes."""
        return after(self.view, self.action).hand.melds[-1]

    @property
    def distance(self) -> int:
        """How many cards from a win the move leaves the hand; FULL_SIZE if it cannot win."""
        return FULL_SIZE if self.candidate.distance is None else self.candidate.distance

    @property
    def can_win(self) -> bool:
        return self.candidate.distance is not None

    @property
    def is_whole(self) -> bool:
        """Whether 25 cards are left. With fewer, `distance` counts a card that is owed anyway."""
        return self.after.hand.size == FULL_SIZE - 1

    def leaves_open(self, melding: "MoveEffect") -> bool:
        """Whether the cards of the other move's 统 or 泛 are still held after this one."""
        needed = Counter(self.view.hand.cards) - Counter(melding.after.hand.cards)
        return self.view.phase != "claim" and needed <= Counter(self.after.hand.cards)

    @cached_property
    def stakes(self) -> Stakes:
        return stakes_of(self.view)

    @cached_property
    def unseen(self) -> Counter[str]:
        """By character, the cards that the player has not seen, and so could still get."""
        faces = Counter(unseen(self.view.hand, self.view.seen, self.rules))
        return Counter(CHARACTER[face] for face in faces.elements())

    def supply(self, character: str) -> list[int]:
        """How many cards of a character are unseen, and how many 别杠 that could stand for it."""
        return [self.unseen[character], self.unseen[WILD] * (character in self.rules.setup.jing)]

    @property
    def may_dui(self) -> bool:
        """Whether the rules allow the hand another 对 after the move."""
        return sum(meld.kind == "dui" for meld in self.after.hand.melds) < self.rules.max_dui

    @cached_property
    def shape_distance(self) -> int:
        """How many cards from 圆 the move leaves the hand, whatever its 胡."""
        found = analysis.load_solver().shape_distance(*self.after, self.rules)
        return FULL_SIZE if found is None else found

    @property
    def is_short(self) -> bool:
        """Whether the quickest 圆 that the move leaves has too few 胡 to win."""
        return self.shape_distance < self.distance

    @cached_property
    def bottleneck(self) -> tuple[str, list[int]] | None:
        """The scarcest character that every nearest win needs, and its `supply`.

        It is a flowered face if the plain one will not do.
        """
        (hand, seen), faces = self.after, self.candidate.faces
        supplies = {
            character: [
                face
                for face in Counter(faces).elements()
                if CHARACTER[face] == character
                or (face == WILD and character in self.rules.setup.jing)
            ]
            for character in dict.fromkeys(CHARACTER[face] for face in faces)
        }
        solver = analysis.load_solver()
        for character, cards in sorted(supplies.items(), key=lambda pair: len(pair[1])):
            if solver.distance(hand, self.rules, (*seen, *cards)) != self.candidate.distance:
                own = [card for card in cards if CHARACTER[card] == character]
                return (character if character in own else own[0]), [
                    len(own),
                    len(cards) - len(own),
                ]
        return None

    @cached_property
    def nearest_goals(self) -> list[Goal]:
        from recorder.coach.goals import goals  # Loads numba, which is slow.

        return [] if isinstance(self.action, Win) else goals(self.view, self.after)

    @cached_property
    def further_goals(self) -> list[Goal]:
        """Those that lack one more card, if the hand is near enough for the coach to weigh them."""
        from recorder.coach.forecast import WIDE_WITHIN
        from recorder.coach.goals import goals

        size = len(self.nearest_goals[0].missing) if self.nearest_goals else FULL_SIZE
        return goals(self.view, self.after, size + 1) if size <= WIDE_WITHIN else []

    def ranked(self, goals: Iterable[Goal], bonus: Callable[[Goal], float]) -> list[Goal]:
        """The goals, likeliest first once `bonus` has weighed them."""
        unlikely = {WILD, CHARACTER[self.thrown or WILD]}

        def weight(goal: Goal) -> float:
            odd = any(CHARACTER[card] in unlikely for card in goal.missing)
            return goal.weight * bonus(goal) * (_FAR_FETCHED if odd else 1)

        return sorted(goals, key=weight, reverse=True)

    def worth(self, goal: Goal) -> float:
        """Roughly the points that a goal brings."""
        return max(points_for(goal.hu + round(goal.growth), self.rules), 1)

    def likeliest_plan(self, bonus: Callable[[Goal], float] = lambda goal: 1) -> Plan:
        """The nearest win that adds most to the move's expected points."""
        ranked = self.ranked(self.nearest_goals, lambda goal: self.worth(goal) * bonus(goal))
        return self.plan(ranked[0] if ranked else None)

    def plan(self, goal: Goal | None) -> Plan:
        from recorder.coach.goals import winning_cards

        (hand, seen), rules = self.after, self.rules
        if isinstance(self.action, Win):
            claimed = self.view.offered if self.view.phase == "claim" else None
            return self._plan(score(hand.add(claimed) if claimed else hand, rules, claimed).tally)
        if (
            self.is_whole
            and self.distance == 1
            and not (goal and len(self.nearest_goals[0].missing) == 1)
        ):
            # Only 换统 makes it 听牌, which the forecast does not foresee.
            cards = next(analysis.load_solver().nearest_hands(hand, rules, seen))
        elif goal:
            cards = winning_cards(self.after, goal, rules)
        else:
            return self._plan(None)
        win = nearest_win(hand, cards, rules)
        tally = score(Hand(cards, hand.melds), rules).tally
        return self._plan(tally, [group.missing for group in win.groups], win.spare)

    def _plan(
        self,
        tally: Tally | None,
        missing: Iterable[tuple[str, ...]] = (),
        spare: tuple[str, ...] = (),
    ) -> Plan:
        gaps, each = dict(enumerate(missing)), self.candidate
        loose = len(tally.in_hand) if tally else 0
        waiting = meld_character(self.put_off.cards) if self.put_off else None
        groups = (
            PlanGroup(g.kind, g.cards, g.characters, gaps.get(n, ()), g.hu, melded)
            for n, g in enumerate(tally.groups if tally else ())
            for melded in [n >= loose and g.characters[0] != waiting]
        )
        return Plan(
            action=self.action,
            then_throws=each.then_throws,
            groups=tuple(sorted(groups, key=unfinished_first)),
            spare=spare,
            hu=tally.hu if tally else None,
            main_jing=tally.main_jing if tally else None,
            distance=each.distance,
            chance=each.chance,
            risk=each.risk,
            puts_off=self.put_off is not None,
        )
