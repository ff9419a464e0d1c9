"""A class's results summed up: the most confused cards, the most missed steps, the spreadsheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, tzinfo
from itertools import chain
from typing import Final, NamedTuple

from replay_web.learn.lessons import load
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from replay_web.teach.classes.api_models import CardConfusion
from replay_web.teach.classes.homework import KIND_LABELS, LIVE_LABEL, mistakes_in, title_of
from replay_web.teach.classes.lesson_homework import question
from replay_web.teach.classes.models import Pupil, SchoolClass, Task
from replay_web.teach.classes.results import Results
from schemas.messages import Message

MOST_SHOWN: Final = 6
# Excel holds 32,767 characters in a cell.
_CELL_CHARACTERS: Final = 30_000
_COLUMNS: Final = (
    Message("Pupil"),
    Message("Task"),
    Message("Kind of task"),
    Message("Due date"),
    Message("Status"),
    Message("Parts done"),
    Message("Parts in all"),
    Message("Number of mistakes"),
    Message("Handed in at"),
    Message("Result"),
    Message("What went wrong"),
)


class MissedStep(NamedTuple):
    """A step of a set lesson, the `pupils` who got it wrong, and how many `tried` it."""

    task: Task
    number: int
    question: Message
    pupils: list[Pupil]
    tried: int


def missed_steps(results: Results) -> list[MissedStep]:
    """The steps that the most pupils got wrong."""
    counts = []
    for place, column in enumerate(results.marked):
        tried = Counter(chain.from_iterable(each.tried for each in column))
        missed = Counter(chain.from_iterable(each.missed for each in column))
        counts += [(-people, tried[index], place, index) for index, people in missed.items()]
    found = []
    for _, tries, place, index in sorted(counts)[:MOST_SHOWN]:
        task, works = results.tasks[place], zip(results.pupils, results.marked[place], strict=True)
        if edition := load(db(), task.subject):
            pupils = [pupil for pupil, each in works if index in each.missed]
            found.append(MissedStep(task, index + 1, question(edition, index), pupils, tries))
    return found


def confused_cards(results: Results) -> list[CardConfusion]:
    """Cards misread in drills, set lessons and live classes: by the most pupils first."""
    times: Counter[tuple[str, str]] = Counter()
    people = defaultdict(set)
    for pupil_id, (face, chosen, n) in results.misreadings():
        times[face, chosen] += n
        people[face, chosen].add(pupil_id)
    worst = sorted(times, key=lambda pair: (-len(people[pair]), -times[pair], pair))[:MOST_SHOWN]
    return [
        CardConfusion(face=pair[0], chosen=pair[1], times=times[pair], people=len(people[pair]))
        for pair in worst
    ]


def spreadsheet_rows(
    school_class: SchoolClass, zone: tzinfo
) -> Iterator[list[Message | str | int]]:
    """One row for each pupil and task, which a spreadsheet can filter and pivot."""

    def clock(time: datetime | None) -> str:
        return time.astimezone(zone).strftime("%Y-%m-%d %H:%M") if time else ""

    tasks = school_class.tasks
    titles = {task.id: title_of(task) for task in tasks}
    mistakes = {task.id: mistakes_in(task, school_class.pupils) for task in tasks}
    yield list(_COLUMNS)
    for pupil, works in Results(school_class).grid():
        if not works:
            yield [pupil.name]
        for work in works:
            task = work.task
            wrong = "\n".join(map(say, mistakes[task.id].get(pupil.id, ())))
            result = [work.result or "", *(each.line for each in work.answers)]
            yield [
                *(
                    pupil.name,
                    titles[task.id],
                    KIND_LABELS.get(task.kind, LIVE_LABEL),
                    clock(task.due_at),
                ),
                *(work.label, work.done, work.of, work.mistakes, clock(work.finished_at)),
                *("\n".join(map(say, result))[:_CELL_CHARACTERS], wrong[:_CELL_CHARACTERS]),
            ]
