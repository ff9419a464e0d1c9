"""Starting a round and taking its answers."""

from datetime import timedelta
from random import SystemRandom
from typing import Any, Final

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm.attributes import set_committed_value

from replay_web.learn.lessons import Work
from replay_web.learn.trainer.card_memory import my_confusions, my_learner, my_memory, reschedule
from replay_web.learn.trainer.models import DrillAnswer, DrillRound
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity.visitor import me
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, insert_new, run
from schemas.errors import IllegalError
from schemas.messages import Message
from tutorials.trainer.drills import REVIEW, Drill
from tutorials.trainer.questions import Question
from tutorials.trainer.rounds import Answered, Pair, Plan, next_question, plan_round, tests_recall

_RANDOM: Final = SystemRandom()
#: Added to a deadline, for an answer that was given in time but is delayed by the network.
_GRACE: Final = timedelta(seconds=2)
_RESUMED_WITHIN: Final = timedelta(hours=12)

_GOING_ON: Final = Work(
    DrillRound.user_id, DrillRound.origin, DrillRound.created_at, "round", DrillRound.drill
)
_ANSWERS: Final = (
    select(DrillAnswer.face, DrillAnswer.chosen, DrillAnswer.right)
    .filter_by(round_id=bindparam("round_id"))
    .order_by(DrillAnswer.number)
)
_UPDATE: Final = update(DrillRound).filter_by(id=bindparam("round_id"))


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
    """The learner's last round of a drill, on any device, if they left it a short while ago."""
    recent = DrillRound.created_at > now() - _RESUMED_WITHIN
    own = select(DrillRound).filter_by(drill=drill.id).where(my_learner().did(_GOING_ON), recent)
    last = db().scalar(own.order_by(DrillRound.created_at.desc()).limit(1))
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
    earlier = list(map(Answered._make, run(db(), _ANSWERS, round_id=drill_round.id)))
    changes: dict[str, Any] = {"asked": number + 1, "right": drill_round.right + answer.right}
    if number + 1 == plan.length:
        changes["ends_at"] = now()
    else:
        following = next_question(plan, [*earlier, answer], question, _RANDOM)
        changes["question"] = following.model_dump()
    # Everything is computed by the first write, which in SQLite makes all other writers wait.
    if tests_recall(plan, answer, earlier):
        reschedule(answer.face, answer.right, ms)
    # Two tabs may answer at once. The primary key lets only one of them insert.
    if not insert_new(
        db(), DrillAnswer, round_id=drill_round.id, number=number, ms=ms, **answer._asdict()
    ):
        raise _stale()
    _update(drill_round, **changes)
    return answer


def _update(drill_round: DrillRound, **values: Any) -> None:
    """Change the row and the loaded object, at a fraction of the cost of a flush."""
    run(db(), _UPDATE, round_id=drill_round.id, **values)
    for name, value in values.items():
        set_committed_value(drill_round, name, value)


def _stale() -> RefusalError:
    return RefusalError(409, "stale", Message("That question is no longer open."))
