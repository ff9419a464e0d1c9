"""Reading a JSON file in any common encoding into a model, with errors that name the field."""

import codecs
import math
import re
from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, StringConstraints, ValidationError
from pydantic_core import ErrorDetails, from_json

from schemas import limits
from schemas.errors import TooLargeError, UnreadableError
from schemas.messages import Message

Model = TypeVar("Model", bound=BaseModel)
Json = dict[str, Any]
#: What somebody calls themselves, a class or a deck.
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_CHARACTERS)
]

_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, if the first bytes of a text show one by a mark or by their zeros."""
    for mark, name in _MARKED:
        if start.startswith(mark):
            return name
    if b"\0" not in start[:2]:
        return None
    bits = 32 if b"\0\0" in start[:4] else 16
    return f"utf-{bits}-{'le' if start[0] else 'be'}"


def decode_text(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or GB18030, with or without a byte-order mark."""
    wide = wide_encoding(data)
    for encoding in (wide,) if wide else ("utf-8", "gb18030"):
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise UnreadableError(Message("This is not text in UTF-8, UTF-16 or GB18030."))


def check_size(size: int, most: int) -> None:
    if size > most:
        raise TooLargeError(
            Message("This is larger than the limit of {most:g} MB.", most=most / limits.MIB)
        )


def read_json(data: bytes | str, most_bytes: int) -> Any:
    """The value in a JSON file of at most `most_bytes`."""
    check_size(len(data), most_bytes)
    text = decode_text(data) if isinstance(data, bytes) else data.lstrip("\ufeff")
    # Some editors end a file with Ctrl-Z or pad it with NULs.
    text = text.rstrip("\x1a\0 \t\r\n")
    if not text:
        raise UnreadableError(Message("The file is empty."))
    # Counted before parsing, since a small file can spell millions of values.
    if sum(map(text.count, ",[{")) > limits.JSON_VALUES:
        raise TooLargeError(
            Message("The JSON has more than {most} values.", most=limits.JSON_VALUES)
        )
    try:
        value = from_json(text.encode(errors="surrogatepass"), allow_inf_nan=False)
    except ValueError as error:
        raise _json_fault(str(error)) from None
    if _HUGE_NUMBER.search(text) and _has_infinity(value):
        raise UnreadableError(Message("The JSON has a number that is too large."))
    if _may_be_deep(text) and _depth(value) > limits.JSON_DEPTH:
        raise _too_deep()
    return value


_HUGE_NUMBER = re.compile(r"\d(?:[eE]\+?\d\d|\d{200})")


def _has_infinity(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return any(map(_has_infinity, value))
    return isinstance(value, float) and math.isinf(value)


def _may_be_deep(text: str) -> bool:
    """A quick test for deep nesting: whether brackets remain after cutting the innermost levels."""
    brackets = _NOT_BRACKETS.sub("", text)
    for _ in range(8):
        brackets = brackets.replace("[]", "").replace("{}", "")
    return bool(brackets)


_NOT_BRACKETS = re.compile(r'(?:"[^"\\]*(?:\\.[^"\\]*)*"|[^][{}"]+)+')


def _depth(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _too_deep() -> TooLargeError:
    return TooLargeError(
        Message("The JSON is nested more than {most} levels deep.", most=limits.JSON_DEPTH)
    )


def _json_fault(detail: str) -> TooLargeError | UnreadableError:
    if "recursion" in detail:
        return _too_deep()
    line, column = ["1", "1", *re.findall(r"\d+", detail)][-2:]
    if detail.startswith("EOF"):
        return UnreadableError(
            Message("The JSON breaks off at line {line}: the file is cut short.", line=line)
        )
    return UnreadableError(
        Message(
            "This is not valid JSON: see line {line}, column {column}.", line=line, column=column
        )
    )


def check_format(data: Any, name: str, newest: int) -> None:
    """Refuse a file of another kind, or of a later version, before its fields confuse things."""
    if not isinstance(data, dict) or data.get("format") != name:
        raise UnreadableError(
            Message('This is not a {name} file: it lacks "format": "{name}".', name=name)
        )
    version = data.get("version")
    if isinstance(version, int) and version > newest:
        raise UnreadableError(
            Message(
                "This file is version {version}, newer than this program reads ({newest}). "
                "Upgrade huapai to open it.",
                version=version,
                newest=newest,
            )
        )


def validate(model: type[Model], data: Any) -> Model:
    """`data` as a model, or an error that names the first wrong field."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise UnreadableError(describe_fault(error.errors()[0], data)) from None


def describe_fault(fault: ErrorDetails, data: Any) -> Message:
    """One of pydantic's validation errors for `data`, in plain words."""
    place = _place(fault["loc"], data, fault["type"] == "missing")
    problem = _problem(fault)
    return Message("{place}: {problem}", place=place, problem=problem) if place else problem


def _place(location: Sequence[int | str], data: Any, missing: bool) -> str:
    """The path as it is in the file: pydantic's own has the names of union members mixed in."""
    place = ""
    for depth, step in enumerate(location, 1):
        if isinstance(step, int) and isinstance(data, list | tuple) and step < len(data):
            place, data = f"{place}[{step}]", data[step]
        elif isinstance(data, dict) and step in data:
            place, data = f"{place}.{step}", data[step]
        elif missing and depth == len(location):
            place += f"[{step}]" if isinstance(step, int) else f".{step}"
    return place.lstrip(".")


def _problem(fault: ErrorDetails) -> Message:
    kind, context = fault["type"], fault.get("ctx", {})
    found = shorten(repr(fault["input"]))
    if isinstance(message := getattr(context.get("error"), "message", None), Message):
        return message
    if kind == "missing":
        return Message("This is required, and is missing.")
    if kind == "extra_forbidden":
        return Message("There is no such field.")
    if kind == "union_tag_not_found":
        return Message("The field {name} is missing.", name=context["discriminator"])
    if kind == "literal_error" and "别杠" in context["expected"]:
        return Message("{found} is not one of the 28 cards.", found=found)
    if kind in ("literal_error", "union_tag_invalid"):
        return Message(
            "{found} is not one of {choices}.",
            found=shorten(repr(context["tag"])) if "tag" in context else found,
            choices=(context.get("expected") or context["expected_tags"]).replace(" or ", ", "),
        )
    if kind == "greater_than_equal":
        return Message("{found} is too small: the least is {n}.", found=found, n=context["ge"])
    if kind == "less_than_equal":
        return Message("{found} is too large: the most is {n}.", found=found, n=context["le"])
    if kind.endswith("too_long"):
        return Message("This is too long: the most is {n}.", n=context["max_length"])
    if kind.endswith("too_short"):
        return Message("This is too short: the least is {n}.", n=context["min_length"])
    wanted = _WANTED.get(kind.partition("_")[0])
    if wanted and kind.endswith(("_type", "_parsing", "_from_float")):
        return Message("This should be {wanted}, not {found}.", wanted=wanted, found=found)
    return Message("{found} is not allowed here.", found=found)


_WANTED = {
    "int": Message("a whole number"),
    "float": Message("a number"),
    "string": Message("text"),
    "bool": Message("true or false"),
    **dict.fromkeys(("list", "tuple"), Message("a list")),
    **dict.fromkeys(("dict", "model"), Message("an object")),
}


def shorten(text: str) -> str:
    """The start of a user's text, for quoting in an error."""
    return text if len(text) <= 40 else f"{text[:39]}…"
