"""The topics of generated exercises, and their levels."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Final, NamedTuple

from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.grading import AnyTask
from tutorials.practice.counting import count
from tutorials.practice.discarding import ambiguity, discard
from tutorials.practice.round_and_waits import is_round, waiting_for

LEVELS: Final = (1, 2, 3)
SEEDS: Final = 10**9
#: After this many ambiguous exercises the least ambiguous is used, to keep the wait short.
_TRIES: Final = 4


class Topic(NamedTuple):
    name: Message
    #: A short description of each level.
    levels: tuple[Message, Message, Message]
    make: Callable[[Random, int, Rules], AnyTask]


TOPICS: Final = {
    "round": Topic(
        Message("Is it 圆?"),
        (Message("A few cards, in piles"), Message("Unsorted, with 别杠"), Message("A long hand")),
        is_round,
    ),
    "count": Topic(
        Message("Count this hand"),
        (Message("Three groups"), Message("A whole hand"), Message("With melds and 别杠")),
        count,
    ),
    "waits": Topic(
        Message("What is it waiting for?"),
        (Message("A few loose cards"), Message("More loose cards"), Message("Mind the 17 胡")),
        waiting_for,
    ),
    "discard": Topic(
        Message("What would you discard?"),
        (Message("One card from 圆"), Message("Two cards from 圆"), Message("Three cards from 圆")),
        discard,
    ),
}


@lru_cache(maxsize=512)
def exercise(topic: str, level: int, seed: int) -> AnyTask:
    """The exercise for a seed, under the default rules.

    People's results and links hold only the seed, so a generator must keep its order of draws.
    """
    return TOPICS[topic].make(Random(f"practice {topic} {level} {seed}"), level, DEFAULT_RULES)


def fresh_seed(topic: str, level: int, rng: Random) -> int:
    """A random seed, preferring one whose exercise has few right answers."""
    tried = {}
    for seed in (rng.randrange(SEEDS) for _ in range(_TRIES)):
        tried[seed] = ambiguity(exercise(topic, level, seed))
        if not tried[seed]:
            break
    return min(tried, key=tried.__getitem__)
