"""Fragment caching: HTML that is the same for many visitors is rendered once in each process."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from flask import request
from markupsafe import Markup

from replay_web.platform.language import language


def fragment(*key: Hashable, caller: Callable[[], Markup]) -> Markup:
    """In a template, `{% call fragment("name", …) %}`.

    The key names the fragment, and holds all that it depends on apart from the language. Nothing is
    ever invalidated, so a part that can change must be in the key by its content or its version.
    """
    kept = _place(language(), request.script_root, *key)
    if not kept:
        kept.append(caller())
    return kept[0]


@lru_cache(maxsize=2048)
def _place(*key: Hashable) -> list[Markup]:
    return []
