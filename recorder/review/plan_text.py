"""Plans as plain text."""

from collections.abc import Callable, Iterable
from typing import Final

from recorder.hands.groups import KIND_NAMES
from recorder.review.plan_json import PlanGroupJson, PlanJson, missing_marks
from schemas.messages import Message

KEY: Final = Message(
    "In a plan, [ ] marks a card still to come, and * a group that the other plan lacks."
)


def plan_lines(plans: Iterable[PlanJson], say: Callable[[Message], str]) -> list[str]:
    """For each plan, its title and figures, and then its groups."""
    lines = []
    for plan in plans:
        heading = Message("{first} · {second}", first=plan["title"], second=plan["caption"])
        lines.append(say(heading))
        groups = [_group(group) for group in plan["groups"]]
        if spare := "".join(plan["spare"]):
            groups.append("/ " + say(Message("spare: {cards}", cards=spare)))
        lines += ["  " + " ".join(groups)] if groups else []
    return lines


def _group(group: PlanGroupJson) -> str:
    pairs = zip(group["cards"], missing_marks(group), strict=True)
    cards = "".join(f"[{card}]" if missing else card for card, missing in pairs)
    return "*" * group["differs"] + f"{KIND_NAMES[group['kind']]}:" * group["melded"] + cards
