"""The step in which a learner plays a set deal against bots, to reach a goal."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final

from pydantic import TypeAdapter

from recorder.bots import check_bot
from recorder.game.engine import push
from recorder.game.noted import require_complete
from recorder.game.replay import state_after, state_at
from recorder.game.state import State
from recorder.game.view import view
from recorder.hands.groups import KIND_NAMES, Meld
from recorder.hands.restrictions import meld_restriction
from recorder.solver.analysis import distance
from schemas.errors import IllegalError
from schemas.events import Action, Event
from schemas.lesson import Lesson
from schemas.lesson_steps import PlayStep
from schemas.messages import Message
from tutorials.grading.contents import PlayContent
from tutorials.grading.task import Task, Verdict, Worked, check_seat

_REACHED: Final = Verdict(True, Message("You reached the goal."))
_BOT_PLAYED: Final = Verdict(False, Message("A bot played some of your moves. Play them yourself."))


class PlayTask(Task[PlayStep, None]):
    """It takes no answer from the learner: `judge_game` grades the events of their table."""

    reader = TypeAdapter(None)

    def __init__(self, lesson: Lesson, step: PlayStep) -> None:
        super().__init__(lesson, step)
        record = self.record(step.record, step.event)
        self.events = record.events[: step.event + 1]
        self.paying = record.paying

    @cached_property
    def start(self) -> State:
        check_bot(self.step.opponents)
        check_seat(self.step.seat, self.rules)
        require_complete(state_at(self.record(self.step.record, 0), 0))
        state = state_after(self.events, self.rules)
        if state.phase == "over":
            raise IllegalError(Message("The game is over at this step. Choose an earlier one."))
        return state

    def goal(self) -> Message:
        step = self.step
        match step.goal:
            case "win" if step.hu:
                return Message("Win with at least {hu} 胡.", hu=step.hu)
            case "win":
                return Message("Win the game.")
            case "ready":
                return Message("Get to 听牌, one card away from a win.")
            case "finish":
                return Message("Play the game to its end.")
        return Message("Make a {kind}.", kind=KIND_NAMES[step.goal])

    def question(self) -> Message:
        if self.rules.seats == 2:
            return Message("Play on from here against a bot.")
        return Message("Play on from here against two bots.")

    def shown(self) -> PlayContent:
        return {"goal": self.goal(), "view": view(self.start, self.step.seat)}

    def usual_hints(self) -> list[Message]:
        return [Message("At the table you can ask for a hint, and take a move back.")]

    def grade(self, given: Any) -> Verdict:
        raise IllegalError(Message("This step is played at a table."))

    def check_answers(self) -> None:
        if self.step.hu and self.step.goal != "win":
            raise IllegalError(Message("Only the goal of winning can ask for 胡."))
        if self.step.goal == "dui":
            melds = self.start.melds[self.step.seat]
            if forbidden := meld_restriction(Meld("dui", ()), melds, self.rules):
                raise IllegalError(forbidden)

    def judge_game(self, events: Sequence[Event]) -> Verdict | None:
        """The verdict on a game that went on from this step, or None while it is undecided.

        Once the goal is reached, the learner may leave the rest to a bot.
        """
        state = self.start.copy()
        for event in events[len(self.events) :]:
            if isinstance(event, Action) and event.seat == self.step.seat and event.auto:
                return _BOT_PLAYED
            push(state, event)
            if self._reaches(state, event):
                return _REACHED
        return Verdict(False, self._miss(state)) if state.phase == "over" else None

    def _reaches(self, state: State, event: Event) -> bool:
        step = self.step
        if step.goal == "finish":
            return state.phase == "over"
        if getattr(event, "seat", None) != step.seat:
            return False
        if step.goal == "ready" and event.type == "discard":
            seen = view(state, step.seat)
            return distance(seen.hand, self.rules, seen.seen) == 1
        if event.type == "win":
            return step.goal == "ready" or (step.goal == "win" and event.hu >= step.hu)
        return event.type == step.goal

    def _miss(self, state: State) -> Message:
        if state.result is None:
            return Message("The wall ran out first. Try the same deal again.")
        if state.winner != self.step.seat:
            return Message("Another player won first. Try the same deal again.")
        return Message(
            "You won with {hu} 胡, but the goal was: {goal}", hu=state.result.hu, goal=self.goal()
        )

    def worked(self) -> Worked:
        return Worked(None, Message("The goal was: {goal}", goal=self.goal()))
