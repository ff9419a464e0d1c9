"""Explaining a grade: at most two sentences, and the plans that they compare.

For a mistake, the first sentence says what the move does to the cards, and the second names the
better move and what it gains.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from recorder.coach import Candidate
from recorder.coach.candidates import is_dealers_pass
from recorder.game.holding import Holding
from recorder.game.view import View
from recorder.review import discard_faults, meld_reasons, plan_choice, rich_plans
from recorder.review.comparison import Comparison, is_quicker, is_richer
from recorder.review.gains import gain, standing
from recorder.review.grades import HOPELESS, MISTAKES, SAFER_BY, Grade, share
from recorder.review.grades import grade as grade_of
from recorder.review.move_effect import MoveEffect
from recorder.review.moves import move_summary
from recorder.review.plan_choice import RICHER_BY
from recorder.review.plans import Plan, Role
from recorder.review.put_off_melds import cheap_without_meld
from recorder.review.reason_facts import Fact, fact
from recorder.review.second_causes import percent, with_second_cause
from recorder.review.spare_cards import why_spare
from recorder.review.win_obstacles import short_of_hu
from recorder.review.win_reasons import plays_on, win_fact, win_or_play_on
from schemas.events import Discard, MakeMeld, Pass, Win

#: A richer hand is shown beside the best only if it keeps this share of the best's worth.
_SERIOUS: Final = 0.7

#: How the better move is put, by what the worse has for it.
_DESPITE: Final = {
    "quicker": "prefers_richer",
    "nearer": "prefers_further",
    "richer": "prefers_quicker",
}
#: The sentences that give the better discard away.
_TELLING: Final = frozenset(
    {"lone_card", "extra_copy", "dead_pair", "dead_sentence", "thin_sentence"}
)


class Explanation(NamedTuple):
    facts: tuple[Fact, ...]
    plans: tuple[Plan, ...] = ()


def explain(
    view: View, ranked: Sequence[Candidate], played: Candidate, grade: Grade
) -> Explanation:
    """Why `played`, one of the `ranked` candidates, has its grade."""
    best = ranked[0]
    if len(ranked) == 1 and not isinstance(played.action, Win):
        return Explanation((fact("forced"),))
    if best.chance < HOPELESS and grade not in MISTAKES:
        return _hopeless(view, ranked, played)
    if grade == "best":
        return _for_best(view, ranked, played)
    if grade not in MISTAKES and (found := _either_order(view, played, best, "played")):
        return found
    compared = _compare(view, played, best)
    if grade in MISTAKES and (quick := cheap_without_meld(compared)):
        return Explanation(quick.facts, _cast(quick.shown, "played", "coach"))
    if grade in MISTAKES and (found := _nearer_move(compared)):
        return found
    plans = _cast(compared, "played", "coach")
    if isinstance(played.action, Win) or isinstance(best.action, Win):
        return Explanation(win_or_play_on(compared, grade), plans)
    if view.phase == "qing_tong" and isinstance(played.action, Pass) and played.next_move:
        meld = compared.better.summary
        code = "dealer_may_wait" if is_dealers_pass(view, played.action) else "may_wait"
        return Explanation((fact(code, meld=meld), fact("prefers", move=meld)), plans)
    if grade in MISTAKES or compared.trade or _is_hurried_meld(compared):
        return Explanation((*_fault(compared), _preference(compared)), plans)
    playable = fact("playable", move=compared.worse.summary)
    return Explanation((playable, _preference(compared)), plans)


def _is_hurried_meld(compared: Comparison) -> bool:
    """Whether the worse move is a meld that is nearer a win, and its plan the cheaper."""
    worse, is_cheaper = compared.worse, compared.cause == "win_value" and not compared.hides_worth
    is_nearer = worse.distance < compared.better.distance
    return isinstance(worse.action, MakeMeld) and is_nearer and is_cheaper


def objection(facts: Sequence[Fact]) -> Fact:
    """What may be said of a mistake without naming the better discard."""
    telling = len(facts) < 2 or facts[0]["code"] in _TELLING
    return fact("not_the_best") if telling else facts[0]


def _compare(view: View, worse: Candidate, better: Candidate) -> Comparison:
    """With the plans of the line that the worse move's figures count on."""
    if isinstance(worse.next_move, Discard):
        return _passing_up(view, worse, MoveEffect(view, better))
    worse = worse._replace(then_melds=None)  # It is judged by the 统 or 招 alone.
    counts_on = worse.next_move if isinstance(better.action, MakeMeld) else None
    # A 招 that is passed is gone. A later 统 is shown in its place only if the figures count on it.
    is_lost = view.phase == "claim" and worse.hu != better.hu
    if is_lost or not isinstance(counts_on, MakeMeld):
        return Comparison(MoveEffect(view, worse), MoveEffect(view, better))
    later, theirs = MoveEffect(view, worse, counts_on), MoveEffect(view, better)
    fan = better.then_melds if counts_on == better.action else None
    if fan and theirs.fifth_card in later.after.hand.cards:
        later = MoveEffect(view, worse, counts_on, fan)
    return Comparison(later, theirs)


def _passing_up(view: View, worse: Candidate, better: MoveEffect) -> Comparison:
    """For a discard that is graded as if its quick win were passed up, and the coach's card next.

    That line is drawn if the quick win is cheaper, and the discard costs the richer hand a card.
    Otherwise the discard is shown with its quick win, and with the figures of that alone.
    """
    line = MoveEffect(view, worse._replace(then_throws=better.thrown))
    choice = rich_plans.passing_up(line, better)
    return Comparison(line, better, choice) if choice else Comparison(line.alone, better)


def _cast(compared: Comparison, worse: Role, better: Role) -> tuple[Plan, Plan]:
    mine, theirs = compared.plans
    return mine._replace(role=worse), theirs._replace(role=better)


def _fault(compared: Comparison) -> tuple[Fact, ...]:
    """What is wrong with the worse move or, failing that, why the better card can go."""
    if isinstance(compared.worse.action, MakeMeld):
        return (meld_reasons.fault(compared),)
    if isinstance(compared.better.action, MakeMeld):
        return (meld_reasons.missed(compared),)
    found = discard_faults.fault(compared) or why_spare(compared.better, compared.theirs)
    return (found,) if found else ()


def _preference(compared: Comparison) -> Fact:
    move, why = compared.better.summary, gain(compared)
    if why is None:
        return fact("prefers", move=move)
    if trade := compared.trade:
        return fact(_DESPITE[trade], move=move, gain=why)
    return fact("prefers_for", move=move, gain=why)


def _advantage(compared: Comparison) -> Fact:
    """The best move against its rival, for a reader who has not thought of the rival."""
    moves, why = {"move": compared.better.summary, "rival": compared.worse.summary}, gain(compared)
    return fact("beats_for", **moves, gain=why) if why else fact("beats", **moves)


def _either_order(view: View, worse: Candidate, best: Candidate, role: Role) -> Explanation | None:
    """For a near-best discard that is nearer a win, and keeps the better move's hand too."""
    adds_quicker_win = worse.keeps_up and (worse.distance or 0) < (best.distance or 0)
    if not (isinstance(worse.next_move, Discard) or adds_quicker_win):
        return None
    quick, better = MoveEffect(view, worse).alone, MoveEffect(view, best)
    if choice := rich_plans.cheap_or_rich(quick, better):
        alone = Comparison(quick, better, choice)
        rich = {"hu": alone.theirs.hu, "distance": len(alone.theirs.missing)}
        facts = (
            fact("keeps_richer", card=quick.thrown, **rich),
            fact("prefers", move=better.summary),
        )
        return Explanation(facts, _cast(alone, role, "coach"))
    alone = Comparison(quick, better)
    if alone.trade:
        return Explanation((*_fault(alone), _preference(alone)), _cast(alone, role, "coach"))
    return None


def _nearer_move(compared: Comparison) -> Explanation | None:
    """For a discard or meld that is nearer a win than the coach's move, but narrow or cheap."""
    worse, better = compared.worse, compared.better
    is_meld = isinstance(worse.action, MakeMeld) and isinstance(better.action, Discard | Pass)
    if not ((compared.are_discards or is_meld) and compared.is_even):
        return None
    if worse.distance >= better.distance or compared.cause == "safety" or compared.lost_wild_set:
        return None
    rich = compared
    if not is_meld and (len(compared.mine.missing) > worse.distance or compared.pays_alike):
        rich = Comparison(worse, better, rich_plans.quick_or_rich(worse, better))
    is_narrow = (
        worse.distance + 1 == better.distance
        and plan_choice.is_much_wider(worse, better)
        and percent(worse.candidate.chance) < percent(better.candidate.chance)
        and 3 * rich.gap.speed > rich.gap.win_value
    )
    is_by_hu = rich.cause == "win_value" and rich.richer_by > 1
    shows_little = rich.pays_alike or rich.rarer or (rich is not compared and not is_by_hu)
    if is_narrow and shows_little and (is_by_hu or not is_meld):
        return _narrow_or_wide(worse, better)
    if is_by_hu and rich is not compared:
        return Explanation((*_fault(rich), _preference(rich)), _cast(rich, "played", "coach"))
    return None


def _narrow_or_wide(worse: MoveEffect, better: MoveEffect) -> Explanation:
    nearest = Comparison(worse, better, plan_choice.nearest(worse, better))
    chances = {"chance": worse.candidate.chance, "its_chance": better.candidate.chance}
    why = fact("farther_but_wider", its_count=better.candidate.accepts, **chances)
    if nearest.richer_by >= RICHER_BY and nearest.cheapens and not nearest.keeps_as_rich:
        why = fact("and_richer", gain=why, hu=nearest.mine.hu, its_hu=nearest.theirs.hu)
    is_discard = isinstance(worse.action, Discard)
    first = (discard_faults.nearer_but_narrow if is_discard else meld_reasons.narrows)(nearest)
    second = fact("prefers_for", move=better.summary, gain=with_second_cause(nearest, why))
    mine, theirs = (plan._replace(merit=None) for plan in _cast(nearest, "played", "coach"))
    return Explanation((first, second), (mine, theirs))


def _hopeless(view: View, ranked: Sequence[Candidate], played: Candidate) -> Explanation:
    best, move = ranked[0], move_summary(ranked[0].action, view.actions)
    facts = [fact("hopeless" if all(each.distance is None for each in ranked) else "long_shot")]
    risks = [each.risk for each in ranked if isinstance(each.action, Discard)]
    if played.points < best.points:
        safer = percent(best.risk) < percent(played.risk) and isinstance(best.action, Discard)
        why = fact("safer", chance=played.risk, its_chance=best.risk)
        facts.append(
            fact("prefers_for", move=move, gain=why) if safer else fact("prefers", move=move)
        )
    elif isinstance(played.action, Discard) and played.risk == min(risks) < max(risks):
        facts.append(fact("safest", card=played.action.card, chance=played.risk))
    return Explanation(tuple(facts))


def _for_best(view: View, ranked: Sequence[Candidate], best: Candidate) -> Explanation:
    effect = MoveEffect(view, best)
    if isinstance(best.action, Win):
        return Explanation((win_fact("wins", view, best.action),), (effect.likeliest_plan(),))
    if rival := _temptation(view, ranked, best):
        is_near_best = grade_of(rival, best) not in MISTAKES
        if is_near_best and (found := _either_order(view, rival, best, "other")):
            step = -1 if found.facts[0]["code"] == "keeps_richer" else 1
            return Explanation(found.facts[::step], found.plans[::-1])
        compared = _compare(view, rival, best)
        other, own = _cast(compared, "other", "coach")
        if isinstance(win := compared.worse.action, Win):
            facts: tuple[Fact, ...] = win_fact("wins", view, win), plays_on(compared)
        elif compared.trade:
            facts = (*_fault(compared), _preference(compared))
        elif is_near_best and compared.hides_worth:
            facts = (_advantage(compared),)
        else:
            facts = (_advantage(compared), *_fault(compared))
        return Explanation(facts, (own, other))
    plan = effect.likeliest_plan()
    move = effect.summary
    if not (effect.is_whole and effect.can_win):
        return Explanation((fact("best_move", move=move),), (plan,))
    first = short_of_hu(Holding(view.hand, view.seen), view.rules)
    if not first and isinstance(best.action, Discard):
        first = why_spare(effect, plan)
    second = fact("best_for", move=move, gain=standing(effect))
    return Explanation((first, second) if first else (second,), (plan,))


def _temptation(view: View, ranked: Sequence[Candidate], best: Candidate) -> Candidate | None:
    """The move that a player would most likely weigh the best with, if any."""
    others = [each for each in ranked if each.points < best.points]
    for kind in (Win, Discard | Pass if isinstance(best.action, MakeMeld) else MakeMeld):
        if rival := next((each for each in others if isinstance(each.action, kind)), None):
            return rival
    discards = [each for each in others if isinstance(each.action, Discard) and each.distance]
    if not (isinstance(best.action, Discard) and best.distance and discards):
        return None
    quickest = min(discards, key=lambda each: (each.distance, -each.accepts))
    if (quickest.distance or 0) < best.distance or is_quicker(quickest, best):
        return quickest
    for each in discards:
        rich = is_richer(each, best) and is_quicker(best, each) and share(each, best) >= _SERIOUS
        if rich and _compare(view, each, best).trade:
            return each
    wider = quickest.distance == best.distance and quickest.accepts > best.accepts
    return quickest if wider and quickest.risk > best.risk + SAFER_BY else None
