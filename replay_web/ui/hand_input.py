"""The server's half of static/hand_input.js: what a hand holds, and what can be added to it."""

from flask import Blueprint
from pydantic import Field

from recorder.hands.groups import FULL_SIZE, KIND_NAMES, MELD_SIZES, Hand, MeldKind
from recorder.hands.notation import format_hand, parse_cards, parse_hand, undeclared_tong
from recorder.hands.unseen_cards import possible_cards, possible_melds, unseen
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.models import Answer, Body, ChosenRules, Internal, Omittable, Text
from schemas.cards import sort_cards
from schemas.errors import HuapaiError, IllegalError
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules

blueprint = Blueprint("hand_input", __name__)

#: They allow every hand that any rules do.
_WIDEST_RULES = Rules(jing="five")


class TypedCards(Body):
    hand: str
    """A typed hand."""
    seen: str | list[str] | None = None
    """The cards visible outside it: typed as a hand is, or a list."""

    def read(self, rules: Rules, sizes: tuple[int, ...] = ()) -> tuple[Hand, tuple[str, ...]]:
        hand = parse_hand(self.hand, sizes, rules)
        seen = " ".join(self.seen) if isinstance(self.seen, list) else self.seen or ""
        return hand, parse_cards(seen, beside=hand.all_cards, rules=rules)


class HandToRead(TypedCards):
    most: int = Field(FULL_SIZE, ge=1, le=len(DEFAULT_RULES.setup.deck))
    """The most cards that the hand may have, counting three for each meld."""
    sort: bool = True
    """False keeps the cards in the order in which they were typed."""
    rules: ChosenRules = DEFAULT_RULES
    mendable: Internal[bool] = False
    """A hand that other rules would allow is read all the same, and gets an `objection`."""


class EnteredMeld(Answer):
    kind: MeldKind
    name: str
    cards: tuple[str, ...]


class EnteredHand(Answer):
    text: str
    """The hand as a typed hand, melds included."""
    size: int
    cards: tuple[str, ...]
    melds: list[EnteredMeld]
    seen: tuple[str, ...]
    left: dict[str, int]
    """By face, how many are neither in the hand nor seen."""
    possible_cards: list[str]
    """The faces that can still be added."""
    possible_melds: dict[str, list[tuple[str, ...]]]
    """By the name of their kind, the melds that can still be added."""
    objection: Internal[Omittable[Text]] = None
    """Why the rules do not allow this hand. Nothing can then be added to it."""


def check_room(hand: Hand, most: int) -> None:
    if hand.size > most:
        fault = Message(
            "That makes {n} cards, counting three for each meld. There is room for {most}.",
            n=hand.size,
            most=most,
        )
        advice = undeclared_tong(hand, most) if most >= FULL_SIZE - 1 else []
        raise IllegalError(Joined([fault, *advice], "sentences"))


@blueprint.post("/api/v1/hands/read")
@endpoint()
def read(body: HandToRead) -> EnteredHand:
    """Read a typed hand of any size, and say what can still be added to it."""
    rules, objection = body.rules, None
    try:
        hand, seen = body.read(rules)
    except IllegalError as error:
        if not body.mendable:
            raise
        objection = error.message
        try:
            hand, seen = body.read(_WIDEST_RULES)
        except HuapaiError:
            raise error from None
    check_room(hand, body.most)
    cards = sort_cards(hand.cards) if body.sort else hand.cards
    melds = [] if objection else possible_melds(hand, seen, body.most, rules)
    return EnteredHand(
        text=f"{''.join(cards)} {format_hand(hand._replace(cards=()))}".strip(),
        size=hand.size,
        cards=cards,
        melds=[
            EnteredMeld(kind=meld.kind, name=KIND_NAMES[meld.kind], cards=meld.cards)
            for meld in hand.melds
        ],
        seen=sort_cards(seen),
        left={face: max(left, 0) for face, left in unseen(hand, seen, rules).items()},
        possible_cards=[] if objection else possible_cards(hand, seen, body.most, rules),
        possible_melds={
            KIND_NAMES[kind]: [meld.cards for meld in melds if meld.kind == kind]
            for kind in MELD_SIZES
        },
        objection=objection,
    )
