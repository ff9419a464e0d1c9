"""Reading and writing record files."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from recorder.game.engine import push, start
from schemas import limits
from schemas.errors import IllegalError, UnreadableError
from schemas.events import Event
from schemas.messages import Message
from schemas.reading import check_format, describe_fault, read_json
from schemas.record import FORMAT, VERSION, Player, Record
from schemas.rules import Rules


def new_record(
    players: Iterable[Player], rules: Rules, events: Iterable[Event], **fields: Any
) -> Record:
    return Record(
        format=FORMAT,
        version=rules.format_version,
        players=tuple(players),
        rules=rules,
        events=tuple(events),
        **fields,
    )


def read_record(data: bytes | str) -> Record:
    """A record from a file's contents. Its format is checked here, its play by `verify`."""
    return record_from_json(read_json(data, limits.RECORD_BYTES))


def record_from_json(data: Any) -> Record:
    """A record from parsed JSON.

    A rule of other tables in a file of version 1 is applied only if the game was plainly played by
    it: if more of the game is legal with it than without.
    """
    check_format(data, FORMAT, VERSION)
    record = _validate(data)
    if record.rules.too_new:
        with suppress(UnreadableError):
            newer = _validate(data | {"version": VERSION})
            if _legal_events(newer) > _legal_events(record):
                return newer
    return record


def _legal_events(record: Record) -> int:
    try:
        state = start(record.events[0], record.rules, record.complete)
        for event in record.events[1:]:
            push(state, event)
    except IllegalError as error:
        return error.event or 0
    return len(record.events)


def _validate(data: dict[str, Any]) -> Record:
    try:
        return Record.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
    if not fault["loc"] and isinstance(own := fault.get("ctx", {}).get("error"), UnreadableError):
        raise own
    message = describe_fault(fault, data)
    match fault["loc"]:
        case ("events", int(index), *_):
            raise UnreadableError(Message("Event {n}: {fault}", n=index, fault=message), index)
    raise UnreadableError(message)


def write_record(record: Record) -> str:
    """The file's text, with one event or note to a line."""
    fields = []
    for name, value in record.model_dump(mode="json").items():
        if name in ("events", "notes"):
            text = "[\n" + ",\n".join(f"    {_line(item)}" for item in value) + "\n  ]"
        else:
            text = _line(value)
        fields.append(f"  {_line(name)}: {text}")
    return "{\n" + ",\n".join(fields) + "\n}\n"


_line = json.JSONEncoder(ensure_ascii=False).encode
