"""The visitor's table: its questions, and a table that a link offers in its place."""

from flask import Blueprint, render_template

from recorder.wording.house_rules import differences, name_rule
from replay_web.ui.my_table import TableSetup, linked_table, my_table, take_table_left_behind
from schemas.errors import HuapaiError
from schemas.messages import Message

blueprint = Blueprint("my_table", __name__)
blueprint.add_app_template_global(take_table_left_behind)


@blueprint.get("/rules/my-table")
def page() -> str:
    try:
        offered = linked_table()
    except HuapaiError as error:
        return render_template("my_table/page.html", fault=error.message)
    if offered is None:
        return render_template("my_table/page.html", fault=None)
    mine = my_table().setup
    return render_template(
        "my_table/offer.html",
        offered=offered,
        is_mine=offered.stored == mine.stored,
        changes=_changes(offered, mine),
    )


def _changes(offered: TableSetup, mine: TableSetup) -> list[tuple[Message, Message]]:
    """What adopting a table would change: each point as it is there, and as the visitor has it."""
    changes = [
        (name_rule(name, value), name_rule(name, getattr(mine.rules, name)))
        for name, value in differences(offered.rules, mine.rules).items()
    ]
    if offered.match_text != mine.match_text:
        changes.append((offered.match_text, mine.match_text))
    return changes
