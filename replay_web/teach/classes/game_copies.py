"""Copying a pupil's homework game into the teacher's library, to be replayed and reviewed."""

from flask import abort

from replay_web.games.library import StoredGame, add_to_library
from replay_web.games.table import record_so_far
from replay_web.platform.identity.visitor import me
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from replay_web.teach.classes.deal_homework import plays_of
from replay_web.teach.classes.homework import title_of
from replay_web.teach.classes.lesson_attempts import attempts_at
from replay_web.teach.classes.models import Pupil, Task


def _tables_of(task: Task, pupil: Pupil) -> list[str]:
    if task.kind == "deal":
        return [play.game.table_id for play in plays_of(task, [pupil])[pupil.id]]
    return [each.attempt.answer for each in attempts_at(task, [pupil])[pupil.id] if each.played]


def copy_game(task: Task, pupil: Pupil, table_id: str) -> StoredGame:
    """Copy the game as far as it was played.

    It is read from the table, since the record in the pupil's own library is private.
    """
    if table_id not in _tables_of(task, pupil):
        abort(404)
    record, seat = record_so_far(db(), table_id, pupil.name, say(title_of(task))) or abort(404)
    return add_to_library(db(), me().id, record, seat, past_quota=False)
