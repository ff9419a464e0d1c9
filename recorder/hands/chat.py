"""What a chat message adds to a typed hand: a label, list numbers, emoji and a question."""

import re
from itertools import pairwise
from typing import Final

_EMOTICONS: Final = (
    "微笑|捂脸|呲牙|偷笑|憨笑|奸笑|破涕为笑|流泪|大哭|疑问|发呆|得意|旺柴|强|抱拳|握手|玫瑰|ok"
)
_TRIMMINGS: Final = re.compile(
    r"(?:我的?)?(?:手牌|(?:手[上里裡中]的?牌?|[这這][手副把]牌|牌|桌上|[门門]前)(?= *:))"
    r"|\b(?:my )?(?:hand|melds?)\b"
    rf"|\[(?:{_EMOTICONS})\]"
    r"|共? ?(?<![0-9])2[56] ?[张張]牌?"
    r"|[有是算]?(?:多少|[几幾])胡|能?[胡和]了?[吗嗎]"
)
#: Any other question mark may be a card that was lost on the way.
_CLOSING_QUESTION: Final = re.compile(r"\?(?=[^\w\ufffd]*$)")
_CIRCLED: Final = "①②③④⑤⑥⑦⑧⑨⑩"
_MARKED_NUMBER: Final = re.compile(rf"(?<![0-9])([0-9]{{1,2}})([.)、:\u20e3])|[{_CIRCLED}]")
_CHINESE_NEXT: Final = re.compile(r" *[\u4e00-\u9fff]")


def without_trimmings(text: str) -> str:
    """The text with spaces for words that are about the hand, so that nothing else moves."""
    return _CLOSING_QUESTION.sub(" ", _TRIMMINGS.sub(lambda found: " " * len(found[0]), text))


def list_numbers(text: str) -> list[re.Match[str]]:
    """The numbers of the list that the text is. None if its digits are cards, as in `1、2、3`."""
    first = _MARKED_NUMBER.search(text)
    if not first or any(map(str.isalnum, text[: first.start()])):
        return []
    mark = first[2]
    numbers = [found for found in _MARKED_NUMBER.finditer(text) if found[2] == mark]
    if len(numbers) == 1:
        return numbers if mark in (".", ")") and _CHINESE_NEXT.match(text, first.end()) else []
    items = [text[one.end() : after.start()] for one, after in pairwise(numbers)]
    items.append(text[numbers[-1].end() :])
    # 、 also stands between single cards, so it takes more to make a list.
    enough = len(items) > 2 or mark != "、"
    groups = all(sum(map(str.isalnum, item)) >= 2 for item in items)
    return numbers if enough and groups and value_of(first) == 1 else []


def value_of(number: re.Match[str]) -> int:
    return int(number[1]) if number[1] else _CIRCLED.index(number[0]) + 1
