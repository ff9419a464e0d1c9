"""Text for users, kept as a template and its values until the reader's language is known.

Templates are English. Each folder's Chinese is in the `zh.po` beside its code.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal, Self

if TYPE_CHECKING:
    from pydantic_core import CoreSchema

Language = Literal["zh", "en"]
LANGUAGES: Final[tuple[Language, ...]] = ("zh", "en")

ROOT: Final = Path(__file__).parent.parent
# Lowest first, so that a short command reads only the catalogues that it needs.
PACKAGES: Final = ("schemas", "recorder", "tutorials", "replay_web")

# ui/static/words.js spaces a page's own sentences in the same way.
#: The placeholders that may hold a name, which can be Chinese or Latin.
_NAME: Final = re.compile(r"(\{(?:names?|other|player|seat|dealer|rester)\})")
_HAN: Final = "\u3400-\u9fff"
_LATIN: Final = "0-9A-Za-zÀ-ɏ"
_BOTH_CHINESE: Final = re.compile(f"[{_HAN}\u3001-\u303f\uff01-\uff60]{{2}}")
_MIXED: Final = re.compile(f"[{_HAN}][{_LATIN}]|[{_LATIN}][{_HAN}]")


class Message:
    """A sentence with `{name}` placeholders. Values may be messages themselves."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    @classmethod
    def plural(cls, one: str, many: str, n: int, /, **values: object) -> Self:
        """The form that English uses for `n`, which is also the value of `{n}`."""
        return cls(one if n == 1 else many, n=n, **values)

    def render(self, lang: Language) -> str:
        return self._fill(translate(self.template, lang), lang)

    def _fill(self, template: str, lang: Language) -> str:
        values = dict(self.values)
        for name, value in self.values.items():
            if type(value) is Message and f"“{{{name}}}”" in template:
                # A phrase that is quoted whole drops its own quotes: “对五”, not ““对五””.
                bare = translate(value.template, lang).replace("“", "").replace("”", "")
                values[name] = value._fill(bare, lang)
            elif isinstance(value, Message):
                values[name] = value.render(lang)
        if lang == "zh" and len(parts := _NAME.split(template)) > 1:
            return reduce(_join_chinese, (part.format_map(values) for part in parts))
        return template.format_map(values)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> "CoreSchema":
        """A model holds the message, and writes it to JSON in the `lang` of its dump's context."""
        from pydantic_core import PydanticSerializationUnexpectedValue, core_schema

        def render(value: object, info: core_schema.SerializationInfo[Any]) -> object:
            # In a union such as `Message | str`, pydantic offers this serializer every value.
            if not isinstance(value, Message):
                raise PydanticSerializationUnexpectedValue("Not a Message")
            return value.render(info.context["lang"]) if info.mode_is_json() else value

        in_words = core_schema.plain_serializer_function_ser_schema(render, info_arg=True)
        return core_schema.json_or_python_schema(
            core_schema.str_schema(), core_schema.is_instance_schema(cls), serialization=in_words
        )

    def __str__(self) -> str:
        return self.render("en")

    def __repr__(self) -> str:
        return f"Message({self.render('en')!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Joined(Message):
    """Several parts with each language's own punctuation between them."""

    __slots__ = ("between", "parts")
    _MARKS: Final = {
        "items": {"en": ", ", "zh": "、"},
        "clauses": {"en": ", ", "zh": "，"},
        "statements": {"en": "; ", "zh": "；"},
        "sentences": {"en": " ", "zh": ""},
        "paragraphs": {"en": "\n\n", "zh": "\n\n"},
    }

    def __init__(
        self,
        parts: Iterable[Message | str],
        between: Literal["items", "clauses", "statements", "sentences", "paragraphs"] = "items",
    ) -> None:
        self.template = ""
        self.values = {}
        self.parts = tuple(parts)
        self.between = between

    def render(self, lang: Language) -> str:
        return self._MARKS[self.between][lang].join(
            part.render(lang) if isinstance(part, Message) else part for part in self.parts
        )


def _join_chinese(left: str, right: str) -> str:
    """With a space between Chinese and a Latin letter or a digit, and none within Chinese."""
    before, after = left.rstrip(" "), right.lstrip(" ")
    joint = before[-1:] + after[:1]
    if _BOTH_CHINESE.match(joint):
        return before + after
    return f"{before} {after}" if _MIXED.match(joint) else left + right


def translate(template: str, lang: Language) -> str:
    """A template in a language, its placeholders unfilled."""
    return template if lang == "en" else _chinese(template)


def catalogue_paths() -> Iterator[Path]:
    for package in PACKAGES:
        yield from _catalogues_of(package)


@cache
def _catalogues_of(package: str) -> list[Path]:
    return sorted((ROOT / package).rglob("zh.po"), key=lambda path: (len(path.parts), path))


@cache
def read_catalogue(path: Path) -> dict[str, str]:
    """English to Chinese. Both English forms of a plural map to the one Chinese form."""
    from babel.messages.pofile import read_po  # Slow to import, and English does without.

    chinese = {}
    with path.open("rb") as file:
        for entry in read_po(file):
            forms = [entry.id] if isinstance(entry.id, str) else entry.id
            text = entry.string if isinstance(entry.string, str) else (entry.string or [""])[0]
            chinese.update({form: text for form in forms if form and text})
    return chinese


@cache
def _chinese(template: str) -> str:
    found = (read_catalogue(path).get(template) for path in catalogue_paths())
    return next(filter(None, found), template)
