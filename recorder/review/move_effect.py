"""What one candidate move does to a hand: the cards that it leaves, and the wins they allow."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Final

from recorder.coach import Candidate, Goal, Stakes, evaluate, stakes_of
from recorder.coach.reach import Reach, may_claim, reach
from recorder.game.holding import Holding, after
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE, Hand, Meld, meld_character, set_character
from recorder.hands.restrictions import discardable, may_dui
from recorder.hands.unseen_cards import unseen
from recorder.review.moves import move_summary
from recorder.review.plans import Plan, PlanGroup, unfinished_first
from recorder.scoring.hu_table import points_for, score_group
from recorder.scoring.scorer import Tally, score
from recorder.solver import analysis
from recorder.solver.nearest_wins import nearest_win
from schemas.cards import CHARACTER, WILD, sort_cards
from schemas.events import Discard, MakeMeld, Win

#: A far-fetched plan is shown only if much the likeliest.
_FAR_FETCHED: Final = 0.1

#: Cards that are still to come.
Need = tuple[str, ...]


def without_one(need: Need) -> list[Need]:
    """Each way to leave one card out."""
    return list(dict.fromkeys(need[:n] + need[n + 1 :] for n in range(len(need))))


class MoveEffect:
    """A candidate move, with the player's holding `after` it and any discard or 泛 that follows.

    `put_off` has the 统 and 泛 of one character that the move leaves for a later turn. They count
    as made. `awaited` is a card that they still lack.
    """

    def __init__(
        self, view: View, candidate: Candidate, *put_off: MakeMeld, awaited: str | None = None
    ) -> None:
        self.view, self.rules, self.candidate = view, view.rules, candidate
        self.action, self.put_off, self.awaited = candidate.action, put_off, awaited
        self.thrown = (
            self.action.card if isinstance(self.action, Discard) else candidate.then_throws
        )
        holding = after(view, self.action)
        if candidate.then_throws:
            holding = holding.discard(candidate.then_throws)
        if awaited:
            holding = holding.draw(awaited)
        for meld in filter(None, (candidate.then_melds, *put_off)):
            holding = holding.declare(meld)
        self.after: Holding = holding
        self._goals: dict[int, list[Goal]] = {}
        self._needs: dict[int, dict[Need, int]] = {}
        self._hu: dict[Need, int] = {}
        self._reach: dict[int, Reach] = {}

    @property
    def summary(self) -> list[str]:
        return move_summary(self.action, self.view.actions)

    @property
    def short_summary(self) -> list[str]:
        """For a meld whose cards another sentence names."""
        return move_summary(self.action)

    @property
    def meld(self) -> Meld:
        """The meld that the move itself makes."""
        return after(self.view, self.action).hand.melds[-1]

    def meld_hu(self, plan: Plan) -> int:
        """What that meld scores, under the 主精 of a plan."""
        kind, cards, character = self.meld.kind, self.meld.cards, self.meld.character
        return score_group(kind, cards, character * len(cards), plan.main_jing, self.rules).hu

    @property
    def distance(self) -> int:
        """How many cards from a win the move leaves the hand; FULL_SIZE if it cannot win."""
        return FULL_SIZE if self.candidate.distance is None else self.candidate.distance

    @cached_property
    def quickest(self) -> Reach:
        """The move's reach. After a 对, with the discard that is quickest, not the coach's."""
        if self.action.type != "dui":
            return Reach(self.distance, self.candidate.accepts)
        melded, least = after(self.view, self.action), self.rules.min_hu
        cards = discardable(melded.hand.cards, self.rules)
        found = (reach(melded.discard(card), self.rules, least) for card in cards)
        return min(found, key=lambda each: (each.distance, -each.accepts))

    @property
    def is_understated(self) -> bool:
        """Whether its counts are those of a discard after a 对, and another's would be better."""
        return self.quickest.beats(Reach(self.distance, self.candidate.accepts))

    @property
    def can_win(self) -> bool:
        return self.candidate.distance is not None

    @property
    def is_whole(self) -> bool:
        """Whether 25 cards are left. With fewer, `distance` counts a card that is owed anyway."""
        return self.after.hand.size == FULL_SIZE - 1

    @cached_property
    def stakes(self) -> Stakes:
        return stakes_of(self.view)

    @cached_property
    def unseen_faces(self) -> Counter[str]:
        """The cards that the player has not seen, and so could still get."""
        return +Counter(unseen(self.view.hand, self.view.seen, self.rules))

    @cached_property
    def unseen(self) -> Counter[str]:
        """The same, by character."""
        return Counter(CHARACTER[face] for face in self.unseen_faces.elements())

    def supply(self, character: str) -> list[int]:
        """How many cards of a character are unseen, and how many 别杠 that could stand for it."""
        return [self.unseen[character], self.unseen[WILD] * (character in self.rules.setup.jing)]

    def next_of(self, jing: str) -> str | None:
        """The plainest unseen card of a 精."""
        return next((face for face in (jing, f"花{jing}") if self.unseen_faces[face]), None)

    @property
    def may_dui(self) -> bool:
        """Whether the rules allow the hand another 对 after the move."""
        return may_dui(self.after.hand, self.rules)

    @property
    def fifth_card(self) -> str | None:
        """The card in the hand with which the coach would at once make its 统 or 招 a 泛."""
        fan = self.candidate.then_melds
        return next(iter(Counter(fan.cards) - Counter(self.meld.cards))) if fan else None

    @cached_property
    def alone(self) -> "MoveEffect":
        """A discard with the figures of its own nearest wins, counting on no later move."""
        discards = tuple(action for action in self.view.actions if isinstance(action, Discard))
        ranked = evaluate(self.view._replace(actions=discards))
        return MoveEffect(self.view, next(each for each in ranked if each.action == self.action))

    def with_later_tongs(self, awaited: str | None = None) -> list["MoveEffect"]:
        """The same move with each 统 of 精 that it leaves in the hand, made on a later turn.

        Given an `awaited` card, with the 统 that it would complete.
        """
        cards, found = (*self.after.hand.cards, *filter(None, [awaited])), []
        jings = [CHARACTER[awaited]] if awaited else self.rules.setup.jing
        for jing in jings if self.is_whole else ():
            own = sorted((c for c in cards if CHARACTER[c] == jing), key=lambda c: c == jing)
            four = sort_cards((*own, *(card for card in cards if card == WILD))[:4])
            if len(four) == 4 and set_character(four, self.rules):
                tong = MakeMeld(type="tong", seat=self.action.seat, cards=four)
                found.append(MoveEffect(self.view, self.candidate, tong, awaited=awaited))
        return found

    def may_claim(self, card: str) -> bool:
        """Whether the hand could take such a discard as a 对 with two of its own."""
        return may_claim(self.after.hand, card, self.rules)

    def claims(self, plan: Plan, card: str) -> bool:
        """Whether the plan waits for this card with a pair, and keeps enough 胡 if that is a 对."""
        kans = (group for group in plan.groups if group.kind == "kan" and group.missing == (card,))
        lost = next((plan.lost_by_dui(kan, self.rules) for kan in kans), None)
        return (
            lost is not None and self.may_claim(card) and (plan.hu or 0) - lost >= self.rules.min_hu
        )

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
    def nearest_goals(self) -> list[Goal]:
        from recorder.coach.goals import goals  # Loads numba, which is slow.

        return [] if isinstance(self.action, Win) else goals(self.view, self.after)

    @property
    def size(self) -> int:
        """How many cards the nearest goals lack; 0 if there are none."""
        return len(self.nearest_goals[0].missing) if self.nearest_goals else 0

    def goals(self, size: int) -> list[Goal]:
        """Those that lack so many cards, likeliest first."""
        from recorder.coach.goals import goals

        if size <= self.size or not self.size:
            return self.nearest_goals if size == self.size else []
        if size not in self._goals:
            self._goals[size] = goals(self.view, self.after, size)
        return self._goals[size]

    @property
    def further_goals(self) -> list[Goal]:
        """Those that lack one more card, if the hand is near enough for the coach to weigh them."""
        from recorder.coach.forecast import WIDE_WITHIN

        return self.goals(self.size + 1) if self.size <= WIDE_WITHIN else []

    def uses_all(self, need: Need) -> bool:
        """Whether the best win that these cards would bring has a place for each of them."""
        hu = self.hu_with(need)
        return hu >= 0 and self._needs[len(need)].get(sort_cards(need)) == hu

    def hu_with(self, need: Need) -> int:
        """The most 胡 of a win that needs no other cards than these; -1 if there is none.

        Of a hand with very many ways to win, some are overlooked. `wins_with` is exact.
        """
        from recorder.coach.goals import winning_needs

        if not 0 < self.size <= len(need):
            return -1
        if (need := sort_cards(need)) not in self._hu:
            if (size := len(need)) not in self._needs:
                self._needs[size] = winning_needs(self.view, self.after, size)
            parts = map(self.hu_with, without_one(need))
            self._hu[need] = max(self._needs[size].get(need, -1), *parts)
        return self._hu[need]

    def wins_with(self, need: Need, hu: int) -> bool:
        """Whether these cards, with no others, would make a win of at least so many 胡."""
        (hand, seen), rules = self.after, self.rules.model_copy(update={"min_hu": hu})
        others = (self.unseen_faces - Counter(need)).elements()
        return analysis.load_solver().distance(hand, rules, (*seen, *others)) is not None

    def is_round_with(self, need: Need) -> bool:
        """Whether these cards, all of them, would make the hand 圆, whatever its 胡."""
        return self.wins_with(need, 0) and not any(self.wins_with(p, 0) for p in without_one(need))

    def towards(self, hu: int) -> Reach:
        if hu not in self._reach:
            self._reach[hu] = reach(self.after, self.rules, hu)
        return self._reach[hu]

    def is_far_fetched(self, goal: Goal) -> bool:
        """Whether it counts on a 别杠, on the card just thrown, or on two cards alike."""
        characters = {CHARACTER[card] for card in goal.missing}
        unlikely = {WILD, CHARACTER[self.thrown or WILD]}
        return len(characters) < len(goal.missing) or bool(characters & unlikely)

    def ranked(self, goals: Iterable[Goal], bonus: Callable[[Goal], float]) -> list[Goal]:
        """The goals, likeliest first once `bonus` has weighed them."""

        def weight(goal: Goal) -> float:
            return goal.weight * bonus(goal) * (_FAR_FETCHED if self.is_far_fetched(goal) else 1)

        return sorted(goals, key=weight, reverse=True)

    def worth(self, goal: Goal) -> float:
        """Roughly the points that a goal brings."""
        return max(points_for(goal.hu + round(goal.growth), self.rules), 1)

    def likeliest_plan(self, bonus: Callable[[Goal], float] = lambda goal: 1) -> Plan:
        """The nearest win that adds most to the move's expected points."""
        ranked = self.ranked(self.nearest_goals, lambda goal: self.worth(goal) * bonus(goal))
        return self.plan(ranked[0].missing if ranked else ())

    def plan(self, need: Need) -> Plan:
        from recorder.coach.goals import winning_cards

        (hand, seen), rules = self.after, self.rules
        if isinstance(self.action, Win):
            claimed = self.view.offered if self.view.phase == "claim" else None
            return self._plan(score(hand.add(claimed) if claimed else hand, rules, claimed).tally)
        is_meld = bool(self.put_off) or isinstance(self.action, MakeMeld)
        if self.is_whole and self.distance == 1 != self.size and not (is_meld and need):
            # Only 换统 makes it 听牌, which the forecast does not foresee.
            cards = next(analysis.load_solver().nearest_hands(hand, rules, seen))
        elif need:
            cards = winning_cards(self.after, need, rules)
            if is_meld:
                # 换统 might take up the very meld that is in question.
                rules = rules.model_copy(update={"regroup_tong": False})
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
        waiting = meld_character(self.put_off[0].cards) if self.put_off else None
        groups = []
        for n, g in enumerate(tally.groups if tally else ()):
            is_later = n >= loose and g.characters[0] == waiting
            lacks = (self.awaited,) if is_later and self.awaited else gaps.get(n, ())
            is_melded = n >= loose and not is_later
            groups.append(PlanGroup(g.kind, g.cards, g.characters, lacks, g.hu, is_melded))
        return Plan(
            action=self.action,
            then_throws=each.then_throws,
            groups=tuple(sorted(groups, key=unfinished_first)),
            spare=spare,
            hu=tally.hu if tally else None,
            main_jing=tally.main_jing if tally else None,
            distance=each.distance and self.quickest.distance,
            chance=each.chance,
            risk=each.risk,
            puts_off=bool(self.put_off),
            regroups=bool(tally and tally.regrouping),
            then_melds=each.then_melds is not None,
        )
