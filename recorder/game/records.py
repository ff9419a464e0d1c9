"""Reading and writing record files."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from schemas import limits
from schemas.errors import UnreadableError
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
    check_format(data, FORMAT, VERSION)
    try:
        return Record.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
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
