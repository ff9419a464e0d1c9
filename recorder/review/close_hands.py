"""Why one hand is easier to finish than another that is about as near, and about as wide.

Each function gives a clause if an exact count bears it out, and None otherwise.
"""

from collections import Counter
from typing import Final

from recorder.coach.reach import MORE_CLAIMS
from recorder.hands.groups import Hand, Meld
from recorder.review.comparison import Comparison
from recorder.review.grades import MISTAKES, SAFER_BY, grade
from recorder.review.move_effect import MoveEffect
from recorder.review.reason_facts import Fact, fact
from recorder.review.rich_leads import lead_in_chance
from recorder.review.spare_cards import why_spare
from recorder.solver import analysis
from schemas.cards import CHARACTER, WILD, sort_cards

#: An example of the next step is told only with this many times as many cards to help.
_TELLING: Final = 1.3
#: And only if two steps can be taken in this many times as many ways.
_MORE_WAYS: Final = 1.05


def easier(compared: Comparison) -> Fact | None:
    """The plainest thing that the cards show."""
    claimed = _more_claims(compared)
    plainest = (
        (claimed and _claimed_or_drawn(compared, claimed["faces"]))
        or short_with_same_cards(compared)
        or needs_flowers(compared)
        or lead_in_chance(compared)
    )
    if plainest:
        return plainest
    further = _wider_next(compared)
    if further and further["card"] in compared.theirs.missing:
        return further
    spare = why_spare(compared.better, compared.theirs) if compared.are_discards else None
    return (
        claimed
        or _thrown_more_often(compared)
        or safer(compared)
        or _as_clause(spare, "lone_card", "dead_pair")
        or further
        or _as_clause(spare, "extra_copy")
        or _spare_anyway(compared)
    )


def _claimed_or_drawn(compared: Comparison, gained: list[str]) -> Fact | None:
    """Where the plans lack the same cards but one, and only the better plan's can be claimed.

    It must be among those `gained`, which the worse move could not claim by any other plan.
    """
    own, its = (Counter(plan.missing) for plan in (compared.mine, compared.theirs))
    if not (own & its and (own - its).total() == (its - own).total() == 1):
        return None
    (card,), (its_card,) = own - its, its - own
    if compared.worse.may_claim(card) or not compared.better.claims(compared.theirs, its_card):
        return None
    if CHARACTER[its_card] not in gained:
        return None
    shared = list(sort_cards((own & its).elements()))
    if any(compared.worse.may_claim(c) and not compared.better.may_claim(c) for c in shared):
        return None
    rival = compared.worse.summary
    return fact("odd_card_claimed", shared=shared, card=card, its_card=its_card, rival=rival)


def short_with_same_cards(compared: Comparison) -> Fact | None:
    """Where the better plan's cards would make the worse hand 圆 too, with too few 胡."""
    worse, need, least = compared.worse, tuple(compared.theirs.missing), compared.rules.min_hu
    if not (need and worse.is_whole and worse.is_round_with(need)) or worse.wins_with(need, least):
        return None
    return fact("short_after", needed=list(sort_cards(need)), rival=worse.summary, least=least)


def needs_flowers(compared: Comparison) -> Fact | None:
    """Where, after the worse move alone, no plain cards make a quickest win of enough 胡."""

    def is_lucky(need: tuple[str, ...] | list[str]) -> bool:
        return any(CHARACTER[card] != card or card == WILD for card in need)

    worse, plain = compared.worse, tuple(CHARACTER[card] for card in compared.mine.missing)
    if is_lucky(compared.theirs.missing) or list(plain) == compared.mine.missing:
        return None
    flowers = (face for face in worse.unseen_faces.elements() if is_lucky([face]))
    without = analysis.load_solver().distance(
        worse.after.hand, worse.rules, (*worse.after.seen, *flowers)
    )
    if without == worse.distance or not Counter(plain) <= worse.unseen_faces:
        return None
    return fact("needs_flowers", rival=worse.summary)


def _more_claims(compared: Comparison) -> Fact | None:
    """For two discards as near, where more of the better's cards can be had by a 对."""
    worse, better = compared.worse, compared.better
    if not (compared.are_discards and 1 < worse.distance == better.distance):
        return None
    own, its = _claims_that_help(worse), _claims_that_help(better)
    only = sort_cards(its.keys() - own.keys())
    if its.total() < own.total() + MORE_CLAIMS or not only:
        return None
    return fact("more_claims", faces=list(only), n=own.total(), its_count=its.total())


def _claims_that_help(effect: MoveEffect) -> Counter[str]:
    """By character, the unseen cards that bring a win closer even as a 对, which scores less."""
    (hand, seen), found = effect.after, Counter[str]()
    for face, count in effect.candidate.faces.items():
        if face != WILD and effect.may_claim(face):
            alike = (card for card in hand.cards if CHARACTER[card] in (CHARACTER[face], WILD))
            first, second, *_ = sorted(alike, key=lambda card: (card == WILD, -len(card)))
            rest = hand.remove(first).remove(second)
            dui = Meld("dui", sort_cards((first, second, face)), claimed=True)
            claimed = Hand(rest.cards, (*rest.melds, dui))
            if analysis.distance(claimed, effect.rules, seen) == effect.distance - 1:
                found[CHARACTER[face]] += count
    return found


def _wider_next(compared: Comparison) -> Fact | None:
    """Where more cards help once the first has come, on the whole and in one example."""
    worse, better = compared.worse, compared.better
    if not (compared.is_even and 1 < worse.distance == better.distance):
        return None
    if grade(worse.candidate, better.candidate) not in MISTAKES:
        return None  # It takes many searches, and most moves of a game are near-best.
    own, its = _next_accepts(worse), _next_accepts(better)
    left = better.unseen_faces
    ways, its_ways = (sum(left[face] * n for face, n in each.items()) for each in (own, its))
    plain = (face for face in its if face in own and face == CHARACTER[face] != WILD)
    shown = [face for face in plain if its[face] >= _TELLING * own[face]]
    if its_ways < _MORE_WAYS * ways or not shown:
        return None

    def merit(face: str) -> tuple[bool, bool, float]:
        need, its_need = compared.mine.missing, compared.theirs.missing
        return face in its_need, face in need, left[face] * its[face] / own[face]

    card = max(shown, key=merit)
    return fact("wider_next", card=card, n=own[card], its_count=its[card], rival=worse.summary)


def _next_accepts(effect: MoveEffect) -> dict[str, int]:
    """By each card that helps, the most that help after it and the best discard."""
    hand, seen = effect.after
    found = {}
    for face in effect.candidate.faces:
        options = analysis.discards(hand.add(face), effect.rules, seen)
        nearer = (each.accepts for each in options if each.distance == effect.distance - 1)
        if accepts := max(nearer, default=0):
            found[face] = accepts
    return found


def _thrown_more_often(compared: Comparison) -> Fact | None:
    """Where a discard may be won on, and only the worse hand waits for 精, which others keep."""
    worse, better, rules = compared.worse, compared.better, compared.rules
    if not (rules.win_on_discard and compared.is_even and worse.distance == better.distance == 1):
        return None
    own, its = (
        {
            face: n
            for face, n in each.candidate.faces.items()
            if CHARACTER[face] not in (*rules.setup.jing, WILD)
        }
        for each in (worse, better)
    )
    if sum(its.values()) < sum(own.values()) + MORE_CLAIMS:
        return None
    return fact("waits_for_plain", n=sum(own.values()), its_count=sum(its.values()))


def safer(compared: Comparison) -> Fact | None:
    risk, its_risk = compared.worse.candidate.risk, compared.better.candidate.risk
    is_safer = compared.are_discards and risk > its_risk + SAFER_BY
    return fact("safer_hand", chance=risk, its_chance=its_risk) if is_safer else None


def _as_clause(spare: Fact | None, *codes: str) -> Fact | None:
    """Why the better discard can go, as a clause, if it is for one of these reasons."""
    return spare | {"code": f"as_{spare['code']}"} if spare and spare["code"] in codes else None


def _spare_anyway(compared: Comparison) -> Fact | None:
    """For a better discard that the worse move's own plan has no use for."""
    card = compared.better.thrown
    is_spare = compared.are_discards and card in compared.mine.spare
    return fact("spare_anyway", card=card, rival=compared.worse.summary) if is_spare else None
