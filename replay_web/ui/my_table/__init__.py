"""The visitor's own way of playing, "my table", from which every page that takes rules starts."""

from replay_web.ui.my_table.links import PageRules, linked_rules, page_rules, rules_query
from replay_web.ui.my_table.setup import TableSetup
from replay_web.ui.my_table.store import MyTable, my_table

__all__ = [
    "MyTable",
    "PageRules",
    "TableSetup",
    "linked_rules",
    "my_table",
    "page_rules",
    "rules_query",
]
