"""Deals in which a teacher fixes some cards, and the rest are filled in at random."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from string import ascii_uppercase

from pydantic import BaseModel, Field, ValidationError

from recorder.game.engine import dealt_size
from recorder.game.records import new_record
from recorder.hands.notation import parse_hand
from schemas.cards import sort_cards
from schemas.errors import HuapaiError, IllegalError
from schemas.events import Deal, Seat
from schemas.lesson_parts import TypedHand
from schemas.messages import Language, Message
from schemas.record import Player, Record
from schemas.rules import Rules

_WALL_ENDS = (Message("The top of the wall"), Message("The bottom of the wall"))


class FixedDeal(BaseModel):
    """The cards that a teacher set. The pupil is seat 0, and `hands` are by seat."""

    dealer: Seat = 0
    hands: tuple[TypedHand, ...] = Field(("", "", ""), min_length=2, max_length=3)
    top: TypedHand = ""
    bottom: TypedHand = ""


def record_of_deal(rng: Random, fixed: FixedDeal, lang: Language, rules: Rules) -> Record:
    """A record that holds only the deal. It also stores `fixed`, for the teacher to edit later."""
    deal = fix_deal(rng, fixed.dealer, fixed.hands, fixed.top, fixed.bottom, rules=rules)
    title = Message("A fixed deal").render(lang)
    players = [Player(name="")] * len(rules.setup.seats)
    typed = fixed.model_dump(mode="json")
    return new_record(players, rules, [deal], title=title, fixed=typed)


def fixed_in(record: Record) -> FixedDeal | None:
    """The cards that the teacher fixed, if this is an unplayed record from `record_of_deal`."""
    if len(record.events) > 1:
        return None
    try:
        return FixedDeal.model_validate(getattr(record, "fixed", None))
    except ValidationError:
        return None


def following_rules(record: Record, rules: Rules) -> Record:
    """A fixed deal under other rules. Any other record keeps its own.

    If the seats or the deck differ, the cards that were not set are dealt again, always in the
    same way. Raises a HuapaiError if the rules do not allow those that were set.
    """
    fixed = fixed_in(record)
    if fixed is None:
        return record
    changes: dict[str, object] = {"rules": rules}
    before, setup = record.rules.setup, rules.setup
    if (before.seats, before.deck) != (setup.seats, setup.deck):
        rng = Random(record.events[0].model_dump_json())
        deal = fix_deal(rng, fixed.dealer, fixed.hands, fixed.top, fixed.bottom, rules=rules)
        changes |= {"events": (deal,), "players": (Player(name=""),) * len(setup.seats)}
    return record.model_copy(update=changes)


def fix_deal(
    rng: Random,
    dealer: int,
    hands: Sequence[str],
    top: str = "",
    bottom: str = "",
    *,
    rules: Rules,
) -> Deal:
    """A deal with the given cards, in hand notation, and the rest shuffled into the gaps.

    `top` and `bottom` are the wall's ends, each in the order in which its cards are drawn.
    """
    setup = rules.setup
    if dealer not in setup.seats or any(text.strip() for text in hands[len(setup.seats) :]):
        raise IllegalError(
            Message("These rules are for two players, but a third one deals or has cards set.")
        )
    hands = [*hands, ""][: len(setup.seats)]
    players = [Message("Player {letter}", letter=ascii_uppercase[seat]) for seat in setup.seats]
    sizes = [dealt_size(seat, dealer) for seat in setup.seats]
    wall_size = len(setup.deck) - sum(sizes)
    *held, first, last = (
        _parse_fixed_cards(text, place, most, rules)
        for text, place, most in zip(
            (*hands, top, bottom),
            (*players, *_WALL_ENDS),
            (*sizes, wall_size, wall_size),
            strict=True,
        )
    )
    if len(first + last) > wall_size:
        raise IllegalError(Message("The wall holds only {most} cards.", most=wall_size))
    used = Counter(sum(held, first + last))
    for card, count in used.items():
        if count > setup.copies[card]:
            raise IllegalError(
                Message(
                    "The hands and the wall have {n} of {card} between them; "
                    "the deck has {copies}.",
                    n=count,
                    card=card,
                    copies=setup.copies[card],
                )
            )
    rest = list((Counter(setup.copies) - used).elements())
    rng.shuffle(rest)
    dealt = tuple(
        sort_cards([*cards, *(rest.pop() for _ in range(size - len(cards)))])
        for cards, size in zip(held, sizes, strict=True)
    )
    return Deal(dealer=dealer, hands=dealt, wall=(*first, *rest, *reversed(last)))


def _parse_fixed_cards(text: str, place: Message, most: int, rules: Rules) -> tuple[str, ...]:
    try:
        hand = parse_hand(text, rules=rules)
        if hand.melds:
            raise IllegalError(Message("Nothing is melded yet at the deal."))
        if len(hand.cards) > most:
            raise IllegalError(
                Message("There is room for {most} cards, not {n}.", most=most, n=len(hand.cards))
            )
    except HuapaiError as error:
        message = Message("{place}: {problem}", place=place, problem=error.message)
        raise type(error)(message) from None
    return hand.cards
