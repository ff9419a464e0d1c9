"""A pupil's homework game in the teacher's library, where the viewer and the coach can open it."""

from flask import abort

from replay_web.games.library import StoredGame, add_to_library
from replay_web.games.table import record_so_far
from replay_web.platform.identity.visitor import me
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from replay_web.teach.classes.deal_work import goes_at
from replay_web.teach.classes.homework import title_of
from replay_web.teach.classes.lesson_attempts import answers_of
from replay_web.teach.classes.models import Pupil, Task


def _tables_of(task: Task, pupil: Pupil) -> list[str]:
    if task.kind == "deal":
        return [go.game.table_id for go in goes_at(task, [pupil])[pupil.id]]
    return [each.attempt.answer for each in answers_of(task, [pupil])[pupil.id] if each.played]


def copy_game(task: Task, pupil: Pupil, table_id: str) -> StoredGame:
    """As far as it was played. From the table, since the pupil's own record is private."""
    if table_id not in _tables_of(task, pupil):
        abort(404)
    record, seat = record_so_far(db(), table_id, pupil.name, say(title_of(task))) or abort(404)
    return add_to_library(db(), me().id, record, seat)
