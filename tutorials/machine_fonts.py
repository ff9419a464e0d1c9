"""The fonts that are installed on this machine, for characters that our own font lacks."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray
from PIL.ImageFont import FreeTypeFont

_SUFFIXES: Final = (".ttf", ".ttc", ".otf", ".otc")
#: In pixels. A colour emoji font opens only at a size that it has pictures for.
_SIZES: Final = (160, 109, 128, 136, 96, 64)
#: Files that look most like our own font. Windows abbreviates Segoe UI Emoji and YaHei.
_EMOJI: Final = re.compile("emoji|seguiemj")
_SANS: Final = re.compile("sans|hei|pingfang|msyh|segoeui|arial")
_STYLED: Final = re.compile("bold|black|italic|oblique|light|thin|mono|condensed|bd$")
#: It "has" every character, as a box.
_PLACEHOLDERS: Final = "lastresort"


def font_folders() -> list[Path]:
    """Where this system keeps fonts: the user's own, then everyone's."""
    variable = os.environ.get
    folders = {
        "win32": [
            f"{variable('LOCALAPPDATA', '~/AppData/Local')}/Microsoft/Windows/Fonts",
            f"{variable('WINDIR', 'C:/Windows')}/Fonts",
        ],
        "darwin": [
            "~/Library/Fonts",
            "/Library/Fonts",
            "/System/Library/Fonts",
            *map(str, Path("/System/Library/AssetsV2").glob("com_apple_MobileAsset_Font*")),
        ],
    }.get(sys.platform) or [
        f"{variable('XDG_DATA_HOME') or '~/.local/share'}/fonts",
        "~/.fonts",
        *(f"{shared}/fonts" for shared in variable("XDG_DATA_DIRS", "").split(":") if shared),
        "/usr/local/share/fonts",
        "/usr/share/fonts",
    ]
    # Unlike Path's, this expanduser does not fail for an account that has no home.
    return [Path(os.path.expanduser(folder)) for folder in folders]  # noqa: PTH111


def fonts_with(characters: str, emoji: bool) -> Iterator[FreeTypeFont]:
    """Each font that lists all these characters, the best first. Files are read only as needed."""
    for path in _files(tuple(font_folders()), emoji):
        face, codes = _contents(path)
        places = codes.searchsorted(wanted := [ord(character) for character in characters])
        listed = places.max() < len(codes) and codes[places].tolist() == wanted
        if listed and (font := _open(path, face)):
            yield font


@cache
def _files(folders: tuple[Path, ...], emoji: bool) -> list[Path]:
    def rank(path: Path) -> tuple[bool, bool, bool, str]:
        name = path.stem.lower()
        wrong_kind = bool(_EMOJI.search(name)) != emoji
        return wrong_kind, bool(_STYLED.search(name)), not _SANS.search(name), name

    files = {
        Path(folder, name)
        for top in folders
        for folder, _, names in os.walk(top)
        for name in names
        if name.lower().endswith(_SUFFIXES) and _PLACEHOLDERS not in name.lower()
    }
    return sorted(files, key=rank)


@cache
def _contents(path: Path) -> tuple[int, NDArray[np.uint32]]:
    """Which of the file's faces to use, and that face's characters in order."""
    from fontTools.ttLib import TTCollection, TTFont  # type: ignore[import-untyped]

    try:
        with path.open("rb") as file:
            collection = file.read(4) == b"ttcf"
            file.seek(0)
            faces = TTCollection(file, lazy=True).fonts if collection else [TTFont(file, lazy=True)]
            # A collection may hold Japanese, Korean and Simplified Chinese forms.
            names = [face["name"].getDebugName(1) or "" for face in faces]
            index = next((at for at, name in enumerate(names) if name.endswith(" SC")), 0)
            # Glyphs' real names are slow to read, and are not wanted.
            faces[index].setGlyphOrder([str(n) for n in range(faces[index]["maxp"].numGlyphs)])
            return index, np.array(sorted(faces[index].getBestCmap()), np.uint32)
    except Exception:  # A damaged font fails in any way, and is only passed over.
        return 0, np.array([], np.uint32)


@cache
def _open(path: Path, face: int) -> FreeTypeFont | None:
    for size in _SIZES:
        try:
            return FreeTypeFont(path, size, face)
        except OSError:
            continue
    return None
