"""Turning a reason's facts into translatable sentences.

A value is formatted according to its key: `chance` as a percentage, `faces` as a list. A key
that starts with `its_` belongs to the other side of a comparison, usually the better move.
"""

from collections.abc import Callable, Iterable
from typing import Any, Final

from recorder.hands.groups import KIND_NAMES, Kind
from recorder.review.fact_templates import FACT_TEMPLATES
from recorder.review.reason_facts import Fact
from schemas.messages import Joined, Language, Message


def _group(summary: tuple[Kind, str]) -> Message | str:
    kind, characters = summary
    if kind == "ju":
        return characters
    if kind == "kan":
        return Message("the 坎 of {character}", character=characters[0])
    return Message("the {kind} of {character}", kind=KIND_NAMES[kind], character=characters[0])


def _chance(chance: float) -> Message | str:
    return Message("under 1%") if chance < 0.005 else f"{chance:.0%}"


_FORMATTERS: Final[dict[str, Callable[[Any], object]]] = {
    **dict.fromkeys(("group", "its_group"), _group),
    **dict.fromkeys(("chance", "its_chance"), _chance),
    **dict.fromkeys(("faces", "its_faces"), Joined),
    **dict.fromkeys(("count", "distance"), lambda n: Message.plural("{n} card", "{n} cards", n)),
    "subject": lambda card: Message("Throwing {card}", card=card) if card else Message("That"),
    "points": lambda n: Message.plural("{n} point", "{n} points", n),
}


class _Sentence(Message):
    """A message whose first letter is capitalized, since it may start with a filled-in value."""

    __slots__ = ()

    def render(self, lang: Language) -> str:
        text = super().render(lang)
        return text[:1].upper() + text[1:]


def explain_facts(facts: Iterable[Fact]) -> Message:
    return Joined(map(_sentence, facts), "sentences")


def _sentence(fact: Fact) -> Message:
    values = {name: _FORMATTERS.get(name, str)(value) for name, value in fact.items()}
    return _Sentence(FACT_TEMPLATES[fact["code"]].template, **values)
