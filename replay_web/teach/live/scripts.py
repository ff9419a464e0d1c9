"""What an activity shows and asks at each of its places, as a lesson's steps."""

from collections.abc import Collection
from functools import cached_property
from threading import Lock
from typing import Any, Final, NamedTuple

from cachetools import LRUCache, cached

from recorder.game.replay import states
from recorder.game.view import seen_events, view
from replay_web.learn.lessons import Edition, ShownStep, load, step_json
from replay_web.platform.storage.database import db
from replay_web.teach.live.models import Activity
from schemas.errors import IllegalError
from schemas.events import Action
from schemas.lesson import FORMAT, VERSION, Lesson
from schemas.lesson_parts import Move
from schemas.lesson_steps import MoveStep, WalkStep
from schemas.messages import Message
from schemas.record import Note, Record
from tutorials.grading import AnyTask, task_of
from tutorials.grading.moves import move_of

_RECORD: Final = "game"


class Spot(NamedTuple):
    place: int
    frame: int = 0


class Script:
    """A lesson's steps in order. A walk takes one turn for each of its frames."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    @property
    def places(self) -> int:
        return len(self.edition.lesson.steps)

    def task(self, place: int) -> AnyTask:
        """What is asked at a place."""
        task = self.edition.task(self.edition.lesson.steps[place].id)
        assert task is not None
        return task

    def asks(self, place: int) -> bool:
        """Whether a question opens when the room gets there."""
        return self.task(place).graded

    def shown(self, activity: Activity, asked: bool) -> ShownStep:
        """Of a walk only the present frame, since a later one may answer a later question."""
        step = step_json(self.task(activity.place))
        if step.kind != "walk":
            return step
        frame = step.frames[activity.frame]
        captions = {at: html for at, html in step.captions.items() if at == frame["step"]}
        return step.model_copy(update={"frames": [frame], "captions": captions})

    def beside(self, activity: Activity, by: int, asked: Collection[int]) -> Spot | None:
        """One turn on or back. `asked` holds the places that have a question."""
        if 0 <= activity.frame + by < self._frames(activity.place):
            return Spot(activity.place, activity.frame + by)
        place = activity.place + by
        if not 0 <= place < self.places:
            return None
        return Spot(place, 0 if by > 0 else self._frames(place) - 1)

    def _frames(self, place: int) -> int:
        task = self.task(place)
        step = step_json(task) if task.step.kind == "walk" else None
        return len(step.frames) if step and step.kind == "walk" else 1


class GameScript(Script):
    """A game, event by event, as one seat sees it. Any decision in it can be asked."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._tasks: dict[int, AnyTask] = {}
        self._states = list(states(record))

    @cached_property
    def _lesson(self) -> Lesson:
        return _lesson([]).model_copy(update={"records": {_RECORD: self.record}})

    @property
    def places(self) -> int:
        return len(self._states)

    def task(self, place: int) -> AnyTask:
        if place not in self._tasks:
            step = MoveStep(id=f"e{place}", kind="move", record=_RECORD, event=place)
            self._tasks[place] = task_of(self._lesson, step)
        return self._tasks[place]

    def notes(self, place: int) -> list[Note]:
        return [note for note in self.record.notes if note.event == place]

    def asks(self, place: int) -> bool:
        return any(note.ask for note in self.notes(place)) and self.decider(place) is not None

    def decider(self, place: int) -> int | None:
        """The seat that has a choice to make there, if its cards are known."""
        state = self._states[place]
        seat = state.known_actor
        return seat if seat is not None and len(view(state, seat).actions) > 1 else None

    def played(self, place: int) -> Move | None:
        following = self.record.events[place + 1] if place + 1 < self.places else None
        if isinstance(following, Action) and following.seat == self.decider(place):
            return move_of(following)
        return None

    def next_decision(self, place: int, seat: int) -> int:
        """From this place on, leaving out the passes of other seats, which nobody would see."""
        for each in range(place, self.places):
            decider, played = self.decider(each), self.played(each)
            if decider == seat or (decider is not None and not (played and played.type == "pass")):
                return each
        raise IllegalError(Message("Nobody has a choice to make from here on. Go back a little."))

    def shown(self, activity: Activity, asked: bool) -> ShownStep:
        if asked:
            return step_json(self.task(activity.place))
        at, seat = activity.place, activity.seat
        walk = WalkStep(id="walk", kind="walk", record=_RECORD, start=at, end=at, seat=seat)
        return step_json(task_of(self._lesson, walk)).model_copy(update={"html": ""})

    def beside(self, activity: Activity, by: int, asked: Collection[int]) -> Spot | None:
        seen = seen_events(self.record.events[: self.places], (activity.seat,))
        places = range(activity.place + by, self.places if by > 0 else -1, by)
        return next((Spot(at) for at in places if seen[at] or at in asked or self.notes(at)), None)


def lesson_content(edition: Edition) -> dict[str, Any]:
    if not edition.keys:
        raise IllegalError(Message("This lesson has no steps."))
    return {"version": edition.version}


def game_content(record: Record) -> dict[str, Any]:
    """A copy, so that the room is not upset by a change to the game."""
    if next(states(record), None) is None:
        raise IllegalError(Message("This game's deal breaks a rule, so it cannot be shown."))
    notes = tuple(note.model_copy(update={"variations": ()}) for note in record.notes)
    return {"record": record.model_copy(update={"notes": notes}).model_dump(mode="json")}


@cached(LRUCache(maxsize=32), key=lambda activity: activity.id, lock=Lock())
def script_of(activity: Activity) -> Script | None:
    """None for a deal, which has no steps, and for a lesson that has since been deleted."""
    match activity.kind:
        case "lesson":
            edition = load(db(), activity.subject, activity.content["version"])
            return Script(edition) if edition else None
        case "drill":
            lesson = _lesson(activity.content["steps"])
            keys = {step.id: step.id for step in lesson.steps}
            return Script(Edition(activity.subject, 0, lesson, keys))
        case "game":
            return GameScript(Record.model_validate(activity.content["record"]))
    return None


def _lesson(steps: list[dict[str, Any]]) -> Lesson:
    file = {"format": FORMAT, "version": VERSION, "title": {}, "steps": steps}
    return Lesson.model_validate(file)
