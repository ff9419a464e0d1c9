"""Two plans that lack the same cards but one, and the cards that could be that one.

This is how two hands that are equally near a win differ: in what their odd card may be.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Final, Literal, NamedTuple

from recorder.hands.groups import Hand
from recorder.review.move_effect import MoveEffect, Need, without_one
from recorder.review.plans import Plan
from recorder.scoring.hu_table import points_for
from recorder.scoring.scorer import score
from schemas.cards import CHARACTER, WILD, sort_cards

#: So many sets of shared cards are tried, from the one that adds most to the gap.
_MOST_TRIED: Final = 8
#: None is tried that adds less than this share of what the first does.
_TYPICAL: Final = 0.2
#: One side has more cards than the other only if it has this many times as many.
_MORE: Final = 1.15
#: Two plans are alike in worth if they differ by no more 胡 than this.
_ALIKE: Final = 3


class Side(NamedTuple):
    plan: Plan
    #: By face, the unseen cards that would win with the shared ones. The plan's is first.
    options: dict[str, int]

    @property
    def cards(self) -> int:
        return sum(self.options.values())


class Swap(NamedTuple):
    shared: Need
    mine: Side
    theirs: Side
    #: What the better plan's odd card has for it. `wider`: it has more options. `claimed`: it can
    #: be claimed as a 对, and those that it replaces cannot. `extra`: the same, but that those
    #: may be 精. `likelier`: the coach expects it sooner than those.
    merit: Literal["wider", "claimed", "extra", "likelier"]

    @property
    def is_telling(self) -> bool:
        """Whether the cards themselves show its merit, in two plans that are alike in worth."""
        more = (self.theirs.plan.hu or 0) - (self.mine.plan.hu or 0)
        groups = (*self.mine.plan.groups, *self.theirs.plan.groups)
        is_far_fetched = any(len(group.missing) > 1 for group in groups)
        return self.merit in ("wider", "claimed") and -1 <= more <= _ALIKE and not is_far_fetched


def find_swap(worse: MoveEffect, better: MoveEffect, size: int) -> Swap | None:
    """Among wins that lack `size` cards, the swap that costs the worse move most.

    If possible its plans are worth about as much as each other, and as the better move's likeliest.
    """
    mine, theirs = (_by_shared(each, size) for each in (worse, better))
    odd = {WILD, *(CHARACTER[each.thrown] for each in (worse, better) if each.thrown)}
    gaps = {
        shared: gap
        for shared, weight in theirs.items()
        if (gap := weight - mine[shared]) > 0 and odd.isdisjoint(map(CHARACTER.get, shared))
        if len(set(shared)) == len(shared)
        if max(worse.hu_with(shared), better.hu_with(shared)) < 0
    }
    floor = _TYPICAL * max(gaps.values(), default=0)
    typical = sorted((each for each in gaps if gaps[each] > floor), key=lambda each: -gaps[each])
    both_have = (shared for shared in typical if mine[shared])
    usual, fallback = better.likeliest_plan().hu or 0, None
    for shared in islice(both_have, _MOST_TRIED):
        if swap := _swap(worse, better, shared):
            if swap.is_telling and (swap.theirs.plan.hu or 0) >= usual - _ALIKE:
                return swap
            if not fallback or fallback.merit == "likelier" != swap.merit:
                fallback = swap
    return fallback


def sole_waits(effect: MoveEffect, side: Side, other: Side, swap: Swap) -> list[str]:
    """The unseen cards that only this side wins on, and that its plan waits for all at once.

    Each shared card that comes costs a discard, so no one hand need wait for all of `options`.
    """
    hand = effect.after.hand
    ready = Counter((*hand.cards, *swap.shared)) - Counter(side.plan.spare)

    def completes(face: str) -> bool:
        tally = score(Hand(sort_cards((*ready.elements(), face)), hand.melds), effect.rules).tally
        return tally is not None and tally.hu >= effect.rules.min_hu

    own = {face: n for face, n in side.options.items() if face not in other.options}
    return [face for face, n in own.items() if completes(face) for _ in range(n)]


def _by_shared(effect: MoveEffect, size: int) -> defaultdict[Need, float]:
    """What the goals are worth, by what each lacks besides one card."""
    found: defaultdict[Need, float] = defaultdict(float)
    for goal in effect.goals(size):
        parts = without_one(goal.missing)
        if all(effect.hu_with(part) < 0 for part in parts):
            for part in parts:
                found[part] += goal.weight * effect.worth(goal)
    return found


def _options(effect: MoveEffect, shared: Need) -> dict[str, int]:
    left, least = effect.unseen_faces - Counter(shared), effect.rules.min_hu
    return {face: n for face, n in left.items() if effect.wins_with((*shared, face), least)}


def _swap(worse: MoveEffect, better: MoveEffect, shared: Need) -> Swap | None:
    own, its = (_options(each, shared) for each in (worse, better))
    only = {face: n for face, n in its.items() if face not in own}
    lost = {face: n for face, n in own.items() if face not in its}
    mine = _side(worse, shared, own, lost) or _side(worse, shared, own, own)
    theirs = _side(better, shared, its, only)
    if not (mine and theirs) or worse.wins_with(shared, worse.rules.min_hu):
        return None
    card, its_card = (next(iter(side.options)) for side in (mine, theirs))
    # Nobody plays to get back the card just thrown, or for a group that lacks it and another.
    if CHARACTER[its_card] == CHARACTER[better.thrown or WILD]:
        return None
    if any(len(g.missing) > 1 and worse.thrown in g.missing for g in mine.plan.groups):
        return None
    can_claim = bool(shared and lost) and claims(better, theirs.plan, its_card)
    shows_lost = card in lost
    if can_claim and shows_lost and not any(map(worse.may_claim, lost)):
        return Swap(shared, mine, theirs, "claimed")
    if not lost or theirs.cards >= _MORE * mine.cards:
        return Swap(shared, mine, theirs, "wider")
    if _weight(better, shared, only) <= _weight(worse, shared, lost):
        return None
    # Others seldom throw a 精.
    jings = worse.rules.setup.jing
    if can_claim and not any(worse.may_claim(f) for f in lost if CHARACTER[f] not in jings):
        return Swap(shared, mine, theirs, "extra")
    return Swap(shared, mine, theirs, "likelier") if shared and shows_lost else None


def _weight(effect: MoveEffect, shared: Need, faces: Iterable[str]) -> float:
    needs = {sort_cards((*shared, face)) for face in faces}
    return sum(goal.weight for goal in effect.goals(len(shared) + 1) if goal.missing in needs)


def _side(
    effect: MoveEffect, shared: Need, options: dict[str, int], shown: dict[str, int]
) -> Side | None:
    """With the plan for the best of the `shown` options, which are then listed first."""
    taken = {CHARACTER[card] for card in shared}

    def order(face: str) -> tuple[object, ...]:
        likely = options[face] * (2 if effect.may_claim(face) else 1)
        worth = likely * max(points_for(effect.hu_with((*shared, face)), effect.rules), 1)
        return (
            face not in shown,
            face == WILD or CHARACTER[face] in taken,
            CHARACTER[face] != face,
            -worth,
        )

    faces = sorted(sort_cards(options), key=order)
    card = next((f for f in faces if f in shown and effect.uses_all((*shared, f))), None)
    if card is None or card == WILD:
        return None
    plan = effect.plan(sort_cards((*shared, card)))
    if sort_cards(plan.missing) != sort_cards((*shared, card)):
        return None
    return Side(plan, {face: options[face] for face in (card, *faces)})


def claims(effect: MoveEffect, plan: Plan, card: str) -> bool:
    """Whether the plan waits for this card with a pair, and keeps enough 胡 if that is a 对."""
    waits = any(g.characters == CHARACTER[card] * 3 and g.missing == (card,) for g in plan.groups)
    is_jing = CHARACTER[card] in effect.rules.setup.jing
    return waits and effect.may_claim(card) and (plan.hu or 0) > effect.rules.min_hu + 3 * is_jing
