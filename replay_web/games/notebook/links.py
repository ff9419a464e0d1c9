"""The address of the form for a new notebook, filled in."""

from collections.abc import Sequence
from typing import Any

from flask import url_for

from replay_web.ui.my_table import rules_query
from schemas.rules import Rules


def new_notebook_url(
    names: Sequence[str], rules: Rules, dealer: int, pad_id: str | None = None
) -> str:
    """`names` are by seat. `pad_id` is the score pad on which the game is to be entered."""
    query: dict[str, Any] = {"name": list(names), "dealer": dealer, "pad": pad_id}
    query |= rules_query(rules)
    return url_for("notebook.start_page", **query)
