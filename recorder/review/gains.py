"""What the better of two moves gains, in the figures of the main cause."""

from collections.abc import Collection
from typing import Final

from recorder.coach.reach import CLEARLY
from recorder.review import close_hands
from recorder.review.card_uses import lost_with_meld
from recorder.review.comparison import Comparison
from recorder.review.move_effect import MoveEffect
from recorder.review.plan_choice import RICHER_BY, is_much_wider, is_wider
from recorder.review.reason_facts import Fact, fact
from recorder.review.rich_leads import lead_when_rich
from recorder.review.rich_plans import size_behind
from recorder.review.second_causes import (
    NOTABLY_RICHER,
    THIRD,
    pays_more,
    percent,
    with_fan,
    with_risk,
    with_second_cause,
    with_worth,
)
from recorder.scoring.hu_table import points_for
from schemas.cards import CHARACTER, WILD
from schemas.events import MakeMeld

#: No more characters than this are listed in a sentence.
MOST_LISTED: Final = 4


def gain(compared: Comparison) -> Fact | None:
    """A clause that follows the better move's name. None if no figure shows a difference."""
    if compared.cause == "safety":
        safer = _safer(compared)
        return safer and with_worth(compared, safer)
    is_delay = compared.worse.put_off and compared.worse.view.phase != "claim"
    if is_delay and not isinstance(compared.worse.action, MakeMeld):
        return gain_of_meld(compared)
    if compared.passes_up_quickest:
        return _same_hand(compared)
    if compared.lost_wild_set and (found := _with_wild_free(compared)):
        return found
    if compared.lost_regrouping:
        return fact("more_hu", hu=compared.mine.hu, its_hu=compared.theirs.hu)
    main = _richer(compared) if compared.cause == "win_value" else _likelier(compared)
    mine, theirs = compared.worse.candidate, compared.better.candidate
    # A 对 ends the growth of its cards for good, whatever other rich hand is left.
    is_ended = main and main["code"] == "richer_by_growth" and compared.worse.action.type == "dui"
    if compared.rarer and not is_ended and (main := main or _lesser_gain(compared)):
        return with_risk(compared, _against_rarer(compared, main))
    if main and _is_also_wider(compared, main):
        if main["code"] == "richer_later":
            main |= {"code": "richer"}  # The plans do show that it is wider.
        return fact("and_wider", gain=main, n=mine.accepts, its_count=theirs.accepts)
    return with_second_cause(compared, main) if main else _lesser_gain(compared)


def _same_hand(compared: Comparison) -> Fact | None:
    """For two moves that head for hands of one size, the worse by passing up its quick win."""
    hu = size_behind(compared.worse, compared.better, compared.mine, compared.theirs)
    assert hu is not None
    own, its = (each.towards(hu) for each in (compared.worse.alone, compared.better))
    if its.distance < own.distance:
        found = fact("same_hand_nearer", hu=hu, n=own.distance, its_distance=its.distance)
    else:
        found = fact("same_hand_wider", hu=hu, n=own.accepts, its_count=its.accepts)
    told = _with_chances(compared, found)
    return told and with_risk(compared, told)


def _with_wild_free(compared: Comparison) -> Fact | None:
    """A 别杠 in a 坎 or 统 may make a hand both richer and likelier to win."""
    if not compared.worse.candidate.chance or compared.gap.win_value <= NOTABLY_RICHER:
        return _with_chances(compared, fact("likelier"))
    richer = fact("richer", more=pays_more(compared))
    if compared.richer_by > 0 and not compared.pays_alike:
        richer |= {"code": "richer_hand", "hu": compared.mine.hu, "its_hu": compared.theirs.hu}
    elif jing := compared.growing_jing:
        richer |= {"code": "richer_by_growth", "character": jing}
    worse, better = compared.worse, compared.better
    most = max(worse.quickest.accepts, worse.candidate.accepts)
    if worse.distance == better.distance and CLEARLY * most < better.candidate.accepts:
        counts = {"n": worse.candidate.accepts, "its_count": better.candidate.accepts}
        richer = fact("and_wider", gain=richer, **counts)
    return _with_chances(compared, fact("and_likelier", gain=richer)) or richer


def _against_rarer(compared: Comparison, main: Fact) -> Fact:
    """For a worse move that keeps as rich a win: how that is set back, if a count shows it."""
    if not (lead := lead_when_rich(compared)):
        return fact("but_rarer", gain=main, rival=compared.worse.summary)
    return fact("and_leads", gain=main, lead=lead, rival=compared.worse.summary)


def _is_also_wider(compared: Comparison, main: Fact) -> bool:
    """Whether a move that is told to be richer owes much of its lead to the cards that help."""
    worse, better = compared.worse, compared.better
    if worse.distance != better.distance or not is_wider(worse, better):
        return False
    by_width = compared.gap.speed > THIRD * sum(compared.gap)
    if main["code"] in ("richer_hand", "next_step"):
        return by_width
    return main["code"] in ("richer", "richer_later")


def gain_of_meld(compared: Comparison, kept: str = "keeps_and_draws") -> Fact:
    """For a meld that the worse move puts off. `kept` is the code for keeping its card."""
    return with_second_cause(compared, with_fan(compared, _meld_now(compared, kept)))


def _meld_now(compared: Comparison, kept: str) -> Fact:
    if compared.costs_more_than_delay and compared.worse.thrown:
        n, its_n = (len(plan.missing) for plan in compared.plans)
        if n > its_n:
            return fact("nearer_with_meld", card=compared.worse.thrown, n=n, its_distance=its_n)
        likelier = _with_chances(compared, fact(kept, card=compared.worse.thrown))
        if likelier and lost_with_meld(compared):
            return likelier
    if compared.worse.candidate.spares_meld:
        return _by_chance(compared) or fact("draws_first")
    # The gap in chance is only the coach's fixed price for a delay.
    return fact("meld_sooner")


def _wider(compared: Comparison) -> Fact:
    """The count of cards that help, and those that help only after the better move."""
    mine, theirs = compared.worse.candidate, compared.better.candidate
    counts = {"n": mine.accepts, "its_count": theirs.accepts}
    found = fact("wider_wait" if theirs.distance == 1 else "wider", **counts)
    if faces := listed_waits(compared.worse):
        code = "wider_than_wait" if theirs.distance == 1 else "wider_than"
        return fact(code, **counts, rival=compared.worse.summary, faces=faces)
    known = {CHARACTER[face] for face in mine.faces}
    only = [face for face in theirs.faces if CHARACTER[face] not in known and face != WILD]
    names = sorted(_names(only), key=lambda face: face not in compared.theirs.missing)
    if not names:
        return found
    gained = {CHARACTER[face] for face in theirs.faces if face not in mine.faces}
    code = "only_then" if len(gained) == len(names) <= MOST_LISTED else "such_as"
    return fact(code, faces=names[:MOST_LISTED], gain=found)


def _lesser_gain(compared: Comparison) -> Fact | None:
    """What else the better move gains, where the main cause is too slight to show in figures."""
    mine, theirs = compared.worse.candidate, compared.better.candidate
    if compared.better.thrown and percent(mine.risk) > percent(theirs.risk) + 1:
        return fact("safer_too", chance=mine.risk, its_chance=theirs.risk)
    if compared.worse.can_win and compared.richer_by > 1:
        return fact("more_hu", hu=compared.mine.hu, its_hu=compared.theirs.hu)
    if mine.chance and compared.gap.win_value > NOTABLY_RICHER:
        return fact("richer_too", more=pays_more(compared))
    if compared.is_idle_dui:
        return with_risk(compared, fact("loses_no_draw"))
    return None


def standing(effect: MoveEffect) -> Fact:
    """A clause for how near a win the move leaves the hand."""
    each = effect.candidate
    if each.distance != 1:
        return fact("away", distance=each.distance, count=each.accepts)
    if waits := listed_waits(effect):
        return fact("waits", faces=waits, count=each.accepts)
    return fact("waits_widely", count=each.accepts)


def listed_waits(effect: MoveEffect) -> list[str]:
    """The cards that help, a plain one standing for its flower too. Empty if there are too many."""
    names = _names(effect.candidate.faces)
    return names if len(names) <= MOST_LISTED else []


def _names(faces: Collection[str]) -> list[str]:
    return [face for face in faces if CHARACTER[face] == face or CHARACTER[face] not in faces]


def _safer(compared: Comparison) -> Fact | None:
    mine, theirs = compared.worse.candidate, compared.better.candidate
    if percent(mine.risk) <= percent(theirs.risk):
        return None
    if (card := compared.better.thrown) is None:
        return fact("no_discard")
    risks = {"chance": mine.risk, "its_chance": theirs.risk}
    thrown = [CHARACTER[each] for own in compared.worse.view.discards for each in own]
    is_seen = CHARACTER[card] in thrown and CHARACTER[compared.worse.thrown or WILD] not in thrown
    return fact("safer_seen" if is_seen else "safer", character=CHARACTER[card], **risks)


def _richer(compared: Comparison) -> Fact | None:
    if compared.richer_by <= 1 and (found := lead_when_rich(compared)):
        return found
    ratio = compared.better.candidate.points_per_win / compared.worse.candidate.points_per_win
    if ratio < 1.025:
        return None
    more = {"more": pays_more(compared)}
    if compared.pays_alike and (jing := compared.growing_jing):
        return fact("richer_by_growth", character=jing, **more)
    is_step = compared.rules.points == "ladder" and not compared.pays_alike
    if is_step and compared.richer_by in (1, 2):
        points, its_points = (points_for(plan.hu or 0, compared.rules) for plan in compared.plans)
        hu = {"hu": compared.mine.hu, "its_hu": compared.theirs.hu}
        return fact("next_step", points=points, its_points=its_points, **hu, **more)
    if compared.richer_by > 1 or (compared.richer_by == 1 and not compared.pays_alike):
        return fact("richer_hand", hu=compared.mine.hu, its_hu=compared.theirs.hu, **more)
    if safer := close_hands.safer(compared):
        return fact("and_pays", gain=safer, **more)  # Unlike the worth, it is plain to see.
    return fact("richer_later" if compared.hides_worth else "richer", **more)


def _likelier(compared: Comparison) -> Fact | None:
    worse, better = compared.worse, compared.better
    if compared.only_better_draws and better.view.wall_count <= better.rules.seats:
        return _with_chances(compared, fact("draws_in_time", count=better.view.wall_count))
    if compared.is_even and better.distance < worse.distance:
        if not worse.can_win:
            return standing(better)
        if better.distance == 1:
            return fact("ready_instead", standing=standing(better), distance=worse.distance)
        return fact("nearer", n=worse.distance, its_distance=better.distance)
    if is_wider(worse, better) and better.distance == worse.distance:
        found = _wider(compared)
        if short := close_hands.short_with_same_cards(compared):
            return fact("and_because", gain=found, lead=short)
        needs_more = not is_much_wider(worse, better) and close_hands.needs_flowers(compared)
        return fact("and_flowers", gain=found, rival=worse.summary) if needs_more else found
    return _by_chance(compared)


def _with_chances(compared: Comparison, found: Fact) -> Fact | None:
    """For a clause that ends with both chances. None if they round alike."""
    chance, its_chance = compared.worse.candidate.chance, compared.better.candidate.chance
    is_likelier = percent(chance) < percent(its_chance)
    return found | {"chance": chance, "its_chance": its_chance} if is_likelier else None


def _by_chance(compared: Comparison) -> Fact | None:
    worse, better = compared.worse, compared.better
    mine, theirs = worse.candidate, better.candidate
    shown = worse.distance if compared.only_narrows else len(compared.mine.missing)
    if compared.only_better_draws:
        return _with_chances(compared, _by_drawing(compared))
    if is_wider(worse, better) and shown + 1 == better.distance > worse.distance:
        found = fact("farther_and_wider", n=mine.accepts, its_count=theirs.accepts)
        return _with_chances(compared, found)
    if (worse.action.type, better.action.type) == ("dui", "pass"):
        return _with_chances(compared, _against_dui(compared))
    if easier := close_hands.easier(compared):
        return _with_chances(compared, fact("so_likelier", gain=easier)) or easier
    are_ready = compared.is_even and worse.distance == better.distance == 1
    if are_ready and mine.accepts < theirs.accepts:
        return _with_chances(compared, fact("so_likelier", gain=_wider(compared)))
    return _with_chances(compared, fact("likelier"))


def _by_drawing(compared: Comparison) -> Fact:
    """What a 招, 统 or 泛 gains over a move that draws no card."""
    worse, better, theirs = compared.worse, compared.better, compared.theirs
    if worse.action.type == "dui" and better.distance < worse.distance:
        return _against_dui(compared)
    if compared.richer_by >= RICHER_BY and not worse.wins_with((*theirs.missing,), theirs.hu or 0):
        return fact("draws_and_scores", hu=compared.mine.hu, its_hu=theirs.hu)
    is_wide = is_much_wider(worse, better) and compared.is_even
    if is_wide and worse.distance + 1 == better.distance:
        counts = {"n": worse.candidate.accepts, "its_count": better.candidate.accepts}
        return fact("draws_and_wider", **counts)
    return fact("draws_now")


def _against_dui(compared: Comparison) -> Fact:
    """What a pass gains. Counts after the 对 name its discard, since another might be quicker."""
    worse, better, view = compared.worse, compared.better, compared.better.view
    counts = {"n": worse.candidate.accepts, "its_count": better.candidate.accepts}
    further, card = better.distance - worse.distance, worse.thrown
    if further < 0:
        most = worse.quickest.accepts
        if compared.is_idle_dui and _is_wider_than_dui(most, better.candidate.accepts):
            return fact("wider_than_any_dui", **counts | {"n": most})
        return fact("nearer_than_dui", card=card, n=worse.distance, its_distance=better.distance)
    if further == 0 and _is_wider_than_dui(*counts.values()):
        return fact("wider_than_dui", card=card, **counts)
    if further == 1 and is_much_wider(worse, better):
        return fact("farther_than_dui", card=card, **counts)
    if view.wall_count < view.rules.seats:
        return fact("keeps_last_draw", count=view.wall_count)
    return fact("keeps_draw" if (view.turn + 1) % view.rules.seats == view.seat else "draws_sooner")


def _is_wider_than_dui(count: int, its_count: int) -> bool:
    """Whether the cards that help say more for a pass than its draw does."""
    return its_count > 1.25 * count + 1
