"""Giving keys to a new version's steps. A step that keeps its key stays done for its learners."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from replay_web.learn.lessons.editions import Edition
from replay_web.learn.lessons.step_comparison import Difference, difference
from schemas.lesson import Lesson


class StepChange(NamedTuple):
    difference: Difference
    #: If the step is again as it was in an older version, its key there.
    former_key: str | None


def fresh_keys(lesson: Lesson, version: int) -> dict[str, str]:
    """By step id, keys that no other version has made."""
    return {step.id: f"{step.id}:v{version}" for step in lesson.steps}


def step_changes(new: Edition, current: Edition, older: Iterable[Edition]) -> dict[str, StepChange]:
    """By step id, in order: each new or changed step. `older` versions come newest first."""
    found = {}
    for step_id in new.keys:
        before, after = current.task(step_id), new.task(step_id)
        if differs := difference(before, after) if before and after else Difference("new"):
            found[step_id] = differs
    former = _former_keys(new, current, older, found) if found else {}
    return {step_id: StepChange(each, former.get(step_id)) for step_id, each in found.items()}


def _former_keys(
    new: Edition, current: Edition, older: Iterable[Edition], step_ids: Collection[str]
) -> dict[str, str]:
    """A key stands for its step as it last was, since work on that is also stored under it."""
    seen = set(current.keys.values())
    former: dict[str, str] = {}
    for edition in older:
        for step_id in (each for each in step_ids if each in edition.keys and each not in former):
            key, before, after = edition.keys[step_id], edition.task(step_id), new.task(step_id)
            if key not in seen and before and after and not difference(before, after):
                former[step_id] = key
            seen.add(key)
    return former


def inherited_keys(
    current: Edition, changes: Mapping[str, StepChange], again: Mapping[str, bool]
) -> dict[str, str]:
    """By step id, the keys that are passed on. `again` holds the teacher's choices."""
    keys = dict(current.keys)
    for step_id, (differs, former_key) in changes.items():
        if again.get(step_id, differs.again) or not differs.optional:
            keys.pop(step_id, None)
            if former_key:
                keys[step_id] = former_key
    return keys
