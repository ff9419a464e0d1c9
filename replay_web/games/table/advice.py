"""The coach's help at a table against bots. Each use is noted, and the record says so."""

from typing import Literal

from recorder.game.view import View, view
from recorder.hands.groups import FULL_SIZE
from recorder.review import hint, judge, name_action, why_not_win
from recorder.scoring.partial_hand import count_so_far
from recorder.solver import analysis
from recorder.wording.score_text import annotate
from replay_web.games.table.models import Seat
from replay_web.games.table.sitting import Sitting
from schemas.errors import IllegalError
from schemas.events import Action
from schemas.messages import Message
from schemas.reading import Json

Kind = Literal["hint", "why"]


def check_help(sitting: Sitting, seat: Seat) -> None:
    if sitting.table.among_people:
        raise IllegalError(Message("A seed and the coach's help are only for games against bots."))
    if not sitting.table.help_allowed:
        raise IllegalError(Message("This deal was set to be played without help."))
    if seat.gone or not sitting.playing:
        raise IllegalError(Message("You have nothing to decide just now."))


def switch_help(sitting: Sitting, seat: Seat, on: bool) -> None:
    check_help(sitting, seat)
    if on and not sitting.table.help:
        sitting.table.note_help("count")
    sitting.table.help = on
    seat.revision += 1


def live_help(seen: View) -> Json:
    """The count so far and the waits: of a full hand, for each discard that leaves it 听牌."""
    hand, rules, visible = seen.hand, seen.rules, seen.seen
    distance = analysis.distance(hand, rules, visible) if hand.size in analysis.SIZES else None
    ready: list[Json] = []
    if distance is not None and distance <= 1:
        if hand.size < FULL_SIZE:
            ready = [{"discard": None, "waits": analysis.waits(hand, rules, visible)}]
        else:
            cards = (o.card for o in analysis.discards(hand, rules, visible) if o.distance == 1)
            ready = [
                {
                    "discard": card,
                    "waits": analysis.waits(hand.remove(card), rules, (*visible, card)),
                }
                for card in cards
            ]
    return {
        "count": annotate(count_so_far(hand, rules).tally, rules),
        "distance": distance,
        "ready": [way | {"waits": [wait._asdict() for wait in way["waits"]]} for way in ready],
    }


def answer(sitting: Sitting, seat: Seat, kind: Kind) -> Json:
    check_help(sitting, seat)
    seen = view(sitting.state, seat.number)
    if kind == "why":
        sitting.table.note_help("why")
        return {"text": why_not_win(seen)}
    best = hint(seen)
    sitting.table.note_help("hints")
    return _suggested(best.action) | {"text": best.text}


def warn(sitting: Sitting, seat: Seat, action: Action) -> Json | None:
    """What is wrong with a grave mistake, at a table where help is on."""
    seen = view(sitting.state, seat.number)
    if not sitting.table.help or len(seen.actions) < 2:
        return None
    judgement = judge(seen)
    verdict = judgement.verdict(action)
    # A cheap hand has few points to lose, so even breaking its 听牌 may fall short of a blunder.
    after, at_best = verdict.candidate.distance, judgement.best.distance
    sets_back = at_best is not None and (after is None or after > at_best)
    if not (verdict.grade == "blunder" or (verdict.grade == "mistake" and sets_back)):
        return None
    sitting.table.note_help("warnings")
    return _suggested(action) | {"text": verdict.text}


def _suggested(action: Action) -> Json:
    return {"action": action.model_dump(mode="json"), "name": name_action(action)}
