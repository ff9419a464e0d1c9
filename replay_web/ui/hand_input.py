"""A hand being entered, as hand_input.js draws it: what it holds and what may be added."""

from typing import Any

from recorder.hands.groups import KIND_NAMES, MELD_SIZES, Hand, Meld
from recorder.hands.notation import format_hand
from recorder.hands.unseen_cards import possible_cards, possible_melds, unseen
from schemas.cards import sort_cards
from schemas.errors import IllegalError
from schemas.messages import Message


def check_room(hand: Hand, most: int) -> None:
    if hand.size > most:
        raise IllegalError(
            Message(
                "That makes {n} cards, counting three for each meld. There is room for {most}.",
                n=hand.size,
                most=most,
            )
        )


def describe_entry(hand: Hand, seen: tuple[str, ...], most: int, sort: bool) -> dict[str, Any]:
    check_room(hand, most)
    cards = sort_cards(hand.cards) if sort else hand.cards
    melds = possible_melds(hand, seen, most)
    return {
        "text": f"{''.join(cards)} {format_hand(hand._replace(cards=()))}".strip(),
        "size": hand.size,
        "cards": cards,
        "melds": [_meld(meld) for meld in hand.melds],
        "seen": sort_cards(seen),
        "left": unseen(hand, seen),
        "possible_cards": possible_cards(hand, seen, most),
        "possible_melds": {
            KIND_NAMES[kind]: [meld.cards for meld in melds if meld.kind == kind]
            for kind in MELD_SIZES
        },
    }


def _meld(meld: Meld) -> dict[str, Any]:
    return {"kind": meld.kind, "name": KIND_NAMES[meld.kind], "cards": meld.cards}
