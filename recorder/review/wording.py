"""Facts as sentences. A value's name says how it is written; `its_` marks the other choice's."""

from collections.abc import Callable, Iterable
from typing import Any, Final

from recorder.hands.groups import KIND_NAMES, Kind
from recorder.review.facts import Fact
from recorder.review.sentences import SENTENCES
from schemas.messages import Joined, Language, Message


def _group(brief: tuple[Kind, str]) -> Message | str:
    kind, characters = brief
    if kind == "ju":
        return characters
    if kind == "kan":
        return Message("the 坎 of {character}", character=characters[0])
    return Message("the {kind} of {character}", kind=KIND_NAMES[kind], character=characters[0])


def _chance(chance: float) -> Message | str:
    return Message("under 1%") if chance < 0.005 else f"{chance:.0%}"


_FORMS: Final[dict[str, Callable[[Any], object]]] = {
    **dict.fromkeys(("group", "its_group"), _group),
    **dict.fromkeys(("chance", "its_chance"), _chance),
    **dict.fromkeys(("faces", "its_faces"), Joined),
    **dict.fromkeys(("count", "distance"), lambda n: Message.plural("{n} card", "{n} cards", n)),
    "subject": lambda card: Message("Throwing {card}", card=card) if card else Message("That"),
    "points": lambda n: Message.plural("{n} point", "{n} points", n),
}


class _Sentence(Message):
    """One that may begin with a value, which English must then capitalize."""

    __slots__ = ()

    def render(self, lang: Language) -> str:
        text = super().render(lang)
        return text[:1].upper() + text[1:]


def tell(facts: Iterable[Fact]) -> Message:
    return Joined(map(_sentence, facts), "sentences")


def _sentence(fact: Fact) -> Message:
    values = {name: _FORMS.get(name, str)(value) for name, value in fact.items()}
    return _Sentence(SENTENCES[fact["code"]].template, **values)
