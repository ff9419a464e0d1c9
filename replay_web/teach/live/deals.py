"""One deal for everyone: each member plays it at a table of their own, against the same bots."""

from collections.abc import Mapping
from typing import Any, Final

from flask import url_for
from sqlalchemy import select

from replay_web.games.table import Outcome, move_seat, outcomes
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity.visitor import me
from replay_web.platform.language import say
from replay_web.platform.storage.database import db
from replay_web.teach.classes import (
    SetDeal,
    add_deal_task,
    count_as_pupils,
    describe_outcome,
    first_table,
)
from replay_web.teach.live.members import members_of
from replay_web.teach.live.models import Activity, DealTable, Member, Room
from replay_web.teach.live.wording import stored_words
from schemas.messages import Message

#: The places of a running deal. Once it is over, the room is shown where it split.
PLAYING: Final = 0
RESULTS: Final = 1


def deal_content(deal: SetDeal, task_title: str) -> dict[str, Any]:
    """A task's title is in one language, which should be the teacher's."""
    return {"deal": deal.model_dump(mode="json"), "task_title": task_title}


def deal_of(activity: Activity) -> SetDeal:
    return SetDeal.model_validate(activity.content["deal"])


def is_being_played(activity: Activity) -> bool:
    return (activity.kind, activity.phase, activity.place) == ("deal", "running", PLAYING)


def games_in(activity: Activity) -> Mapping[str, Outcome]:
    """By the id of each member who has sat down."""
    seats = db().scalars(select(DealTable).filter_by(activity_id=activity.id)).all()
    by_table = outcomes(db(), [seat.table_id for seat in seats])
    return {seat.member_id: by_table[seat.table_id] for seat in seats}


def sit_down(room: Room, activity: Activity, member: Member) -> Outcome:
    """The member's one game, which is opened or brought to this device. The room must be locked.

    A pupil's game is also that of a task of the class, which puts it in the grid.
    """
    if not is_being_played(activity):
        raise RefusalError(409, "closed", Message("The room is not playing a deal just now."))
    deal, task_id = deal_of(activity), None
    if member.pupil_id and room.class_id:
        title = activity.content["task_title"]
        task_id = activity.task_id = activity.task_id or add_deal_task(room.class_id, title, deal)
    seat = db().get(DealTable, (activity.id, member.id))
    if seat is None:
        begun = task_id and member.pupil_id and first_table(task_id, member.pupil_id)
        table_id = begun or deal.open_table(
            goal=Message("Everyone has these cards. Play the deal to its end."),
            back=url_for("live_phone.phone_page", room_id=room.id),
            title=say(stored_words(activity.title)),
        )
        seat = DealTable(activity_id=activity.id, member_id=member.id, table_id=table_id)
        db().add(seat)
    game = outcomes(db(), [seat.table_id])[seat.table_id]
    if game.ended_at is None:
        move_seat(db(), seat.table_id, me().id)
    if task_id and member.pupil_id:
        count_as_pupils(task_id, member.pupil_id, seat.table_id, moved=game.ended_at is None)
    return game


def deal_results(room: Room) -> list[tuple[Message, list[tuple[Member, Message]]]]:
    """Each deal that anybody sat down to: its title, and every member's result."""
    query = select(Activity).filter_by(room_id=room.id, kind="deal").order_by(Activity.number)
    everyone, found = members_of(room), []
    for activity in db().scalars(query).all():
        if games := games_in(activity):
            results = {member: describe_outcome(game) for member, game in games.items()}
            rows = [(each, results.get(each.id, Message("Not started"))) for each in everyone]
            found.append((stored_words(activity.title), rows))
    return found
