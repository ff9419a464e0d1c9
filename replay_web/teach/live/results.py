"""What everyone in a room answered, guests included, as a page and as a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from sqlalchemy import select

from replay_web.platform.storage.database import db
from replay_web.teach.live.deals import deal_results
from replay_web.teach.live.members import members_of
from replay_web.teach.live.models import Activity, DealTable, Member, Question, Response, Room
from replay_web.teach.live.questions import asked_in, responses_to
from replay_web.teach.live.wording import stored_words
from schemas.messages import Message

_COLUMNS: Final = (
    Message("Pupil"),
    Message("Task"),
    Message("Question number"),
    Message("Question"),
    Message("Their answer"),
    Message("Result"),
)
_MARKS: Final = {
    True: Message("Got it right"),
    False: Message("Missed"),
    None: Message("No answer"),
}


class ActivityResults(NamedTuple):
    title: Message
    questions: list[Question]
    #: Each member, with their answer to each question.
    rows: list[tuple[Member, list[Response | None]]]


def has_closed_question(room: Room) -> bool:
    closed = select(Question.id).join(Activity).where(Question.stage != "open")
    return db().scalar(closed.where(Activity.room_id == room.id).limit(1)) is not None


def has_results(room: Room) -> bool:
    played = select(DealTable.table_id).join(Activity).where(Activity.room_id == room.id)
    return has_closed_question(room) or db().scalar(played.limit(1)) is not None


def results_of(room: Room) -> list[ActivityResults]:
    """Only of closed questions, since the page may be on the projector."""
    everyone = members_of(room)
    query = select(Activity).filter_by(room_id=room.id).order_by(Activity.number)
    found = (_results(each, everyone) for each in db().scalars(query).all())
    return [each for each in found if each.questions]


def _results(activity: Activity, everyone: Sequence[Member]) -> ActivityResults:
    closed = [each for each in asked_in(activity) if each.stage != "open"]
    given = [{each.member_id: each for each in responses_to(question)} for question in closed]
    rows = [(member, [column.get(member.id) for column in given]) for member in everyone]
    return ActivityResults(stored_words(activity.title), closed, rows)


def _mark(member: Member, question: Question, response: Response | None) -> Message:
    if response is None and question.closes_at and question.closes_at < member.created_at:
        return Message("Not here yet")
    return _MARKS[response.right if response else None]


def spreadsheet_rows(room: Room) -> Iterator[list[Message | str | int | None]]:
    yield list(_COLUMNS)
    for title, asked, rows in results_of(room):
        for member, responses in rows:
            for question, response in zip(asked, responses, strict=True):
                yield [
                    *(member.name, title, question.number, stored_words(question.text)),
                    stored_words(response.words) if response else "",
                    _mark(member, question, response),
                ]
    for title, results in deal_results(room):
        for member, result in results:
            yield [member.name, title, "", "", "", result]
