"""Opening a table: a fresh deal, a set position, or the next game of a match."""

from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Any, Final

from sqlalchemy.orm import Session

from recorder.bots import check_bot
from recorder.game.dealing import seeded_deal, shuffle
from recorder.game.match import MOST_PEOPLE, next_dealer, playing, resting
from recorder.game.noted import require_complete
from recorder.game.replay import state_after
from replay_web.games.library import rules_for
from replay_web.games.table.api_models import HUMAN, TableOptions
from replay_web.games.table.event_log import append_lines, event_line
from replay_web.games.table.models import RESTING, Seat, Table
from replay_web.platform.codes import new_code
from replay_web.platform.storage.columns import new_id, now
from schemas import limits
from schemas.errors import IllegalError
from schemas.events import Deal, Event
from schemas.match import NOBODY_PAYS, MatchOptions, Paying
from schemas.messages import Message
from schemas.rules import Rules

#: One for all set deals, so that every learner meets the game that the deal's author tried.
_SET_DEAL_BOT_SEED: Final = "set deal"


def open_table(session: Session, user_id: str, options: TableOptions) -> Table:
    """A fresh deal, with the user in the first human seat."""
    kinds = options.seats_under(options.rules)
    rules, people = rules_for(len(kinds), options.rules), kinds.count(HUMAN)
    if not people:
        raise IllegalError(Message("At least one of the seats must be for a person."))
    if people > 1 and (options.seed is not None or options.help):
        raise IllegalError(Message("A seed and the coach's help are only for games against bots."))
    table = Table(
        **options.model_dump(include={"seed", "help", "games"}),
        **options.match_options.model_dump(),
        rules=rules.model_dump(),
        timers=people > 1 if options.timers is None else options.timers,
        code=new_code(session, Table.code),
        match_id=new_id(),
    )
    seats, dealer = _seats(kinds, user_id), None
    if len(seats) == MOST_PEOPLE:
        seats, dealer = _seated(seats, _first_of_four_dealers(options.seed))
    table.seats = seats
    return store_table(session, table, [_deal(rules, options.seed, game=1, dealer=dealer)])


def open_set_table(
    session: Session,
    user_id: str,
    rules: Rules,
    events: Sequence[Event],
    *,
    seat: int = 0,
    bots: str | Sequence[str] = "greedy",
    help: bool = True,
    paying: Paying = NOBODY_PAYS,
    goal: str | None = None,
    back: str | None = None,
    title: str | None = None,
    parent: dict[str, Any] | None = None,
) -> str:
    """The id of a new table against bots, without timers, that goes on from these events.

    Without `help`, a set deal offers no hint or take-back either. A branch always does.
    """
    if require_complete(state_after(events, rules)).phase == "over":
        raise IllegalError(Message("The game is over at this step. Choose an earlier one."))
    kinds = [bots] * (len(rules.setup.seats) - 1) if isinstance(bots, str) else list(bots)
    kinds.insert(seat, HUMAN)
    table = Table(
        **paying.model_dump(),
        rules=rules.model_dump(include=set(Rules.model_fields)),
        timers=False,
        help=help,
        bot_seed=None if parent else _SET_DEAL_BOT_SEED,
        help_allowed=help or parent is not None,
        code=new_code(session, Table.code),
        goal=goal,
        back=back,
        title=title and title[: limits.TITLE_CHARACTERS],
        parent=parent,
        seats=_seats(kinds, user_id),
    )
    return store_table(session, table, events).id


def next_game_table(last: Table, dealer: int) -> tuple[Table, Deal]:
    """The next game, not yet stored. After a match's last game it begins a new match."""
    kept = ("code", "rules", "timers", "seed", "help", "games", *MatchOptions.model_fields)
    table = Table(id=new_id(), **{name: getattr(last, name) for name in kept})
    if last.game == last.games:
        table.match_id, table.game, table.seed = new_id(), 1, None
    else:
        table.match_id, table.game, table.payments = last.match_id, last.game + 1, last.payments
    # The seat of someone who left is free again, for a newcomer or a bot.
    seats = [
        Seat(chair=seat.chair, bot=seat.bot, user_id=seat.user_id if seat.has_person else None)
        for seat in last.seats
    ]
    table.seats, dealer = _seated(seats, next_dealers_chair(last, dealer))
    return table, _deal(Rules.model_validate(last.rules), table.seed, table.game, dealer)


def next_dealers_chair(last: Table, dealer: int) -> int:
    """Who deals after a finished game, in which the seat `dealer` dealt."""
    winner = None if last.winner is None else last.seats[last.winner].chair
    return next_dealer(last.seats[dealer].chair, winner, last.dealing, len(last.seats))


def _seated(seats: list[Seat], dealers_chair: int) -> tuple[list[Seat], int]:
    """The seats, numbered for a game that this chair deals, and the dealer's number."""
    chairs = playing(dealers_chair, len(seats))
    for seat in seats:
        rests = seat.chair == resting(dealers_chair, len(seats))
        seat.number = RESTING if rests else chairs.index(seat.chair)
    return sorted(seats, key=lambda seat: seat.number), chairs.index(dealers_chair)


def store_table(session: Session, table: Table, events: Sequence[Event]) -> Table:
    table.given = table.length = len(events)
    table.writes, table.asked_at = 0, now()
    table.help_used = {"count": 1} if table.help else {}
    if table.can_begin:
        table.started_at = table.wake_at = table.asked_at
    session.add(table)
    session.flush()
    append_lines(session, table.id, 0, [event_line(event) for event in events])
    return table


def _seats(kinds: Sequence[str], user_id: str) -> list[Seat]:
    for kind in kinds:
        if kind != HUMAN:
            check_bot(kind)
    seats = [
        Seat(number=n, chair=n, bot=None if kind == HUMAN else kind) for n, kind in enumerate(kinds)
    ]
    own = seats[kinds.index(HUMAN)]
    own.user_id, own.ready = user_id, True
    return seats


def _first_of_four_dealers(seed: int | None) -> int:
    """A chair. Who deals decides who rests, so it is drawn before the cards are."""
    return (SystemRandom() if seed is None else Random(f"dealer {seed}")).randrange(MOST_PEOPLE)


def _deal(rules: Rules, seed: int | None, game: int, dealer: int | None = None) -> Deal:
    if seed is None:
        return shuffle(SystemRandom(), rules, dealer)
    return seeded_deal(seed, rules, game - 1, dealer)
