"""Facts as sentences. A value's name, less any `its_`, says how it is written."""

from collections.abc import Callable, Iterable
from typing import Any, Final

from recorder.groups import KIND_NAMES, Kind
from recorder.review.facts import Fact
from recorder.review.sentences import SENTENCES
from schemas.messages import Joined, Message


def _group(brief: tuple[Kind, str]) -> Message | str:
    kind, characters = brief
    if kind == "ju":
        return characters
    return Message("the {kind} of {character}", kind=KIND_NAMES[kind], character=characters[0])


def _chance(chance: float) -> Message | str:
    return Message("under 1%") if chance < 0.005 else f"{chance:.0%}"


_FORMS: Final[dict[str, Callable[[Any], object]]] = {
    "group": _group,
    "chance": _chance,
    "faces": Joined,
    "count": lambda n: Message.plural("{n} card", "{n} cards", n),
    "distance": lambda n: Message.plural("{n} card", "{n} cards", n),
    "points": lambda n: Message.plural("{n} point", "{n} points", n),
}


class _Sentence(Message):
    """One that may begin with a value, which English must then capitalize."""

    __slots__ = ()

    def render(self, lang: Any) -> str:
        text = super().render(lang)
        return text[:1].upper() + text[1:]


def tell(facts: Iterable[Fact]) -> Message:
    return Joined([sentence for each in facts for sentence in _sentences(each)], "sentences")


def _sentences(fact: Fact) -> list[Message]:
    values = {
        name: _FORMS.get(name.removeprefix("its_"), str)(value) for name, value in fact.items()
    }
    sentence = _Sentence(SENTENCES[fact["code"]].template, **values)
    if fact.get("better"):
        return [Message("Better to throw {card}.", card=fact["card"]), sentence]
    return [sentence]
