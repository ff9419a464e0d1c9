"""Opening a table for a play step, and grading the game that is played there."""

from sqlalchemy.orm import Session

from replay_web.games.table import open_set_table, read_events
from replay_web.platform.language import say
from schemas.errors import IllegalError
from schemas.messages import Message
from tutorials.grading import AnyTask, PlayTask, Verdict


def open_game(session: Session, user_id: str, task: AnyTask, page: str) -> str:
    """The id of a new table, which leads back to this step on `page`."""
    if not isinstance(task, PlayTask):
        raise IllegalError(Message("This step is not played at a table."))
    return open_set_table(
        session,
        user_id,
        task.rules,
        task.events,
        seat=task.step.seat,
        bots=task.step.opponents,
        paying=task.paying,
        goal=say(task.goal()),
        back=f"{page}?step={task.step.id}",
        title=say(task.lesson.title.message) or None,
    )


def judge_table(session: Session, task: PlayTask, table_id: str) -> Verdict | None:
    """None while the game is undecided."""
    return task.judge_game(read_events(session, table_id))
