"""A move's explanation as a list of facts: JSON that is stored once and worded in any language.

For example, `{"code": "costs_hu", "card": "五", "hu": 2}` is shown as "Throwing 五 costs 2 胡
that you already had." Stored reviews hold these codes and keys, so changing one needs a new
review `VERSION`.
"""

from typing import Any

#: A `code`, which is a key of `FACT_TEMPLATES`, and the values for that template's placeholders.
Fact = dict[str, Any]


def fact(code: str, **values: Any) -> Fact:
    return {"code": code, **values}
