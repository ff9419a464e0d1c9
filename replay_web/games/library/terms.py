"""Search terms. A game is found by the beginning of any of its terms.

Chinese has no spaces, so a run of it gives a term from each character on. A filter is a term
too, which lets one index serve any mix of search and filters.
"""

import re
import unicodedata
from typing import Final

from replay_web.games.library.models import Game
from schemas.messages import LANGUAGES, Message

_LONGEST: Final = 12
_CHINESE: Final = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_WORD: Final = re.compile(
    rf"([{_CHINESE}]+)|\d+|[^\W\d_{_CHINESE}]+|[\u2600-\u27bf\U0001f300-\U0001faff]"
)


def _words(text: str) -> list[re.Match[str]]:
    """Without case, accents or full-width forms."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return list(_WORD.finditer("".join(c for c in plain if not unicodedata.combining(c))))


def query_terms(query: str) -> list[str]:
    return list(dict.fromkeys(word[0][:_LONGEST] for word in _words(query)))


def filter_term(name: str) -> str:
    return f"#{name}#"


def game_terms(game: Game) -> set[str]:
    texts = {game.title or ""}
    for name in game.names:
        texts |= {name.render(lang) for lang in LANGUAGES} if isinstance(name, Message) else {name}
    terms = {
        word[0][start : start + _LONGEST]
        for word in _words(" ".join(texts))
        for start in range(len(word[0]) if word[1] else 1)
    }
    filters = {
        game.result: True,
        game.preset or "custom": True,
        "played": game.seat is not None,
        "won": game.seat is not None and game.seat == game.winner,
        "annotated": game.annotated,
        "shared": game.shared,
        "deleted": game.deleted_at is not None,
    }
    return terms | {filter_term(name) for name, holds in filters.items() if holds}
