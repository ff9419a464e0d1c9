"""A version for each pupil's work on each task, read in a few statements without marking anything.

A version holds all that the result depends on, so equal versions mean equal results in any
process. Whatever marking comes to read must be added here.
"""

from base64 import urlsafe_b64encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Final, NamedTuple

from sqlalchemy import Text, bindparam, cast, func, select

from replay_web.games.table import TABLE_WRITES
from replay_web.learn.lessons import lesson_activity, lesson_states
from replay_web.learn.trainer import drill_activity
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, run
from replay_web.teach.classes.models import DealGame, Pupil, Stay, Task

_PUPILS: Final = bindparam("pupils", expanding=True, type_=Text)
#: With their devices' stays as other pupils, which also tell whose work is whose.
_STAYS: Final = (
    select(Stay.__table__)
    .where(Stay.user_id.in_(select(Stay.user_id).where(Stay.pupil_id.in_(_PUPILS))))
    .order_by(Stay.id)
)
_DEALS: Final = (
    select(
        DealGame.pupil_id,
        DealGame.task_id,
        cast(func.sum(TABLE_WRITES.c.writes + 1), Text)
        + " "
        + cast(func.max(TABLE_WRITES.c.asked_at), Text),
    )
    .where(DealGame.pupil_id.in_(_PUPILS), TABLE_WRITES.c.id == DealGame.table_id)
    .group_by(DealGame.pupil_id, DealGame.task_id)
)

#: By pupil id, and then by lesson, drill or task.
_Activity = dict[str, dict[str, str]]


class Versions(NamedTuple):
    #: For each task, and in it for each pupil.
    work: list[list[str]]
    #: For each pupil: of all their drills, whether set or not.
    drills: list[str]


def digest(parts: Iterable[str]) -> str:
    return urlsafe_b64encode(blake2b("\n".join(parts).encode(), digest_size=12).digest()).decode()


def versions_of(tasks: Sequence[Task], pupils: Sequence[Pupil]) -> Versions:
    """Read these before the work itself, so that no result is older than its version."""
    ids = [pupil.id for pupil in pupils]
    pupils_at, who = _devices(ids)
    lessons = [task.subject for task in tasks if task.kind == "lesson"]
    states = lesson_states(db(), lessons)
    has_deals = any(task.kind == "deal" for task in tasks)
    deals = run(db(), _DEALS, pupils=ids).all() if has_deals else ()
    activity = {
        "lesson": _by_pupil(lesson_activity(db(), pupils_at, lessons), pupils_at),
        "drill": _by_pupil(drill_activity(pupils_at), pupils_at),
        "deal": _by_pupil(deals, {each: [each] for each in ids}),
        # Its marks are only ever added, all at once with a rise in `rounds`.
        "live": _by_pupil((), {}),
    }
    work = []
    for task in tasks:
        overdue = task.due_at is not None and now() > task.due_at
        what = digest(
            [
                task.id,
                f"{task.due_at} {overdue} {task.rounds} {task.course_id} {task.course_number}",
                states.get(task.subject, ""),
            ]
        )
        done, key = activity[task.kind], task.id if task.kind == "deal" else task.subject
        work.append([f"{what}{who[each]}{done[each].get(key, '')}" for each in ids])
    drills = [digest([who[each], *sorted(activity["drill"][each].values())]) for each in ids]
    return Versions(work, drills)


def _devices(pupil_ids: list[str]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Which of these pupils each user has been, and a digest of each pupil with their stays."""
    stays = run(db(), _STAYS, pupils=pupil_ids).all()
    history = defaultdict(list)
    for stay in stays:
        history[stay.user_id].append(repr(tuple(stay)))
    pupils_at = defaultdict(list)
    parts = {each: [each] for each in pupil_ids}
    for user_id, pupil_id in sorted(
        {(s.user_id, s.pupil_id) for s in stays if s.pupil_id in parts}
    ):
        pupils_at[user_id].append(pupil_id)
        parts[pupil_id] += history[user_id]
    return pupils_at, {each: digest(own) for each, own in parts.items()}


def _by_pupil(rows: Iterable[tuple[str, str, str]], pupils_at: dict[str, list[str]]) -> _Activity:
    found: _Activity = defaultdict(dict)
    for whose, subject, text in sorted(map(tuple, rows)):
        for pupil_id in pupils_at[whose]:
            own = found[pupil_id]
            own[subject] = f"{own.get(subject, '')} {text}"
    return found
