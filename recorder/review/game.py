"""Reviewing a whole game. The result holds no text, so one stored copy serves every language."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Final, Literal

from pydantic import BaseModel

from recorder import coach
from recorder.coach import Candidate
from recorder.game.noted import passes_left_out
from recorder.game.replay import known_seats, states
from recorder.game.state import State
from recorder.game.view import View, view
from recorder.review import grades
from recorder.review.fact_text import explain_facts
from recorder.review.grades import MISTAKES, Grade
from recorder.review.judgement import judge
from recorder.review.plans import Plan
from recorder.review.reason_facts import Fact
from recorder.review.turning_points import Standing, TurningPoint, find_turning_points, standing
from schemas.errors import IllegalError
from schemas.events import Action, Deal, Draw, Event, Exhausted, Pass
from schemas.match import NOBODY_PAYS, Paying
from schemas.messages import Joined, Message
from schemas.record import Record
from schemas.rules import Rules

#: The coach's version, then that of the grades and reasons. A stored review with a different
#: version is computed again.
VERSION: Final = f"{coach.VERSION}.14"


class Decision(BaseModel):
    """One reviewed move. `event` is its index in the record; the seat saw the state before it.

    A pass that a noted game leaves out has the index of the event that came in its place.
    """

    event: int
    seat: int
    #: Best first. `played` is the index of the one that was played.
    candidates: tuple[Candidate, ...]
    played: int
    #: None for a move that is not graded, and then `ungraded` says why.
    grade: Grade | None
    ungraded: Literal["forced", "timeout", "trustee"] | None
    loss: float
    reason: tuple[Fact, ...]
    #: Kept only for a mistake. `Judgement.verdict` has them for any move.
    plans: tuple[Plan, ...] = ()

    @property
    def is_mistake(self) -> bool:
        return self.grade in MISTAKES

    @property
    def cost(self) -> float:
        """`loss` in standard points, for comparing games under different rules."""
        return round(self.loss / self.candidates[0].unit, 6)

    @property
    def clearly_best(self) -> bool:
        return grades.clearly_best(self.candidates)

    @property
    def text(self) -> Message:
        return explain_facts(self.reason)


class SeatReview(BaseModel):
    """One seat's decisions, in the order of the game."""

    seat: int
    decisions: tuple[Decision, ...]

    @property
    def graded(self) -> list[Decision]:
        return [each for each in self.decisions if each.grade]

    @property
    def mistakes(self) -> list[Decision]:
        """Worst first."""
        return sorted((each for each in self.decisions if each.is_mistake), key=lambda d: -d.loss)

    @property
    def counts(self) -> dict[Grade, int]:
        found = Counter(each.grade for each in self.decisions)
        return {grade: found[grade] for grade in grades.GRADE_NAMES}

    @property
    def accuracy(self) -> float | None:
        """A percentage, or None if no move was graded."""
        return grades.accuracy([(d.candidates[d.played], d.candidates[0]) for d in self.graded])


class GameReview(BaseModel):
    version: str
    #: The seats that were asked for.
    seats: tuple[SeatReview, ...]
    #: After each event, the standing of every seat. None for those in `unreviewed`.
    steps: tuple[tuple[Standing | None, ...], ...]
    turning_points: tuple[TurningPoint, ...]
    #: Who paid in the game's match, and the points that make one standard point.
    paying: Paying = NOBODY_PAYS
    unit: float = 1.0
    #: In a noted game, the seats with cards that the writer did not see.
    unreviewed: tuple[int, ...] = ()


def review_game(
    record: Record,
    seats: Sequence[int] | None = None,
    track: Callable[[list[State]], Iterable[State]] = iter,
) -> GameReview:
    """Grade every decision of `seats` (by default all), up to the first illegal event if any.

    Of a noted game, only the seats whose own cards are all known are graded.

    `track` wraps the list of states as it is iterated, so that a caller can show progress.
    """
    all_seats = record.rules.setup.seats
    seats = all_seats if seats is None else seats
    for seat in seats:
        check_seat(seat, record.rules)
    tables, paying = list(states(record)), record.paying
    unit = coach.unit(record.rules, paying)
    known = known_seats(tables) if tables else all_seats
    seats = [seat for seat in seats if seat in known]
    decisions, steps = [], []
    for index, state in enumerate(track(tables)):
        views = {seat: view(state, seat, paying) for seat in known}
        actions = _actions(state, tables[index + 1].events[-1]) if index + 1 < len(tables) else []
        made = [_review_decision(views[a.seat], index + 1, a) for a in actions if a.seat in seats]
        decisions += made
        best = {decision.seat: decision.candidates[0] for decision in made}
        steps.append(
            tuple(standing(views[s], best.get(s)) if s in known else None for s in all_seats)
        )
    return GameReview(
        version=VERSION,
        seats=tuple(
            SeatReview(seat=seat, decisions=tuple(d for d in decisions if d.seat == seat))
            for seat in seats
        ),
        steps=tuple(steps),
        turning_points=find_turning_points(
            record.events, steps, {each.event for each in decisions if each.is_mistake}, unit
        ),
        paying=paying,
        unit=unit,
        unreviewed=tuple(seat for seat in all_seats if seat not in known),
    )


def _actions(state: State, event: Event) -> list[Action]:
    """What was decided at this table, given the event that came next."""
    passes: list[Action] = [Pass(seat=seat) for seat in passes_left_out(state, event)]
    return passes if isinstance(event, Deal | Draw | Exhausted) else [*passes, event]


def check_seat(seat: int, rules: Rules) -> None:
    """Raise IllegalError unless a game under these rules has this seat."""
    if seat not in (seats := rules.setup.seats):
        raise IllegalError(
            Message(
                "This game has no seat {seat}, only {seats}.",
                seat=seat,
                seats=Joined(map(str, seats)),
            )
        )


def _review_decision(seen: View, index: int, action: Action) -> Decision:
    judgement = judge(seen)
    verdict = judgement.verdict(action)
    ungraded = "forced" if len(seen.actions) == 1 else action.auto
    return Decision(
        event=index,
        seat=action.seat,
        candidates=judgement.candidates,
        played=judgement.candidates.index(verdict.candidate),
        grade=None if ungraded else verdict.grade,
        ungraded=ungraded,
        loss=0 if ungraded else verdict.loss,
        reason=verdict.reason,
        plans=verdict.plans if verdict.is_mistake else (),
    )
