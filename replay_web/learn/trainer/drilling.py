"""Starting a round and taking its answers."""

from datetime import timedelta
from random import SystemRandom
from typing import Final

from sqlalchemy import select

from replay_web.learn.trainer.models import DrillAnswer, DrillRound
from replay_web.learn.trainer.progress import my_confusions, my_memory, remember
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity.visitor import me, user_id
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, insert_new
from schemas.errors import IllegalError
from schemas.messages import Message
from tutorials.trainer.drills import REVIEW, Drill
from tutorials.trainer.questions import Question
from tutorials.trainer.rounds import Answered, Pair, Plan, next_question, plan_round, tests_recall

_RANDOM: Final = SystemRandom()
#: For an answer that was given in time and is still on its way.
_GRACE: Final = timedelta(seconds=2)
_RESUMED_WITHIN: Final = timedelta(hours=12)


def start_round(drill: Drill, pair: Pair | None) -> DrillRound:
    plan = plan_round(drill, my_memory(), my_confusions(), _RANDOM, pair)
    started = DrillRound(
        user_id=me().id,
        drill=drill.id,
        plan=plan.model_dump(),
        question=next_question(plan, [], None, _RANDOM).model_dump(),
        ends_at=now() + timedelta(seconds=drill.seconds) if drill.seconds else None,
    )
    db().add(started)
    db().flush()
    return started


def round_to_resume(drill: Drill, pair: Pair | None) -> DrillRound | None:
    """The visitor's last round of a drill, if they left it a short while ago."""
    last = db().scalar(
        select(DrillRound)
        .filter_by(user_id=user_id(), drill=drill.id)
        .where(DrillRound.created_at > now() - _RESUMED_WITHIN)
        .order_by(DrillRound.created_at.desc())
        .limit(1)
    )
    if last is None or last.over or (pair and set(pair) != set(last.plan["faces"])):
        return None
    # What is due may have changed since.
    return None if drill is REVIEW and not last.asked else last


def take_answer(going: DrillRound, number: int, option: int, ms: int) -> Answered:
    """Store an answer, reschedule its card and set the next question."""
    plan, question = Plan(**going.plan), Question(**going.question)
    late = going.ends_at is not None and now() > going.ends_at + _GRACE
    if number != going.asked or number == plan.length or late:
        raise _stale()
    if option >= len(question.options):
        raise IllegalError(
            Message("There are only {n} options, numbered from 0.", n=len(question.options))
        )
    chosen = question.options[option]
    answer = Answered(question.face, chosen, chosen == question.answer)
    history = [*(Answered(a.face, a.chosen, a.right) for a in going.answers), answer]
    # Two tabs may answer at once. The key lets one of them through.
    if not insert_new(
        db(), DrillAnswer, round_id=going.id, number=number, ms=ms, **answer._asdict()
    ):
        raise _stale()
    if tests_recall(plan, answer.right):
        remember(answer.face, answer.right, ms)
    going.asked, going.right = number + 1, going.right + answer.right
    if going.asked == plan.length:
        going.ends_at = now()
    else:
        going.question = next_question(plan, history, question, _RANDOM).model_dump()
    db().expire(going, ["answers"])
    return answer


def _stale() -> RefusalError:
    return RefusalError(409, "stale", Message("That question is no longer open."))
