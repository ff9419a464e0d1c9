"""Starting a round and taking its answers."""

from datetime import timedelta
from random import SystemRandom
from typing import Final

from sqlalchemy import select

from replay_web.learn.trainer.card_memory import my_confusions, my_memory, reschedule
from replay_web.learn.trainer.models import DrillAnswer, DrillRound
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
#: Added to a deadline, for an answer that was given in time but is delayed by the network.
_GRACE: Final = timedelta(seconds=2)
_RESUMED_WITHIN: Final = timedelta(hours=12)


def start_round(drill: Drill, pair: Pair | None) -> DrillRound:
    plan = plan_round(drill, my_memory(), my_confusions(), _RANDOM, pair)
    started = DrillRound(
        user_id=me().id,
        origin=me().id,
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
    # A review without answers is planned anew, since other cards may be due by now.
    return None if drill is REVIEW and not last.asked else last


def take_answer(drill_round: DrillRound, number: int, option: int, ms: int) -> Answered:
    """Store an answer, reschedule its card and set the next question."""
    plan, question = Plan(**drill_round.plan), Question(**drill_round.question)
    late = drill_round.ends_at is not None and now() > drill_round.ends_at + _GRACE
    if number != drill_round.asked or number == plan.length or late:
        raise _stale()
    if option >= len(question.options):
        raise IllegalError(
            Message("There are only {n} options, numbered from 0.", n=len(question.options))
        )
    chosen = question.options[option]
    answer = Answered(question.face, chosen, chosen == question.answer)
    earlier = [Answered(a.face, a.chosen, a.right) for a in drill_round.answers]
    # Two tabs may answer at once. The primary key lets only one of them insert.
    if not insert_new(
        db(), DrillAnswer, round_id=drill_round.id, number=number, ms=ms, **answer._asdict()
    ):
        raise _stale()
    if tests_recall(plan, answer, earlier):
        reschedule(answer.face, answer.right, ms)
    drill_round.asked, drill_round.right = number + 1, drill_round.right + answer.right
    if drill_round.asked == plan.length:
        drill_round.ends_at = now()
    else:
        drill_round.question = next_question(
            plan, [*earlier, answer], question, _RANDOM
        ).model_dump()
    db().expire(drill_round, ["answers"])
    return answer


def _stale() -> RefusalError:
    return RefusalError(409, "stale", Message("That question is no longer open."))
