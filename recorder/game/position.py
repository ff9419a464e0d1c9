"""One position from a real table, as its player tells it, and the view that the coach needs.

Only the hand is needed. The wall follows from the rest, since each card of the deck is in a hand,
on the table or in the wall.
"""

from collections import Counter
from typing import Final, NamedTuple

from recorder.game.legality import objection
from recorder.game.state import State
from recorder.game.view import SeenEvent, View, view
from recorder.hands.groups import FULL_SIZE, MELD_SIZES, Hand, Meld, MeldKind, characters_of
from recorder.hands.restrictions import too_many
from recorder.hands.unseen_cards import unseen
from schemas.cards import CHARACTERS, UNKNOWN
from schemas.errors import IllegalError
from schemas.events import Discard
from schemas.match import NOBODY_PAYS, Paying
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules

_BETWEEN_TURNS: Final = FULL_SIZE - 1
MOST_MELDS: Final = _BETWEEN_TURNS // 3


class Side(NamedTuple):
    """What lies before another seat."""

    #: Those that nobody claimed, the earliest first.
    discards: tuple[str, ...] = ()
    melds: tuple[Meld, ...] = ()
    #: The kinds of its melds whose cards cannot be seen.
    face_down: tuple[MeldKind, ...] = ()

    @property
    def cards(self) -> tuple[str, ...]:
        return Hand(self.discards, self.melds).all_cards

    @property
    def all_melds(self) -> list[Meld]:
        hidden = (Meld(kind, (UNKNOWN,) * MELD_SIZES[kind]) for kind in self.face_down)
        return [*(meld._replace(claimed=True) for meld in self.melds), *hidden]


def name_side(place: int, rules: Rules) -> Message:
    """For the seat that plays so many places after the player."""
    if rules.seats == 2:
        return Message("The other player")
    return Message("Next seat") if place == 1 else Message("Previous seat")


class Position(NamedTuple):
    """The player is seat 0, and has drawn unless `after_dui`."""

    #: 26 cards, or the 25 that were left after `threw`.
    hand: Hand
    rules: Rules = DEFAULT_RULES
    threw: str | None = None
    #: The player's own earlier ones.
    discards: tuple[str, ...] = ()
    #: From the next seat on.
    others: tuple[Side, ...] = ()
    #: Cards on the table, of which it is not said whose they are. They are taken for discards.
    seen: tuple[str, ...] = ()
    wall: int | None = None
    paying: Paying = NOBODY_PAYS
    #: Whether the turn began by claiming a 对, which gives no draw and so no win.
    after_dui: bool = False

    @property
    def on_table(self) -> tuple[str, ...]:
        """The cards that lie at a seat, which are all but `seen`."""
        return (*self.discards, *(card for side in self.others for card in side.cards))

    @property
    def is_after_throw(self) -> bool:
        return self.threw is not None and self.hand.size == _BETWEEN_TURNS

    @property
    def before_throw(self) -> Hand:
        return self.hand.add(self.threw) if self.threw and self.is_after_throw else self.hand


def position_view(position: Position) -> View:
    """The player's view before the throw. Raises IllegalError if the position is impossible."""
    rules, hand = position.rules, position.before_throw
    if hand.size != FULL_SIZE:
        raise IllegalError(
            Message(
                "The coach needs 26 cards, or 25 and the one that you threw. This hand has {n}, "
                "counting three for each meld.",
                n=hand.size,
            )
        )
    check_table(position)
    seats = rules.setup.seats
    sides = [*position.others, *[Side()] * (len(seats) - 1 - len(position.others))]
    melds = [list(hand.melds), *(side.all_melds for side in sides)]
    loose = [[UNKNOWN] * (_BETWEEN_TURNS - 3 * len(own)) for own in melds[1:]]
    told = [position.discards, *(side.discards for side in sides)]
    discards = [[*position.seen[seats[-1] - seat :: len(seats)], *told[seat]] for seat in seats]
    in_melds = sum(len(meld.cards) for own in melds for meld in own)
    rest = len(rules.setup.deck) - len(hand.cards) - in_melds - sum(map(len, loose + discards))
    wall = _wall(position, rest)
    state = State(
        rules=rules,
        dealer=0,
        cards=[list(hand.cards), *loose],
        melds=melds,
        discards=discards,
        wall=[UNKNOWN] * wall,
        phase="turn",
        turn=0,
        events=[],
        after_dui=position.after_dui,
    )
    if position.threw and (fault := objection(state, Discard(seat=0, card=position.threw))):
        raise IllegalError(fault)
    # What a short wall leaves over was thrown too. Only the number of discards is known.
    claimed = sum(meld.kind != "tong" and not meld.face_down for own in melds for meld in own)
    thrown = sum(map(len, discards)) + claimed + rest - wall
    return view(state, 0, position.paying)._replace(history=(SeenEvent("discard", None),) * thrown)


def check_table(position: Position) -> None:
    """Refuse cards and melds that the deck or the seats cannot supply."""
    rules = position.rules
    if len(position.others) >= rules.seats:
        raise IllegalError(Message("These rules have only {n} seats.", n=rules.seats))
    if position.after_dui and not any(meld.kind == "dui" for meld in position.hand.melds):
        raise IllegalError(Message("The hand has no 对 that can just have been claimed."))
    for place, side in enumerate(position.others, 1):
        if len(side.all_melds) > MOST_MELDS:
            raise IllegalError(
                Message(
                    "{seat} has {n} melds, and a hand has room for {most}.",
                    seat=name_side(place, rules),
                    n=len(side.all_melds),
                    most=MOST_MELDS,
                )
            )
    left = unseen(position.before_throw, (*position.seen, *position.on_table), rules)
    for card, count in left.items():
        if count < 0:
            raise IllegalError(too_many(card, _too_many_copies(position, card), rules))
    sizes = [MELD_SIZES[kind] for side in position.others for kind in side.face_down]
    for size in set(sizes):
        if sum(each >= size for each in sizes) > _sets_among(Counter(left), size, rules):
            raise IllegalError(
                Message("The unseen cards cannot make that many face-down 统 and 泛.")
            )


def _too_many_copies(position: Position, card: str) -> Message:
    places = [
        (Message("Your hand"), position.hand.all_cards),
        (Message("The card you threw"), (position.threw,) if position.is_after_throw else ()),
        (Message("Your earlier discards"), position.discards),
        *(
            (name_side(place, position.rules), side.cards)
            for place, side in enumerate(position.others, 1)
        ),
        (Message("Seen cards"), position.seen),
    ]
    found = [(place, cards.count(card)) for place, cards in places if card in cards]
    return Message(
        "There are {n} of {card} here, and the deck has {copies}: {places}.",
        n=sum(count for _, count in found),
        card=card,
        copies=position.rules.setup.copies[card],
        places=Joined(Message("{place} ×{n}", place=place, n=count) for place, count in found),
    )


def _sets_among(cards: Counter[str], size: int, rules: Rules) -> int:
    """Of how many characters these cards could make a meld of this size, each by itself."""
    return sum(
        sum(n for face, n in cards.items() if character in characters_of(face, rules)) >= size
        for character in CHARACTERS
    )


def _wall(position: Position, rest: int) -> int:
    """`rest` is the cards that are in no hand and not on the table."""
    # Three alike among `seen` may be a meld, and so part of its owner's 25.
    most = rest + 3 * _sets_among(Counter(position.seen), 3, position.rules)
    if most < 0:
        raise IllegalError(
            Message(
                "The table has {n} more than the deck can supply, since each other seat holds 25 "
                "cards.",
                n=-most,
            )
        )
    if position.wall is None:
        return max(rest, 0)
    if not 0 <= position.wall <= most:
        raise IllegalError(
            Message(
                "The wall cannot have {n} cards: the hands and the table leave from 0 to {most}.",
                n=position.wall,
                most=most,
            )
        )
    return position.wall
