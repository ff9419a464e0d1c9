"""A game event as a sentence. It takes a `SeenEvent`, so it cannot reveal hidden cards."""

from collections.abc import Sequence
from typing import Final

from recorder.bots.players import YOU
from recorder.game.view import SeenEvent
from recorder.hands.groups import KIND_NAMES, meld_character
from schemas.messages import Message

#: Each sentence of another player, and of the reader.
_SENTENCES: Final = {
    "deal_of_two": (
        Message("{name} is the dealer, with 26 cards; the other has 25."),
        Message("You are the dealer, with 26 cards; the other has 25."),
    ),
    "deal": (
        Message("{name} is the dealer, with 26 cards; the others have 25."),
        Message("You are the dealer, with 26 cards; the others have 25."),
    ),
    "ready": (
        Message("{name} has no more to declare in 请统."),
        Message("You have no more to declare in 请统."),
    ),
    "pass": (
        Message("{name} could take {card}, and passes."),
        Message("You could take {card}, and pass."),
    ),
    "draw_bottom": (
        Message("{name} draws {card} from the wall's bottom."),
        Message("You draw {card} from the wall's bottom."),
    ),
    "draw": (Message("{name} draws {card}."), Message("You draw {card}.")),
    "discard": (Message("{name} discards {card}."), Message("You discard {card}.")),
    "win": (Message("{name} wins."), Message("You win.")),
    "face_down": (
        Message("{name} lays a {kind} face down."),
        Message("You lay a {kind} face down."),
    ),
    "declare": (Message("{name} declares a {meld}."), Message("You declare a {meld}.")),
}
#: On a discard there is a third: of another player who takes the reader's.
_ON_A_DISCARD: Final = {
    "win": (
        Message("{name} wins on {other}'s {card}."),
        Message("You win on {other}'s {card}."),
        Message("{name} wins on your {card}."),
    ),
    "claim": (
        Message("{name} claims {other}'s discard for a {kind} of {character}."),
        Message("You claim {other}'s discard for a {kind} of {character}."),
        Message("{name} claims your discard for a {kind} of {character}."),
    ),
}


def tell(event: SeenEvent, names: Sequence[str | Message]) -> Message:
    """Such as "Li discards 孔." `names` are the players' names by seat, the reader's `YOU`."""
    if event.seat is None:
        return Message("The wall is empty, so the game is drawn (黄庄).")
    name = names[event.seat]
    key, values = _sentence(event, len(names))
    if event.taken_from is None or key not in _ON_A_DISCARD:
        return Message(_SENTENCES[key][name is YOU].template, name=name, **values)
    other = names[event.taken_from]
    sentence = _ON_A_DISCARD[key][2 if other is YOU else name is YOU]
    return Message(sentence.template, name=name, other=other, **values)


def _sentence(event: SeenEvent, seats: int) -> tuple[str, dict[str, object]]:
    """Which sentence tells the event, and its values other than names."""
    card = event.cards[0] if event.cards else Message("a card")
    match event.type:
        case "deal" if seats == 2:
            return "deal_of_two", {}
        case "draw" if event.source == "bottom":
            return "draw_bottom", {"card": card}
        case "deal" | "ready" | "pass" | "draw" | "discard" | "win":
            return event.type, {"card": card}
    kind = next(word for key, word in KIND_NAMES.items() if key == event.type)
    if not event.cards:
        return "face_down", {"kind": kind}
    character = meld_character(event.cards)
    if event.taken_from is not None:
        return "claim", {"kind": kind, "character": character}
    return "declare", {"meld": Message("{kind} of {character}", kind=kind, character=character)}
