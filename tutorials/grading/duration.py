"""How long a lesson takes. The figures are estimates for a beginner, and were not measured."""

from math import ceil
from typing import Final

from recorder.hands.groups import FULL_SIZE
from recorder.hands.notation import parse_saved_hand
from schemas.errors import HuapaiError
from schemas.lesson import Lesson
from schemas.lesson_parts import Text
from schemas.lesson_steps import ArrangeStep, CountHuStep, PlayStep, Step, TextStep, WalkStep

#: In seconds, to look at a step and answer it, beyond reading its words.
_TO_ANSWER: Final = {
    "text": 3,
    "name_card": 6,
    "find_card": 6,
    "choice": 12,
    "pick_group": 15,
    "arrange": 8,
    "count_hu": 5,
    "main_jing": 15,
    "move": 25,
    "walk": 3,
    "play": 20,
}
_PER_PORTRAIT: Final = 8
_PER_CARD_IN_HAND: Final = 3
_PER_EVENT_WALKED: Final = 3
_PER_EVENT_PLAYED: Final = 4
_EVENTS_IN_A_GAME: Final = 60
_EVENTS_IN_AN_ENDGAME: Final = 10
#: A game that is joined at this event or later was set up to end soon.
_ENDGAME_FROM: Final = 10
_CHARACTERS_A_SECOND: Final = 5
_WORDS_A_SECOND: Final = 3


def minutes(lesson: Lesson) -> int:
    """In whole minutes, and the same in both languages."""
    return max(1, ceil(sum(_seconds(lesson, step) for step in lesson.steps) / 60))


def _seconds(lesson: Lesson, step: Step) -> float:
    seconds = _TO_ANSWER[step.kind] + _to_read(step.text) + _to_read(step.explanation)
    match step:
        case TextStep():
            seconds += _PER_PORTRAIT * len(step.cards)
        case ArrangeStep() | CountHuStep():
            seconds += _PER_CARD_IN_HAND * _size(lesson, step)
        case WalkStep() if record := lesson.records.get(step.record):
            end = len(record.events) - 1 if step.end is None else step.end
            seconds += _PER_EVENT_WALKED * (end - step.start)
            seconds += sum(_to_read(caption.text) for caption in step.captions)
        case PlayStep():
            is_whole = step.event < _ENDGAME_FROM and step.goal in ("win", "finish", "ready")
            events = _EVENTS_IN_A_GAME if is_whole else _EVENTS_IN_AN_ENDGAME
            seconds += _PER_EVENT_PLAYED * events
    return seconds


def _to_read(text: Text) -> float:
    return max(len(text.zh) / _CHARACTERS_A_SECOND, len(text.en.split()) / _WORDS_A_SECOND)


def _size(lesson: Lesson, step: ArrangeStep | CountHuStep) -> int:
    try:
        return parse_saved_hand(step.hand, rules=step.rules or lesson.rules).size
    except HuapaiError:
        return FULL_SIZE
