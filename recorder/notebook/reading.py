"""Reading a notebook from its deal on: the table after each line, and what is wrong with any."""

from collections import Counter
from typing import Any, NamedTuple

from recorder.game.engine import dealt_size, start
from recorder.game.records import new_record
from recorder.game.state import State
from recorder.notebook.lines import WINS, Jottings, Line, Setup
from recorder.notebook.moments import Moment, moments
from recorder.notebook.placing import Turn, Way, play, turn_at, ways_of
from recorder.notebook.recovery import regardless
from recorder.notebook.wins import cards_to_turn_up
from schemas.cards import UNKNOWN
from schemas.errors import IllegalError
from schemas.events import Deal
from schemas.messages import Message
from schemas.record import Record


class Step(NamedTuple):
    """A line as it was read."""

    line: Line
    #: Whose turn it was before it.
    turn: Turn | None
    #: The table after it, and those that follow by themselves.
    moments: list[Moment]
    #: What it can be. The first is played, and if there are more the writer has to choose.
    ways: list[Way]
    fault: Message | None

    @property
    def to_turn_up(self) -> int:
        """For a win, how many cards its hand needs in all."""
        if self.line.kind not in WINS or len(self.ways) != 1 or self.ways[0].seat is None:
            return 0
        return cards_to_turn_up(self.ways[0].moment.state, self.ways[0].seat)

    @property
    def takes_cards(self) -> bool:
        """Whether it is a win whose hand is still being entered."""
        needed, entered = self.to_turn_up, len(self.line.cards)
        # The writer may be entering the winning discard too.
        one_more = bool(self.fault) and self.line.kind == "fed_win"
        return bool(needed) and entered < needed + one_more

    @property
    def is_open(self) -> bool:
        """Whether the writer has yet to say something of it."""
        lacks_hand = len(self.line.cards) < self.to_turn_up and self.line.hu is None
        return len(self.ways) > 1 or lacks_hand


class Reading(NamedTuple):
    jottings: Jottings
    #: By seat, why a dealt hand cannot be. It is read as unknown.
    hand_faults: dict[int, Message]
    dealt: list[Moment]
    steps: list[Step]

    @property
    def moments(self) -> list[Moment]:
        """The tables at which a new line could be played."""
        return self.steps[-1].moments if self.steps else self.dealt

    @property
    def state(self) -> State:
        return self.moments[0].state

    @property
    def objection(self) -> Message | None:
        """Why it makes no record yet."""
        for seat, fault in self.hand_faults.items():
            name = self.jottings.setup.shown_names[seat]
            return Message("{name}'s dealt hand: {fault}", name=name, fault=fault)
        for n, step in enumerate(self.steps, 1):
            if step.fault:
                return Message("Line {n}: {fault}", n=n, fault=step.fault)
            if step.is_open:
                return Message("Line {n} is not complete yet.", n=n)
        return None

    def record(self, **fields: Any) -> Record:
        """The game so far. Raises IllegalError while any line is marked."""
        if objection := self.objection:
            raise IllegalError(objection)
        setup = self.jottings.setup
        return new_record(setup.players, setup.rules, self.state.events, **fields)


def read(jottings: Jottings, earlier: Reading | None = None) -> Reading:
    """Whatever `earlier` has read of the same first lines is not read again."""
    setup, steps = jottings.setup, []
    if earlier and earlier.jottings.setup == setup:
        faults, dealt = earlier.hand_faults, earlier.dealt
        for step, line in zip(earlier.steps, jottings.lines, strict=False):
            if step.line != line:
                break
            steps.append(step)
    else:
        faults = _hand_faults(setup)
        dealt = moments(_deal(setup, faults), setup.followed)
    for line in jottings.lines[len(steps) :]:
        steps.append(_step(steps[-1].moments if steps else dealt, line, setup))
    return Reading(jottings, faults, dealt, steps)


def _step(before: list[Moment], line: Line, setup: Setup) -> Step:
    ways, fault = [], None
    try:
        ways = ways_of(before, line, setup)
        state = play(ways[0], line)
    except IllegalError as error:
        fault, state = error.message, regardless(before[0].state, line)
    return Step(line, turn_at(before), moments(state, setup.followed), ways, fault)


def _hand_faults(setup: Setup) -> dict[int, Message]:
    faults, copies = {}, setup.rules.setup.copies
    dealt: Counter[str] = Counter()
    for seat in setup.followed_seats:
        hand = setup.hands[seat]
        together = dealt + Counter(hand)
        if setup.missing(seat) < 0:
            size = dealt_size(seat, setup.dealer)
            faults[seat] = Message(
                "This hand should have {size} cards, not {n}.", size=size, n=len(hand)
            )
        elif card := next((card for card in hand if together[card] > copies[card]), None):
            faults[seat] = Message(
                "That is one {card} too many: the deck has {copies}.",
                card=card,
                copies=copies[card],
            )
        else:
            dealt = together
    return faults


def _deal(setup: Setup, faults: dict[int, Message]) -> State:
    hands = []
    for seat in setup.rules.setup.seats:
        known = setup.hands[seat] if seat in setup.followed and seat not in faults else ()
        hands.append(known + (UNKNOWN,) * (dealt_size(seat, setup.dealer) - len(known)))
    wall = (UNKNOWN,) * (len(setup.rules.setup.deck) - sum(map(len, hands)))
    return start(Deal(dealer=setup.dealer, hands=tuple(hands), wall=wall), setup.rules)
