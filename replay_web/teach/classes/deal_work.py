"""Homework of one fixed deal, which every pupil plays against the same bots."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import select

from replay_web.games.table import Outcome, open_set_table, outcomes
from replay_web.platform.identity.visitor import me
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from replay_web.teach.classes.models import DealGame, Pupil, Task
from replay_web.teach.classes.work import Work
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
    outcome: Outcome

    @property
    def counts(self) -> bool:
        return self.outcome.ended_at is not None and not self.outcome.stood_in

    @property
    def result(self) -> Message:
        if not self.outcome.ended_at:
            return Message("Still playing")
        if self.outcome.stood_in:
            return Message("Left to a bot")
        if self.outcome.won:
            return Message("Won with {hu} 胡", hu=self.outcome.hu)
        return Message("A drawn game") if self.outcome.winner is None else Message("A bot won")


def goes_at(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Go]]:
    """By pupil, oldest first."""
    query = select(DealGame).order_by(DealGame.created_at)
    query = query.where(DealGame.task_id == task.id, DealGame.pupil_id.in_([p.id for p in pupils]))
    games, goes = db().scalars(query).all(), defaultdict(list)
    by_table = outcomes(db(), [game.table_id for game in games])
    for game in games:
        goes[game.pupil_id].append(Go(game, by_table[game.table_id]))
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
    return Work(task, 1, 1, True, finished_at=first.outcome.ended_at, result=result)


def table_for(task: Task, pupil: Pupil) -> str:
    """The visitor's unfinished game of this deal, or else a new one."""
    for go in goes_at(task, [pupil])[pupil.id]:
        if go.game.user_id == me().id and not (go.outcome.ended_at or go.outcome.stood_in):
            return go.game.table_id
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
