"""Building the `TableView` of a seat or a spectator.

Until the game is over, every card in it comes from the engine's `View`, which holds no hidden one.
"""

from datetime import datetime
from functools import lru_cache
from typing import Final, cast

from recorder.bots.players import marked_name, with_you
from recorder.game.match import resting
from recorder.game.view import SeenEvent, SeenMeld, View, view
from recorder.wording.event_text import tell
from recorder.wording.house_rules import describe_rules
from recorder.wording.score_text import explain_score
from replay_web.games.table import timing
from replay_web.games.table.access import revision
from replay_web.games.table.coach_help import live_count
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.match_score import match_score
from replay_web.games.table.models import Seat
from replay_web.games.table.moves import available_actions, last_decision
from replay_web.games.table.new_tables import next_dealers_chair
from replay_web.games.table.phrases import fresh_phrase
from replay_web.games.table.rule_reminders import dui_reminder, kept_cards
from replay_web.games.table.seating import replaceable_at
from replay_web.games.table.view_models import (
    FormerPlayer,
    MoveAdvice,
    SaidPhrase,
    Seconds,
    StepType,
    TableClock,
    TableHelp,
    TableMatch,
    TablePlayer,
    TablePosition,
    TableResult,
    TableSeat,
    TableStep,
    TableView,
)
from replay_web.platform.http.models import Text
from replay_web.ui.board import Names, board_at, melds_json
from replay_web.ui.bots import bot_look
from replay_web.ui.final_waits import final_hands

#: How many of the latest steps carry their position, for a browser to play back.
_PLAYBACK_STEPS: Final = 12


def table_view(
    game: LiveGame, seat: Seat | None, since: int | None = None, warning: MoveAdvice | None = None
) -> TableView:
    """With `since`, `history` begins at that step, and its last steps carry their positions."""
    table = game.table
    seen = game.view(seat)
    names = with_you([each.name for each in table.seats], seat.number if seat else None)
    # No cards are shown before the start, since a player could still leave the seat to another.
    started = table.started_at is not None
    # Even the seat's own passes are left out: when one was logged would reveal who else was asked.
    events = [event for event in seen.history if event.type != "pass"] if started else []
    steps = [_step(event, names) for event in events[since or 0 :]]
    if since is not None:
        _add_positions(steps[-_PLAYBACK_STEPS:], game, seen.seat)
    actions = available_actions(game, seat)
    return TableView(
        id=table.id,
        code=table.code if seat else None,
        seat=seen.seat,
        player=seat.number if seat else None,
        version=game.version(seat),
        revision=revision(table, seat),
        hand=seen.hand.cards if started else (),
        piles=seat.piles if seat and started else None,
        actions=actions,
        phase=seen.phase if started else "waiting",
        turn=seen.turn,
        wall=seen.wall_count,
        offered=seen.offered,
        seats=_seats(seen),
        step=len(events),
        history=steps,
        dealer=seen.dealer,
        rules=game.rules,
        rules_text=describe_rules(game.rules),
        players=[_player(game, each, names[each.number], seat) for each in table.seats],
        kept=kept_cards(game.state, seen, actions),
        reminder=dui_reminder(seen),
        timers=table.timers,
        clock=_clock(game, seen, bool(actions)),
        timeouts=seat.timeouts if seat else 0,
        match=_match(game),
        help=_help(game, seat, seen),
        result=_result(game, seen, names[: len(seen.counts)]),
        record=seat.record_id if seat else None,
        warning=warning,
    )


def _seats(seen: View) -> list[TableSeat]:
    return list(map(_seat, seen.counts, seen.melds, seen.discards))


@lru_cache(maxsize=4096)
def _seat(count: int, melds: tuple[SeenMeld, ...], discards: tuple[str, ...]) -> TableSeat:
    """Most seats look the same to every reader, and in step after step."""
    return TableSeat(count=count, melds=melds_json(melds), discards=discards)


def _step(event: SeenEvent, names: Names) -> TableStep:
    return TableStep(
        type=cast(StepType, event.type),
        seat=event.seat,
        cards=event.cards,
        source=event.source,
        taken_from=event.taken_from,
        text=tell(event, names),
    )


def _add_positions(last_steps: list[TableStep], game: LiveGame, seat: int | None) -> None:
    """Give each of the game's last steps the table as this seat saw it after that step."""
    states = (
        state
        for state in game.earlier_states()
        if not (state.phase == "claim" and state.events[-1].type == "pass")
    )
    for step, state in zip(reversed(last_steps), states, strict=False):
        state.events.clear()  # A position needs no history, which is most of the work of a view.
        seen = view(state, seat)
        step["table"] = TablePosition(
            phase=seen.phase,
            turn=seen.turn,
            wall=seen.wall_count,
            offered=seen.offered,
            seats=_seats(seen),
        )


def _player(game: LiveGame, seat: Seat, name: Text, own: Seat | None) -> TablePlayer:
    replaceable = replaceable_at(game, seat) if own and seat is not own else None
    phrase = fresh_phrase(game, seat)
    return TablePlayer(
        name=seat.plain_name,
        label=name,
        look=bot_look(name),
        said=SaidPhrase(text=phrase, at=str(seat.said_at)) if phrase else None,
        chair=seat.chair,
        trustee=seat.trustee if seat is own else seat.away,
        bot=seat.bot,
        free=seat.free,
        ready=seat.ready or seat.bot is not None,
        gone=seat.gone,
        absent_in=_seconds_until(game, replaceable) if replaceable else None,
    )


def _seconds_until(game: LiveGame, moment: datetime) -> Seconds:
    return max(0, round((moment - game.now).total_seconds(), 1))


def _clock(game: LiveGame, seen: View, deciding: bool) -> TableClock | None:
    """The running clock. On a discard a seat sees only its own, or it would learn who can claim."""
    table = game.table
    if not (table.timers and game.playing):
        return None
    if seen.phase == "claim" and not deciding:
        return None
    seat = table.seats[seen.seat if deciding and seen.seat is not None else seen.turn]
    if not seat.has_person or (seat.trustee if seat.number == seen.seat else seat.away):
        return None
    limit = timing.time_limit(seen.phase)
    left = _seconds_until(game, table.asked_at + limit)
    return TableClock(seat=seat.number, left=left, limit=limit.total_seconds())


def _match(game: LiveGame) -> TableMatch | None:
    table = game.table
    if table.match_id is None:
        return None
    seated, departed = match_score(game.session, table)
    return TableMatch(
        game=table.game,
        games=table.games,
        payments=[list(paid) for paid in zip(*(each.points for each in seated), strict=True)],
        totals=[each.total for each in seated],
        options=table.match_options,
        departed=[
            FormerPlayer(name=marked_name(each.seat.name), points=each.points, total=each.total)
            for each in departed
        ],
        next=table.next_id,
    )


def _help(game: LiveGame, seat: Seat | None, seen: View) -> TableHelp | None:
    table = game.table
    if seat is None or seat.gone or seat.rests or not table.offers_help or not game.playing:
        return None
    return TableHelp(
        take_back=last_decision(game, seat, skip_idle=True) is not None,
        live=live_count(seen) if table.help else None,
    )


def _result(game: LiveGame, seen: View, names: Names) -> TableResult | None:
    if seen.phase != "over":
        return None
    score, table = seen.result, game.table
    dealer = next_dealers_chair(table, seen.dealer)
    at_chair: dict[int | None, int] = {seat.chair: seat.number for seat in table.seats}
    return TableResult(
        winner=seen.winner,
        fed_by=game.state.fed_by,
        paid=table.payments[-1][: len(names)] if score and table.losers_pay else None,
        score=explain_score(score.tally, seen.rules, score) if score and score.tally else None,
        board=board_at(game.state, seen.seat, names, open_hands=True),
        final_hands=final_hands(game.state),
        seed=table.seed,
        next_dealer=at_chair[dealer] if table.match_id else None,
        next_resting=at_chair.get(resting(dealer, len(table.seats))),
    )
