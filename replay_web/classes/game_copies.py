"""A pupil's homework game in the teacher's library, where the viewer and the coach can open it."""

from flask import abort

from recorder.game.records import new_record
from replay_web.accounts.identity import me
from replay_web.classes.deal_work import goes_at
from replay_web.classes.homework import title_of
from replay_web.classes.lesson_attempts import answers_of
from replay_web.classes.models import Pupil, Task
from replay_web.library.models import Game
from replay_web.library.store import store_record
from replay_web.site.language import say
from replay_web.storage.database import db
from replay_web.table.log import read_events
from replay_web.table.models import Table
from schemas.record import Player
from schemas.rules import Rules


def _tables_of(task: Task, pupil: Pupil) -> list[str]:
    if task.kind == "deal":
        return [go.table.id for go in goes_at(task, [pupil])[pupil.id]]
    return [each.attempt.answer for each in answers_of(task, [pupil])[pupil.id] if each.played]


def copy_game(task: Task, pupil: Pupil, table_id: str) -> Game:
    """As far as it was played. From the table, since the pupil's own record is private."""
    table = db().get(Table, table_id) if table_id in _tables_of(task, pupil) else None
    if table is None:
        abort(404)
    record = new_record(
        (seat.player if seat.bot else Player(name=pupil.name) for seat in table.seats),
        Rules.model_validate(table.rules),
        read_events(db(), table.id),
        title=say(title_of(task)),
        played_at=table.created_at.isoformat(timespec="seconds"),
    )
    own_seat = next(seat.number for seat in table.seats if seat.bot is None)
    return store_record(db(), me().id, record, own_seat)[0]
