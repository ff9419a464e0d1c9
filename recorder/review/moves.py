"""Comparing actions, and naming them for the reader."""

from recorder.hands.groups import KIND_NAMES
from schemas.cards import CHARACTERS, sort_cards
from schemas.events import Action, Discard, MakeMeld, Win
from schemas.messages import Message


def cards_of(action: Action) -> tuple[str, ...]:
    if isinstance(action, Discard):
        return (action.card,)
    return sort_cards(action.cards) if isinstance(action, MakeMeld) else ()


def same_action(first: Action, second: Action) -> bool:
    """Whether two actions have the same type and cards, in any order. Other fields are ignored."""
    return (first.type, cards_of(first)) == (second.type, cards_of(second))


def name_action(action: Action) -> Message:
    """Such as "Discard 孔", "对 of 五" or "统 五 五 花五 别杠" where the cards differ."""
    if isinstance(action, Discard):
        return Message("Discard {card}", card=action.card)
    if not isinstance(action, MakeMeld):
        return Message("Win (和)") if isinstance(action, Win) else Message("Pass (过)")
    kind, faces = KIND_NAMES[action.type], set(action.cards)
    if len(faces) == 1 and (character := action.cards[0]) in CHARACTERS:
        return Message("{kind} of {character}", kind=kind, character=character)
    return Message("{kind} {characters}", kind=kind, characters=" ".join(cards_of(action)))
