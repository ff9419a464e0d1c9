"""Every step of a record from every seat, so that the page needs no request to move."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from recorder.bots.players import display_names
from recorder.game.records import read_record
from recorder.game.replay import states
from recorder.game.state import SEATS
from recorder.game.view import View, seen_events, view
from recorder.scoring.scorer import Tally
from recorder.wording.hu_change import explain_change
from recorder.wording.score_text import annotate
from replay_web.ui.board import event_json, known_tally, seat_json, table_json
from schemas.events import Action, Draw
from schemas.messages import Language
from schemas.reading import Json
from schemas.record import Record

_PLAYED: Final = {"format", "version", "players", "rules", "events"}
# A class opens the same game at once. Only games of an ordinary size are kept.
_CACHED_CHARACTERS: Final = 100_000


def timeline_script(record: Record, lang: Language) -> Markup:
    """The timeline as JSON that is safe inside a script element."""
    played = record.model_dump_json(include=_PLAYED)
    return _cached(played, lang) if len(played) <= _CACHED_CHARACTERS else _script(record, lang)


@lru_cache(maxsize=64)
def _cached(played: str, lang: Language) -> Markup:
    return _script(read_record(played), lang)


def _script(record: Record, lang: Language) -> Markup:
    return htmlsafe_json_dumps(
        timeline(record),
        default=lambda message: message.render(lang),
        ensure_ascii=False,
        separators=(",", ":"),
    )


def timeline(record: Record) -> Json:
    """`steps` point into `seats`, since an event leaves most of the table as it was.

    Each pair is how a thing looks with its seat's cards hidden, then with them open.
    """
    names = display_names(record.players)
    told = [seen_events(record.events, open_seats) for open_seats in ((), SEATS)]
    pool = _Seats()
    steps: list[Json] = []
    before: list[Tally | None] = [None] * len(SEATS)
    dealer = 0
    for step, state in enumerate(states(record)):
        # The history is told once above, not again for each view.
        bare, dealer = replace(state, events=[]), state.dealer
        public, own = view(bare, None), [view(bare, seat) for seat in SEATS]
        tallies = [known_tally(own[seat], seat) for seat in SEATS]
        event = record.events[step]
        steps.append(
            table_json(public)
            | {
                "type": event.type,
                "seat": event.seat if isinstance(event, Action | Draw) else None,
                "told": [each[step] and event_json(each[step], names) for each in told],
                "seats": [[pool.add(public, seat), pool.add(own[seat], seat)] for seat in SEATS],
                "changes": [_change(*pair) for pair in zip(before, tallies, strict=True)],
            }
        )
        before = tallies
    return {
        "names": names,
        "dealer": dealer,
        "min_hu": record.rules.min_hu,
        "seats": pool.seats,
        "steps": steps,
    }


def _change(before: Tally | None, after: Tally | None) -> Json | None:
    text = before and after and before != after and explain_change(before, after)
    return {"hu": after.hu - before.hu, "text": text} if text and before and after else None


class _Seats:
    """Each distinct look of a seat, with its annotated 胡 where its hand is known."""

    def __init__(self) -> None:
        self.seats: list[Json] = []
        self._places: dict[object, int] = {}

    def add(self, seen: View, seat: int) -> int:
        won = seat == seen.winner
        key = (seen.hand, won, seen.counts[seat], seen.melds[seat], seen.discards[seat])
        if key not in self._places:
            self._places[key] = len(self.seats)
            tally = known_tally(seen, seat)
            score = tally and annotate(tally, seen.rules, seen.result if won else None)
            self.seats.append(seat_json(seen, seat) | {"score": score})
        return self._places[key]
