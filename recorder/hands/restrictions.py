"""What house rules forbid in a hand. The engine, the solver and typed hands all ask here."""

from collections.abc import Iterable

from recorder.hands.groups import KIND_NAMES, Meld
from schemas.cards import WILD, sort_cards
from schemas.messages import Message
from schemas.rules import Rules


def discardable(cards: Iterable[str], rules: Rules) -> tuple[str, ...]:
    """The faces among a seat's loose cards that it may discard, in order."""
    faces = set(cards)
    return sort_cards((faces - {WILD} or faces) if rules.hidden_wild else faces)


def meld_restriction(meld: Meld, others: Iterable[Meld], rules: Rules) -> Message | None:
    """The house rule that forbids a player this meld beside the `others`, if one does."""
    if meld.kind == "dui" and sum(other.kind == "dui" for other in others) >= rules.max_dui:
        return Message("These rules allow a player at most {n} 对 (max_dui).", n=rules.max_dui)
    if rules.hidden_wild and WILD in meld.cards and not meld.face_down:
        return Message(
            "Under 别字不下地 (hidden_wild) a 别杠 never lies face up, as it would in this {kind}.",
            kind=KIND_NAMES[meld.kind],
        )
    return None
