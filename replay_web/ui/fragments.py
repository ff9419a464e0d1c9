"""Fragment caching: HTML that is the same for many visitors is rendered once in each process."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Final

from cachetools import LRUCache, cached
from flask import request
from markupsafe import Markup

from replay_web.platform.language import language

_CHARACTERS: Final = 4_000_000
#: What an entry weighs beside its HTML, so that empty ones are bounded too.
_ENTRY: Final = 200


def fragment(*key: Hashable, caller: Callable[[], Markup]) -> Markup:
    """In a template, `{% call fragment("name", …) %}`.

    The key is short. It names the fragment, and holds all that it depends on but the language.
    Nothing is invalidated, so what can change must be in the key by its content or its version.
    """
    return _rendered((language(), request.script_root, *key), caller)


@cached(LRUCache(_CHARACTERS, lambda html: len(html) + _ENTRY), lambda key, _: key, Lock())
def _rendered(key: Hashable, render: Callable[[], Markup]) -> Markup:
    return render()
