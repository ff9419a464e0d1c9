"""The pictures of a position: as a question, and with the coach's verdict.

Both are made from a seat's `View`, and so hold no card that it could not see.
"""

from collections.abc import Sequence

from recorder.game.view import SeenMeld, View
from recorder.hands.groups import KIND_NAMES, MELD_SIZES
from recorder.review import GRADE_NAMES, Verdict, name_action
from recorder.review.plan_json import PlanJson, missing_marks, plans_json, with_sequel
from recorder.review.plans import Plan
from recorder.scoring.piles import piles
from recorder.wording.match_options import describe_paying
from schemas.cards import UNKNOWN
from schemas.messages import Joined, Message
from tutorials.pictures.content import (
    Block,
    Heading,
    Paragraph,
    Picture,
    Pile,
    Piles,
    Spread,
    Words,
    plain_piles,
    short_name,
    stated,
)
from tutorials.pictures.hands import held_piles, loose_piles, rules_note


def question_picture(
    view: View, names: Sequence[Words], facts: Sequence[Words], seen: Sequence[str] = ()
) -> Picture:
    """The hand and the table, with nothing of the move. `seen` are cards of no stated seat."""
    assert view.seat is not None
    names = [short_name(name) for name in names]
    seats = [(view.seat + place) % len(names) for place in range(len(names))]
    table = [block for seat in seats for block in _side(view, seat, names[seat])]
    if seen:
        table += [Heading(heading=Message("Also seen")), Spread(lots=[Pile(cards=tuple(seen))])]
    last = view.history[-1] if view.history else None
    drew = last.cards if last and last.type == "draw" and last.seat == view.seat else ()
    return Picture(
        seal="问",
        headline=Message("Which would you throw?"),
        facts=stated(*facts, Message("Just drawn: {card}", card=drew[0]) if drew else None),
        felt=[Piles(piles=plain_piles(piles(view.hand, view.rules)))],
        paper=table,
        notes=_terms(view),
    )


def _side(view: View, seat: int, name: Words) -> list[Block]:
    lots = [_meld(meld) for meld in view.melds[seat]]
    if thrown := view.discards[seat]:
        lots.append(Pile(cards=thrown, label=Message("Threw")))
    return [Heading(heading=name), Spread(lots=lots)] if lots else []


def _meld(meld: SeenMeld) -> Pile:
    return Pile(cards=meld.cards or (UNKNOWN,) * MELD_SIZES[meld.kind], label=KIND_NAMES[meld.kind])


def name_wall(view: View) -> Message:
    return Message.plural(
        "{n} card left in the wall", "{n} cards left in the wall", view.wall_count
    )


def _terms(view: View) -> list[Words]:
    rules = rules_note(view.rules)
    if not view.paying.losers_pay:
        return [rules]
    return [Joined([rules, describe_paying(view.paying, view.rules.win_on_discard)], "statements")]


def verdict_picture(view: View, verdict: Verdict, name: Words | None) -> Picture:
    """A move's grade, the plans that it is weighed by, and the reason.

    The coach speaks to the player, so the reason is quoted as said to `name`, if there is one.
    """
    who = short_name(name) if name else Message("The player")
    move = name_action(verdict.candidate.action)
    drawn = plans_json(verdict.plans)
    rows = [_plan_piles(plan) for plan in drawn]
    felt: list[Block] = []
    for plan, shown, row in zip(verdict.plans, drawn, rows, strict=True):
        felt += [
            Heading(heading=_plan_title(plan, who)),
            Paragraph(text=shown["caption"], quiet=True),
            Piles(piles=row, columns=max(map(len, rows))),
        ]
    if not any(rows):
        felt = [Piles(piles=held_piles(view.hand, view.rules))]
    every = [pile for row in rows for pile in row]
    key = [
        *[Message("Grey cards are still to come.")] * any(pile.missing for pile in every),
        *[Message("Gold frames show where the plans differ.")] * any(pile.framed for pile in every),
    ]
    offer = view.offered and Message("On offer: {card}", card=view.offered)
    said = Message("The coach, to {name}", name=who) if name else Message("The coach says")
    return Picture(
        seal="评",
        headline=Message("{name}: {move}", name=who, move=move) if name else move,
        figure=GRADE_NAMES[verdict.grade],
        tone="bad" if verdict.is_mistake else "good",
        facts=stated(offer, name_wall(view)),
        felt=felt,
        paper=[Heading(heading=said), Paragraph(text=verdict.text)],
        notes=[*([Joined(key, "sentences")] if key else []), *_terms(view)],
    )


def _plan_title(plan: Plan, who: Words) -> Message:
    move = with_sequel(name_action(plan.action), plan)
    if plan.role == "played":
        return Message("{name}: {move}", name=who, move=move)
    if plan.role == "coach":
        return Message("Coach: {move}", move=move)
    return Message("Compare: {move}", move=move)


def _plan_piles(plan: PlanJson) -> list[Pile]:
    groups = [
        Pile(
            cards=tuple(group["cards"]),
            label=str(group["hu"]),
            note="" if group["kind"] in ("ju", "kan", "kou") else KIND_NAMES[group["kind"]],
            missing=tuple(at for at, missing in enumerate(missing_marks(group)) if missing),
            framed=group["differs"],
        )
        for group in plan["groups"]
    ]
    return groups + loose_piles(plan["spare"], Message("spare")) if groups else []
