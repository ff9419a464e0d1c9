"""Checking a draft's steps against the engine one by one, whether or not they are saved."""

from functools import cached_property, lru_cache

from flask import url_for

from recorder.game.replay import verify
from replay_web.teach.editor.drafts import files, picture_keys
from replay_web.teach.editor.models import Draft
from replay_web.teach.editor.plain_faults import in_the_deal_form, in_the_forms
from schemas.errors import HuapaiError
from schemas.lesson import Lesson
from schemas.lesson_steps import Step, record_key
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.drafting.attachments import (
    RECORD_TYPE,
    Attachment,
    keys_used,
    new_lesson,
    put_together,
)
from tutorials.drafting.deals import following_rules
from tutorials.grading import AnyTask, check_step, task_of

# Longer steps are not cached, so that the cache stays small.
_CACHED_CHARACTERS = 50_000


class CheckedStep:
    """One step, with its fault or the task that grades it. `text` is a lesson of only that step."""

    def __init__(self, text: str, record: Attachment | None, picture: str | None) -> None:
        lesson = put_together(Lesson.model_validate_json(text), [record] if record else [])
        (self.step,) = lesson.steps
        pictures = {self.step.picture: picture} if picture else {}
        self.lesson = lesson.model_copy(update={"pictures": pictures})

    @cached_property
    def fault(self) -> Message | None:
        if record_key(self.step) and not self.lesson.records:
            return Message("This step needs a game.")
        try:
            for record in self.lesson.records.values():
                following_rules(record, self.lesson.rules)
        except HuapaiError as error:
            problem = in_the_deal_form(error.message, self.lesson.rules)
            return Message("The deal does not fit the lesson's rules. {problem}", problem=problem)
        if any(map(verify, self.lesson.records.values())):
            return Message("A move in this step's game breaks the rules. Choose another game.")
        fault = check_step(self.lesson, self.step)
        return fault and in_the_forms(fault)

    @cached_property
    def task(self) -> AnyTask:
        return task_of(self.lesson, self.step)


_cached_checked_step = lru_cache(maxsize=512)(CheckedStep)


def checked_steps(draft: Draft, steps: tuple[Step, ...], rules: Rules) -> list[CheckedStep]:
    keys = keys_used(new_lesson(steps=steps))
    records = {each.key: each for each in files(draft, keys, RECORD_TYPE)}
    # A picture is given as its address, so that it is not sent again at each keystroke.
    pictures = {
        key: url_for("editor_file.show_picture", draft_id=draft.id, key=key)
        for key in picture_keys(draft)
    }
    found = []
    for step in steps:
        text = new_lesson(steps=[step], rules=rules).model_dump_json()
        record = records.get(record_key(step) or "")
        small = len(text) + len(record.content if record else "") <= _CACHED_CHARACTERS
        picture = pictures.get(step.picture or "")
        found.append((_cached_checked_step if small else CheckedStep)(text, record, picture))
    return found


def faults(draft: Draft) -> dict[str, Message]:
    """By step id: what is wrong with each faulty step of the saved draft."""
    outline = draft.outline
    checked = checked_steps(draft, outline.steps, outline.rules)
    return {each.step.id: each.fault for each in checked if each.fault}
