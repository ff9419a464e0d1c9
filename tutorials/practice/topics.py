"""The topics of generated exercises, and their levels."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Final, NamedTuple

from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.grading import AnyTask
from tutorials.practice.counting import count
from tutorials.practice.discarding import ambiguity, discard
from tutorials.practice.round_and_waits import can_fall_short, is_round, waiting_for

LEVELS: Final = (1, 2, 3)
SEEDS: Final = 10**9
#: After this many ambiguous exercises the least ambiguous is used, to keep the wait short.
_TRIES: Final = 4


class Topic(NamedTuple):
    name: Message
    #: A short description of each level, under given rules.
    levels: Callable[[Rules], tuple[Message, Message, Message]]
    make: Callable[[Random, int, Rules], AnyTask]


TOPICS: Final = {
    "round": Topic(
        Message("Is it 圆?"),
        lambda rules: (
            Message("A few cards, in piles"),
            Message("Unsorted, with 别杠") if rules.wilds else Message("Unsorted"),
            Message("A long hand"),
        ),
        is_round,
    ),
    "count": Topic(
        Message("Count this hand"),
        lambda rules: (
            Message("Three groups"),
            Message("A whole hand"),
            Message("With melds and 别杠") if rules.wilds else Message("With melds"),
        ),
        count,
    ),
    "waits": Topic(
        Message("What is it waiting for?"),
        lambda rules: (
            Message("A few loose cards"),
            Message("More loose cards"),
            Message("Mind the {n} 胡", n=rules.min_hu),
        ),
        waiting_for,
    ),
    "discard": Topic(
        Message("What would you discard?"),
        lambda _: (
            Message("One card from 圆"),
            Message("Two cards from 圆"),
            Message("Three cards from 圆"),
        ),
        discard,
    ),
}


def why_not_set(topic: str, level: int, rules: Rules) -> Message | None:
    """Why a level has no exercises under these rules, if that is so."""
    if (topic, level) == ("waits", 3) and not can_fall_short(rules):
        return Message("Not under these rules: a hand that is 圆 nearly always has enough 胡.")
    return None


@lru_cache(maxsize=512)
def exercise(topic: str, level: int, seed: int, rules: Rules = DEFAULT_RULES) -> AnyTask:
    """The exercise for a seed. Raises IllegalError for a level that the rules leave no use for.

    People's results and links hold only the seed and the rules, so a generator must keep its
    order of draws.
    """
    if reason := why_not_set(topic, level, rules):
        raise IllegalError(reason)
    return TOPICS[topic].make(Random(f"practice {topic} {level} {seed}"), level, rules)


def fresh_seed(topic: str, level: int, rng: Random, rules: Rules = DEFAULT_RULES) -> int:
    """A random seed, preferring one whose exercise has few right answers."""
    tried = {}
    for seed in (rng.randrange(SEEDS) for _ in range(_TRIES)):
        tried[seed] = ambiguity(exercise(topic, level, seed, rules))
        if not tried[seed]:
            break
    return min(tried, key=tried.__getitem__)
