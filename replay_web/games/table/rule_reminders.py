"""Telling a player why a house rule withholds a move that they may expect."""

from collections.abc import Sequence
from typing import Final

from recorder.game.legality import objection
from recorder.game.state import State
from recorder.game.view import View
from recorder.hands.groups import Meld
from recorder.hands.restrictions import meld_restriction
from schemas.events import Action, Discard
from schemas.messages import Message

_PLAIN_DUI: Final = Meld("dui", ("上",) * 3)


def kept_cards(state: State, seen: View, actions: Sequence[Action]) -> dict[str, Message]:
    """In the seat's turn, each face of its hand that may not be discarded, and why."""
    if seen.phase != "turn" or not actions:
        return {}
    faces = set(seen.hand.cards).difference(each.card for each in actions if each.type == "discard")
    refused = (Discard(seat=seen.turn, card=face) for face in faces)
    return {each.card: why for each in refused if (why := objection(state, each))}


def dui_reminder(seen: View) -> Message | None:
    """For a seat that may claim no more 对. It is not asked then, so no refusal could tell it."""
    if seen.seat is None or not meld_restriction(_PLAIN_DUI, seen.hand.melds, seen.rules):
        return None
    if not seen.rules.max_dui:
        return Message("Under these rules nobody claims a 对.")
    return Message(
        "These rules allow at most {n} 对, so you can claim no more.", n=seen.rules.max_dui
    )
