"""The answer to an open drill question, which only the database knows."""

from sqlalchemy import select

from replay_web.learn.trainer.models import DrillRound
from replay_web.platform.storage.database import new_session
from tutorials.trainer.questions import Question


def open_question(app):
    """The open question of the newest round."""
    with new_session(app.extensions["database"]) as session:
        newest = select(DrillRound.question).order_by(DrillRound.created_at.desc())
        return Question(**session.scalars(newest).first())


def option(question, right=True):
    """The index of its right option, or of a wrong one."""
    return next(i for i, each in enumerate(question.options) if (each == question.answer) == right)
