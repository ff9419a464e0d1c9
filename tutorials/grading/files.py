"""Reading and writing lesson files."""

import json
from typing import Any

from schemas import limits
from schemas.lesson import FORMAT, VERSION, Lesson, with_rules_changed
from schemas.reading import check_format, read_json, validate
from schemas.rules import written_as_version_1


def read_lesson(data: bytes | str) -> Lesson:
    """A lesson from a file's contents. Its format is checked here, its steps by `check_lesson`."""
    return lesson_from_json(read_json(data, limits.LESSON_BYTES))


def lesson_from_json(data: Any) -> Lesson:
    check_format(data, FORMAT, VERSION)
    return validate(Lesson, data)


def write_lesson(lesson: Lesson) -> str:
    """The file's text: the fields that were given, with one step, record or picture to a line.

    Raises TooLargeError for a file that could not be read back.
    """
    fields = []
    given = lesson.model_dump(mode="json", exclude_unset=True, exclude={"records"})
    if lesson.format_version == 1:
        given = with_rules_changed(given, written_as_version_1)
    if "records" in lesson.model_fields_set:
        # An event's `type` is a default in Python and required in a file.
        given["records"] = {key: r.model_dump(mode="json") for key, r in lesson.records.items()}
    for name, value in given.items():
        if name == "steps" and value:
            text = "[\n" + ",\n".join(f"    {_line(step)}" for step in value) + "\n  ]"
        elif name in ("records", "pictures") and value:
            lines = (f"    {_line(key)}: {_line(item)}" for key, item in value.items())
            text = "{\n" + ",\n".join(lines) + "\n  }"
        else:
            text = _line(value)
        fields.append(f"  {_line(name)}: {text}")
    whole = "{\n" + ",\n".join(fields) + "\n}\n"
    read_json(whole.encode(), limits.LESSON_BYTES)
    return whole


_line = json.JSONEncoder(ensure_ascii=False).encode
