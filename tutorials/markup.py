"""Our Markdown, on a page or on paper: CommonMark with tables, and `[[上大人]]` for cards."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Final

from recorder.hands.notation import parse_hand
from schemas.errors import HuapaiError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

#: A regular expression for `[[…]]`. Its group is the text inside, which may or may not be cards.
CARDS: Final = r"\[\[([^][<>]+)\]\]"


@cache
def parser() -> "MarkdownIt":
    # Imported here, since checking a lesson writes Markdown and reads none.
    from tutorials.markdown_dialect import Dialect

    return Dialect()


def card_runs(text: str) -> list[tuple[str, ...]]:
    """The cards of each space-separated word of `text`. Empty if it is not cards."""
    try:
        runs = [parse_hand(run).all_cards for run in text.split()]
    except HuapaiError:
        return []
    return runs if any(runs) else []


def cards_markup(cards: Iterable[str]) -> str:
    """Markdown that shows these cards side by side."""
    return f"[[{''.join(cards)}]]"
