"""Turning a reason's facts into translatable sentences.

A value is formatted according to its key: `chance` as a percentage, `faces` as a list. A key
that starts with `its_` belongs to the other side of a comparison, usually the better move.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, cast

from recorder.hands.groups import KIND_NAMES, Kind, meld_character
from recorder.review.fact_templates import FACT_TEMPLATES
from recorder.review.reason_facts import Fact
from schemas.cards import CHARACTER, WILD
from schemas.messages import Joined, Language, Message

_MOST_OPTIONS: Final = 5


def name_move(summary: Sequence[str]) -> Message:
    """A move, as `move_summary` gives it, in words that can be a sentence's subject or object."""
    kind, *cards = summary
    if kind == "discard":
        return Message("throwing {card}", card=cards[0])
    if not cards:
        return Message("winning now") if kind == "win" else Message("passing")
    name = KIND_NAMES[cast(Kind, kind)]
    meld = Message("the {kind} of {character}", kind=name, character=meld_character(cards))
    return Message("{meld} ({cards})", meld=meld, cards=" ".join(cards)) if cards[1:] else meld


def name_chance(chance: float) -> Message | str:
    return Message("under 1%") if chance < 0.005 else f"{chance:.0%}"


def _group(summary: Sequence[str]) -> Message:
    cards, wilds = summary
    if not wilds:
        # Chinese puts them in quotes, since the characters are everyday words too.
        return Message("{held_cards}", held_cards=cards)
    return Message(
        "{cards} (别杠 as {characters})", cards=cards, characters=Joined(dict.fromkeys(wilds))
    )


def _supply(counts: Sequence[int]) -> Message:
    left, wilds = counts
    if wilds:
        return Message("{n} unseen, and {wilds} 别杠", n=left, wilds=wilds)
    return Message("{n} unseen", n=left)


def _listed(parts: Sequence[Message | str], both: Message) -> Message | str:
    *others, last = parts
    return Message(both.template, first=Joined(others), last=last) if others else last


def _groups(summaries: Sequence[Sequence[str]]) -> Message | str:
    named = [
        Message("{group} (×{n})", group=_group(each), n=n) if n > 1 else _group(each)
        for each, n in Counter(map(tuple, summaries)).items()
    ]
    return _listed(named, Message("{first} and {last}"))


def _some(cards: Sequence[str]) -> Message:
    if len(cards) <= _MOST_OPTIONS:
        return Joined(cards)
    return Message("{cards} and others", cards=Joined(cards[: _MOST_OPTIONS - 1]))


def _options(cards: Sequence[str]) -> Message:
    """Unseen cards, by name and in all. A plain card stands for its flower too."""
    counts = Counter(cards)
    names = [c for c in counts if c != WILD and (CHARACTER[c] == c or CHARACTER[c] not in counts)]
    values = {
        "choice": _listed(names or [WILD], Message("{first} or {last}")),
        "n": len(cards),
    }
    if len(names) > _MOST_OPTIONS:
        values["choice"] = _some(names)
    if names and WILD in counts:
        return Message("{choice} ({n} unseen, with 别杠)", **values)
    return Message("{choice} ({n} unseen)", **values)


def _more(share: float) -> Message:
    if share < 0.85:
        return Message("about {n}% more", n=round(100 * share))
    if share < 1.55:
        return Message("about twice as much") if share < 1.25 else Message("over twice as much")
    return Message("about {n} times as much", n=round(1 + share))


def _clause(fact: Fact) -> Message:
    values = {name: _FORMATTERS.get(name, str)(value) for name, value in fact.items()}
    return Message(FACT_TEMPLATES[fact["code"]].template, **values)


_FORMATTERS: Final[dict[str, Callable[[Any], object]]] = {
    **dict.fromkeys(
        ("loss", "result", "worth", "risk", "gain", "lead", "standing", "aim"), _clause
    ),
    **dict.fromkeys(("move", "meld", "rival"), name_move),
    **dict.fromkeys(("group", "its_group"), _group),
    **dict.fromkeys(("chance", "its_chance"), name_chance),
    **dict.fromkeys(("faces", "its_faces", "shared"), Joined),
    **dict.fromkeys(("options", "its_options"), _options),
    **dict.fromkeys(
        ("count", "its_count", "distance", "its_distance"),
        lambda n: Message.plural("{n} card", "{n} cards", n),
    ),
    "groups": _groups,
    "needed": lambda cards: _listed(cards, Message("{first} and {last}")),
    "choice": lambda cards: _listed(cards, Message("{first} or {last}")),
    "kind": KIND_NAMES.__getitem__,
    "more": _more,
    "supply": _supply,
    **dict.fromkeys(
        ("points", "its_points"), lambda n: Message.plural("{n} point", "{n} points", n)
    ),
    "with_later": lambda counts: (
        Message(", counting the larger hands that come of passing up small wins") if counts else ""
    ),
    "average": lambda points: (
        Message(" (as it may grow, a win averages {n} points)", n=points) if points else ""
    ),
    "still_ready": lambda n: Message("you stay 听牌 on {n} cards, and ", n=n) if n else "",
    "with_wild": lambda held: Message(" (with your 别杠)") if held else "",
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
    clause = _clause(fact)
    return _Sentence(clause.template, **clause.values)
