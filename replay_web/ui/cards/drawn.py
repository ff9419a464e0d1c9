"""Our own faces as files. Drawing one takes a third of a second, so they are kept on disk."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from PIL.Image import Image
from platformdirs import user_cache_path

from schemas.cards import FACES
from tutorials.decks.pictures import webp
from tutorials.faces import VERSION, draw_back, draw_card

BACK: Final = "back"
SIDES: Final = (*FACES, BACK)


def drawn_picture(face: str, width: int) -> Image:
    return draw_back(width) if face == BACK else draw_card(face, width)


@cache
def drawn_webp(face: str, width: int) -> bytes:
    return kept_on_disk(face, f"{width}.webp", lambda: webp(drawn_picture(face, width)))


def kept_on_disk(face: str, ending: str, make: Callable[[], bytes]) -> bytes:
    """A file made from our drawing of a face, which is kept in the user's cache folder."""
    path = user_cache_path("huapai") / "faces" / VERSION / f"{SIDES.index(face)}-{ending}"
    with suppress(OSError):
        if kept := path.read_bytes():
            return kept
    picture = make()
    # A service may have no home to write in.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that another process never reads half a picture.
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            draft.write_bytes(picture)
            draft.replace(path)
    return picture
