"""Why one choice is better than another: picking, from all that is true, what decides it."""

from collections.abc import Sequence

from recorder.coach import Candidate
from recorder.review import discard_faults, meld_reasons
from recorder.review.facts import Fact, fact
from recorder.review.outlook import Outlook
from recorder.review.spare_cards import why_spare
from recorder.view import View
from schemas.events import Discard, MakeMeld, Win


def against(view: View, played: Candidate, best: Candidate) -> tuple[Fact, ...]:
    """What is wrong with `played`, and then what `best` has. The first fact names the fault."""
    worse, better = Outlook(view, played), Outlook(view, best)
    move, rival = played.action, best.action
    if isinstance(rival, Win):
        return (
            fact("missed_win", hu=rival.hu, points=rival.points),
            fact("playing_on", chance=played.chance),
        )
    if isinstance(move, Win):
        early = fact("early_win", hu=move.hu, points=move.points, chance=best.chance)
        return (early, *_playing_on(better))
    if isinstance(move, MakeMeld) and isinstance(rival, MakeMeld):
        return meld_reasons.wrong_meld(worse, better)
    if isinstance(rival, MakeMeld):
        return (*meld_reasons.merits(better), *meld_reasons.let_go(worse, better))
    if isinstance(move, MakeMeld):
        return (*meld_reasons.faults(worse, better), *_instead(better))
    return (*discard_faults.faults(worse, better), *_instead(better))


def in_favour(view: View, chosen: Candidate, worse: Sequence[Candidate]) -> tuple[Fact, ...]:
    """What speaks for a sound choice. `worse` are the mistakes that it avoids, least first."""
    outlook, move = Outlook(view, chosen), chosen.action
    if isinstance(move, Win):
        return (fact("wins", hu=move.hu, points=move.points),)
    if len(view.actions) == 1:
        return (fact("forced"),)
    if isinstance(move, MakeMeld):
        return meld_reasons.merits(outlook)
    if wins := [action for action in view.actions if isinstance(action, Win)]:
        declined = fact("plays_on", hu=wins[0].hu, points=wins[0].points, chance=chosen.chance)
        return (declined, *_playing_on(outlook))
    if isinstance(move, Discard):
        return (why_spare(outlook), _standing(outlook))
    if melds := [each for each in worse if isinstance(each.action, MakeMeld)]:
        return (*meld_reasons.faults(Outlook(view, melds[0]), outlook), *_instead(outlook))
    return (fact("little_to_choose"), _standing(outlook))


def _instead(better: Outlook) -> tuple[Fact, ...]:
    """The better move, when it is a discard or a pass."""
    if isinstance(better.candidate.action, Discard):
        return (why_spare(better) | {"better": True},)
    return (fact("pass_instead"),)


def _playing_on(outlook: Outlook) -> tuple[Fact, ...]:
    move = outlook.candidate.action
    if isinstance(move, MakeMeld):
        return meld_reasons.merits(outlook)
    hu = round(outlook.candidate.hu)
    if isinstance(move, Discard):
        return (fact("aims_higher", card=move.card, hu=hu), _standing(outlook))
    return (fact("waits_for_more", hu=hu),)


def _standing(outlook: Outlook) -> Fact:
    """Where a choice leaves the hand."""
    each = outlook.candidate
    if each.distance is None:
        return fact("hopeless")
    if each.distance == 1:
        return fact("ready", faces=list(each.faces), count=each.accepts)
    return fact("away", distance=each.distance, count=each.accepts)
