"""A view's actions ranked by their estimates, with the solver's exact figures beside them."""

from math import hypot
from typing import Final

from recorder.coach.candidates import Candidate, Prospects
from recorder.coach.estimates import Estimate
from recorder.coach.lookahead import Lookahead
from recorder.coach.network import Model, fitted_model
from recorder.coach.stakes import unit
from recorder.game.holding import after
from recorder.game.match import payments
from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE
from recorder.hands.unseen_cards import unseen
from recorder.solver.analysis import card_worth, load_solver
from schemas.cards import sort_cards
from schemas.events import Action, Discard, Win

#: The networks share their inputs, so they share some error: this share of what is at stake.
#: Less of it cancels between unlike actions, such as a 统 and a discard, than between two discards.
_LIKE_ERROR, _UNLIKE_ERROR = 0.04, 0.08
#: Figures are rounded, so that equal choices tie on every machine.
DIGITS: Final = 6


def evaluate(view: View, model: Model | None = None) -> list[Candidate]:
    found = ranked(view, model)
    return [_candidate(view, action, each, *found[0]) for action, each in found]


def best_action(view: View, model: Model | None = None) -> Action:
    """The action that `evaluate` puts first."""
    return ranked(view, model)[0][0]


def prospects(view: View) -> Prospects:
    if view.seat is None:
        raise ValueError("Only a seat has prospects, and this is a spectator's view.")
    if view.phase == "over":
        won = view.result or view.unchecked
        points, fed_by = won.points if won else 0, view.history[-1].taken_from
        paid = payments(view.winner, points, fed_by, view.paying, view.rules)
        return Prospects(float(view.winner == view.seat), float(paid[view.seat]))
    if view.actions:
        best = ranked(view)[0][1]
    else:
        lookahead = Lookahead(view, fitted_model())
        best = lookahead.of_holding(lookahead.now)
    return Prospects(round(best.chance, DIGITS), round(best.points, DIGITS))


def ranked(view: View, model: Model | None = None) -> list[tuple[Action, Estimate]]:
    """The view's actions with their estimates, best first."""
    if not view.actions:
        return []

    def rank(pair: tuple[Action, Estimate]) -> tuple[float, ...]:
        action, each = pair
        # With no hope left, the hand is still kept safe and in shape.
        shape = 0 if each.gains else load_solver().shape_distance(*each.holding, view.rules)
        return (
            -round(each.points, DIGITS),
            not isinstance(action, Win),
            round(each.risk, 2),
            FULL_SIZE if shape is None else shape,
            card_worth(action.card, view.rules) if isinstance(action, Discard) else 0,
        )

    estimates = Lookahead(view, model or fitted_model()).actions()
    return sorted(zip(view.actions, estimates, strict=True), key=rank)


def _candidate(
    view: View, action: Action, each: Estimate, best_move: Action, best: Estimate
) -> Candidate:
    hand, seen = each.holding
    distance, faces, _ = (
        (0, [], {})
        if isinstance(action, Win)
        else load_solver().useful_faces(hand, view.rules, seen)
    )
    left = unseen(hand, seen, view.rules)
    already = len(after(view, action).seen)
    spread = float((best.by_member - each.by_member).std(ddof=1))
    shared = _LIKE_ERROR if action.type == best_move.type else _UNLIKE_ERROR
    noise = 0.0 if each is best else hypot(spread, shared * (best.gains + best.pays))
    return Candidate(
        action=action,
        distance=distance,
        accepts=sum(left[face] for face in faces),
        faces={face: left[face] for face in sort_cards(faces)},
        chance=round(each.chance, DIGITS),
        points=round(each.points, DIGITS),
        noise=round(noise, DIGITS),
        risk=round(each.risk, DIGITS),
        hu=round(each.hu, 2),
        pays=round(each.pays, DIGITS),
        unit=unit(view.rules, view.paying),
        then_throws=None if isinstance(action, Discard) or len(seen) <= already else seen[-1],
        then_melds=each.then_melds,
    )
