"""Users' Markdown as safe HTML, with `[[上大人]]` drawn as cards."""

import re
from typing import Final

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_cjk_friendly import cjk_friendly

from recorder.notation import parse_hand
from replay_web.cards.markup import card_html
from schemas.errors import HuapaiError

# Images would be fetched from other hosts.
_PARSER: Final = MarkdownIt("js-default", {"breaks": True}).use(cjk_friendly).disable("image")
# Tags and code are matched first, so that only plain text is searched for cards.
_CARDS: Final = re.compile(r'<code>.*?</code>|<(?:"[^"]*"|[^>"])*>|\[\[([^][<>]+)\]\]', re.DOTALL)


def markdown(text: str) -> Markup:
    html = nh3.clean(_PARSER.render(text), link_rel="noopener noreferrer nofollow")
    return Markup(_CARDS.sub(_draw_cards, html))


def _draw_cards(match: re.Match[str]) -> str:
    """Each run of cards between spaces stays together. What is not cards stays text."""
    try:
        runs = [parse_hand(run).all_cards for run in (match[1] or "").split()]
    except HuapaiError:
        runs = []
    drawn = (f'<span class="inline-cards">{"".join(map(card_html, run))}</span>' for run in runs)
    return " ".join(drawn) or match[0]
