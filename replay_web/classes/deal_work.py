"""Homework of one fixed deal, which every pupil plays against the same bots."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import select

from replay_web.accounts.identity import me
from replay_web.classes.models import DealGame, Pupil, Task
from replay_web.classes.work import Work
from replay_web.site.language import say
from replay_web.storage.database import db
from replay_web.table.models import Table
from replay_web.table.opening import open_set_table
from replay_web.table.outcome import Outcome, outcome
from schemas.events import Deal
from schemas.messages import Message
from schemas.rules import Rules


class SetDeal(BaseModel):
    deal: Deal
    rules: Rules
    seat: int
    bots: str
    help: bool


class Go(NamedTuple):
    game: DealGame
    table: Table
    outcome: Outcome

    @property
    def counts(self) -> bool:
        return self.outcome.over and not self.outcome.stood_in

    @property
    def result(self) -> Message:
        if not self.outcome.over:
            return Message("Still playing")
        if self.outcome.stood_in:
            return Message("Left to a bot")
        if self.outcome.won:
            return Message("Won with {hu} 胡", hu=self.outcome.hu)
        return Message("A drawn game") if self.outcome.winner is None else Message("A bot won")


def goes_at(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Go]]:
    """By pupil, oldest first."""
    query = select(DealGame, Table).join(Table).order_by(DealGame.created_at)
    query = query.where(DealGame.task_id == task.id, DealGame.pupil_id.in_([p.id for p in pupils]))
    goes = defaultdict(list)
    for game, table in db().execute(query).unique().all():
        goes[game.pupil_id].append(Go(game, table, outcome(table)))
    return goes


def deal_work(task: Task, pupils: Sequence[Pupil]) -> list[Work]:
    goes = goes_at(task, pupils)
    return [_work(task, goes[pupil.id]) for pupil in pupils]


def _work(task: Task, goes: Sequence[Go]) -> Work:
    """The first game played out is the result: after it, the pupil knows the hidden cards.

    Leaving a game to a bot shows them too, so the result tells of an earlier start.
    """
    first = next((go for go in goes if go.counts), None)
    if first is None:
        return Work(task, of=1, started=bool(goes), result=goes[-1].result if goes else None)
    result = first.result
    if first is not goes[0]:
        result = Message("{result}, after starting the deal again", result=result)
    return Work(task, 1, 1, True, finished_at=first.table.ended_at, result=result)


def table_for(task: Task, pupil: Pupil) -> str:
    """The visitor's unfinished game of this deal, or else a new one."""
    for go in goes_at(task, [pupil])[pupil.id]:
        if go.game.user_id == me().id and not (go.outcome.over or go.outcome.stood_in):
            return go.table.id
    chosen = SetDeal.model_validate(task.deal)
    table_id = open_set_table(
        db(),
        me().id,
        chosen.rules,
        [chosen.deal],
        seat=chosen.seat,
        bots=chosen.bots,
        help=chosen.help,
        goal=say(Message("Homework: play this deal to its end.")),
        back=f"/learn/classes/{pupil.class_id}",
        title=task.subject or None,
    )
    db().add(DealGame(task_id=task.id, pupil_id=pupil.id, user_id=me().id, table_id=table_id))
    return table_id
