"""Where one move leads another in the race to a larger win, by an exact count."""

from recorder.review.comparison import Comparison
from recorder.review.plan_choice import RICHER_BY
from recorder.review.reason_facts import Fact, fact


def lead_when_rich(compared: Comparison) -> Fact | None:
    """Where the better move is nearer, or wider, for a win of more 胡 than the least.

    Of the sizes up to its plan's, that in which it leads most is told.
    """
    worse, better, theirs = compared.worse, compared.better, compared.theirs
    sizes = range(compared.rules.min_hu + 1, (theirs.hu or 0) + 1) if compared.is_even else ()
    any_size = worse.towards(compared.rules.min_hu), better.towards(compared.rules.min_hu)
    pairs = ((hu, worse.towards(hu), better.towards(hu)) for hu in sizes)
    leads = [
        (hu, own, its)
        for hu, own, its in pairs
        if (own, its) != any_size
        and its.beats(own)
        and its.distance <= len(theirs.missing)
        and own.accepts
    ]
    if nearer := [each for each in leads if each[2].distance < each[1].distance]:
        hu, own, its = nearer[0]
        return fact("nearer_when_rich", hu=hu, n=own.distance, its_distance=its.distance)
    if not leads:
        return None
    hu, own, its = max(leads, key=lambda each: each[2].accepts / each[1].accepts)
    return fact("wider_when_rich", hu=hu, n=own.accepts, its_count=its.accepts)


def bears_on_chance(compared: Comparison, lead: Fact) -> bool:
    """A lead in large wins says nothing of a chance, unless small ones would be passed up."""
    is_visible = (compared.mine.hu or 0) < lead["hu"]
    is_needed = lead["hu"] <= compared.rules.min_hu + RICHER_BY or compared.cheapens
    return (
        compared.cause == "win_value" or compared.better.distance == 1 or (is_visible and is_needed)
    )
