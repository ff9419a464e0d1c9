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
from replay_web.teach.classes.access import lock, visitor_pupils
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

    def open_table(self, goal: Message, back: str, title: str) -> str:
        """The id of a new table for the visitor, which leads back to the address `back`."""
        return open_set_table(
            db(),
            me().id,
            self.rules,
            [self.deal],
            seat=self.seat,
            bots=self.bots,
            help=self.help,
            paying=self.paying,
            goal=say(goal),
            back=back,
            title=title or None,
        )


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
    def under_way(self) -> bool:
        return not (self.outcome.ended_at or self.outcome.stood_in)

    @property
    def result(self) -> Message:
        return describe_outcome(self.outcome)


def describe_outcome(outcome: Outcome) -> Message:
    if not outcome.ended_at:
        return Message("Still playing")
    if outcome.stood_in:
        return Message("Left to a bot")
    if outcome.won:
        return Message("Won with {hu} 胡", hu=outcome.hu)
    return Message("A drawn game") if outcome.winner is None else Message("A bot won")


def plays_of(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[DealPlay]]:
    """By pupil id: their games of this deal, oldest first."""
    query = select(DealGame).order_by(DealGame.created_at)
    query = query.where(DealGame.task_id == task.id, DealGame.pupil_id.in_([p.id for p in pupils]))
    games, plays = db().scalars(query).all(), defaultdict(list)
    by_table = outcomes(db(), [game.table_id for game in games])
    for game in games:
        plays[game.pupil_id].append(DealPlay(game, by_table[game.table_id]))
    return plays


def own_deal_play(table_id: str) -> DealPlay | None:
    """The game at this table, if the visitor is its pupil."""
    own = DealGame.pupil_id.in_([pupil.id for pupil in visitor_pupils()])
    game = db().scalar(select(DealGame).filter_by(table_id=table_id).where(own))
    return DealPlay(game, outcomes(db(), [table_id])[table_id]) if game else None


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
        if play.under_way:
            move_seat(db(), play.game.table_id, me().id)
            play.game.user_id = me().id
            return play.game.table_id
    table_id = SetDeal.model_validate(task.deal).open_table(
        goal=Message("Homework: play this deal to its end."),
        back=url_for("classes_pupil.homework_page", class_id=pupil.class_id),
        title=task.subject,
    )
    db().add(DealGame(task_id=task.id, pupil_id=pupil.id, user_id=me().id, table_id=table_id))
    return table_id


def first_table(task_id: str, pupil_id: str) -> str | None:
    games = select(DealGame.table_id).filter_by(task_id=task_id, pupil_id=pupil_id)
    return db().scalar(games.order_by(DealGame.created_at).limit(1))


def count_as_pupils(task_id: str, pupil_id: str, table_id: str, moved: bool) -> None:
    """Make a table that was opened elsewhere one of the pupil's games of this task.

    `moved` says that its seat is now the visitor's.
    """
    game = db().scalar(select(DealGame).filter_by(task_id=task_id, table_id=table_id))
    if game is None:
        db().add(DealGame(task_id=task_id, pupil_id=pupil_id, user_id=me().id, table_id=table_id))
    elif moved:
        game.user_id = me().id
