"""Reading and writing deck files."""

from collections.abc import Mapping

from schemas import limits
from schemas.cards import FACES
from schemas.deck import FORMAT, VERSION, Deck
from schemas.errors import HuapaiError, UnreadableError
from schemas.messages import Message
from schemas.reading import check_format, read_json, validate
from tutorials.data_urls import data_url, read_data_url
from tutorials.decks.photos import open_photo
from tutorials.decks.pictures import WIDTH, face_webp
from tutorials.faces import ASPECT


def read_deck(data: bytes | str) -> tuple[str, dict[str, bytes]]:
    """A deck file's name and faces. Pictures are re-encoded, so that only pixels are kept."""
    value = read_json(data, limits.DECK_BYTES)
    check_format(value, FORMAT, VERSION)
    deck = validate(Deck, value)
    faces = {}
    for face, url in deck.faces.items():
        try:
            faces[face] = _face(url)
        except HuapaiError as error:
            fault = Message("The card {face}: {problem}", face=face, problem=error.message)
            raise type(error)(fault) from None
    return deck.name, faces


def write_deck(name: str, faces: Mapping[str, bytes]) -> str:
    """The file's text, from faces in WebP."""
    urls = {face: data_url("image/webp", faces[face]) for face in FACES if face in faces}
    deck = Deck(format=FORMAT, version=VERSION, name=name, faces=urls)
    return deck.model_dump_json(indent=2) + "\n"


def _face(url: str) -> bytes:
    _, data = read_data_url(url)
    card = open_photo(data, round(WIDTH * ASPECT), limits.FACE_PIXELS)
    if card.height < 2 * card.width:
        raise UnreadableError(
            Message("This is not an upright card: it should be about four times as tall as wide.")
        )
    return face_webp(card)
