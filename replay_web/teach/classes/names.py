"""The name of a pupil or a class, as it is typed."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from schemas import limits
from schemas.errors import UnreadableError
from schemas.messages import Message


def _tidy_name(typed: str) -> str:
    """Normalize Unicode and spaces and drop invisible characters, so look-alike names are equal."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    name = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if not name:
        raise UnreadableError(Message("A name is needed."))
    return name


# The length is checked after tidying, since a few letters grow when they are normalized.
Name = Annotated[str, AfterValidator(_tidy_name), Field(max_length=limits.NAME_CHARACTERS)]
