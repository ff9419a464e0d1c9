"""The hand that the winner of a noted game lays down, read from the win's `groups`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from recorder.game.melding import without
from recorder.hands.groups import FULL_SIZE, KIND_NAMES, MELD_SIZES, Hand, Meld, set_character
from schemas.cards import FACES, UNKNOWN, sort_cards
from schemas.errors import IllegalError
from schemas.messages import Joined, Message
from schemas.rules import Rules


def laid_down(
    groups: Sequence[Mapping[str, Any]], held: Hand, offered: str | None, rules: Rules
) -> Hand:
    """`held` with every card known. `offered`, the discard that it wins on, is left out.

    As in any record, the groups need not be the arrangement that is counted.
    """
    cards: list[str] = []
    shown: list[Meld] = []
    for number, group in enumerate(groups, 1):
        kind, faces = group.get("kind"), group.get("cards")
        named = isinstance(faces, list | tuple) and all(face in FACES for face in faces)
        if kind not in tuple(KIND_NAMES) or not named:
            raise IllegalError(
                Message("Group {n} of the win needs a “kind” and known “cards”.", n=number)
            )
        if kind in MELD_SIZES:
            shown.append(Meld(kind, sort_cards(group["cards"])))
        else:
            cards += group["cards"]
    melds = _melds(shown, held.melds, rules)
    # Three alike that the winning discard completes are written as a 对.
    completed = next((m for m in shown if m.kind == "dui" and offered in m.cards), None)
    if completed:
        shown.remove(completed)
        cards += completed.cards
    if shown:
        raise IllegalError(
            Message("The win's groups have a {meld} that was never made.", meld=_name(shown[0]))
        )
    loose = without(cards, [offered] if offered else [])
    if loose is None:
        raise _left_out(str(offered))
    hand = Hand(tuple(loose), melds)
    _check_cards(hand, held, bool(offered))
    return hand


def _melds(shown: list[Meld], held: Sequence[Meld], rules: Rules) -> tuple[Meld, ...]:
    """The seat's melds with their cards, each of which is taken out of `shown`."""
    # Under 换统 the groups have the face-down melds as they were laid again.
    melds: dict[int, Meld] = {}
    for at, meld in sorted(enumerate(held), key=lambda each: UNKNOWN in each[1].cards):
        if meld.face_down and rules.regroup_tong:
            continue
        same = (m for m in shown if m.kind == meld.kind)
        found = next((m for m in same if m.cards == meld.cards or UNKNOWN in meld.cards), None)
        if found is None:
            raise _left_out(_name(meld))
        shown.remove(found)
        melds[at] = meld._replace(cards=found.cards)
    if rules.regroup_tong:
        down = [meld for meld in shown if meld.face_down]
        places = [at for at, meld in enumerate(held) if meld.face_down]
        shown[:] = [meld for meld in shown if not meld.face_down]
        melds.update(zip([*places, *range(len(held), len(held) + len(down))], down, strict=False))
    found_melds = tuple(melds[at] for at in sorted(melds))
    characters = [set_character(meld.cards, rules) for meld in found_melds]
    for meld, character in zip(found_melds, characters, strict=True):
        sized = len(meld.cards) == MELD_SIZES[meld.kind]
        if not sized or character is None or characters.count(character) > 1:
            raise IllegalError(
                Message("The win's groups have a {meld} that was never made.", meld=_name(meld))
            )
    return found_melds


def _check_cards(hand: Hand, held: Hand, on_discard: bool) -> None:
    if (hand.size, len(hand.all_cards)) != (FULL_SIZE - on_discard, len(held.all_cards)):
        raise IllegalError(
            Message(
                "The win's groups have {n} cards with {melds} melds, "
                "and the player has {held} cards with {held_melds}.",
                n=len(hand.all_cards) + on_discard,
                melds=len(hand.melds),
                held=len(held.all_cards) + on_discard,
                held_melds=len(held.melds),
            )
        )
    if missing := Counter(held.known_part.all_cards) - Counter(hand.all_cards):
        raise _left_out(Joined(missing.elements()))


def _left_out(what: Message | str) -> IllegalError:
    return IllegalError(Message("The win's groups leave out this player's {what}.", what=what))


def _name(meld: Meld) -> str:
    name = KIND_NAMES[meld.kind]
    return name if UNKNOWN in meld.cards else f"{name}:{''.join(meld.cards[:5])}"
