"""Many people's games of one set deal: the results side by side, and where the room first split."""

from collections.abc import Hashable, Mapping
from threading import Lock
from typing import Final, Literal, NamedTuple

from cachetools import LRUCache, cached

from recorder.bots.players import bot_player, display_names, with_you
from recorder.game.replay import state_after
from recorder.game.splits import Split, first_split
from recorder.game.state import State
from recorder.game.view import view
from recorder.review import GRADE_NAMES, judge, name_action, same_action
from recorder.solver import analysis
from replay_web.games.table import Outcome, read_events
from replay_web.platform.http.models import Answer, Text
from replay_web.platform.storage.database import db
from replay_web.teach.classes.deal_homework import SetDeal, describe_outcome
from replay_web.ui.board import Board, board_of
from schemas.events import Action, Discard, Event
from schemas.messages import Message

Tone = Literal["good", "info", "warn", "bad", ""]
_TONES: Final[dict[str, Tone]] = {"best": "good", "good": "good", "inaccuracy": "warn"}


class SharedResult(Answer):
    """How the game ended for `count` people."""

    text: Text
    #: How near their hand was, if they did not win.
    detail: Text | None
    tone: Tone
    count: int
    names: list[str]


class SharedChoice(Answer):
    text: Text
    #: For a discard.
    card: str | None
    grade: Text
    tone: Tone
    #: Whether it is the coach's choice, which is listed even if nobody made it.
    coach: bool
    count: int
    #: How many of them went on to win.
    won: int
    names: list[str]


class SplitDecision(Answer):
    when: Text
    board: Board
    choices: list[SharedChoice]
    #: What is wrong with the commonest mistake. Without one, why the coach chooses as it does.
    reason: Text


class DealComparison(Answer):
    """The best results first. `split` is null while everybody has played alike."""

    results: list[SharedResult]
    split: SplitDecision | None


class Entrant(NamedTuple):
    #: None to leave it out.
    name: str | None
    outcome: Outcome


def _version(outcome: Outcome) -> Hashable:
    return outcome.table_id, outcome.length, outcome.last_move_at, outcome.stood_in


def _versions(deal: SetDeal, entrants: list[Entrant]) -> Hashable:
    """The tables tell the deal."""
    return tuple((name, _version(outcome)) for name, outcome in entrants)


# Every phone of a room asks at once.
@cached(LRUCache(32), key=_versions, lock=Lock())
def compare(deal: SetDeal, entrants: list[Entrant]) -> DealComparison:
    """Each entrant's game counts once, as far as they have played it themselves."""
    by_table = {each.outcome.table_id: each for each in entrants}
    split = _split(deal, entrants)
    return DealComparison(
        results=_results(deal, entrants), split=_decision(deal, split, by_table) if split else None
    )


def choice_at_split(deal: SetDeal, entrants: list[Entrant], own: Outcome) -> Message | None:
    """None if this entrant did not get that far."""
    split = _split(deal, entrants)
    made = (action for action, tables in (split.choices if split else ()) if own.table_id in tables)
    return next(map(name_action, made), None)


@cached(LRUCache(32), key=_versions, lock=Lock())
def _split(deal: SetDeal, entrants: list[Entrant]) -> Split | None:
    """Its games are keyed by their tables' ids."""
    return first_split({e.outcome.table_id: _events(e.outcome) for e in entrants}, deal.seat)


@cached(LRUCache(256), key=_version, lock=Lock())
def _events(outcome: Outcome) -> tuple[Event, ...]:
    return read_events(db(), outcome.table_id)[: outcome.length]


@cached(LRUCache(4096), key=lambda deal, outcome: _version(outcome), lock=Lock())
def _distance_at_end(deal: SetDeal, outcome: Outcome) -> int | None:
    seen = view(state_after(_events(outcome), deal.rules), deal.seat)
    return analysis.distance(seen.hand, deal.rules) if seen.hand.size in analysis.SIZES else None


def _results(deal: SetDeal, entrants: list[Entrant]) -> list[SharedResult]:
    groups: dict[tuple[int, ...], SharedResult] = {}
    for name, outcome in entrants:
        rank, detail, tone = _standing(deal, outcome)
        fresh = SharedResult(
            text=describe_outcome(outcome), detail=detail, tone=tone, count=0, names=[]
        )
        group = groups.setdefault(rank, fresh)
        group.count += 1
        group.names += [name] if name else []
    return [groups[rank] for rank in sorted(groups)]


def _standing(deal: SetDeal, outcome: Outcome) -> tuple[tuple[int, ...], Message | None, Tone]:
    """A key that sorts the best first, and is the same for results that read the same."""
    if not outcome.ended_at or outcome.stood_in:
        return (3, outcome.ended_at is not None), None, ""
    if outcome.won:
        return (0, -(outcome.hu or 0)), None, "good"
    distance = _distance_at_end(deal, outcome)
    lost = outcome.winner is not None
    # Finer steps than 听牌 would scatter a class over a dozen tiles.
    ready = distance is not None and distance <= 1
    detail = Message("听牌 at the end") if ready else Message("Not 听牌 at the end")
    return (1 + lost, not ready), detail, "warn" if lost else "info"


def _decision(deal: SetDeal, split: Split, by_table: Mapping[str, Entrant]) -> SplitDecision:
    state = state_after(split.events, deal.rules)
    seen = view(state, deal.seat, deal.paying)
    judgement = judge(seen)
    hint, made = judgement.hint(), list(split.choices)
    if not any(same_action(action, hint.action) for action, _ in made):
        made.append((hint.action, []))

    def choice(action: Action, tables: list[str]) -> SharedChoice:
        grade = judgement.grade(judgement.candidate(action))
        return SharedChoice(
            text=name_action(action),
            card=action.card if isinstance(action, Discard) else None,
            grade=GRADE_NAMES[grade],
            tone=_TONES.get(grade, "bad"),
            coach=same_action(action, hint.action),
            count=len(tables),
            won=sum(by_table[table].outcome.won for table in tables),
            names=[name for table in tables if (name := by_table[table].name)],
        )

    verdicts = (judgement.verdict(action) for action, _ in split.choices)
    mistake = next((each for each in verdicts if each.is_mistake), None)
    players = [bot_player(deal.bots, seat) for seat in deal.rules.setup.seats]
    return SplitDecision(
        when=_when(state, deal.seat),
        board=board_of(seen, with_you(display_names(players), deal.seat)),
        choices=[choice(*each) for each in made],
        reason=mistake.text if mistake else hint.text,
    )


def _when(state: State, seat: int) -> Message:
    if state.phase == "qing_tong":
        return Message("At 请统, before the first discard")
    if state.phase == "claim":
        return Message("{card} is discarded: claim it or pass?", card=state.offered)
    thrown = sum(isinstance(event, Discard) and event.seat == seat for event in state.events)
    return Message("Your turn: discard number {n}", n=thrown + 1)
