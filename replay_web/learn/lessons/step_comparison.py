"""Whether an edited step is still the same exercise: what it asks, and which answers are right."""

from typing import Any, Final, Literal, NamedTuple

from recorder.hands.notation import parse_cards, parse_saved_hand
from replay_web.learn.lessons.rewording import only_mended, option_places, same_words
from schemas.errors import HuapaiError
from schemas.lesson_steps import ChoiceStep, MoveStep, PlayStep, TextStep, WalkStep, record_key
from schemas.record import Record
from schemas.rules import Rules
from tutorials.grading import AnyTask, MoveTask
from tutorials.grading.arrangements import best_tally

#: new: the step was added. question: its kind, cards, position or goal changed. answer: what was
#: right no longer is. some_answers: only some of it still is. count: the 胡 that it shows changed.
#: rules: its game is played under other rules. words: only its words or its picture changed.
Reason = Literal["new", "question", "answer", "some_answers", "count", "rules", "words"]


class Difference(NamedTuple):
    reason: Reason
    #: Whether learners should do the step again.
    again: bool = True

    @property
    def optional(self) -> bool:
        """Whether earlier work may still be right, so that the teacher can overrule `again`."""
        return self.reason in ("words", "some_answers")


#: The fields that never change what is asked, or that are compared by what they mean.
_NOT_ASKED: Final = set(
    "text picture hints explanation replies captions show_hu practice "
    "rules accept only_accepted options record end hand seen".split()
)


def difference(old: AnyTask, new: AnyTask) -> Difference | None:
    """None if whoever has done the old step has done the new one."""
    try:
        if _asked(old) != _asked(new):
            return Difference("question")
        if isinstance(new.step, ChoiceStep):
            return _in_choice(old, new)
        return _in_answers(old, new) or _in_words(old, new)
    except HuapaiError:
        # The engine no longer accepts the old step.
        return Difference("question")


def asks_the_same(old: AnyTask, new: AnyTask) -> bool:
    """Whether it is the same question, whichever answers are right."""
    try:
        if _asked(old) != _asked(new):
            return False
    except HuapaiError:
        return False
    if not isinstance(new.step, ChoiceStep):
        return True
    return old.picture == new.picture and only_mended(old.step.text, new.step.text)


def _asked(task: AnyTask) -> dict[str, Any]:
    step = task.step
    asked: dict[str, Any] = step.model_dump(exclude=_NOT_ASKED)
    if record := _record(task):
        last = step.end if isinstance(step, WalkStep) else step.event
        asked["events"] = record.events[: None if last is None else last + 1]
    elif hasattr(step, "hand"):
        hand = parse_saved_hand(step.hand, rules=task.rules)
        melds = [(meld.kind, sorted(meld.cards), meld.claimed) for meld in hand.melds]
        asked["hand"] = sorted(hand.cards), sorted(melds)
        if isinstance(step, MoveStep):
            asked["seen"] = sorted(parse_cards(step.seen, (), task.rules))
    if isinstance(step, TextStep):
        asked["cards"] = set(step.cards)
    return asked


def _record(task: AnyTask) -> Record | None:
    return task.lesson.records.get(record_key(task.step) or "")


def _rules(task: AnyTask) -> Rules:
    record = _record(task)
    return record.rules if record else task.rules


def _in_answers(old: AnyTask, new: AnyTask) -> Difference | None:
    """More right answers than before make no difference, since nobody's answer becomes wrong."""
    marking = {"accept", "only_accepted"}
    same_marking = old.step.model_dump(include=marking) == new.step.model_dump(include=marking)
    if same_marking and _rules(old) == _rules(new):
        return None
    if isinstance(new.step, PlayStep):
        # A game that was played under the old rules cannot even be replayed under the new.
        return Difference("rules")
    if isinstance(new.step, TextStep) and new.step.scored:
        return Difference("count") if _count_shown(old) != _count_shown(new) else None
    if not new.graded:
        return None
    answers = old.legal_moves() if isinstance(old, MoveTask) else (*old.answers(), *old.step.accept)
    return _in_right_answers([is_right(new, each) for each in answers if is_right(old, each)])


def _in_right_answers(still_right: list[bool]) -> Difference | None:
    if all(still_right):
        return None
    return Difference("some_answers" if any(still_right) else "answer")


def is_right(task: AnyTask, answer: Any) -> bool:
    try:
        return task.grade(answer).right
    except HuapaiError:
        return False


def _count_shown(task: AnyTask) -> int:
    return best_tally(parse_saved_hand(task.step.hand, rules=task.rules), task.rules).hu


def _in_words(old: AnyTask, new: AnyTask) -> Difference | None:
    """The cards set these steps, so other words seldom make another exercise."""
    same = same_words(old.step.text, new.step.text) and old.picture == new.picture
    return None if same else Difference("words", again=False)


def _in_choice(old: AnyTask, new: AnyTask) -> Difference | None:
    """The question and the right options set a multiple choice. Wrong ones may come and go."""
    before, after = old.step.options, new.step.options
    places = option_places(before, after)
    still_right = [
        all(at in places for at in answer) and is_right(new, [places[at] for at in answer])
        for answer in old.answers()
    ]
    if found := _in_right_answers(still_right):
        return found
    texts = [(old.step.text, new.step.text)]
    texts += [(before[at].text, after[now].text) for at, now in places.items() if before[at].right]
    if old.picture != new.picture:
        return Difference("words")
    if all(same_words(*pair) for pair in texts):
        return None
    return Difference("words", again=not all(only_mended(*pair) for pair in texts))
