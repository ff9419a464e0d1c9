"""What house rules forbid in a hand. The engine, the solver and typed hands all ask here."""

from collections.abc import Iterable

from recorder.hands.groups import KIND_NAMES, Hand, Meld
from schemas.cards import WILD, sort_cards
from schemas.errors import IllegalError
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules


def discardable(cards: Iterable[str], rules: Rules) -> tuple[str, ...]:
    """The faces among a seat's loose cards that it may discard, in order."""
    faces = set(cards)
    return sort_cards((faces - {WILD} or faces) if rules.hidden_wild else faces)


def may_dui(hand: Hand, rules: Rules) -> bool:
    """Whether the rules allow the hand another 对."""
    return sum(meld.kind == "dui" for meld in hand.melds) < rules.max_dui


def meld_restriction(meld: Meld, others: Iterable[Meld], rules: Rules) -> Message | None:
    """The house rule that forbids a player this meld beside the `others`, if one does."""
    limited = meld.kind == "dui" and rules.max_dui < DEFAULT_RULES.max_dui
    if limited and sum(other.kind == "dui" for other in others) >= rules.max_dui:
        return Message("These rules allow a player at most {n} 对 (max_dui).", n=rules.max_dui)
    if rules.hidden_wild and WILD in meld.cards and not meld.face_down:
        return Message(
            "Under 别字不下地 (hidden_wild) a 别杠 never lies face up, as it would in this {kind}.",
            kind=KIND_NAMES[meld.kind],
        )
    return None


def check_hand(hand: Hand, rules: Rules) -> None:
    """Refuse a hand that was read under other rules, and is impossible under these."""
    if hand.all_cards.count(WILD) > rules.wilds:
        raise IllegalError(wilds_rule(rules))
    for at, meld in enumerate(hand.melds):
        if WILD in meld.cards and meld.character not in rules.setup.jing:
            raise IllegalError(
                Message(
                    "别杠 stands for {character} only under 五精 (jing).", character=meld.character
                )
            )
        if rule := meld_restriction(meld, hand.melds[:at], rules):
            raise IllegalError(rule)


def discard_restriction(hand: Hand, on_discard: str, rules: Rules) -> Message | None:
    """The house rule by which nobody could have thrown the card that this hand won on, if any."""
    other_wild = rules.wilds > hand.all_cards.count(WILD)
    if rules.hidden_wild and on_discard == WILD and not other_wild:
        return Message(
            "Under 别字不下地 (hidden_wild) only a player who holds nothing but two 别杠 "
            "discards one, so this hand cannot have won on it."
        )
    return None


def wilds_rule(rules: Rules) -> Message:
    return Message("These rules play with {n} 别杠 (wilds).", n=rules.wilds)


def too_many(card: str, fault: Message, rules: Rules) -> Message:
    """The fault of having more of a card than the deck has, and the house rule if it is why."""
    if card == WILD and rules.wilds < DEFAULT_RULES.wilds:
        return Joined([fault, wilds_rule(rules)], "sentences")
    return fault
