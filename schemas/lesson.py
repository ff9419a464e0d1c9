"""A lesson: steps, and the records and pictures that they use, in one file."""

from collections.abc import Callable
from typing import Annotated, Any, Final, Literal, Self

from pydantic import Field, field_serializer, field_validator, model_validator

from schemas import limits
from schemas.errors import UnreadableError
from schemas.events import TO_FIRST_FAULT, Many, Part
from schemas.lesson_parts import Key, Picture, Title
from schemas.lesson_steps import Step
from schemas.messages import Message
from schemas.record import Record
from schemas.rules import DEFAULT_RULES, Rules, read_as_version_1

FORMAT: Final = "huapai-lesson"
VERSION: Final = 2


class Lesson(Part):
    """One lesson in 公安花牌, in Chinese, English or both."""

    format: Literal["huapai-lesson"]
    version: int = Field(
        ge=1, le=VERSION, strict=True, description="2 if a rule of other tables applies, else 1."
    )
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

    @model_validator(mode="before")
    @classmethod
    def _read_rules_by_version(cls, data: Any) -> Any:
        is_old = isinstance(data, dict) and data.get("version") == 1
        return with_rules_changed(data, read_as_version_1) if is_old else data

    @model_validator(mode="after")
    def _take_the_version_needed(self) -> Self:
        object.__setattr__(self, "version", self.format_version)
        return self

    @field_serializer("version")
    def _write_the_version_needed(self, _: int) -> int:
        """Asked of the rules again, since a copy with other parts is not validated."""
        return self.format_version

    @field_validator("steps")
    @classmethod
    def _ids_differ(cls, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        ids = [step.id for step in steps]
        if twice := next((name for name in ids if ids.count(name) > 1), None):
            raise UnreadableError(Message("Two steps have the id “{id}”.", id=twice))
        return steps

    @property
    def all_rules(self) -> list[Rules]:
        """The lesson's own, its steps' and its records'."""
        of_steps = (step.rules for step in self.steps if step.rules)
        return [self.rules, *of_steps, *(record.rules for record in self.records.values())]

    @property
    def format_version(self) -> int:
        """The first version whose readers apply all of its rules, and can read its records."""
        of_records = [record.format_version for record in self.records.values()]
        return max([rules.format_version for rules in self.all_rules] + of_records)

    @property
    def unknown_rules(self) -> list[str]:
        """The names of the rules that are kept and not applied, wherever in the lesson."""
        return list(dict.fromkeys(name for rules in self.all_rules for name in rules.unknown))

    def step(self, step_id: str) -> Step | None:
        return next((step for step in self.steps if step.id == step_id), None)


def with_rules_changed(data: dict[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    """A lesson as JSON, valid or not, after `change` is applied to its own and its steps' rules."""

    def changed(part: Any) -> Any:
        has_rules = isinstance(part, dict) and isinstance(part.get("rules"), dict)
        return part | {"rules": change(part["rules"])} if has_rules else part

    if isinstance(steps := data.get("steps"), list | tuple):
        data = data | {"steps": list(map(changed, steps))}
    return dict(changed(data))
