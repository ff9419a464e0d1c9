"""A deal with some cards fixed, and the rest of the deck filled in."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from pydantic import BaseModel, Field, ValidationError

from recorder.game.engine import dealt_size
from recorder.game.records import new_record
from recorder.game.state import SEATS
from recorder.hands.notation import parse_hand
from schemas.cards import COPIES, DECK, sort_cards
from schemas.errors import HuapaiError, IllegalError
from schemas.events import Deal, Seat
from schemas.lesson_parts import TypedHand
from schemas.messages import Language, Message
from schemas.record import Player, Record
from schemas.rules import DEFAULT_RULES

_PLACES = (
    Message("Player {letter}", letter="A"),
    Message("Player {letter}", letter="B"),
    Message("Player {letter}", letter="C"),
    Message("The top of the wall"),
    Message("The bottom of the wall"),
)


class FixedDeal(BaseModel):
    """The cards that a teacher set. The pupil is seat 0."""

    dealer: Seat = 0
    hands: tuple[TypedHand, ...] = Field(("", "", ""), min_length=3, max_length=3)
    top: TypedHand = ""
    bottom: TypedHand = ""


def record_of_deal(chance: Random, fixed: FixedDeal, lang: Language) -> Record:
    """A game that has only been dealt. It remembers what was fixed, for the teacher to change."""
    deal = fix_deal(chance, fixed.dealer, fixed.hands, fixed.top, fixed.bottom)
    title = Message("A fixed deal").render(lang)
    players = [Player(name="")] * len(SEATS)
    typed = fixed.model_dump(mode="json")
    return new_record(players, DEFAULT_RULES, [deal], title=title, fixed=typed)


def fixed_in(record: Record) -> FixedDeal | None:
    """What the teacher set, if the record is a fixed deal and no more."""
    if len(record.events) > 1:
        return None
    try:
        return FixedDeal.model_validate(getattr(record, "fixed", None))
    except ValidationError:
        return None


def fix_deal(
    chance: Random, dealer: int, hands: Sequence[str], top: str = "", bottom: str = ""
) -> Deal:
    """Each text is typed cards. `top` and `bottom` are in the order in which they are drawn."""
    sizes = [dealt_size(seat, dealer) for seat in SEATS]
    wall_size = len(DECK) - sum(sizes)
    *held, first, last = (
        _fixed(text, place, most)
        for text, place, most in zip(
            (*hands, top, bottom), _PLACES, (*sizes, wall_size, wall_size), strict=True
        )
    )
    if len(first + last) > wall_size:
        raise IllegalError(Message("The wall holds only {most} cards.", most=wall_size))
    used = Counter(sum(held, first + last))
    for card, count in used.items():
        if count > COPIES[card]:
            raise IllegalError(
                Message(
                    "The hands and the wall have {n} of {card} between them; "
                    "the deck has {copies}.",
                    n=count,
                    card=card,
                    copies=COPIES[card],
                )
            )
    rest = list((Counter(COPIES) - used).elements())
    chance.shuffle(rest)
    dealt = tuple(
        sort_cards([*cards, *(rest.pop() for _ in range(size - len(cards)))])
        for cards, size in zip(held, sizes, strict=True)
    )
    return Deal(dealer=dealer, hands=dealt, wall=(*first, *rest, *reversed(last)))


def _fixed(text: str, place: Message, most: int) -> tuple[str, ...]:
    try:
        hand = parse_hand(text)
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
