"""How far a hand is from winning, what it waits for and what it should throw: all exact.

Under 换统 that holds for distances of 0 and 1. A greater one is with the melds as they lie.

`seen` is always the cards visible outside the hand. The solver loads at the first question, since
numba is slow to import.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Final, NamedTuple

from typing_extensions import TypedDict

from recorder.hands.groups import FULL_SIZE, Hand, characters_of
from recorder.hands.restrictions import discardable, too_many
from recorder.hands.unseen_cards import unseen
from recorder.scoring.hu_table import single_hu
from recorder.scoring.piles import piles, stack
from recorder.scoring.scorer import score
from recorder.solver.nearest_wins import NearestWin, NearestWinJson, nearest_win
from schemas.cards import CHARACTER, CHARACTERS, WILD, sort_cards
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules

if TYPE_CHECKING:
    from recorder.solver.queries import Solver

#: A hand between turns, and in its turn.
SIZES: Final = (FULL_SIZE - 1, FULL_SIZE)


class WaitJson(TypedDict):
    """A card that wins, how many of it are unseen, and the 胡 when it is drawn."""

    card: str
    left: int
    hu: int


class DiscardOptionJson(TypedDict):
    """The distance after a discard, and the unseen cards that would lower it: in all, by face."""

    card: str
    distance: int | None
    accepts: int
    faces: dict[str, int]


class AnalysisJson(TypedDict):
    """How far a hand is from winning. 25 cards have `waits`, and 26 have `discards`."""

    shape_distance: int | None
    distance: int | None
    waits: list[WaitJson]
    discards: list[DiscardOptionJson]
    accepted: dict[str, int]
    nearest: list[NearestWinJson]


class Wait(NamedTuple):
    """A face that wins, how many are unseen, and the 胡 when it is drawn."""

    card: str
    left: int
    hu: int


class DiscardOption(NamedTuple):
    """What a discard leaves. `faces` counts the unseen cards that would then lower `distance`."""

    card: str
    distance: int | None
    accepts: int
    faces: dict[str, int]


class Analysis(NamedTuple):
    """All that the solver says of a hand: `waits` for 25 cards, `discards` for 26."""

    shape_distance: int | None
    distance: int | None
    waits: tuple[Wait, ...]
    discards: tuple[DiscardOption, ...]
    accepted: dict[str, int]
    nearest: tuple[NearestWin, ...]

    def to_json(self) -> AnalysisJson:
        return AnalysisJson(
            shape_distance=self.shape_distance,
            distance=self.distance,
            waits=[WaitJson(card=card, left=left, hu=hu) for card, left, hu in self.waits],
            discards=[
                DiscardOptionJson(card=card, distance=after, accepts=accepts, faces=faces)
                for card, after, accepts, faces in self.discards
            ],
            accepted=self.accepted,
            nearest=[win.to_json() for win in self.nearest],
        )


def analyze(hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = ()) -> Analysis:
    """Answer every question about a hand of 25 or 26 cards."""
    for face, left in unseen(hand, seen, rules).items():
        if left < 0:
            fault = Message(
                "The hand and the seen cards have {n} of {card}, and the deck has {copies}.",
                n=rules.setup.copies[face] - left,
                card=face,
                copies=rules.setup.copies[face],
            )
            raise IllegalError(too_many(face, fault, rules))
    in_turn = hand.size == FULL_SIZE
    return Analysis(
        shape_distance=shape_distance(hand, seen, rules),
        distance=distance(hand, rules, seen),
        waits=waits(hand, rules, seen),
        discards=discards(hand, rules, seen) if in_turn else (),
        accepted=accepted(hand, rules, seen),
        nearest=nearest(hand, rules, seen),
    )


def distance(hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = ()) -> int | None:
    """The fewest cards lacking for a win: 0 is a win, 1 is 听牌, and None that none is possible."""
    return _solver(hand).distance(hand, rules, seen)


def shape_distance(
    hand: Hand, seen: Sequence[str] = (), rules: Rules = DEFAULT_RULES
) -> int | None:
    """The fewest cards lacking for 圆, whatever the 胡. Only the deck, the 精 and 换统 matter."""
    return _solver(hand).shape_distance(hand, seen, rules)


def accepted(hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = ()) -> dict[str, int]:
    """The faces that lower `distance`, each with how many are unseen."""
    return _with_counts(_solver(hand).useful_faces(hand, rules, seen)[1], unseen(hand, seen, rules))


def waits(hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = ()) -> tuple[Wait, ...]:
    """The faces that win for 25 cards and are still to be had."""
    if shape_distance(hand, seen, rules) != 1 or hand.size == FULL_SIZE:
        return ()
    near, faces, _ = _solver(hand).useful_faces(hand, rules, seen)
    left = _with_counts(faces if near == 1 else (), unseen(hand, seen, rules))
    return tuple(Wait(face, n, score(hand.add(face), rules).hu or 0) for face, n in left.items())


def discards(
    hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = ()
) -> tuple[DiscardOption, ...]:
    """An option for each face that may go, best first: nearest, most accepted, then cheapest."""
    return _discards(hand, rules, seen, nearest_only=False)


def best_discard(
    hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = ()
) -> DiscardOption:
    """The first of `discards`, at a fraction of the work."""
    return _discards(hand, rules, seen, nearest_only=True)[0]


def nearest(
    hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = (), limit: int = 3
) -> tuple[NearestWin, ...]:
    """Winning hands at `distance`, most 胡 first, that differ in the characters that they lack.

    They spare a 别杠 that may not be discarded only if all that are so near do.
    """
    held = Counter(hand.cards)
    goals: dict[tuple[str, ...], tuple[str, ...]] = {}
    found: Iterable[tuple[str, ...]] = _solver(hand).nearest_hands(hand, rules, seen)
    if held[WILD] and WILD not in discardable(hand.cards, rules):
        found = list(found)
        found = [goal for goal in found if goal.count(WILD) >= held[WILD]] or found
    for goal in found:
        missing = (Counter(goal) - held).elements()
        goals.setdefault(sort_cards(CHARACTER[card] for card in missing), goal)
        if len(goals) >= limit:
            break
    wins = [nearest_win(hand, goal, rules) for goal in goals.values()]
    return tuple(sorted(wins, key=lambda goal: -goal.hu)[:limit])


def arrange(hand: Hand, rules: Rules = DEFAULT_RULES, seen: Sequence[str] = ()) -> list[list[str]]:
    """Piles for a hand of any size, grouped towards the nearest win if there is one."""
    # Until the win, the cards of a face-down meld are in no pile.
    rules = rules.model_copy(update={"regroup_tong": False}) if rules.regroup_tong else rules
    goals = nearest(hand, rules, seen, limit=1) if hand.size in SIZES else ()
    if not goals:
        return piles(hand, rules)
    own = goals[0].groups[: len(goals[0].groups) - len(hand.melds)]
    return stack([group.held for group in own if group.held], goals[0].spare, rules)


def warm_up() -> None:
    """Load the solver now, compiling it if this is its first run, so that no question waits."""
    analyze(Hand(DEFAULT_RULES.setup.deck[::4][:FULL_SIZE]))


def _discards(
    hand: Hand, rules: Rules, seen: Sequence[str], nearest_only: bool
) -> tuple[DiscardOption, ...]:
    solver, left = _solver(hand), unseen(hand, seen, rules)
    near, _, spared = solver.useful_faces(hand, rules, seen)
    cards, options = discardable(hand.cards, rules), []
    if nearest_only:
        cards = tuple(card for card in cards if card in spared) or cards
    for card in cards:
        after, faces = near, spared.get(card, [])
        if near is not None and not faces:
            after, faces, _ = solver.useful_faces(hand.remove(card), rules, (*seen, card))
        counted = _with_counts(faces, left)
        options.append(DiscardOption(card, after, sum(counted.values()), counted))
    return tuple(sorted(options, key=lambda option: _rank(option, rules)))


def card_worth(card: str, rules: Rules = DEFAULT_RULES) -> int:
    """A card's 胡 in a sentence, and for 别杠 one more: of two equal discards, the cheaper goes."""
    flowered = card not in CHARACTERS
    return single_hu(characters_of(card, rules)[0], flowered, rules) + (card == WILD)


def _rank(option: DiscardOption, rules: Rules) -> tuple[bool, int, int, int]:
    worth = card_worth(option.card, rules)
    return option.distance is None, option.distance or 0, -option.accepts, worth


def _with_counts(faces: Iterable[str], left: dict[str, int]) -> dict[str, int]:
    return {face: left[face] for face in sort_cards(faces)}


def _solver(hand: Hand) -> "Solver":
    if hand.size not in SIZES:
        raise IllegalError(
            Message(
                "A hand is analyzed at 25 or 26 cards, counting three for each meld. "
                "This one has {n}.",
                n=hand.size,
            )
        )
    return load_solver()


@cache
def load_solver() -> "Solver":
    """The solver itself, which also takes a hand that is still owed a draw or two."""
    from recorder.solver.queries import Solver

    return Solver()
