"""The plans that explain a move, on paper."""

from collections.abc import Iterator, Sequence
from typing import Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from recorder.hands.groups import KIND_NAMES
from recorder.review.plan_json import PlanGroupJson, PlanJson, missing_marks, plans_json
from recorder.review.plans import Plan
from schemas.messages import Message
from tutorials.paper.document import PdfContext
from tutorials.paper.figures import Cards
from tutorials.paper.typesetting import BODY, SMALL, Lines, Run, paragraph

_CARD_WIDTH: Final = 7 * mm


def plan_figures(pdf: PdfContext, plans: Sequence[Plan]) -> Iterator[Flowable]:
    """Each plan under its title and figures, and then a key."""
    for plan in plans_json(plans):
        heading = [Run(f"{pdf.say(plan['title'])}  ", True), Run(pdf.say(plan["caption"]))]
        yield Lines(heading, BODY._replace(size=9.5, before=5, after=0))
        if plan["groups"]:
            yield Lines(_piles(pdf, plan), top_aligned=True)
    if len(plans) > 1:
        key = Message("Pale cards are still to come. Framed groups are where the plans differ.")
        yield paragraph(pdf, key, SMALL)
    elif any(plan.missing for plan in plans):
        yield paragraph(pdf, Message("Pale cards are still to come."), SMALL)


def _piles(pdf: PdfContext, plan: PlanJson) -> Iterator[Cards]:
    for group in plan["groups"]:
        yield Cards(
            pdf,
            group["cards"],
            _CARD_WIDTH,
            piled=True,
            label=_label(group),
            gap=3 * mm,
            ghosts=[place for place, missing in enumerate(missing_marks(group)) if missing],
            framed=group["differs"],
        )
    if plan["spare"]:
        yield Cards(pdf, plan["spare"], _CARD_WIDTH, piled=True, label=Message("spare"))


def _label(group: PlanGroupJson) -> str:
    """Its 胡, and its kind if the cards do not tell. A blank keeps a pile level with the others."""
    kind = "" if group["kind"] in ("ju", "kan") else KIND_NAMES[group["kind"]]
    hu = f"{group['hu']} 胡" if group["hu"] or group["differs"] else ""
    return f"{kind} {hu}".strip() or " "
