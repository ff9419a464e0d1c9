"""A lesson: steps, and the records and pictures that they use, in one file."""

from typing import Annotated, Final, Literal

from pydantic import Field, field_validator

from schemas import limits
from schemas.errors import UnreadableError
from schemas.events import TO_FIRST_FAULT, Many, Part
from schemas.lesson_parts import Key, Picture, Title
from schemas.lesson_steps import Step
from schemas.messages import Message
from schemas.record import Record
from schemas.rules import DEFAULT_RULES, Rules

FORMAT: Final = "huapai-lesson"
VERSION: Final = 1


class Lesson(Part):
    """One lesson in 公安花牌, in Chinese, English or both."""

    format: Literal["huapai-lesson"]
    version: int = Field(ge=1, le=VERSION, strict=True)
    title: Title
    summary: Title = Title()
    rules: Rules = DEFAULT_RULES
    steps: Many[Step] = Field(max_length=limits.LESSON_STEPS)
    records: Annotated[dict[Key, Record], TO_FIRST_FAULT] = Field(
        {}, max_length=limits.LESSON_RECORDS
    )
    pictures: Annotated[dict[Key, Picture], TO_FIRST_FAULT] = Field(
        {}, max_length=limits.LESSON_PICTURES, description="PNG, JPEG or WebP, as data: URLs."
    )

    @field_validator("steps")
    @classmethod
    def _ids_differ(cls, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        ids = [step.id for step in steps]
        if twice := next((name for name in ids if ids.count(name) > 1), None):
            raise UnreadableError(Message("Two steps have the id “{id}”.", id=twice))
        return steps

    def step(self, step_id: str) -> Step | None:
        return next((step for step in self.steps if step.id == step_id), None)
