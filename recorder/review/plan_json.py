"""Plans with their words, for pages, paper and the terminal to draw."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from typing_extensions import TypedDict

from recorder.hands.groups import Kind
from recorder.review.fact_text import name_chance, name_move
from recorder.review.moves import ReviewAction, action_json, move_summary
from recorder.review.plans import Plan, Role
from schemas.events import MakeMeld, Win
from schemas.messages import Message

#: A smaller chance of 点炮 is not worth a mention.
_NOTABLE_RISK: Final = 0.02
_TITLES: Final = {
    "played": Message("You: {move}"),
    "coach": Message("Coach: {move}"),
    "other": Message("Compare: {move}"),
}
_MERITS: Final = {
    "nearer": Message("{title} (nearer)"),
    "quicker": Message("{title} (quicker)"),
    "richer": Message("{title} (richer)"),
}


class PlanGroupJson(TypedDict):
    kind: Kind
    cards: list[str]
    missing: list[str]
    """Those of `cards` that are still to come."""
    hu: int
    differs: bool
    """Whether the other plan has no such group."""
    melded: bool


class PlanJson(TypedDict):
    """The winning hand that a move heads for."""

    role: Role
    #: Like `caption`, a text once the plan has been read back from its JSON.
    title: Message | str
    action: ReviewAction
    groups: list[PlanGroupJson]
    """Those that differ come first. Empty if no win is possible."""
    spare: list[str]
    """The cards held that are still to be thrown."""
    hu: int | None
    to_go: int | None
    """How many of its cards are missing."""
    chance: float
    """Of winning after the move, by this hand or any other."""
    caption: Message | str
    """The figures in words."""


def plans_json(plans: Iterable[Plan]) -> list[PlanJson]:
    return [
        {
            "role": plan.role,
            "title": _title(plan),
            "action": action_json(plan.action),
            "groups": [
                {
                    "kind": group.kind,
                    "cards": list(group.cards),
                    "missing": list(group.missing),
                    "hu": group.hu,
                    "differs": group.differs,
                    "melded": group.melded,
                }
                for group in plan.groups
            ],
            "spare": list(plan.spare),
            "hu": plan.hu,
            "to_go": len(plan.missing) if plan.groups else None,
            "chance": plan.chance,
            "caption": _caption(plan),
        }
        for plan in plans
    ]


def missing_marks(group: PlanGroupJson) -> list[bool]:
    """For each of a group's cards, whether it is missing. Of equal cards, the last are."""
    held = Counter(group["cards"]) - Counter(group["missing"])
    marks = []
    for card in group["cards"]:
        held[card] -= 1
        marks.append(held[card] < 0)
    return marks


def with_sequel(move: Message, plan: Plan) -> Message:
    """The name of a plan's move, and of the discard or 泛 that follows it."""
    if plan.then_throws and plan.action.type == "discard":
        return Message("{move}, and {card} next turn", move=move, card=plan.then_throws)
    if plan.then_throws and plan.role == "played":
        # The coach chose that discard, and the player may have made another.
        return Message("{move}, if {card} is thrown next", move=move, card=plan.then_throws)
    if plan.then_throws:
        return Message("{move}, then throwing {card}", move=move, card=plan.then_throws)
    return Message("{move}, then its 泛", move=move) if plan.then_melds else move


def _title(plan: Plan) -> Message:
    move = with_sequel(name_move(move_summary(plan.action)), plan)
    title = Message(_TITLES[plan.role].template, move=move)
    return Message(_MERITS[plan.merit].template, title=title) if plan.merit else title


def _caption(plan: Plan) -> Message:
    if isinstance(plan.action, Win):
        parts = [_total(plan), Message("a sure win")]
    else:
        parts = _figures(plan) if plan.groups else [Message("No way to win is left")]
    if plan.risk >= _NOTABLE_RISK:
        parts.append(Message("{chance} risk of 点炮", chance=name_chance(plan.risk)))
    caption, *others = parts
    for part in others:
        caption = Message("{first} · {second}", first=caption, second=part)
    return caption


def _total(plan: Plan) -> Message:
    """Its 胡, with any that no single group scores."""
    if bonus := (plan.hu or 0) - sum(group.hu for group in plan.groups):
        return Message("{hu} 胡, with {n} for black 对", hu=plan.hu, n=bonus)
    return Message("{hu} 胡", hu=plan.hu)


def _figures(plan: Plan) -> list[Message]:
    n = len(plan.missing)
    to_go = Message.plural("{n} card to go", "{n} cards to go", n)
    if plan.distance is not None and plan.distance < n:
        values = {"to_go": to_go, "n": plan.distance}
        to_go = (
            Message("{to_go} (after the 对, the quickest choice of discard needs {n})", **values)
            if plan.action.type == "dui"
            else Message("{to_go} (the quickest way needs {n})", **values)
        )
    draws = isinstance(plan.action, MakeMeld) and plan.action.type != "dui"
    drawn = (
        Message("draws two cards at once") if plan.then_melds else Message("draws a card at once")
    )
    return [
        _total(plan),
        to_go,
        *([Message("the meld is made later")] if plan.puts_off else []),
        *([Message("melds laid again (换统)")] if plan.regroups else []),
        *([drawn] if draws else []),
        Message("{chance} chance to win", chance=name_chance(plan.chance)),
    ]
