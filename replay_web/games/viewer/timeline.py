"""The timeline: the table after every event, so that the viewer needs no request to step.

It is large, so it is built as plain dicts and cached as text.
"""

from dataclasses import replace
from hashlib import sha256
from threading import Lock
from typing import Final, Literal, NamedTuple

from cachetools import LRUCache, cached
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from typing_extensions import TypedDict

from recorder.bots.players import display_names, with_you
from recorder.game.replay import states
from recorder.game.state import State
from recorder.game.view import View, seen_events, view
from recorder.scoring.scorer import Tally
from recorder.wording.hu_change import explain_change
from recorder.wording.noted_text import explain_noted_win
from recorder.wording.score_text import ExplainedScore, explain_score
from replay_web.platform.http.models import Text
from replay_web.ui.board import (
    BoardEvent,
    BoardMiddle,
    BoardSeat,
    event_json,
    known_tally,
    seat_json,
    table_json,
)
from replay_web.ui.bots import BotLook, bot_look
from replay_web.ui.final_waits import FinalHand, final_hands
from schemas.events import Action, Draw
from schemas.messages import Language, Message
from schemas.record import Record

#: The fields of a record that its timeline depends on. They are the cache's key.
_TIMELINE_FIELDS: Final = {"format", "version", "players", "rules", "events"}
#: A whole class may open one game at once. This is about 50 timelines.
_CACHED_CHARACTERS: Final = 5_000_000


class TimelineSeat(BoardSeat):
    """One seat as it is drawn, with its 胡 explained if its hand is shown."""

    score: ExplainedScore | None
    unknown: bool
    """Whether it is open, and still has cards that the writer of a noted game did not see."""


class TimelineHuChange(TypedDict):
    """How many 胡 an event gained or lost a seat, and why."""

    hu: int
    text: Message


class TimelineStep(BoardMiddle):
    """An event, and the table after it.

    A pair holds what is shown while the seat's cards are hidden, and then while they are open.
    """

    type: Literal[
        "deal", "draw", "discard", "pass", "dui", "zhao", "tong", "fan", "win", "exhausted"
    ]
    seat: int | None
    told: list[BoardEvent | None]
    """A pair: the event in words. Null for a pass that other seats cannot know of."""
    seats: list[list[int]]
    """For each seat, a pair of indexes into the timeline's `seats`."""
    changes: list[TimelineHuChange | None]
    """By seat."""


class Timeline(TypedDict):
    """A game step by step, as far as it keeps the rules."""

    names: list[Text]
    bots: list[BotLook | None]
    you: int | None
    """The reader's seat in their own game, which `names` calls "You"."""
    dealer: int
    min_hu: int
    seats: list[TimelineSeat]
    """Each distinct look of a seat, stored once, since an event leaves most seats as they were."""
    steps: list[TimelineStep]
    complete: bool
    """False for a noted game."""
    win_remark: Message | None
    """That the win is unchecked, or that its table counted differently."""
    final_hands: list[FinalHand] | None
    """Null unless the game is drawn."""


class TimelineScript(NamedTuple):
    #: Safe inside a script element.
    json: Markup
    #: False if it stops before an event that breaks a rule.
    whole: bool


def _cache_key(record: Record, lang: Language, you: int | None = None) -> tuple[object, ...]:
    return sha256(record.model_dump_json(include=_TIMELINE_FIELDS).encode()).digest(), lang, you


@cached(LRUCache(_CACHED_CHARACTERS, lambda script: len(script.json)), _cache_key, Lock())
def timeline_script(record: Record, lang: Language, you: int | None = None) -> TimelineScript:
    line = timeline(record, you)
    # Most messages explain a group, and are the same object in step after step.
    rendered: dict[int, str] = {}

    def render(message: Message) -> str:
        return rendered.get(id(message)) or rendered.setdefault(id(message), message.render(lang))

    json = htmlsafe_json_dumps(line, default=render, ensure_ascii=False, separators=(",", ":"))
    return TimelineScript(json, len(line["steps"]) == len(record.events))


def timeline(record: Record, you: int | None = None) -> Timeline:
    names, seats = with_you(display_names(record.players), you), record.rules.setup.seats
    histories = [seen_events(record.events, open_seats) for open_seats in ((), seats)]
    pool = _SeatPool()
    steps: list[TimelineStep] = []
    before: list[Tally | None] = [None] * len(seats)
    dealer, win_remark, drawn = 0, None, None
    for step, state in enumerate(states(record)):
        # Without events or anybody to act, so that no view works out a history or legal moves.
        bare, dealer = replace(state, events=[], asked=[], owed="top"), state.dealer
        public = view(bare, None)
        looks = [pool.look(bare, public, seat) for seat in seats]
        tallies = [look.tally for look in looks]
        event, seen = record.events[step], [history[step] for history in histories]
        steps.append(
            {
                **table_json(public),
                "type": event.type,
                "seat": event.seat if isinstance(event, Action | Draw) else None,
                "told": [event_json(each, names) if each else None for each in seen],
                "seats": [look.indexes for look in looks],
                "changes": [_hu_change(*pair) for pair in zip(before, tallies, strict=True)],
            }
        )
        before, win_remark, drawn = tallies, explain_noted_win(state), final_hands(state)
    return {
        "names": names,
        "bots": list(map(bot_look, names)),
        "you": you,
        "dealer": dealer,
        "min_hu": record.rules.min_hu,
        "seats": pool.seats,
        "steps": steps,
        "complete": record.complete,
        "win_remark": win_remark,
        "final_hands": drawn,
    }


def _hu_change(before: Tally | None, after: Tally | None) -> TimelineHuChange | None:
    if not before or not after or before == after:
        return None
    text = explain_change(before, after)
    return {"hu": after.hu - before.hu, "text": text} if text else None


class _Look(NamedTuple):
    #: In the pool: the seat while its cards are hidden, and while they are open.
    indexes: list[int]
    tally: Tally | None


class _SeatPool:
    """Interns the seats as they are drawn, so that each distinct one is made and sent once."""

    def __init__(self) -> None:
        self.seats: list[TimelineSeat] = []
        self._indexes: dict[object, int] = {}
        self._looks: dict[object, _Look] = {}

    def look(self, state: State, public: View, seat: int) -> _Look:
        """An event changes one seat or two, and only those need a view of their own."""
        key = (seat, state.hand(seat), public.discards[seat], public.phase == "over")
        if key not in self._looks:
            own = view(state, seat)
            indexes = [self._add(public, seat), self._add(own, seat)]
            self._looks[key] = _Look(indexes, known_tally(own, seat))
        return self._looks[key]

    def _add(self, seen: View, seat: int) -> int:
        """The index in `seats` of this seat as the view shows it."""
        won = seat == seen.winner
        key = (seen.hand, won, seen.counts[seat], seen.melds[seat], seen.discards[seat])
        if key not in self._indexes:
            self._indexes[key] = len(self.seats)
            tally = known_tally(seen, seat)
            score = (
                explain_score(tally, seen.rules, seen.result if won else None) if tally else None
            )
            self.seats.append(
                {**seat_json(seen, seat), "score": score, "unknown": not seen.hand.known}
            )
        return self._indexes[key]
