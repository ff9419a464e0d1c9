"""The 胡 table as pages show it: the figures for templates/hu_table.html, and its route."""

from typing import Final, NamedTuple

from flask import Blueprint, get_template_attribute

from recorder.hands.groups import KIND_NAMES, RED_SENTENCES
from recorder.scoring.hu_table import BLACK_DUIS_PER_HU, black_with_flowers, plain_hu, single_hu
from recorder.wording.score_text import explain_points
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.models import Answer
from replay_web.ui.my_table.api_models import SomeRules
from schemas.cards import CHARACTER, WILD
from schemas.messages import Joined, Message
from schemas.rules import Rules
from tutorials import set_hu_table

blueprint = Blueprint("hu_table", __name__)

_WHERE: Final = {
    "kan": Message("{n} in hand", n=set_hu_table.SET_SIZES["kan"]),
    **{kind: Message("{n} declared", n=set_hu_table.SET_SIZES[kind]) for kind in ("tong", "fan")},
    **{
        kind: Message("{n} claimed", n=set_hu_table.SET_SIZES[kind])
        for kind in ("dui", "zhao", "zhaofan")
    },
}


class SetRow(NamedTuple):
    name: str
    made_of: Message
    #: By column. None for a set that cannot be made.
    values: list[int | None]


class HuTable(NamedTuple):
    columns: set_hu_table.Columns
    sets: list[SetRow]
    #: What is counted in a 句 or the 口, each with its 胡.
    singles: list[tuple[Message, int]]
    remarks: list[Message]


class HuTableHtml(Answer):
    html: str


@blueprint.post("/api/v1/rules/hu-table")
@endpoint(internal=True)
def show(body: SomeRules) -> HuTableHtml:
    """What every group counts under these rules."""
    return HuTableHtml(html=get_template_attribute("ui/hu_table.html", "hu_table")(body.rules))


@blueprint.app_template_global()
def hu_table_of(rules: Rules) -> HuTable:
    rows = set_hu_table.set_table(rules).items()
    sets = [SetRow(KIND_NAMES[kind], _WHERE[kind], values) for kind, values in rows]
    return HuTable(set_hu_table.set_columns(rules), sets, _singles(rules), _remarks(rules))


def _singles(rules: Rules) -> list[tuple[Message, int]]:
    jing, sentences = list(rules.setup.jing), sorted(RED_SENTENCES)
    flowered_jing = [f"花{each}" for each in jing] + [WILD] * bool(rules.wilds)
    flowered_black = [f"花{each}" for each in black_with_flowers(rules)]
    singles = [
        (
            Message("Each {cards}", cards=Joined(faces)),
            single_hu(CHARACTER[faces[0]], faces[0] != CHARACTER[faces[0]], rules),
        )
        for faces in (jing, flowered_jing, flowered_black)
        if faces
    ]
    red = Message("The whole of {sentences}", sentences=Joined(sentences))
    return [(red, plain_hu("ju", sentences[0], rules)), *singles]


def _remarks(rules: Rules) -> list[Message]:
    remarks = [
        Message("主精: the 精 that is held most. Its cards and sets count double.")
        if rules.main_jing == "most_held"
        else Message("主精: whichever 精 scores most. Its cards and sets count double."),
        Message("A 别杠 counts as a flowered 精.") if rules.wilds else None,
        set_hu_table.set_table_note(rules),
        Message("Every {n} black 对 add 1.", n=BLACK_DUIS_PER_HU)
        if set_hu_table.has_black_dui_bonus(rules)
        else None,
        Message("Three alike that the winning discard completes are a 对.")
        if rules.win_on_discard
        else None,
        explain_points(rules),
    ]
    return list(filter(None, remarks))
