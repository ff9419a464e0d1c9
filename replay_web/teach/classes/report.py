"""A class's results: the grid of pupils by tasks, the most confused cards, and the spreadsheet."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, tzinfo
from typing import Final

from replay_web.platform.language import say
from replay_web.teach.classes.api_models import CardConfusion
from replay_web.teach.classes.drill_homework import drill_misreadings
from replay_web.teach.classes.homework import KIND_LABELS, mistakes_in, progress_on, title_of
from replay_web.teach.classes.lesson_homework import lesson_misreadings
from replay_web.teach.classes.models import Pupil, SchoolClass
from replay_web.teach.classes.progress import TaskProgress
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


def grid(school_class: SchoolClass) -> list[tuple[Pupil, list[TaskProgress]]]:
    """Each pupil with their progress on each task."""
    pupils = school_class.pupils
    columns = [progress_on(task, pupils) for task in school_class.tasks]
    return [(pupil, [column[n] for column in columns]) for n, pupil in enumerate(pupils)]


def confused_cards(school_class: SchoolClass) -> list[CardConfusion]:
    """Cards misread in drills and set lessons, those that the most pupils misread first."""
    misreadings = Counter(
        [*drill_misreadings(school_class.pupils), *lesson_misreadings(school_class)]
    )
    times: Counter[tuple[str, str]] = Counter()
    for (_, face, chosen), n in misreadings.items():
        times[face, chosen] += n
    people = Counter((face, chosen) for _, face, chosen in misreadings)
    found = (
        CardConfusion(face=face, chosen=chosen, times=n, people=people[face, chosen])
        for (face, chosen), n in times.items()
    )
    return sorted(found, key=lambda c: (-c.people, -c.times, c.face, c.chosen))[:MOST_SHOWN]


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
