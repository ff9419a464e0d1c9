"""Search terms. A word of a query matches a game if it is a prefix of one of the game's terms.

Chinese has no spaces, so every suffix of a run of Chinese is a term: 周五夜场 is found by 夜场.
A filter is a term too, such as #shared#, which lets one index serve any mix of search and filters.
"""

import re
import unicodedata
from typing import Final

from replay_web.games.library.models import Game
from schemas.messages import LANGUAGES, Message

_TERM_CHARACTERS: Final = 12
_CHINESE: Final = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_WORD: Final = re.compile(
    rf"([{_CHINESE}]+)|\d+|[^\W\d_{_CHINESE}]+|[\u2600-\u27bf\U0001f300-\U0001faff]"
)


def _words(text: str) -> list[re.Match[str]]:
    """The text's words, with case, accents and full-width forms folded. Group 1 is Chinese."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return list(_WORD.finditer("".join(c for c in plain if not unicodedata.combining(c))))


def query_terms(query: str) -> list[str]:
    return list(dict.fromkeys(word[0][:_TERM_CHARACTERS] for word in _words(query)))


def filter_term(name: str) -> str:
    return f"#{name}#"


def game_terms(game: Game) -> set[str]:
    texts = {game.title or ""}
    for name in {*game.names, *game.plain_names}:
        texts |= {name.render(lang) for lang in LANGUAGES} if isinstance(name, Message) else {name}
    terms = {
        word[0][start : start + _TERM_CHARACTERS]
        for word in _words(" ".join(texts))
        for start in range(len(word[0]) if word[1] else 1)
    }
    filters = {
        game.result: True,
        game.preset or "custom": True,
        "two": len(game.players) == 2,
        "unknown": bool(game.unknown_rules),
        "played": game.seat is not None,
        "won": game.seat is not None and game.seat == game.winner,
        "annotated": game.annotated,
        "shared": game.shared,
        # The library's count leaves out whatever has this term.
        "deleted": game.deleted_at is not None or game.shelved,
    }
    return terms | {filter_term(name) for name, holds in filters.items() if holds}
