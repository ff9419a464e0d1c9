"""JSON that came through a chat or a word processor: what can be undone, and what only named."""

import re
from typing import Final

from schemas import limits
from schemas.errors import UnreadableError
from schemas.messages import Message

_STRING: Final = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
_FENCE: Final = r"```+|~~~+"
_OPENING_FENCE: Final = re.compile(rf"(?:{_FENCE})[^\n{{\[]*")
_STRING_OR_FENCE: Final = re.compile(rf"{_STRING}|(?P<fence>{_FENCE})")
_ODD_SPACE: Final = r"[^\S \t\r\n]|[\u200b-\u200f\u202a-\u202e\u2060\ufeff]"
_STRING_OR_ODD_SPACE: Final = re.compile(rf"({_STRING})|(?:{_ODD_SPACE})++")
#: Strings and gaps that are looked at: more than any file within the limits has.
_MOST_PARTS: Final = 6 * limits.JSON_VALUES
_CURLY: Final = "“”„‘’＂"


def as_written(text: str) -> str:
    """The text without a Markdown fence, the words round that, or odd spaces between values.

    No string is changed, and every line keeps its number.
    """
    spaced = _STRING_OR_ODD_SPACE.sub(lambda at: at[1] or " " * len(at[0]), text, _MOST_PARTS)
    return (_unfenced(spaced) if re.search(_FENCE, spaced) else spaced).rstrip()


def _unfenced(text: str) -> str:
    opening = _OPENING_FENCE.search(text)
    if not opening or re.search(r'\{\s*"', text[: opening.start()]):
        start, blank = 0, ""
    else:
        start = opening.end()
        blank = "\n" * text.count("\n", 0, start) + " " * (start - text.rfind("\n", 0, start) - 1)
    closing = next((at for at in _STRING_OR_FENCE.finditer(text, start) if at["fence"]), None)
    if closing and re.search(_FENCE, text[closing.end() :]):
        raise UnreadableError(
            Message("This holds several blocks between ``` marks. Give one at a time.")
        )
    return blank + text[start : closing.start() if closing else None]


def likely_cause(before: str, rest: str) -> Message | None:
    """Why reading stopped between these two parts of a text, if it is one of the usual reasons."""
    found, line = rest[:1], before.rpartition("\n")[2]
    if found in tuple("，：｛｝［］【】"):
        return Message(
            "It has the Chinese mark {mark} where the English one is needed.", mark=found
        )
    # A string that a curly quote should have closed runs on to the next quote or the line's end.
    if found in tuple(_CURLY) or re.search(rf"[{_CURLY}][\s,:\]}}]*\"?$", line[-40:]):
        return Message('It has curly quotes (“ ”) where straight ones (") are needed.')
    if found == "'":
        return Message("It has single quotes (') where double ones (\") are needed.")
    if found in ("]", "}") and before.rstrip().endswith(","):
        return Message("The comma before this bracket should be taken out.")
    if found in ("\r", "\n"):
        return Message("A line ends inside quotes. Close them, or write the line break as \\n.")
    if rest.startswith(("//", "/*", "#")):
        return Message("Comments are not allowed.")
    if rest.startswith(("...", "…")):
        return Message("Something was left out at the dots. Copy the whole text.")
    if not before.strip():
        return Message("It should begin with a curly bracket. Take out anything before that.")
    return None
