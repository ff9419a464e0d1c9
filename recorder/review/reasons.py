"""Why one choice is better than another: picking, from all that is true, what decides it."""

from collections.abc import Sequence

from recorder.coach import Candidate
from recorder.game.view import View
from recorder.review import discard_faults, meld_reasons
from recorder.review.facts import Fact, fact
from recorder.review.gaps import figures
from recorder.review.outlook import Outlook
from recorder.review.spare_cards import why_spare
from schemas.events import Discard, MakeMeld, Win


def against(view: View, played: Candidate, best: Candidate) -> tuple[Fact, ...]:
    """What is wrong with `played`, and then what `best` has."""
    worse, better = Outlook(view, played), Outlook(view, best)
    move, rival = played.action, best.action
    if isinstance(rival, Win):
        return (
            fact("missed_win", hu=rival.hu, points=rival.points),
            fact("playing_on", chance=played.chance),
        )
    if isinstance(move, Win):
        return _playing_on("early_win", move, better)
    if isinstance(move, MakeMeld) and isinstance(rival, MakeMeld):
        return meld_reasons.wrong_meld(worse, better)
    if isinstance(rival, MakeMeld):
        gain = _compared(worse, better, "meld_likelier", "meld_richer")
        return (*meld_reasons.merits(better), *gain, *meld_reasons.let_go(worse, better))
    if isinstance(move, MakeMeld):
        return _without_meld(worse, better)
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
        return _playing_on("plays_on", wins[0], outlook)
    if isinstance(move, Discard):
        return (why_spare(outlook), _standing(outlook))
    if melds := [each for each in worse if isinstance(each.action, MakeMeld)]:
        return _without_meld(Outlook(view, melds[0]), outlook)
    return (fact("little_to_choose"), _standing(outlook))


def _without_meld(worse: Outlook, better: Outlook) -> tuple[Fact, ...]:
    faults = meld_reasons.faults(worse, better)
    if isinstance(better.candidate.action, Discard):
        return (*faults, *_instead(better))
    passing = _compared(worse, better, "pass_likelier", "pass_richer")
    return (*faults, *(passing or [fact("pass_instead")]))


def _compared(worse: Outlook, better: Outlook, likelier: str, richer: str) -> tuple[Fact, ...]:
    decisive, values = figures(worse, better)
    return (fact(richer if decisive == "worth" else likelier, **values),) if values else ()


def _instead(better: Outlook) -> tuple[Fact, ...]:
    spare = why_spare(better)
    return (fact("throw_instead", card=spare["card"]), spare)


def _playing_on(code: str, win: Win, outlook: Outlook) -> tuple[Fact, ...]:
    """A win set beside the way of playing on that is worth more."""
    each = outlook.candidate
    later = {"chance": each.chance, "worth": round(outlook.worth_of_a_win, 1)}
    weighed = fact(code, hu=win.hu, points=win.points, **later)
    if isinstance(each.action, MakeMeld):
        return (weighed, *meld_reasons.merits(outlook))
    if isinstance(each.action, Discard):
        return (weighed, fact("throw_on", card=each.action.card), _standing(outlook))
    return (weighed, _standing(outlook))


def _standing(outlook: Outlook) -> Fact:
    """Where a choice leaves the hand."""
    each = outlook.candidate
    if each.distance is None:
        return fact("hopeless")
    if each.distance == 1:
        return fact("ready", faces=list(each.faces), count=each.accepts)
    return fact("away", distance=each.distance, count=each.accepts)
