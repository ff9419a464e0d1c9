"""Answers that were marked wrong, and are right now that the teacher has corrected the step."""

import json
from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.learn.lessons.earlier_answers import answer_now
from replay_web.learn.lessons.models import Attempt
from replay_web.learn.lessons.step_comparison import asks_the_same, is_right
from replay_web.learn.lessons.store import VERSIONS_SEARCHED, load
from tutorials.grading import PlayTask


def right_after_all(session: Session, attempt_ids: Collection[str]) -> set[str]:
    """Of these wrong answers to one lesson, those that a later version of their question takes."""
    if not attempt_ids:
        return set()
    verdicts: dict[tuple[int, str, str], bool] = {}
    found = set()
    for attempt in session.scalars(select(Attempt).where(Attempt.id.in_(attempt_ids))).all():
        # Many pupils give the same answer.
        given = (attempt.version, attempt.step_id, json.dumps(attempt.answer))
        if given not in verdicts:
            verdicts[given] = _is_right_now(session, attempt)
        if verdicts[given]:
            found.add(attempt.id)
    return found


def _is_right_now(session: Session, attempt: Attempt) -> bool:
    """By the last version that still asks the question."""
    then, newest = (load(session, attempt.lesson_id, each) for each in (attempt.version, None))
    old = then.task(attempt.step_id) if then else None
    if not newest or not old or isinstance(old, PlayTask):
        return False
    for version in range(newest.version, attempt.version, -1)[:VERSIONS_SEARCHED]:
        edition = load(session, attempt.lesson_id, version)
        new = edition.task(attempt.step_id) if edition else None
        if new and asks_the_same(old, new):
            if new.step == old.step and new.rules == old.rules:
                return False
            answer = answer_now(session, new, attempt)
            return answer is not None and is_right(new, answer)
    return False
