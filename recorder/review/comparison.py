"""Comparing a worse move with a better one: which factor of its expected points falls short."""

from math import log
from typing import Final, NamedTuple, Self

from recorder.review.move_effect import MoveEffect
from recorder.review.reason_facts import Fact, fact

#: No more faces than this are listed in a sentence.
_MOST_FACES_LISTED: Final = 4
#: A character with at most this many unseen cards is called scarce.
SCARCE: Final = 2
#: A move is called narrower if it accepts less than this share of the better move's cards.
_NARROWER_SHARE: Final = 0.88
#: Keeps a ratio finite when a choice has no chance at all.
_EPSILON: Final = 1e-4


class PointsGap(NamedTuple):
    """The gap between two moves' expected points, split into three factors.

    Expected points are safety (the chance of not discarding another seat's winning card) ×
    speed (the chance of then winning) × the points that a win is worth. Each field is
    log(better / worse) of one factor, so the largest field is the main cause of the gap.

    Where losers pay, a win is also worth the payment that it spares, and a 点炮 costs what the
    discarder pays beyond that.
    """

    safety: float
    speed: float
    win_value: float

    @classmethod
    def between(cls, worse: MoveEffect, better: MoveEffect) -> Self:
        mine, theirs = worse.candidate, better.candidate
        safety = log((1 - theirs.risk + _EPSILON) / (1 - mine.risk + _EPSILON))
        speed = log((theirs.chance + _EPSILON) / (mine.chance + _EPSILON)) - safety
        feeding, losing = better.stakes.feeding, better.stakes.losing
        worth, its_worth = (max(each.points_per_win + losing, _EPSILON) for each in (worse, better))
        safety += (
            (mine.risk - theirs.risk) * (feeding - losing) / (theirs.chance + _EPSILON) / its_worth
        )
        return cls(safety, speed, log(its_worth / worth))

    @property
    def is_of_safety(self) -> bool:
        return self.safety > max(self.speed, self.win_value)


def cost_of_feeding(effect: MoveEffect) -> tuple[Fact, ...]:
    """What the seat would pay for a 点炮, where losers pay."""
    paid = effect.stakes.feeding
    return (fact("pays_for_feeding", worth=round(paid, 1)),) if paid else ()


def deciding_figures(worse: MoveEffect, better: MoveEffect) -> tuple[str, Fact]:
    """Whether the moves differ more in a win's "worth" or its "chance", with both moves' figures.

    Gives "neither", and no figures, if rounding for display would hide the difference.
    """
    gap = PointsGap.between(worse, better)
    worths = {"worth": round(worse.points_per_win, 1), "its_worth": round(better.points_per_win, 1)}
    chances = {"chance": worse.candidate.chance, "its_chance": better.candidate.chance}
    richer = worths["worth"] < worths["its_worth"]
    likelier = round(100 * chances["chance"]) < round(100 * chances["its_chance"])
    if richer and (gap.win_value > gap.speed + gap.safety or not likelier):
        return "worth", worths
    return ("chance", chances) if likelier else ("neither", {})


def consequence(worse: MoveEffect, better: MoveEffect) -> Fact:
    """What the worse of two discards leads to.

    The sentence starts with "That". A caller may set `subject` to a card, for "Throwing 五".
    """
    return {"subject": None} | _consequence(worse, better)


def _consequence(worse: MoveEffect, better: MoveEffect) -> Fact:
    if not worse.can_win:
        return fact("kills_hand")
    decisive, values = deciding_figures(worse, better)
    nearer = worse.distance < better.distance
    if decisive == "worth":
        return fact("nearer_but_cheap" if nearer else "cheaper", **values)
    if worse.distance > better.distance:
        return _farther(worse, better)
    narrower = worse.candidate.accepts < _NARROWER_SHARE * better.candidate.accepts
    if narrower and not nearer:
        return _narrower(worse, better)
    if decisive == "neither":
        return fact("less_room")
    bottleneck = worse.bottleneck
    if bottleneck and bottleneck[1] <= SCARCE and bottleneck != better.bottleneck:
        return fact("bottleneck", lacking=bottleneck[0], left=bottleneck[1], **values)
    if narrower:
        return fact("nearer_but_narrow", count=worse.candidate.accepts, **values)
    return fact("less_likely", **values)


def _farther(worse: MoveEffect, better: MoveEffect) -> Fact:
    if better.distance == 1:
        best = better.candidate
        return fact("misses_ready", faces=list(best.faces), count=best.accepts)
    far = {"distance": worse.distance, "its_distance": better.distance}
    if worse.shape_distance <= better.shape_distance and worse.short_of_hu:
        return fact("short_of_hu", least=worse.rules.min_hu, **far)
    return fact("farther", **far)


def _narrower(worse: MoveEffect, better: MoveEffect) -> Fact:
    mine, theirs = worse.candidate, better.candidate
    counts = {"count": mine.accepts, "its_count": theirs.accepts}
    if worse.distance == 1:
        return fact("narrow_wait", **counts, faces=list(mine.faces), its_faces=list(theirs.faces))
    lost = [face for face in theirs.faces if face not in mine.faces]
    if 0 < len(lost) <= _MOST_FACES_LISTED:
        return fact("fewer_accepts", **counts, faces=lost)
    return fact("far_fewer_accepts", **counts)
