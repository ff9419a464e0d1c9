"""What pupils actually answered in a set lesson."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from recorder.hands.groups import KIND_NAMES
from replay_web.learn.lessons import Edition, PastAttempt, attempts_by, load
from replay_web.platform.storage.database import db
from replay_web.teach.classes.learners import as_learners
from replay_web.teach.classes.lesson_homework import question
from replay_web.teach.classes.lesson_marks import mark
from replay_web.teach.classes.models import Pupil, Task
from schemas.lesson_parts import Move
from schemas.lesson_steps import PlayStep
from schemas.messages import Joined, Message
from tutorials.grading import GroupCounts
from tutorials.paper.short_answers import short_answer


class DescribedAttempt(NamedTuple):
    """An attempt at a step, with what the teacher's page says about it."""

    attempt: PastAttempt
    #: Its step's number in the newest version, from 1. None if the step was removed or changed.
    number: int | None
    question: Message | None
    #: What the pupil did, such as "discarded 三".
    words: Message
    #: Whether its answer is the id of a table, whose game can be replayed.
    played: bool
    #: Whether it came after its step was passed or the lesson handed in, and so is not marked.
    practice: bool
    #: Whether it was marked wrong, and is right by the teacher's corrected key.
    corrected: bool

    @property
    def step(self) -> Message:
        return Message("Step {n}", n=self.number) if self.number else Message("A former step")


def attempts_at(
    task: Task, pupils: Sequence[Pupil], wrong_only: bool = False
) -> dict[str, list[DescribedAttempt]]:
    """By pupil id, in the order of the lesson's steps and then of time."""
    edition_of = cache(partial(load, db(), task.subject))
    newest = edition_of(None)
    marks = mark(task, pupils)
    counted = {(who, each.id) for who, own in marks.items() for each in own.counted}
    numbers = {key: n for n, key in enumerate(newest.keys.values() if newest else (), 1)}
    found = defaultdict(list)
    attempts = attempts_by(db(), as_learners(pupils), task.subject, wrong_only=wrong_only)
    for pupil_id, attempt in attempts:
        edition = edition_of(attempt.version)
        if edition and edition.keys.get(attempt.step_id) == attempt.step_key:
            asked = question(edition, list(edition.keys).index(attempt.step_id))
        else:
            edition = asked = None
        number = numbers.get(attempt.step_key)
        step = edition.lesson.step(attempt.step_id) if edition else None
        played = isinstance(step, PlayStep) and not attempt.revealed
        practice = (pupil_id, attempt.id) not in counted
        words, corrected = _in_words(edition, attempt), attempt.id in marks[pupil_id].corrected
        found[pupil_id].append(
            DescribedAttempt(attempt, number, asked, words, played, practice, corrected)
        )
    for answers in found.values():
        answers.sort(key=lambda each: (each.number or len(numbers) + 1, each.attempt.step_key))
    return found


def lesson_mistakes(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Message]]:
    """By pupil id: each wrong attempt that counts, as a sentence."""
    return {
        pupil_id: [
            Message("{place}: {problem}", place=a.step, problem=a.words)
            for a in answers
            if not (a.practice or a.corrected)
        ]
        for pupil_id, answers in attempts_at(task, pupils, wrong_only=True).items()
    }


def _in_words(edition: Edition | None, attempt: PastAttempt) -> Message:
    if attempt.revealed:
        return Message("asked to see the answer")
    task = edition.task(attempt.step_id) if edition else None
    if task is None:
        return Message("gave an answer")
    if task.step.kind == "play":
        return Message("reached the goal") if attempt.right else Message("missed the goal")
    answer = task.read(attempt.answer)
    if isinstance(answer, Move):
        return _move_in_words(answer)
    if isinstance(answer, GroupCounts):
        sum_ = f"{' + '.join(map(str, answer.parts))} = {answer:d}"
        return Message("answered {answer}", answer=sum_)
    if task.step.kind == "choice":
        options = Joined(task.step.options[place].text.message for place in answer)
        return Message("answered {answer}", answer=options)
    return Message("answered {answer}", answer=short_answer(answer))


def _move_in_words(move: Move) -> Message:
    match move.type:
        case "discard":
            return Message("discarded {card}", card=move.card)
        case "pass":
            return Message("chose to pass")
        case "win":
            return Message("chose to win")
    return Message(
        "made a {kind}: {cards}", kind=KIND_NAMES[move.type], cards="".join(move.cards or ())
    )
