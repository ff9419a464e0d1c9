"""The reader's language, and messages rendered in it."""

from functools import lru_cache
from typing import Any

from flask import Response, request
from flask.json.provider import DefaultJSONProvider
from pydantic import BaseModel
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from schemas.messages import LANGUAGES, Language, Message

_A_YEAR = 365 * 24 * 3600


def language() -> Language:
    """The reader's language: from `?lang=`, else from the cookie, else from Accept-Language."""
    # A page asks once for each of its messages.
    environ = request.environ
    if "huapai.language" not in environ:
        environ["huapai.language"] = _wished_language()
    known: Language = environ["huapai.language"]
    return known


def _wished_language() -> Language:
    chosen = _first_known(request.args.get("lang"), request.cookies.get("lang"))
    return chosen or _accepted_language(request.headers.get("Accept-Language", ""))


@lru_cache(maxsize=64)
def _accepted_language(header: str) -> Language:
    ranked = parse_accept_header(header, LanguageAccept)
    accepted = [tag.lower()[:2] for tag, quality in ranked if quality]
    return _first_known(*accepted) or ("en" if any(tag.isalpha() for tag in accepted) else "zh")


def _first_known(*wishes: str | None) -> Language | None:
    return next((known for wish in wishes for known in LANGUAGES if wish == known), None)


def say(message: Message | str) -> str:
    return message.render(language()) if isinstance(message, Message) else message


def remember_language(response: Response) -> Response:
    if (chosen := request.args.get("lang")) in LANGUAGES:
        response.set_cookie("lang", chosen, _A_YEAR, samesite="Lax", secure=request.is_secure)
    return response


class MessageJSON(DefaultJSONProvider):
    """JSON with characters written out, and any Message in the reader's language."""

    ensure_ascii = False
    sort_keys = False

    def dumps(self, obj: Any, **options: Any) -> str:
        lang: Language | None = None

        def default(value: Any) -> Any:
            nonlocal lang
            if isinstance(value, BaseModel):
                return value.model_dump(mode="json", context={"lang": language()})
            if isinstance(value, Message):
                lang = lang or language()
                return value.render(lang)
            return value.isoformat() if hasattr(value, "isoformat") else self.default(value)

        return super().dumps(obj, **{"default": default} | options)
