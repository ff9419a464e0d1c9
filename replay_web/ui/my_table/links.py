"""Rules in a page's address: a preset, and each rule that differs from it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Final, NamedTuple

from flask import request

from recorder.wording.house_rules import differences, nearest_preset
from replay_web.ui.my_table.setup import TableSetup
from replay_web.ui.my_table.store import my_table
from schemas.errors import HuapaiError
from schemas.match import MatchOptions
from schemas.reading import validate
from schemas.rules import PRESETS, Rules, choose_rules

_RULE_NAMES: Final = ("preset", *Rules.model_fields)
_MATCH_NAMES: Final = ("people", *MatchOptions.model_fields)


class PageRules(NamedTuple):
    rules: Rules
    #: Whether they are the link's. Otherwise they are the visitor's table's.
    linked: bool = False
    #: Whether the link has rules that cannot be read.
    unreadable: bool = False


def rules_query(rules: Rules) -> dict[str, str]:
    """It always names a preset, so that the link means the same whatever its reader's table."""
    preset = nearest_preset(rules)
    return _as_text({"preset": preset} | differences(rules, PRESETS[preset]))


def linked_rules(query: Mapping[str, str] | None = None) -> Rules | None:
    """The rules in a query, by default the request's. It raises if they cannot be read."""
    chosen = _named(_RULE_NAMES, request.args if query is None else query)
    return choose_rules(chosen) if chosen else None


def page_rules() -> PageRules:
    """The rules of the page's link, or else of the visitor's table."""
    with suppress(HuapaiError):
        linked = linked_rules()
        return PageRules(linked, linked=True) if linked else PageRules(my_table().rules)
    return PageRules(my_table().rules, unreadable=True)


def table_query(setup: TableSetup) -> dict[str, str]:
    """The rules, the number of people, and whatever else is not as by default."""
    options = setup.options.model_dump(exclude_defaults=True)
    return rules_query(setup.rules) | _as_text({"people": setup.size} | options)


def linked_table() -> TableSetup | None:
    """What `table_query` wrote into the request's address. It raises if that cannot be read.

    A link that has only rules leaves the rest as it is at the visitor's table.
    """
    rules, match = linked_rules(), _named(_MATCH_NAMES, request.args)
    if match:
        return validate(TableSetup, match | {"rules": rules})
    return my_table().setup.with_rules(rules) if rules else None


def _named(names: tuple[str, ...], query: Mapping[str, str]) -> dict[str, str]:
    return {name: query[name] for name in names if name in query}


def _as_text(values: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value).lower() for name, value in values.items()}
