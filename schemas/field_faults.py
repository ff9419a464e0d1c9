"""One of pydantic's validation errors, in a reader's words."""

import json
from collections.abc import Sequence
from typing import Any, Final

from pydantic_core import ErrorDetails

from schemas.messages import Joined, Message

#: What people call the fields that they fill in, and the main parts of a file.
_LABELS: Final = {
    "events": Message("The game's moves"),
    "players": Message("The players"),
    "notes": Message("The notes"),
    "steps": Message("The lesson's steps"),
    "faces": Message("The cards' pictures"),
    "played_at": Message("The date played"),
    "name": Message("The name"),
    "names": Message("The names"),
    "title": Message("The title"),
    "text": Message("The text"),
    "password": Message("The password"),
    "rules": Message("House rules"),
    "min_hu": Message("Least 胡 to win"),
    "hu": Message("The 胡"),
}
_WANTED: Final = {
    "int": Message("a whole number"),
    "float": Message("a number"),
    "string": Message("text"),
    "bool": Message("true or false"),
    **dict.fromkeys(("list", "tuple"), Message("a list")),
    **dict.fromkeys(("dict", "model"), Message("fields in curly brackets")),
}


def describe_fault(fault: ErrorDetails, data: Any) -> Message:
    """What is wrong in `data`, and where."""
    path, problem = _path(fault["loc"], data, fault["type"] == "missing"), _problem(fault)
    if not path:
        return problem
    return Message("{place}: {problem}", place=_place(path, data), problem=problem)


def shorten(text: str) -> str:
    """The start of a user's text, for quoting in an error."""
    return text if len(text) <= 40 else f"{text[:39]}…"


def _place(path: str, data: Any) -> Message | str:
    """A form's field by its label. A file's has its path too, by which it can be found."""
    label = _LABELS.get(path.rpartition(".")[2]) or _LABELS.get(path.partition("[")[0])
    if isinstance(data, dict) and "format" in data:
        if path in _LABELS:
            return Message("{label} (“{path}” in the file)", label=label, path=path)
        return Message("At “{path}” in the file", path=path)
    # An index is kept, since a label would not say which of many is meant.
    return label if label and "." not in path.partition("[")[2] else path


def _path(location: Sequence[int | str], data: Any, missing: bool) -> str:
    """The path as it is in the file: pydantic's own has the names of union members mixed in."""
    path = ""
    for depth, step in enumerate(location, 1):
        if isinstance(step, int) and isinstance(data, list | tuple) and step < len(data):
            path, data = f"{path}[{step}]", data[step]
        elif isinstance(data, dict) and step in data:
            path, data = f"{path}.{step}", data[step]
        elif missing and depth == len(location):
            path += f"[{step}]" if isinstance(step, int) else f".{step}"
    return path.lstrip(".")


def _problem(fault: ErrorDetails) -> Message:
    kind, context = fault["type"], fault.get("ctx", {})
    if isinstance(message := getattr(context.get("error"), "message", None), Message):
        return message
    if kind == "missing":
        return Message("This is required, and is missing.")
    if kind == "extra_forbidden":
        return Message("There is no such field.")
    if kind == "union_tag_not_found":
        return Message("The field “{name}” is missing.", name=context["discriminator"].strip("'"))
    if kind.endswith(("too_long", "too_short")):
        return _wrong_length(kind, context)
    found = _quote(context.get("tag", fault["input"]))
    if kind == "literal_error" and "别杠" in context["expected"]:
        return Message("{found} is not one of the 28 cards.", found=found)
    if kind in ("literal_error", "union_tag_invalid"):
        listed = (context.get("expected") or context["expected_tags"]).replace(" or ", ", ")
        choices = Joined(choice.strip("'") for choice in listed.split(", "))
        return Message("{found} is not one of {choices}.", found=found, choices=choices)
    if kind == "greater_than_equal":
        return Message("{found} is too small: the least is {n}.", found=found, n=context["ge"])
    if kind == "less_than_equal":
        return Message("{found} is too large: the most is {n}.", found=found, n=context["le"])
    wanted = _WANTED.get(kind.partition("_")[0])
    if wanted and kind.endswith(("_type", "_parsing", "_from_float")):
        if fault["input"] in (None, ""):
            return Message("This is empty, and should be {wanted}.", wanted=wanted)
        return Message("This should be {wanted}, not {found}.", wanted=wanted, found=found)
    return Message("{found} is not allowed here.", found=found)


def _wrong_length(kind: str, context: dict[str, Any]) -> Message:
    is_text = kind.startswith("string") or context.get("field_type") == "Value"
    if kind.endswith("too_long"):
        if is_text:
            return Message("This is too long: the most is {n} characters.", n=context["max_length"])
        return Message("There are too many: the most is {n}.", n=context["max_length"])
    if (least := context["min_length"]) == 1:
        return Message("This cannot be empty.")
    if is_text:
        return Message("This is too short: use at least {n} characters.", n=least)
    return Message("There are too few: {n} are needed.", n=least)


def _quote(value: object) -> str:
    """A value as its author wrote it, and not as Python would."""
    written = json.dumps(value, ensure_ascii=False, default=str).encode(errors="replace").decode()
    return f"“{shorten(written[1:-1])}”" if isinstance(value, str) else shorten(written)
