"""A file with countless faults costs no more than one with a single fault."""

import json

import pytest
from pydantic import ValidationError

from recorder.game.records import write_record
from schemas import limits
from schemas.deck import Deck
from schemas.errors import TooLargeError, UnreadableError
from schemas.lesson import Lesson
from schemas.messages import ROOT
from schemas.reading import read_json
from schemas.record import Record


def collections_in(value):
    """One of each kind of list or object in a file."""
    found = {}

    def walk(part, path):
        if isinstance(part, list | dict):
            found.setdefault(path, part)
            kind = isinstance(part, dict) and (part.get("kind") or part.get("type"))
            for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
                walk(inner, (*path, kind, key if isinstance(key, str) else 0))

    walk(value, ())
    return found


def test_no_list_or_object_is_read_past_its_first_fault(won_record):
    files = [
        (Lesson, json.loads(path.read_bytes())) for path in ROOT.glob("tutorials/course/*.json")
    ]
    files += [
        (Record, json.loads(write_record(won_record))),
        (Deck, {"format": "huapai-deck", "version": 1, "name": "a", "faces": {}}),
    ]
    for model, file in files:
        for path, part in collections_in(file).items():
            kept = part.copy()
            if isinstance(part, list):
                part += [1.5] * 30
            else:
                part |= {f"#{n}": 1.5 for n in range(30)}
            try:
                model.model_validate(file)
            except ValidationError as error:
                assert error.error_count() < 5, path
            part.clear()
            part.extend(kept) if isinstance(part, list) else part.update(kept)


def test_too_many_values_are_refused_unparsed():
    with pytest.raises(TooLargeError, match="values"):
        read_json(b"[" + b"0," * limits.JSON_VALUES, limits.RECORD_BYTES)


@pytest.mark.parametrize(
    "number", ["1e999", "-1E+400", "9" * 400 + ".0", "9" * 300 + "e20"], ids=len
)
def test_a_number_that_would_become_infinity_is_refused(number):
    with pytest.raises(UnreadableError, match="too large"):
        read_json(f'{{"a": [{number}]}}', limits.RECORD_BYTES)
    assert read_json(f'["{number}", 1e20]', limits.RECORD_BYTES) == [number, 1e20]
