"""A stored attempt, shown again. Whoever calls this decides who may see it."""

from sqlalchemy.orm import Session

from replay_web.lessons.models import Attempt
from replay_web.lessons.showing import step_json
from replay_web.lessons.store import load
from replay_web.lessons.work import attempt_state
from schemas.reading import Json


def attempt_json(session: Session, attempt: Attempt) -> Json | None:
    """For `showAttempt` of static/step.js. None if the step that was asked is no longer kept."""
    edition = load(session, attempt.lesson_id, attempt.version)
    task = edition and edition.task(attempt.step_id)
    if not edition or not task or edition.keys[attempt.step_id] != attempt.step_key:
        return None
    return {"step": step_json(task), "saved": attempt_state(session, task, attempt)}
