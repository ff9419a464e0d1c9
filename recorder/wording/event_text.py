"""A game event as a sentence. It takes a `SeenEvent`, so it cannot reveal hidden cards."""

from collections.abc import Sequence

from recorder.game.view import SeenEvent
from recorder.hands.groups import KIND_NAMES, meld_character
from schemas.messages import Message


def tell(event: SeenEvent, names: Sequence[str | Message]) -> Message:
    """Such as "Li discards 孔." `names` are the players' names, by seat."""
    if event.seat is None:
        return Message("The wall is empty, so the game is drawn (黄庄).")
    name = names[event.seat]
    card = event.cards[0] if event.cards else Message("a card")
    other = None if event.taken_from is None else names[event.taken_from]
    match event.type:
        case "deal" if len(names) == 2:
            return Message("{name} is the dealer, with 26 cards; the other has 25.", name=name)
        case "deal":
            return Message("{name} is the dealer, with 26 cards; the others have 25.", name=name)
        case "ready":
            return Message("{name} has no more to declare in 请统.", name=name)
        case "pass":
            return Message("{name} could take {card}, and passes.", name=name, card=card)
        case "draw" if event.source == "bottom":
            return Message("{name} draws {card} from the wall's bottom.", name=name, card=card)
        case "draw":
            return Message("{name} draws {card}.", name=name, card=card)
        case "discard":
            return Message("{name} discards {card}.", name=name, card=card)
        case "win" if other is not None:
            return Message("{name} wins on {other}'s {card}.", name=name, other=other, card=card)
        case "win":
            return Message("{name} wins.", name=name)
    kind = next(word for key, word in KIND_NAMES.items() if key == event.type)
    if not event.cards:
        return Message("{name} lays a {kind} face down.", name=name, kind=kind)
    character = meld_character(event.cards)
    if other is not None:
        return Message(
            "{name} claims {other}'s discard for a {kind} of {character}.",
            name=name,
            other=other,
            kind=kind,
            character=character,
        )
    meld = Message("{kind} of {character}", kind=kind, character=character)
    return Message("{name} declares a {meld}.", name=name, meld=meld)
