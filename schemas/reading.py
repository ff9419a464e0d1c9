"""Reading a JSON file in any common encoding into a model, with errors that name the field."""

import codecs
import math
import re
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, StringConstraints, ValidationError
from pydantic_core import from_json

from schemas import limits
from schemas.errors import TooLargeError, UnreadableError
from schemas.field_faults import describe_fault as describe_fault
from schemas.field_faults import shorten as shorten
from schemas.messages import Joined, Message
from schemas.pasted import as_written, likely_cause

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
        limit = f"{most / limits.MIB:.4g} MB" if most >= limits.MIB else f"{most / 1024:.4g} KB"
        raise TooLargeError(Message("This is larger than the limit of {limit}.", limit=limit))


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
        value = _parse(text)
    except UnreadableError:
        text = as_written(text)
        value = _parse(text)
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


def _parse(text: str) -> Any:
    try:
        return from_json(text.encode(errors="surrogatepass"), allow_inf_nan=False)
    except ValueError as error:
        raise _json_fault(str(error), text) from None


def _json_fault(detail: str, text: str) -> TooLargeError | UnreadableError:
    if "recursion" in detail:
        return _too_deep()
    line, byte = map(int, ["1", "1", *re.findall(r"\d+", detail)][-2:])
    if detail.startswith("EOF"):
        return UnreadableError(
            Message("The JSON breaks off at line {line}: the file is cut short.", line=line)
        )
    # The parser counts a line's bytes from 1, and an editor its characters.
    data = text.encode(errors="replace")
    line_start = len(data) - len(data.split(b"\n", line - 1)[-1])
    before = data[: max(0, line_start + byte - 1)].decode(errors="ignore")
    fault = Message(
        "This is not valid JSON: see line {line}, column {column}.",
        line=before.count("\n") + 1,
        column=len(before) - before.rfind("\n"),
    )
    cause = likely_cause(before, text[len(before) :])
    return UnreadableError(Joined([fault, cause], "sentences") if cause else fault)


_KINDS = {
    "huapai-record": Message("a game record"),
    "huapai-lesson": Message("a lesson file"),
    "huapai-deck": Message("a deck file"),
}


def check_format(data: Any, name: str, newest: int) -> None:
    """Refuse a file of another kind, or of a later version, before its fields confuse things."""
    if not isinstance(data, dict) or data.get("format") != name:
        raise UnreadableError(
            Message(
                'This is not {kind}: it lacks "format": "{name}".', kind=_KINDS[name], name=name
            )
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
