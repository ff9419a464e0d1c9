"""Keys that are worked out from a step's content, for lessons that have no stored keys.

Learners' progress is stored under these, so the same step must give the same key for ever.
"""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any, Final

from schemas.lesson import Lesson
from schemas.lesson_steps import ChoiceStep, Step, record_key
from schemas.rules import written_as_version_1

_NOT_IN_KEY: Final = set("text picture hints explanation accept replies captions show_hu".split())


def first_release_keys(lesson: Lesson) -> dict[str, str]:
    """By step id, the keys of a version that was published before keys were stored."""
    return {step.id: f"{step.id}:{_digest(_content(lesson, step))}" for step in lesson.steps}


def course_keys(lesson_id: str, lesson: Lesson) -> dict[str, str]:
    """By step id, the keys of a built-in lesson: a step's fingerprint, or the key pinned to it."""
    keys = {}
    for step in lesson.steps:
        found = fingerprint(lesson, step)
        pinned = pinned_keys().get(f"{lesson_id}/{step.id}", {})
        keys[step.id] = f"{step.id}:{pinned.get(found, found)}"
    return keys


@cache
def pinned_keys() -> dict[str, dict[str, str]]:
    """By "LESSON/STEP", then by fingerprint: the key under which that step's progress is stored."""
    return dict(json.loads(Path(__file__).with_name("course_keys.json").read_bytes()))


def fingerprint(lesson: Lesson, step: Step) -> str:
    """Changes with whatever might make this another exercise."""
    content = _content(lesson, step)
    if isinstance(step, ChoiceStep):
        texts = (step.text, *(option.text for option in step.options))
        content["words"] = [[text.zh, text.en] for text in texts]
    return _digest(content)


def _content(lesson: Lesson, step: Step) -> dict[str, Any]:
    content = step.model_dump(mode="json", exclude=_NOT_IN_KEY, exclude_defaults=True)
    rules = (step.rules or lesson.rules).model_dump(exclude_defaults=True)
    content["rules"] = written_as_version_1(rules)
    if isinstance(step, ChoiceStep):
        content["options"] = [option.right for option in step.options]
    if record := lesson.records.get(record_key(step) or ""):
        content["record"] = record.model_dump(mode="json", include={"rules", "events"})
    return content


def _digest(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]
