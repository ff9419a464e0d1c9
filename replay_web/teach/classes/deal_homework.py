"""Homework of one fixed deal, which every pupil plays against the same bots."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from flask import url_for
from pydantic import BaseModel
from sqlalchemy import select

from replay_web.games.table import Outcome, move_seat, open_set_table, outcomes
from replay_web.platform.identity.visitor import me
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from replay_web.teach.classes.access import lock
from replay_web.teach.classes.models import DealGame, Pupil, Task
from replay_web.teach.classes.progress import TaskProgress
from schemas.events import Deal
from schemas.match import NOBODY_PAYS, Paying
from schemas.messages import Message
from schemas.rules import Rules


class SetDeal(BaseModel):
    """What a deal task stores: the cards, the rules, and how each pupil's table is set up."""

    deal: Deal
    rules: Rules
    seat: int
    bots: str
    help: bool
    paying: Paying = NOBODY_PAYS


def rules_of(task: Task) -> Rules:
    """A set deal's rules, which stay as they were when it was set."""
    return SetDeal.model_validate(task.deal).rules


class DealPlay(NamedTuple):
    """One game that a pupil started from the deal, and how it stands."""

    game: DealGame
    outcome: Outcome

    @property
    def played_out(self) -> bool:
        """Whether the pupil finished it without a bot taking over."""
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


def plays_of(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[DealPlay]]:
    """By pupil id: their games of this deal, oldest first."""
    query = select(DealGame).order_by(DealGame.created_at)
    query = query.where(DealGame.task_id == task.id, DealGame.pupil_id.in_([p.id for p in pupils]))
    games, plays = db().scalars(query).all(), defaultdict(list)
    by_table = outcomes(db(), [game.table_id for game in games])
    for game in games:
        plays[game.pupil_id].append(DealPlay(game, by_table[game.table_id]))
    return plays


def deal_progress(task: Task, pupils: Sequence[Pupil]) -> list[TaskProgress]:
    plays = plays_of(task, pupils)
    return [_progress(task, plays[pupil.id]) for pupil in pupils]


def _progress(task: Task, plays: Sequence[DealPlay]) -> TaskProgress:
    """The first game played out is the result: after it, the pupil knows the hidden cards.

    Leaving a game to a bot shows them too, so the result says if this was not the first try.
    """
    first = next((play for play in plays if play.played_out), None)
    if first is None:
        return TaskProgress(
            task, of=1, started=bool(plays), result=plays[-1].result if plays else None
        )
    result = first.result
    if first is not plays[0]:
        result = Message("{result}, after starting the deal again", result=result)
    return TaskProgress(task, 1, 1, True, finished_at=first.outcome.ended_at, result=result)


def open_deal_table(task: Task, pupil: Pupil) -> str:
    """The id of the pupil's unfinished table at this deal, on any device, or else of a new one."""
    lock(pupil)
    for play in reversed(plays_of(task, [pupil])[pupil.id]):
        if not (play.outcome.ended_at or play.outcome.stood_in):
            move_seat(db(), play.game.table_id, me().id)
            play.game.user_id = me().id
            return play.game.table_id
    chosen = SetDeal.model_validate(task.deal)
    table_id = open_set_table(
        db(),
        me().id,
        chosen.rules,
        [chosen.deal],
        seat=chosen.seat,
        bots=chosen.bots,
        help=chosen.help,
        paying=chosen.paying,
        goal=say(Message("Homework: play this deal to its end.")),
        back=url_for("classes_pupil.homework_page", class_id=pupil.class_id),
        title=task.subject or None,
    )
    db().add(DealGame(task_id=task.id, pupil_id=pupil.id, user_id=me().id, table_id=table_id))
    return table_id
