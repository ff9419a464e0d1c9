"""A table as JSON for a seat or a spectator. Until the game is over, all cards come from views."""

from datetime import datetime
from typing import Final

from recorder.bots.players import display_names
from recorder.game.state import SEATS
from recorder.game.view import View, view
from recorder.wording.event_text import tell
from recorder.wording.house_rules import describe_rules
from recorder.wording.score_text import annotate
from replay_web.games.table import timing
from replay_web.games.table.access import revision
from replay_web.games.table.advice import live_help
from replay_web.games.table.models import Seat, Table
from replay_web.games.table.moves import last_decision, open_actions
from replay_web.games.table.seating import absent_from
from replay_web.games.table.sitting import Sitting
from replay_web.ui.board import Names, board_at, seat_json
from schemas.reading import Json

#: The most steps that a browser is given to play back.
_FRAMES: Final = 12


def show(sitting: Sitting, seat: Seat | None, since: int | None = None) -> Json:
    """With `since`, `history` begins at that step, and its steps carry the table as it then was."""
    table = sitting.table
    seen = view(sitting.state, seat.number if seat else None)
    names = display_names(tuple(each.player for each in table.seats))
    # Cards are not shown to someone who might still give up the seat to another.
    dealt = table.started_at is not None
    actions = open_actions(sitting, seat)
    history = _history(sitting, seen, names, since) if dealt else {"step": 0, "history": []}
    return {
        "id": table.id,
        "code": table.code if seat else None,
        "seat": seen.seat,
        "version": sitting.version(seat),
        "revision": revision(table, seat),
        "hand": seen.hand.cards if dealt else [],
        "piles": seat.piles if seat and dealt else None,
        "actions": [action.model_dump(mode="json") for action in actions],
        "record": seat.record_id if seat else None,
        **_on_the_table(seen),
        **({} if dealt else {"phase": "waiting"}),
        **history,
        "dealer": seen.dealer,
        "rules": table.rules,
        "rules_text": describe_rules(sitting.rules),
        "players": [
            _player(sitting, each, seat) | {"name": names[each.number]} for each in table.seats
        ],
        "timers": table.timers,
        "clock": _clock(sitting, seen, bool(actions)),
        "timeouts": seat.timeouts if seat else 0,
        "match": _match(table),
        "help": _help(sitting, seat, seen),
        "result": _result(sitting, seen, names),
    }


def _on_the_table(seen: View) -> Json:
    # As nobody's, so that the hand is not counted; its own face-down melds are still in it.
    uncounted = seen._replace(seat=None, winner=None)
    seats = (seat_json(uncounted, seat) for seat in SEATS)
    return {
        "phase": seen.phase,
        "turn": seen.turn,
        "wall": seen.wall_count,
        "offered": seen.offered,
        "seats": [{key: seat[key] for key in ("count", "melds", "discards")} for seat in seats],
    }


def _history(sitting: Sitting, seen: View, names: Names, since: int | None) -> Json:
    # Even one's own pass is left out: when it entered the log would tell who else was asked.
    events = [event for event in seen.history if event.type != "pass"]
    steps = [event._asdict() | {"text": tell(event, names)} for event in events[since or 0 :]]
    if since is not None:
        states = (
            state
            for state in sitting.earlier_states()
            if not (state.phase == "claim" and state.events[-1].type == "pass")
        )
        for step, state in zip(reversed(steps[-_FRAMES:]), states, strict=False):
            state.events.clear()  # A frame has no history, which is most of the work of a view.
            step["table"] = _on_the_table(view(state, seen.seat))
    return {"step": len(events), "history": steps}


def _player(sitting: Sitting, seat: Seat, own: Seat | None) -> Json:
    absent = absent_from(sitting, seat) if own and seat is not own else None
    return {
        "bot": seat.bot,
        "free": seat.free,
        "ready": seat.ready or seat.bot is not None,
        "gone": seat.gone,
        "trustee": seat.trustee if seat is own else seat.away,
        "absent_in": absent and _seconds_to(sitting, absent),
    }


def _seconds_to(sitting: Sitting, moment: datetime) -> float:
    return max(0, round((moment - sitting.now).total_seconds(), 1))


def _clock(sitting: Sitting, seen: View, deciding: bool) -> Json | None:
    """Of a discard's clock, each seat is told only if it is asked itself."""
    table = sitting.table
    if not (table.timers and sitting.playing):
        return None
    if seen.phase == "claim" and not deciding:
        return None
    seat = table.seats[seen.seat if deciding and seen.seat is not None else seen.turn]
    if not seat.has_person or (seat.trustee if seat.number == seen.seat else seat.away):
        return None
    limit = timing.limit(seen.phase)
    left = _seconds_to(sitting, table.asked_at + limit)
    return {"seat": seat.number, "left": left, "limit": limit.total_seconds()}


def _match(table: Table) -> Json | None:
    if table.match_id is None:
        return None
    return {
        "game": table.game,
        "games": table.games,
        "payments": table.payments,
        "totals": [sum(game[seat] for game in table.payments) for seat in SEATS],
        "next": table.next_id,
    }


def _help(sitting: Sitting, seat: Seat | None, seen: View) -> Json | None:
    table = sitting.table
    if seat is None or seat.gone or not table.offers_help or not sitting.playing:
        return None
    return {
        "take_back": last_decision(sitting, seat) is not None,
        "live": live_help(seen) if table.help else None,
    }


def _result(sitting: Sitting, seen: View, names: Names) -> Json | None:
    if seen.phase != "over":
        return None
    score = seen.result
    return {
        "winner": seen.winner,
        "fed_by": sitting.state.fed_by,
        "score": score and score.tally and annotate(score.tally, seen.rules, score),
        "board": board_at(sitting.state, seen.seat, names, open_hands=True),
        "seed": sitting.table.seed,
    }
