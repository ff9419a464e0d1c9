"""How the room answered one question, and how each member has done in an activity."""

import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from threading import Lock
from typing import Any, Final, NamedTuple

from cachetools import LRUCache, cached
from pydantic_core import to_jsonable_python
from sqlalchemy import func, select

from replay_web.learn.lessons import StepVerdict, WorkedAnswer, verdict_json, worked_json
from replay_web.platform.language import language, say
from replay_web.platform.storage.database import db
from replay_web.teach.live.api_models import LiveLeader, LiveTallyRow
from replay_web.teach.live.models import Activity, Member, Question, Response
from replay_web.teach.live.scripts import GameScript, Script
from replay_web.teach.live.wording import GAME_OUTCOMES, answer_label
from replay_web.ui.markdown import markdown
from tutorials.grading import AnyTask, FindCardTask, MoveTask, PlayTask

_LEADERS: Final = 8


class _Counted(NamedTuple):
    answer: Any
    times: int
    #: None while the question is open.
    verdict: StepVerdict | None


@cached(
    LRUCache(maxsize=1024),
    key=lambda question, _, answer: (question.id, language(), json.dumps(answer, sort_keys=True)),
    lock=Lock(),
)
def verdict_on(question: Question, task: AnyTask, answer: Any) -> StepVerdict:
    return verdict_json(task, task.grade(answer))


def verdict_for(question: Question, task: AnyTask, response: Response) -> StepVerdict:
    """As it was made when the answer came, so that a reveal does not wait for the coach."""
    if made := response.verdicts.get(language()):
        worked = worked_answer(question, task) if response.right else None
        return StepVerdict.model_validate(made | {"worked": None}).model_copy(
            update={"worked": worked}
        )
    return verdict_on(question, task, response.answer)


@cached(LRUCache(maxsize=128), key=lambda question, _: (question.id, language()), lock=Lock())
def worked_answer(question: Question, task: AnyTask) -> WorkedAnswer:
    return worked_json(task)


def tally(script: Script, question: Question, responses: Sequence[Response]) -> list[LiveTallyRow]:
    """While the question is open it holds only raised hands, and does not tell which are right."""
    task, closed = script.task(question.place), question.stage != "open"
    if isinstance(task, PlayTask):
        return _game_outcomes(responses) if closed else []
    counted = _counted(question, task, responses if closed else ())
    best = to_jsonable_python(worked_answer(question, task).answer) if closed else None
    played = script.played(question.place) if closed and isinstance(script, GameScript) else None
    made = played and played.model_dump(mode="json")
    coached = isinstance(task, MoveTask) and not task.step.only_accepted
    if closed and (coached or not any(each.verdict and each.verdict.right for each in counted)):
        counted += _unless_among(question, task, best, counted)
    counted += _unless_among(question, task, made, counted) if made else []

    def row(answer: Any, times: int, verdict: StepVerdict | None) -> LiveTallyRow:
        # Its name is what the room is looking for.
        is_secret = isinstance(task, FindCardTask) and not closed
        return LiveTallyRow(
            answer=answer,
            label="" if is_secret else markdown(say(answer_label(task, answer))),
            count=times,
            right=verdict.right if verdict else None,
            why=verdict.html if verdict and not verdict.right else None,
            coach=closed and coached and _essence(task, answer) == _essence(task, best),
            played=bool(made) and _essence(task, answer) == _essence(task, made),
        )

    return sorted((row(*each) for each in counted), key=lambda each: -each.count)


def _counted(question: Question, task: AnyTask, responses: Sequence[Response]) -> list[_Counted]:
    """The raised hands and these responses. The commonest answer of a group stands for it."""
    closed = question.stage != "open"
    groups: dict[Hashable, list[tuple[Any, Response | None]]] = defaultdict(list)
    for hand in question.hands:
        right = verdict_on(question, task, hand).right if closed else None
        groups[_essence(task, hand), right].append((hand, None))
    for each in responses:
        groups[_essence(task, each.answer), each.right].append((each.answer, each))
    counted = []
    for group in groups.values():
        answers = [answer for answer, _ in group]
        answer, response = group[answers.index(max(answers, key=answers.count))]
        verdict: StepVerdict | None
        if response:
            verdict = verdict_for(question, task, response)
        else:
            verdict = verdict_on(question, task, answer) if closed else None
        counted.append(_Counted(answer, len(group), verdict))
    return counted


def _unless_among(
    question: Question, task: AnyTask, answer: Any, counted: list[_Counted]
) -> list[_Counted]:
    """A row for an answer that nobody gave."""
    given = {_essence(task, each.answer) for each in counted} if isinstance(task, MoveTask) else ()
    if _essence(task, answer) in given:
        return []
    return [_Counted(answer, 0, verdict_on(question, task, answer))]


def _essence(task: AnyTask, given: Any) -> Hashable:
    """The same for answers that differ only in their order, or in how a total is made up."""
    answer = task.read(given)
    match task.step.kind:
        case "count_hu":
            return int(answer)
        case "choice":
            return frozenset(answer)
        case "pick_group":
            return tuple(sorted(answer))
        case "arrange":
            return tuple(sorted(tuple(sorted(pile)) for pile in answer if pile))
    return repr(answer)


def _game_outcomes(responses: Sequence[Response]) -> list[LiveTallyRow]:
    counts = Counter(each.right for each in responses)
    return [
        LiveTallyRow(
            answer=None,
            label=markdown(say(words)),
            count=counts[right],
            right=right,
            why=None,
            coach=False,
            played=False,
        )
        for right, words in GAME_OUTCOMES.items()
        if right is not None or counts[right]
    ]


def leaders(activity: Activity) -> list[LiveLeader]:
    """An open question is left out, or a rising score would tell its answer."""
    right = func.count()
    query = (
        select(Member.name, right)
        .join_from(Response, Question)
        .join(Member)
        .where(Question.activity_id == activity.id, Question.stage != "open")
        .where(Response.right.is_(True))
        .group_by(Member.id)
        .order_by(right.desc(), func.max(Response.created_at))
    )
    return [LiveLeader(name=name, right=n) for name, n in db().execute(query.limit(_LEADERS))]
