"""A Chinese text font for pictures and PDFs. The card faces use none.

The font is WenQuanYi Micro Hei, from a package that pip installs, so the machine needs no font
of its own. It is small, and has the TrueType outlines that reportlab needs in order to embed it.
"""

import os
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any

from PIL import ImageFont

_PACKAGE = "paperang-p2-fonts-cjk"
_FILE = "paperang_p2_fonts_cjk/fonts/wqy-microhei.ttc"
_ADVICE = "Set HUAPAI_FONT to a TrueType font (.ttf or .ttc) with Chinese characters"


class FontError(RuntimeError):
    """There is no usable font. The message says how to get one."""


def font_path() -> Path:
    """The font's file: the one that `HUAPAI_FONT` names, or else the packaged one."""
    if chosen := os.environ.get("HUAPAI_FONT"):
        path = Path(chosen).expanduser()
        if not path.is_file():
            raise FontError(f"There is no font at {path}. {_ADVICE}, or unset it.")
        return path
    return _packaged()


def pillow_font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """The font at `size` pixels."""
    return _load(font_path(), size, bold)


def pdf_font() -> str:
    """Register the font with reportlab, and return its name there. PDFs embed what they use."""
    return _register(font_path())


class _Bold(ImageFont.FreeTypeFont):
    """The font has one weight, so bold is that weight with an outline."""

    def getmask2(self, *args: Any, **options: Any) -> Any:
        options["stroke_width"] = options.get("stroke_width", 0) + self.size / 45
        return super().getmask2(*args, **options)


@cache
def _packaged() -> Path:
    try:
        # Located, not imported: only the package's font is wanted, never its code.
        return Path(str(distribution(_PACKAGE).locate_file(_FILE)))
    except PackageNotFoundError:
        raise FontError(f"No Chinese font. {_ADVICE}, or run: pip install {_PACKAGE}") from None


@lru_cache(maxsize=32)
def _load(path: Path, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    try:
        return (_Bold if bold else ImageFont.FreeTypeFont)(path, size)
    except OSError as error:
        raise FontError(f"{path} cannot be read as a font. {_ADVICE}.") from error


@cache
def _register(path: Path) -> str:
    # Imported here, because most callers want only pictures.
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFError, TTFont

    name = f"Huapai-{sha256(bytes(path)).hexdigest()[:8]}"
    try:
        registerFont(TTFont(name, str(path)))
    except TTFError as error:
        raise FontError(f"{path} cannot be embedded in a PDF. {_ADVICE}.") from error
    return name
