"""The class page's grid, less what the browser shows already.

The page, each row and each column has a short version, and class.js sends back those that it has.
A cell is sent only if its row and its column are both new.
"""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from flask import get_template_attribute
from markupsafe import Markup

from replay_web.platform.language import language
from replay_web.teach.classes.models import Pupil, SchoolClass
from replay_web.teach.classes.progress import TaskProgress
from replay_web.teach.classes.results import Results
from replay_web.teach.classes.versions import digest

KNOWN_HEADER: Final = "Known-Versions"
#: 36 bits. Those of the largest class then fit in the 8 kB that proxies allow a header.
_LENGTH: Final = 6


class GridRow(NamedTuple):
    pupil: Pupil
    version: str
    #: A task's id and the cell's content, in the new columns. None if the row is not new.
    cells: list[tuple[str, Markup]] | None


class GridChanges:
    def __init__(self, school_class: SchoolClass, results: Results, known: str) -> None:
        self._results = results
        self._known = {known[at : at + _LENGTH] for at in range(0, len(known), _LENGTH)}
        work = results.versions.work
        self.column_versions = [
            _version([task.id, *column]) for task, column in zip(results.tasks, work, strict=True)
        ]
        self._row_versions = [
            _version([pupil.id, pupil.name, *(column[n] for column in work)])
            for n, pupil in enumerate(results.pupils)
        ]
        parts = (*self.column_versions, *self._row_versions, *results.versions.drills)
        self.version = _version([school_class.id, str(school_class.open), *parts])

    @property
    def any(self) -> bool:
        return self.version not in self._known

    def rows(self) -> Iterator[GridRow]:
        results, known = self._results, self._known
        columns = zip(results.tasks, results.columns, self.column_versions, strict=True)
        new = [(task.id, column) for task, column, version in columns if version not in known]
        render = get_template_attribute("classes/macros.html", "cell")
        rendered: dict[object, Markup] = {}

        def content(work: TaskProgress) -> Markup:
            """Most cells look like many others, apart from when they were handed in."""
            look = (work.status, work._replace(finished_at=None, link=None))
            return rendered.get(look) or rendered.setdefault(look, render(work))

        for n, (pupil, version) in enumerate(zip(results.pupils, self._row_versions, strict=True)):
            cells = None if version in known else [(id_, content(works[n])) for id_, works in new]
            yield GridRow(pupil, version, cells)


def _version(parts: Iterable[str]) -> str:
    return digest([language(), *parts])[:_LENGTH]
