"""Setting homework, and asking after it without minding its kind."""

from collections.abc import Sequence
from datetime import UTC, datetime
from random import SystemRandom
from typing import Annotated, Final, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field

from recorder.bots import check_bot
from recorder.game.replay import state_after
from recorder.game.state import SEATS, next_seat
from replay_web.games.library import visible_game
from replay_web.learn.lessons import lesson_title, open_to_pupils
from replay_web.platform.http.models import ChosenRules
from replay_web.platform.storage.database import db
from replay_web.teach.classes.deal_work import SetDeal, deal_work
from replay_web.teach.classes.drill_work import drill_mistakes, drill_work
from replay_web.teach.classes.lesson_attempts import lesson_mistakes
from replay_web.teach.classes.lesson_work import lesson_work
from replay_web.teach.classes.models import Pupil, SchoolClass, Task
from replay_web.teach.classes.work import Work
from schemas import limits
from schemas.errors import IllegalError, TooLargeError, UnreadableError
from schemas.events import Deal, Seat
from schemas.lesson_parts import TypedHand
from schemas.messages import Joined, Message
from schemas.reading import shorten
from schemas.rules import DEFAULT_RULES
from tutorials.drafting.deals import fix_deal
from tutorials.trainer.drills import DRILLS

KIND_LABELS: Final = {
    "lesson": Message("A lesson"),
    "drill": Message("A card drill"),
    "deal": Message("A set deal"),
}
_WORK: Final = {"lesson": lesson_work, "drill": drill_work, "deal": deal_work}


def _this_age(time: datetime) -> datetime:
    if not 2000 <= time.year < 3000:
        raise UnreadableError(Message("The year {year} cannot be meant.", year=time.year))
    return time.astimezone(UTC)


Due = Annotated[AwareDatetime, AfterValidator(_this_age)]


class NewTask(BaseModel):
    kind: Literal["lesson", "drill", "deal"]
    due_at: Due | None = None
    lesson: str = ""
    drill: str = ""
    rounds: int = Field(1, ge=1, le=limits.TASK_ROUNDS)
    title: str = Field("", max_length=limits.TITLE_CHARACTERS)
    #: The game whose deal and rules are taken.
    record: str | None = None
    #: Where the pupil sits, counted from the dealer.
    place: Seat = 0
    #: Without a record: cards that the pupil is dealt, and that lie on top of the wall.
    hand: TypedHand = ""
    top: TypedHand = ""
    rules: ChosenRules = DEFAULT_RULES
    bots: str = "beginner"
    help: bool = True


def set_task(school_class: SchoolClass, new: NewTask) -> Task:
    if len(school_class.tasks) >= limits.CLASS_TASKS:
        raise TooLargeError(
            Message("A class has at most {n} tasks. Remove an old one.", n=limits.CLASS_TASKS)
        )
    task = Task(class_id=school_class.id, kind=new.kind, due_at=new.due_at)
    if new.kind == "lesson":
        open_to_pupils(new.lesson)
        task.subject = new.lesson
        if any(old.kind == "lesson" and old.subject == task.subject for old in school_class.tasks):
            raise IllegalError(Message("This class has that lesson as homework already."))
    elif new.kind == "drill":
        task.subject, task.rounds = _drill(new.drill), new.rounds
    else:
        task.subject, task.deal = new.title.strip(), _deal(new).model_dump(mode="json")
    db().add(task)
    db().flush()
    return task


def _drill(name: str) -> str:
    if name not in DRILLS:
        raise UnreadableError(
            Message(
                "There is no drill “{name}”. The drills are {names}.",
                name=shorten(name),
                names=Joined(DRILLS),
            )
        )
    return name


def _deal(new: NewTask) -> SetDeal:
    check_bot(new.bots)
    if new.record is None:
        hands = [new.hand if seat == new.place else "" for seat in SEATS]
        deal, rules = fix_deal(SystemRandom(), 0, hands, new.top), new.rules
    else:
        record = visible_game(new.record).record
        rules = record.rules
        # Through the engine, so that a faulty deal is refused now and not at a pupil's table.
        first = state_after(record.events[:1], rules).events[0]
        assert isinstance(first, Deal)
        deal = first
    seat = next_seat(deal.dealer, new.place)
    return SetDeal(deal=deal, rules=rules, seat=seat, bots=new.bots, help=new.help)


def title_of(task: Task) -> Message | str:
    if task.kind == "lesson":
        return lesson_title(task.subject)
    return (
        DRILLS[task.subject].title if task.kind == "drill" else task.subject or KIND_LABELS["deal"]
    )


def work_on(task: Task, pupils: Sequence[Pupil]) -> list[Work]:
    """Each of these pupils' work, in their order."""
    return _WORK[task.kind](task, pupils)


def homework_of(pupil: Pupil) -> list[Work]:
    """What is still to do comes first, the soonest due at the top."""
    works = [work_on(task, [pupil])[0] for task in pupil.school_class.tasks]
    never = datetime.max.replace(tzinfo=UTC)
    return sorted(works, key=lambda work: (bool(work.finished_at), work.task.due_at or never))


def mistakes_in(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Message]]:
    """By pupil, each mistake in words. A deal has none: its review is in the viewer."""
    if task.kind == "deal":
        return {}
    return (lesson_mistakes if task.kind == "lesson" else drill_mistakes)(task, pupils)


def task_json(task: Task) -> dict[str, object]:
    return {"id": task.id, "kind": task.kind, "title": title_of(task), "due_at": task.due_at}
