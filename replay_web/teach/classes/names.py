"""The name of a pupil or a class, as it is typed."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from schemas import limits
from schemas.errors import UnreadableError
from schemas.messages import Message


def _tidy_name(typed: str) -> str:
    """On one line, and without what is invisible, so that two names never only look alike."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    name = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if not name:
        raise UnreadableError(Message("A name is needed."))
    return name


# Measured once it is tidy, since a few letters grow when they are normalized.
Name = Annotated[str, AfterValidator(_tidy_name), Field(max_length=limits.NAME_CHARACTERS)]
