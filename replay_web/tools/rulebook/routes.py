from typing import Final, get_args

from flask import Blueprint, render_template

from recorder.game.engine import dealt_size
from recorder.game.match import payments
from recorder.hands.groups import KIND_NAMES
from recorder.wording.house_rules import HOUSE_RULES, PRESET_LINES, differences, name_rule
from recorder.wording.score_text import explain_points
from replay_web.tools.rulebook import examples
from replay_web.tools.rulebook.api_models import RuleBookPage
from replay_web.tools.rulebook.comparison import comparison
from replay_web.ui.my_table import page_rules
from schemas.match import DiscarderPays, Paying
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules
from tutorials import set_hu_table
from tutorials.glossary import glossary_for
from tutorials.points_table import points_table

blueprint = Blueprint("rulebook", __name__)

_POINTS_ROWS: Final = 5


@blueprint.get("/rules")
def page() -> str:
    """The book under the rules that the link names, or else under the reader's own."""
    rules = page_rules().rules
    setup = rules.setup
    glossary, points = glossary_for(rules), points_table(rules, _POINTS_ROWS)
    share = points[2].points
    claims = ["对"] * bool(rules.max_dui) + ["招"] + ["泛"] * rules.fan_on_discard
    return render_template(
        "rulebook/rules.html",
        rules=rules,
        # Between two sentences.
        gap=Joined(("", ""), "sentences"),
        changed=differences(rules),
        name_rule=name_rule,
        value_name=_value_name,
        page=RuleBookPage(
            hands=examples.hands(rules), meanings={term.word: term.meaning for term in glossary}
        ),
        jing=Joined(setup.jing),
        wall=len(setup.deck) - sum(dealt_size(seat, dealer=0) for seat in setup.seats),
        claims=Joined(claims),
        limits_dui=rules.max_dui < DEFAULT_RULES.max_dui,
        sentences=examples.sentences(rules),
        groups=examples.groups(rules),
        columns=set_hu_table.set_columns(rules),
        sets_note=set_hu_table.set_table_note(rules),
        bonus_possible=set_hu_table.has_black_dui_bonus(rules),
        points=points,
        points_rule=explain_points(rules),
        share=share,
        paid=_paid_for_a_discard(share, rules),
        preset_lines=PRESET_LINES,
        comparison=comparison,
        glossary=glossary,
        KIND_NAMES=KIND_NAMES,
    )


def _value_name(name: str, value: bool | int | str) -> Message:
    return HOUSE_RULES[name].choices.get(value) or name_rule(name, value)


def _paid_for_a_discard(share: int, rules: Rules) -> dict[str, tuple[int, ...]]:
    """By the way of paying: what the winner, the discarder and any other loser gain."""
    return {
        way: payments(0, share, 1, Paying(losers_pay=True, discarder_pays=way), rules)
        for way in get_args(DiscarderPays)
    }
