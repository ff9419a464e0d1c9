"""Explaining a grade: choosing the few facts that decide between one move and another."""

from collections.abc import Sequence

from recorder.coach import Candidate
from recorder.coach.stakes import gain_now
from recorder.game.view import View
from recorder.review import discard_faults, meld_reasons
from recorder.review.comparison import deciding_figures
from recorder.review.move_effect import MoveEffect
from recorder.review.reason_facts import Fact, fact
from recorder.review.spare_cards import why_spare
from schemas.events import Discard, MakeMeld, Win


def against_move(view: View, played: Candidate, best: Candidate) -> tuple[Fact, ...]:
    """Why `played` is a mistake, followed by what `best` offers."""
    worse, better = MoveEffect(view, played), MoveEffect(view, best)
    move, rival = played.action, best.action
    if isinstance(rival, Win):
        return (
            fact("missed_win", hu=rival.hu, points=rival.points),
            fact("playing_on", chance=played.chance),
        )
    if isinstance(move, Win):
        return _win_or_play_on("early_win", move, better)
    if isinstance(move, MakeMeld) and isinstance(rival, MakeMeld):
        return meld_reasons.wrong_meld(worse, better)
    if isinstance(rival, MakeMeld):
        gain = _compared(worse, better, "meld_likelier", "meld_richer")
        return (*meld_reasons.merits(better), *gain, *meld_reasons.missed_meld(worse, better))
    if isinstance(move, MakeMeld):
        return _without_meld(worse, better)
    return (*discard_faults.faults(worse, better), *_better_discard(better))


def for_move(view: View, chosen: Candidate, worse: Sequence[Candidate]) -> tuple[Fact, ...]:
    """Why `chosen` is a good move. `worse` are the mistakes that it avoids, mildest first."""
    effect, move = MoveEffect(view, chosen), chosen.action
    if isinstance(move, Win):
        return (fact("wins", hu=move.hu, points=move.points),)
    if len(view.actions) == 1:
        return (fact("forced"),)
    if isinstance(move, MakeMeld):
        return meld_reasons.merits(effect)
    if wins := [action for action in view.actions if isinstance(action, Win)]:
        return _win_or_play_on("plays_on", wins[0], effect)
    if isinstance(move, Discard):
        return (why_spare(effect), _resulting_position(effect))
    if melds := [each for each in worse if isinstance(each.action, MakeMeld)]:
        return _without_meld(MoveEffect(view, melds[0]), effect)
    return (fact("little_to_choose"), _resulting_position(effect))


def _without_meld(worse: MoveEffect, better: MoveEffect) -> tuple[Fact, ...]:
    faults = meld_reasons.faults(worse, better)
    if isinstance(better.candidate.action, Discard):
        return (*faults, *_better_discard(better))
    passing = _compared(worse, better, "pass_likelier", "pass_richer")
    return (*faults, *(passing or [fact("pass_instead")]))


def _compared(
    worse: MoveEffect, better: MoveEffect, likelier: str, richer: str
) -> tuple[Fact, ...]:
    """A fact with the code `likelier` or `richer`, by which figure differs more; or none."""
    decisive, values = deciding_figures(worse, better)
    return (fact(richer if decisive == "worth" else likelier, **values),) if values else ()


def _better_discard(better: MoveEffect) -> tuple[Fact, ...]:
    spare = why_spare(better)
    return (fact("throw_instead", card=spare["card"]), spare)


def _win_or_play_on(code: str, win: Win, effect: MoveEffect) -> tuple[Fact, ...]:
    """Compares winning now with the move in `effect`, which plays on and is worth more."""
    each = effect.candidate
    later = {"chance": each.chance, "worth": round(effect.points_per_win, 1)}
    weighed = fact(code, hu=win.hu, points=gain_now(effect.view, win.points), **later)
    if isinstance(each.action, MakeMeld):
        return (weighed, *meld_reasons.merits(effect))
    if isinstance(each.action, Discard):
        return (weighed, fact("throw_on", card=each.action.card), _resulting_position(effect))
    return (weighed, _resulting_position(effect))


def _resulting_position(effect: MoveEffect) -> Fact:
    """How far from a win the move leaves the hand."""
    each = effect.candidate
    if each.distance is None:
        return fact("hopeless")
    if each.distance == 1:
        return fact("ready", faces=list(each.faces), count=each.accepts)
    return fact("away", distance=each.distance, count=each.accepts)
