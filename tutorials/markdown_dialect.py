"""CommonMark, changed so that what people type as plain text stays as they typed it.

Most who write a note have never heard of Markdown. So a mark is read as Markdown only where it is
unlikely to be a sum, a blank to fill in or a smiley. docs/records.md lists the differences.
"""

import re
from collections.abc import Callable
from typing import Final
from unicodedata import east_asian_width

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

_BlockRule = Callable[[StateBlock, int, int, bool], bool]

_ADDRESS: Final = re.compile(r"(?:https?|ftp|mailto|tel):|\.{0,2}/|[#?]", re.IGNORECASE)
_OPENING: Final = frozenset("([\"'`（“‘《〈「『【")
_CLOSING: Final = frozenset(")]）”’》〉」』】，。、；：！？")
_CLAUSE_END: Final = re.compile(r"[\n，。；！？]")
_SUM_REACH: Final = 40
#: At the end of a line, or the arm of a smiley such as \(^o^)/.
_PLAIN_BACKSLASH: Final = re.compile(r"\\(?:\n|[(^][^\\\s]{1,12}/)")


class Dialect(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("js-default", {"breaks": True})
        # Images would be fetched from other hosts. An indented line is not code, and a line of
        # dashes does not make the text above it a heading.
        self.disable(["image", "code", "lheading", "strikethrough"])
        self.inline.ruler2.enable("strikethrough")
        self.inline.ruler.at("emphasis", _paired_marks)
        self.inline.ruler.before("escape", "plain_backslash", _plain_backslash)
        self.core.ruler.after("block", "typed_numbers", _keep_typed_numbers)
        # ~~~ is a divider, ">17" a comparison, and "+ 2 胡" or "- 3" a line of a sum.
        # A browser would show a list's "1)" as "1.".
        self._except("fence", rules_block.fence, r"~")
        self._except("blockquote", rules_block.blockquote, r">[\d=_.<]")
        self._except("list", rules_block.list_block, r"\d+\)|\+ +\d|[-*+](?: +[\d.]+)? *$")

    def validateLink(self, url: str) -> bool:
        """Only an address makes a link, so `[注]: 主精` and `[[五]](主精)` are text."""
        return bool(_ADDRESS.match(url))

    def _except(self, name: str, rule: _BlockRule, plain: str) -> None:
        """Keep a block rule from the lines that start like `plain`."""
        is_plain, ruler = re.compile(plain).match, self.block.ruler

        def guarded(state: StateBlock, line: int, end: int, silent: bool) -> bool:
            start = state.bMarks[line] + state.tShift[line]
            if is_plain(state.src, start, state.eMarks[line]):
                return False
            return rule(state, line, end, silent)

        blocks = ("paragraph", "reference", "blockquote", "list")
        interrupts = [block for block in blocks if rule in ruler.getRules(block)]
        ruler.at(name, guarded, {"alt": interrupts})


def _paired_marks(state: StateInline, silent: bool) -> bool:
    """Read a run of `*`, `_` or `~` as usual, then decide afresh what it may open and close."""
    start, known = state.pos, len(state.delimiters)
    if not (emphasis.tokenize(state, silent) or strikethrough.tokenize(state, silent)):
        return False
    marks = state.delimiters[known:]
    opens, closes = _roles(state.src, start, state.pos, marks[0].open, marks[0].close)
    for mark in marks:
        mark.open, mark.close = opens, closes
    return True


def _roles(text: str, start: int, end: int, opens: bool, closes: bool) -> tuple[bool, bool]:
    """Whether the run `text[start:end]` opens and closes, given what CommonMark says."""
    run, before, after = text[start:end], text[start - 1 : start] or " ", text[end : end + 1] or " "
    if run[0] != "_" and (_is_wide(before) or _is_wide(after)):
        # Chinese has no spaces to show which side a mark is on, as in **重点。**后面.
        opens = not after.isspace() and after not in _CLOSING
        closes = not before.isspace() and before not in _OPENING
    starts_words = after.isalnum() or after in _OPENING
    if run == "*":
        if _multiplies(text, start, before, after):
            return False, False
        return opens and starts_words, closes
    if run[0] == "*":
        # A power, or the hidden digits of a telephone number.
        return (False, False) if before.isdigit() and after.isdigit() else (opens, closes)
    if run[0] == "~":
        # After a word it is a tone of voice: 好的~~谢谢~~
        return run == "~~" and opens and not before.isalnum(), run == "~~" and closes
    # Several underscores are a blank to fill in, unless they are round an English word.
    stresses = starts_words if run == "_" else run == "__" and after.isascii() and after.isalpha()
    return opens and stresses, closes


def _multiplies(text: str, at: int, before: str, after: str) -> bool:
    """Whether the star at `at` stands between two terms of a sum."""
    if not ((before.isalnum() or before in ")]）%") and (after.isalnum() or after in "([（")):
        return False
    if before.isdigit() or after.isdigit() or (before + after).isascii():
        return True
    # Between Chinese words only an equals sign tells 底分*倍数*人数 from 这是*重点*内容.
    clause = (
        _CLAUSE_END.split(text[max(0, at - _SUM_REACH) : at])[-1]
        + _CLAUSE_END.split(text[at : at + _SUM_REACH])[0]
    )
    return any(sign in clause for sign in ("=", "＝", "等于"))


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _plain_backslash(state: StateInline, silent: bool) -> bool:
    if not _PLAIN_BACKSLASH.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "\\"
    state.pos += 1
    return True


def _keep_typed_numbers(state: StateCore) -> None:
    """Give a list's item its own number wherever a browser would count to another."""
    counted: list[int] = []
    for token in state.tokens:
        if token.type == "ordered_list_open":
            counted.append(int(token.attrs.get("start", 1)))
        elif token.type == "ordered_list_close":
            counted.pop()
        elif token.type == "list_item_open" and token.info:
            if (typed := int(token.info)) != counted[-1]:
                token.attrs["value"] = typed
            counted[-1] = typed + 1
