"""Comparing actions, and naming them for the reader."""

from collections.abc import Iterable
from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from recorder.hands.groups import KIND_NAMES, meld_character
from schemas.cards import CHARACTERS, sort_cards
from schemas.events import Action, Discard, MakeMeld, Win
from schemas.messages import Message


class ReviewAction(TypedDict):
    """The event that a move would write in the record."""

    type: Literal["pass", "discard", "dui", "zhao", "tong", "fan", "win"]
    seat: int
    card: NotRequired[str]
    """For a discard."""
    cards: NotRequired[list[str]]
    """For a meld."""
    hu: NotRequired[int]
    """For a win, as is `points`."""
    points: NotRequired[int]


def action_json(action: Action) -> ReviewAction:
    return cast(ReviewAction, action.model_dump(mode="json", exclude={"groups", "main_jing"}))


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
        return Message("{meld} of {character}", meld=kind, character=character)
    return Message("{kind} {characters}", kind=kind, characters=" ".join(cards_of(action)))


def move_summary(action: Action, choices: Iterable[Action] = ()) -> list[str]:
    """An action in the form that facts store: its type, then its card or its meld's character.

    A meld has all its cards instead, if among the `choices` it could be made of others.
    """
    cards = cards_of(action)
    if not isinstance(action, MakeMeld):
        return [action.type, *cards]
    character = meld_character(cards)
    alike = sum(
        each.type == action.type and meld_character(cards_of(each)) == character for each in choices
    )
    return [action.type, *cards] if alike > 1 else [action.type, character]
