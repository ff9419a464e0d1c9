"""A deck: photographs of one maker's cards, in one file."""

from typing import Annotated, Final, Literal

from pydantic import Field

from schemas import limits
from schemas.cards import Card
from schemas.events import TO_FIRST_FAULT, Part
from schemas.reading import Name

FORMAT: Final = "huapai-deck"
VERSION: Final = 1

FacePicture = Annotated[
    str,
    Field(
        pattern=r"^data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/]+=*$",
        max_length=limits.DECK_PICTURE_BYTES * 4 // 3 + 40,
    ),
]


class Deck(Part):
    """Pictures of some or all of the 28 faces of 公安花牌."""

    format: Literal["huapai-deck"]
    version: int = Field(ge=1, le=VERSION, strict=True)
    name: Name
    faces: Annotated[dict[Card, FacePicture], TO_FIRST_FAULT] = Field(
        description="Each an upright card, cropped to its edges: PNG, JPEG or WebP as a data: URL."
    )
