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
    r"|[有是算]?(?:多少|[几幾])胡|能?[胡和]了?[吗嗎]|自摸"
    r"|(?<=[碰对對招统統泛扎])了"
)
#: Any other question mark may be a card that was lost on the way.
_CLOSING_QUESTION: Final = re.compile(r"\?(?=[^\w\ufffd]*$)")
_CIRCLED: Final = "①②③④⑤⑥⑦⑧⑨⑩"
_MARKED_NUMBER: Final = re.compile(rf"(?<![0-9])([0-9]{{1,2}})([.)、:\u20e3])|[{_CIRCLED}]")
#: Numbers that could as well be cards: `1 上大人`, `1上大人`, `1，上大人` and `一、上大人`.
_BARE_NUMBERS: Final = (
    re.compile(r"(?<![0-9])([0-9]{1,2})(?=[ ,]*[\u4e00-\u9fff])"),
    re.compile(r"(?<![^\s,;。])([一二三四五六七八九十])[、.]"),
)
_NUMERALS: Final = "一二三四五六七八九十"
#: So many of them in order, each before a group, are no cards.
_LEAST_BARE_NUMBERS: Final = 6
_CHINESE_NEXT: Final = re.compile(r" *[\u4e00-\u9fff]")


def without_trimmings(text: str) -> str:
    """The text with spaces for words that are about the hand, so that nothing else moves."""
    return _CLOSING_QUESTION.sub(" ", _TRIMMINGS.sub(lambda found: " " * len(found[0]), text))


def list_numbers(text: str) -> list[re.Match[str]]:
    """The numbers of the list that the text is. None if its digits are cards, as in `1、2、3`."""
    return _marked_numbers(text) or _bare_numbers(text)


def _bare_numbers(text: str) -> list[re.Match[str]]:
    for pattern in _BARE_NUMBERS:
        numbers = list(pattern.finditer(text))
        in_order = all(value_of(number) == at for at, number in enumerate(numbers, 1))
        if len(numbers) >= _LEAST_BARE_NUMBERS and in_order and _are_groups(text, numbers):
            return numbers
    return []


def _are_groups(text: str, numbers: list[re.Match[str]]) -> bool:
    items = [text[one.end() : after.start()] for one, after in pairwise(numbers)]
    items.append(text[numbers[-1].end() :])
    return all(sum(map(str.isalnum, item)) >= 2 for item in items)


def _marked_numbers(text: str) -> list[re.Match[str]]:
    first = _MARKED_NUMBER.search(text)
    if not first or any(map(str.isalnum, text[: first.start()])):
        return []
    mark = first[2]
    numbers = [found for found in _MARKED_NUMBER.finditer(text) if found[2] == mark]
    if len(numbers) == 1:
        return numbers if mark in (".", ")") and _CHINESE_NEXT.match(text, first.end()) else []
    # 、 also stands between single cards, so it takes more to make a list.
    enough = len(numbers) > 2 or mark != "、"
    return numbers if enough and _are_groups(text, numbers) and value_of(first) == 1 else []


def value_of(number: re.Match[str]) -> int:
    if not number[1]:
        return _CIRCLED.index(number[0]) + 1
    return int(number[1]) if number[1].isdigit() else _NUMERALS.index(number[1]) + 1
