"""Preparing a teacher's photo for use in a lesson."""

from typing import Final

from tutorials.decks.photos import jpeg, open_photo
from tutorials.drafting.attachments import Attachment, attach

#: Sharp on any phone, and well within a lesson's limit for one picture.
_LONGEST_SIDE: Final = 1000


def attach_picture(data: bytes) -> Attachment:
    """The photo as a small, upright JPEG, with its metadata (such as GPS position) removed."""
    return attach("image/jpeg", jpeg(open_photo(data, longest=_LONGEST_SIDE, behind="white")))
