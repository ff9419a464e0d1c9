"""The rule book's examples. Only the cards are written here; the scorer computes every figure."""

from functools import lru_cache
from typing import Final

from recorder.hands.groups import SENTENCES
from recorder.hands.notation import parse_hand
from recorder.scoring.hu_table import Group, score_group
from recorder.scoring.partial_hand import count_so_far
from recorder.wording.score_text import explain_group, explain_score
from replay_web.tools.rulebook.api_models import RuleBookHand
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.example_hands import fitted, melded_hand, short_hand, winning_hand

_GROUPS: Final = ("可知礼", "孔花乙己", "三四花五", "九九花九", "招:礼礼礼礼", "统:五五花五别杠")


@lru_cache(maxsize=64)
def hands(rules: Rules) -> dict[str, RuleBookHand]:
    examples = {
        "winning": winning_hand(rules),
        "short": short_hand(rules),
        "melded": melded_hand(rules),
    }
    return {
        name: {**explain_score(each.score.tally, rules, each.score), "text": each.text}
        for name, each in examples.items()
        if each and each.score.tally
    }


def sentences(rules: Rules) -> list[Group]:
    return [score_group("ju", tuple(sentence), sentence, None, rules) for sentence in SENTENCES]


@lru_cache(maxsize=64)
def groups(rules: Rules) -> list[tuple[Group, Message]]:
    """Example groups, each with the explanation of its 胡, with no 主精 doubling."""
    typed = (parse_hand(fitted(text, rules), rules=rules) for text in _GROUPS)
    found = (count_so_far(hand, rules).tally.groups[0] for hand in typed)
    plain = (score_group(group.kind, group.cards, group.characters, None, rules) for group in found)
    return [(group, explain_group(group, rules)) for group in plain]
