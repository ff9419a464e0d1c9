"""The visitor's own way of playing, "my table", from which every page that takes rules starts."""

from replay_web.ui.my_table.api_models import StatedTable
from replay_web.ui.my_table.links import (
    PageRules,
    linked_rules,
    linked_table,
    page_rules,
    rules_query,
    table_query,
)
from replay_web.ui.my_table.setup import TableSetup
from replay_web.ui.my_table.store import MyTable, my_table, save_if_first, take_table_left_behind

__all__ = [
    "MyTable",
    "PageRules",
    "StatedTable",
    "TableSetup",
    "linked_rules",
    "linked_table",
    "my_table",
    "page_rules",
    "rules_query",
    "save_if_first",
    "table_query",
    "take_table_left_behind",
]
