"""Users' Markdown as safe HTML, with `[[上大人]]` drawn as cards."""

import re
from collections.abc import Sequence
from hashlib import sha256
from threading import Lock
from typing import Final

import nh3
from cachetools import LRUCache, cached
from flask import has_request_context, request
from markupsafe import Markup, escape

from replay_web.ui.cards.markup import card_html
from replay_web.ui.cards.pictures import cards_url
from schemas import limits
from tutorials.markup import CARDS, card_runs, parser

# Tags and code are matched first, so that only plain text is searched for cards.
_CARDS: Final = re.compile(
    rf'<code>.*?</code>|<(?:"[^"]*"|[^>"])*>|{CARDS}(?P<mark>[。，、；：？！）”.,;:?!)]{{0,2}})',
    re.DOTALL,
)
_ATTRIBUTES: Final = nh3.ALLOWED_ATTRIBUTES | {"li": {"value"}}
_CACHED_CHARACTERS: Final = 8_000_000


def markdown(text: str) -> Markup:
    if not _has_room_for(text):
        return Markup(f"<p>{'<br>'.join(str(escape(text)).splitlines())}</p>")
    return _rendered(text)


def _cache_key(text: str) -> tuple[bytes, str]:
    return sha256(text.encode(errors="surrogatepass")).digest(), cards_url()


# Each entry weighs something, so that empty ones are bounded too.
@cached(LRUCache(_CACHED_CHARACTERS, lambda html: len(html) + 200), _cache_key, Lock())
def _rendered(text: str) -> Markup:
    html = nh3.clean(
        parser().render(text), attributes=_ATTRIBUTES, link_rel="noopener noreferrer nofollow"
    )
    return Markup(_CARDS.sub(_draw_cards, html))


def _has_room_for(text: str) -> bool:
    if not has_request_context():
        return True
    used: int = request.environ.get("huapai.markdown", 0) + len(text)
    request.environ["huapai.markdown"] = used
    return used <= limits.MARKDOWN_CHARACTERS


def _run_html(run: Sequence[str]) -> str:
    """A run longer than any group may be broken across lines."""
    classes = "inline-cards many" if len(run) > 6 else "inline-cards"
    return f'<span class="{classes}">{"".join(map(card_html, run))}</span>'


def _draw_cards(match: re.Match[str]) -> str:
    """The HTML for one `[[…]]`. If it holds anything but cards, it stays as it was typed."""
    runs = card_runs(match[1] or "")
    drawn = [_run_html(run) for run in runs]
    if drawn and match["mark"]:
        # A browser would otherwise let the mark start the next line.
        drawn[-1] = f'<span class="unbroken">{drawn[-1]}{match["mark"]}</span>'
    return " ".join(drawn) or match[0]
