"""The hands that the rule book and the scoring sheet count, fitted to the rules."""

from typing import Final, NamedTuple

from recorder.hands.notation import parse_hand
from recorder.scoring.scorer import Score, score
from schemas.cards import WILD
from schemas.rules import Rules

#: Each example is the first of its hands that does what the text says of it.
_WINNING: Final = (
    "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六",
    "上大人 可知礼 化三千 七十土 八九子 孔乙己 二四 统:五五花五别杠 对:六六六",
    "上大人 可知礼 化三千 七十土 八九子 孔乙己 二四 泛:五五五花五别杠 对:六六六",
)
_SHORT: Final = (
    "上大人 可知礼 化三千 七十土 八九子 孔乙己 四五六 二二 对:六六六",
    "上大人 可知礼 化三千 孔孔孔 子子子 土土土 四六 对:二二二 对:十十十",
)
_MELDED: Final = (
    "上大人 化花三千 七八花九 子子 对:二二二 对:土土土 对:十十十 招:礼礼礼礼 统:七七花七别杠"
)


class Example(NamedTuple):
    #: As a typed hand.
    text: str
    score: Score


def winning_hand(rules: Rules) -> Example:
    return next(each for text in _WINNING if (each := _scored(text, rules)).score.wins)


def short_hand(rules: Rules) -> Example | None:
    """A hand that is 圆 with too few 胡. None if the rules ask for so few that hardly any is."""
    return next((each for text in _SHORT if not (each := _scored(text, rules)).score.wins), None)


def melded_hand(rules: Rules) -> Example:
    """A hand with five melds."""
    return _scored(_MELDED, rules)


def fitted(text: str, rules: Rules) -> str:
    """The cards made legal: a 对 over the limit becomes a 招, and a missing 别杠 a flower.

    A 别杠 must come straight after the flowered card that it stands for.
    """
    groups, duis = [], 0
    for group in text.split():
        if group.startswith("对:") and (duis := duis + 1) > rules.max_dui:
            groups.append(f"招:{group[2:]}{group[-1]}")
        elif group.endswith(WILD) and not rules.wilds:
            groups.append(group[:-2] + group[-4:-2])
        else:
            groups.append(group)
    return " ".join(groups)


def _scored(text: str, rules: Rules) -> Example:
    text = fitted(text, rules)
    return Example(text, score(parse_hand(text, rules=rules), rules))
