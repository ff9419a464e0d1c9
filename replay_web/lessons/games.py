"""The table at which a play step is played."""

from sqlalchemy.orm import Session

from replay_web.lessons.editions import Edition
from replay_web.site.language import say
from replay_web.table.log import EVENT, read_lines
from replay_web.table.opening import open_set_table
from replay_web.table.outcome import outcome
from tutorials.grading import PlayTask, Verdict


def open_game(session: Session, user_id: str, edition: Edition, task: PlayTask) -> str:
    return open_set_table(
        session,
        user_id,
        task.rules,
        task.events,
        seat=task.step.seat,
        bots=task.step.opponents,
        goal=say(task.goal()),
        back=f"/learn/lessons/{edition.id}?step={task.step.id}",
        title=say(edition.lesson.title.message),
    )


def judge_table(session: Session, task: PlayTask, table_id: str | None) -> Verdict | None:
    """None while there is no game, or it is undecided."""
    if table_id is None or (result := outcome(session, table_id)) is None:
        return None
    events = [EVENT.validate_json(line) for line in read_lines(session, table_id)]
    return task.judge_game(events, result.stood_in)
