"""A card in a page that the server renders. ui/static/cards.js makes the same in a browser."""

from functools import lru_cache

from markupsafe import Markup

from replay_web.ui.cards.pictures import WIDTHS, cards_url
from schemas.cards import PINYIN

_CARD = Markup(
    '<span class="card" role="img" aria-label="{face}" data-face="{face}" data-pinyin="{pinyin}">'
    '<img src="{url}/{face}-{width}.webp" alt="" draggable="false"></span>'
)


def card_html(face: str, large: bool = False) -> Markup:
    return _card_html(cards_url(), face, large)


@lru_cache(maxsize=1024)
def _card_html(url: str, face: str, large: bool) -> Markup:
    return _CARD.format(face=face, pinyin=PINYIN[face], url=url, width=WIDTHS[large])
