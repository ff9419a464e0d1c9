"""A whole class at a glance: the grid, its commonest confusions, and the spreadsheet."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, tzinfo
from typing import Final, NamedTuple

from replay_web.platform.language import say
from replay_web.teach.classes.drill_work import wrong_cards
from replay_web.teach.classes.homework import KIND_LABELS, mistakes_in, title_of, work_on
from replay_web.teach.classes.lesson_work import misread_cards
from replay_web.teach.classes.models import Pupil, SchoolClass
from replay_web.teach.classes.work import Work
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


class Confusion(NamedTuple):
    """`face` was taken for `chosen`, so many times by so many pupils."""

    face: str
    chosen: str
    times: int
    people: int


def grid(school_class: SchoolClass) -> list[tuple[Pupil, list[Work]]]:
    """Each pupil with their work on each task."""
    pupils = school_class.pupils
    columns = [work_on(task, pupils) for task in school_class.tasks]
    return [(pupil, [column[n] for column in columns]) for n, pupil in enumerate(pupils)]


def confused_cards(school_class: SchoolClass) -> list[Confusion]:
    """From drills and from the set lessons: those that most pupils share come first."""
    slips = Counter([*wrong_cards(school_class.pupils), *misread_cards(school_class)])
    times: Counter[tuple[str, str]] = Counter()
    for (_, face, chosen), n in slips.items():
        times[face, chosen] += n
    people = Counter((face, chosen) for _, face, chosen in slips)
    found = (Confusion(*pair, times[pair], people[pair]) for pair in times)
    return sorted(found, key=lambda c: (-c.people, -c.times, c.face, c.chosen))[:MOST_SHOWN]


def sheet_rows(school_class: SchoolClass, zone: tzinfo) -> Iterator[list[Message | str | int]]:
    """One row for each pupil and task, which a spreadsheet can filter and pivot."""

    def clock(time: datetime | None) -> str:
        return time.astimezone(zone).strftime("%Y-%m-%d %H:%M") if time else ""

    tasks = school_class.tasks
    titles = {task.id: title_of(task) for task in tasks}
    mistakes = {task.id: mistakes_in(task, school_class.pupils) for task in tasks}
    yield list(_COLUMNS)
    for pupil, works in grid(school_class):
        if not works:
            yield [pupil.name]
        for work in works:
            task = work.task
            wrong = "\n".join(map(say, mistakes[task.id].get(pupil.id, ())))
            yield [
                *(pupil.name, titles[task.id], KIND_LABELS[task.kind], clock(task.due_at)),
                *(work.label, work.done, work.of, work.mistakes, clock(work.finished_at)),
                *(work.result or "", wrong[:_CELL_CHARACTERS]),
            ]
