"""A move's explanation as a list of facts: JSON that is stored once and worded in any language.

Each fact is one sentence, and may hold others as its clauses. For example,
`{"code": "throws", "card": "孔", "loss": {"code": "breaks_sentence", "group": ["孔乙己", ""]}}` is
"Throwing 孔 breaks up 孔乙己." Stored reviews hold these codes and keys, so changing one needs a
new review `VERSION`.
"""

from collections.abc import Iterable, Iterator
from typing import Any

#: A `code`, which is a key of `FACT_TEMPLATES`, and the values for that template's placeholders.
Fact = dict[str, Any]


def fact(code: str, **values: Any) -> Fact:
    return {"code": code, **values}


def with_clauses(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Each fact, followed by those within it."""
    for each in facts:
        yield each
        yield from with_clauses(value for value in each.values() if isinstance(value, dict))
