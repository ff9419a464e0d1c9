"""A round of a drill: which cards it is about, and what it asks next."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from pydantic import BaseModel

from schemas.cards import CHARACTER, CHARACTERS, FACES, FLOWERED
from tutorials.faces.features import CLOSEST_TIPS
from tutorials.faces.hands import HANDS
from tutorials.trainer.drills import REVIEW, Drill
from tutorials.trainer.memory import LEVELS, Memory
from tutorials.trainer.questions import Question, View, choose_options, new_picture

Pair = tuple[str, str]

LENGTH: Final = 12
#: How much of the character the tip drill shows, from its first level to its last.
TIP_LEVELS: Final = (0.8, 0.65, 0.52, 0.42, 0.33, 0.25)
#: The sizes of the piles in one round of the pile drill. They add up to `LENGTH`.
_PILES: Final = (3, 4, 5)
_SHOWN_IN_A_PILE: Final = 0.55
#: The cards of one round: fewer than its questions, to leave room for asking a missed card again.
_CARDS: Final = 9
#: A missed card is asked again this many questions later.
_RETRY_AFTER: Final = 3
#: New cards are introduced one batch at a time.
_BATCHES: Final = (
    *(tuple(run) for run in ("上大人可知礼", "孔乙己化千", "土子二三四", "五六七八九十")),
    FACES[len(CHARACTERS) :],
)


class Plan(BaseModel):
    """What is decided when a round begins."""

    drill: str
    faces: list[str]
    #: None for a round against the clock.
    length: int | None = LENGTH
    #: Cards to be shown with their names before the first question.
    meet: list[str] = []
    confusions: list[Pair] = []
    varied: bool = False


class Answered(NamedTuple):
    face: str
    chosen: str
    right: bool


def plan_round(
    drill: Drill,
    memory: Memory,
    confusions: Sequence[Pair],
    random: Random,
    pair: Pair | None = None,
) -> Plan:
    """`confusions` are the learner's, worst first. `pair` is a duel's two cards."""
    weakest_first = sorted(
        random.sample(FACES, len(FACES)),
        key=lambda face: (not memory.is_due(face), LEVELS.index(memory.level(face))),
    )
    met = [face for face in weakest_first if face in memory.cards]
    plan = Plan(
        drill=drill.id,
        faces=weakest_first[:_CARDS],
        confusions=list(confusions),
        varied=drill.varied,
    )
    if drill.seconds:
        plan.faces, plan.length = weakest_first, None
    elif drill is REVIEW:
        # With nothing due, it goes over the cards that are least well known.
        plan.faces = memory.due or met[:_CARDS] or plan.faces
        plan.length = len(plan.faces)
    elif drill.id == "duel":
        plan.faces = plan.meet = list(pair or random.choice(confusions[:3] or CLOSEST_TIPS))
    elif drill.id == "pile":
        plan.faces = weakest_first[:LENGTH]
    elif drill.id == "kind":
        twins = (*FLOWERED, *(CHARACTER[face] for face in FLOWERED))
        plain = [face for face in weakest_first if face in CHARACTERS and face not in twins]
        plan.faces = [*plain[:5], *random.sample(twins, 6)]
    elif drill.id in ("name", "find"):
        unmet = ([face for face in batch if face not in memory.cards] for batch in _BATCHES)
        if new := next(filter(None, unmet), None):
            plan.faces, plan.meet = [*new, *met][:_CARDS], new
    return plan


def next_question(
    plan: Plan, history: Sequence[Answered], last: Question | None, random: Random
) -> Question:
    missed = [(a.face, a.chosen) for a in reversed(history) if not a.right and a.chosen in FACES]
    confusions = [*missed, *plan.confusions]
    if plan.drill == "duel":
        return _duel(plan, history, random)
    if plan.drill == "pile":
        return _pile(plan, len(history), last, confusions, random)
    face = _next_face(plan, history, random)
    if plan.drill == "kind":
        return _kind(face, random)
    options = choose_options(face, confusions, random)
    if plan.drill == "find":
        pictures = [new_picture(option, "whole", random) for option in options]
        return Question(asks="find", face=face, options=options, pictures=pictures)
    hand = _hand(plan, random)
    if plan.drill == "tip":
        picture = new_picture(face, "tip", random, TIP_LEVELS[_tip_level(history)], hand)
    else:
        view: View = "turned" if plan.drill == "upside-down" else "whole"
        picture = new_picture(face, view, random, hand=hand)
    return Question(asks="name", face=face, options=options, pictures=[picture])


def tests_recall(plan: Plan, answer: Answered, earlier: Sequence[Answered]) -> bool:
    """Whether an answer should reschedule its card. A miss always does.

    A right one does not if it may well be a guess between two, or if it repeats a correction that
    was given in this round.
    """
    corrected = any(each.face == answer.face and not each.right for each in earlier)
    return not answer.right or not (corrected or plan.drill in ("kind", "duel"))


def _next_face(plan: Plan, history: Sequence[Answered], random: Random) -> str:
    """A card missed a moment ago, if there is room for it, or else one of the least asked."""
    asked = Counter(answer.face for answer in history)
    unasked = sum(face not in asked for face in plan.faces)
    room = plan.length is None or plan.length - len(history) > unasked
    recent = history[-_RETRY_AFTER:]
    if room and len(recent) == _RETRY_AFTER and not recent[0].right:
        return recent[0].face
    just_seen = {answer.face for answer in recent}
    shuffled = random.sample(plan.faces, len(plan.faces))
    return min(shuffled, key=lambda face: (face in just_seen, asked[face], face not in plan.meet))


def _hand(plan: Plan, random: Random) -> int:
    return random.randrange(len(HANDS)) if plan.varied else 0


def _tip_level(history: Sequence[Answered]) -> int:
    level = 0
    for answer in history:
        level = min(level + 1, len(TIP_LEVELS) - 1) if answer.right else max(level - 1, 0)
    return level


def _kind(face: str, random: Random) -> Question:
    if f"花{CHARACTER[face]}" in FLOWERED and (face in FLOWERED or random.random() < 0.8):
        picture = new_picture(face, "tip", random, TIP_LEVELS[0])
        return Question(asks="flower", face=face, options=["plain", "flowered"], pictures=[picture])
    picture = new_picture(face, "grey", random)
    return Question(asks="colour", face=face, options=["red", "black"], pictures=[picture])


def _duel(plan: Plan, history: Sequence[Answered], random: Random) -> Question:
    """Whole cards at first, then tips. The two names keep their places."""
    recent = [answer.face for answer in history[-3:]]
    face = random.choice([face for face in plan.faces if recent != [face] * 3])
    if len(history) < 3:
        picture = new_picture(face, "whole", random)
    else:
        shown = TIP_LEVELS[_tip_level(history[3:])]
        picture = new_picture(face, "tip", random, shown, _hand(plan, random))
    return Question(asks="name", face=face, options=plan.faces, pictures=[picture])


def _pile(
    plan: Plan, number: int, last: Question | None, confusions: Sequence[Pair], random: Random
) -> Question:
    if last and last.at + 1 < len(last.pictures):
        pictures, at = last.pictures, last.at + 1
    else:
        size = _PILES[_PILES.index(len(last.pictures)) + 1 if last else 0]
        faces = plan.faces[number : number + size]
        # A pile comes from one deck.
        hand, at = _hand(plan, random), 0
        pictures = [new_picture(face, "tip", random, _SHOWN_IN_A_PILE, hand) for face in faces]
    face = pictures[at].face
    options = choose_options(face, confusions, random)
    return Question(asks="name", face=face, options=options, pictures=pictures, at=at)
