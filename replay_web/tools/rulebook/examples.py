"""The rule book's examples. Only the cards are written here; the scorer computes every figure."""

from functools import cache
from typing import Final, NamedTuple

from recorder.hands.groups import SENTENCES
from recorder.hands.notation import parse_hand
from recorder.scoring.hu_table import Group, score_group
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import score
from recorder.wording.score_text import explain_group, explain_score
from replay_web.tools.rulebook.api_models import RuleBookHand, RuleBookHands
from schemas.messages import Message
from schemas.rules import PRESETS, Rules

_HANDS: Final = {
    "winning": "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六",
    "short": "上大人 可知礼 化三千 七十土 八九子 孔乙己 四五六 二二 对:六六六",
    "melded": (
        "上大人 化花三千 七八花九 子子 对:二二二 对:土土土 对:十十十 招:礼礼礼礼 统:七七花七别杠"
    ),
}
_GROUPS: Final = ("可知礼", "孔花乙己", "三四花五", "九九花九", "招:礼礼礼礼", "统:五五花五别杠")


#: For each house rule that changes a count, cards that show it.
_DIFFERENCES: Final = {
    "main_jing": "花七十土 花七八九 对:三三三",
    "wild_table": "花五花五别杠",
    "zhao_table": "招:五五五花五",
}


class Difference(NamedTuple):
    """Groups whose 胡 depends on one house rule."""

    groups: tuple[Group, ...]
    #: By preset: their 胡 when that one rule has the preset's value.
    hu: dict[str, int]


@cache
def hands(rules: Rules) -> RuleBookHands:
    return RuleBookHands(
        winning=_scored(_HANDS["winning"], rules),
        short=_scored(_HANDS["short"], rules),
        melded=_scored(_HANDS["melded"], rules),
    )


def _scored(text: str, rules: Rules) -> RuleBookHand:
    result = score(parse_hand(text, rules=rules), rules)
    assert result.tally
    return {**explain_score(result.tally, rules, result), "text": text}


def sentences(rules: Rules) -> list[Group]:
    return [score_group("ju", tuple(sentence), sentence, None, rules) for sentence in SENTENCES]


@cache
def groups(rules: Rules) -> list[tuple[Group, Message]]:
    """Example groups, each with the explanation of its 胡, with no 主精 doubling."""
    found = (count_so_far(parse_hand(text, rules=rules), rules).tally.groups[0] for text in _GROUPS)
    plain = (score_group(group.kind, group.cards, group.characters, None, rules) for group in found)
    return [(group, explain_group(group, rules)) for group in plain]


@cache
def differences() -> dict[str, Difference]:
    found = {}
    for name, text in _DIFFERENCES.items():
        tallies = {
            key: count_so_far(parse_hand(text), Rules(**{name: getattr(rules, name)})).tally
            for key, rules in PRESETS.items()
        }
        hu = {key: tally.hu for key, tally in tallies.items()}
        found[name] = Difference(tallies["source"].groups, hu)
    return found
