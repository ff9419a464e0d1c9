"""A reason as data, so that it can be stored once and told in any language."""

from typing import Any

#: A `code`, which names its sentence in `wording`, and that sentence's values. It is plain JSON.
Fact = dict[str, Any]


def fact(code: str, **values: Any) -> Fact:
    return {"code": code, **values}
