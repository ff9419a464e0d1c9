"""The address of the form for a new notebook, filled in."""

from collections.abc import Sequence
from typing import Any

from flask import url_for

from replay_web.ui.my_table import rules_query
from schemas.rules import Rules


def new_notebook_url(
    names: Sequence[str],
    rules: Rules,
    dealer: int,
    pad_id: str | None = None,
    after: str | None = None,
) -> str:
    """`names` are by seat. `pad_id` is the score pad on which the game is to be entered.

    `after` is the time of the game before, if that was not played as it was noted.
    """
    query: dict[str, Any] = {"name": list(names), "dealer": dealer, "pad": pad_id, "after": after}
    query |= rules_query(rules)
    return url_for("notebook.start_page", **query)
