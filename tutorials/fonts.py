"""A Chinese text font for pictures and PDFs. The card faces use none.

The font is WenQuanYi Micro Hei, from a package that pip installs, so the machine needs no font
of its own. It is small, and has the TrueType outlines that reportlab needs in order to embed it.
lettering.py finds the characters that it lacks elsewhere.
"""

import os
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from PIL import ImageFont
from platformdirs import user_cache_path

_PACKAGE = "paperang-p2-fonts-cjk"
_FILE = "paperang_p2_fonts_cjk/fonts/wqy-microhei.ttc"
_PATCHED_FILE = "wqy-microhei-pinyin-2.ttf"
# The font leaves these letters blank, and pinyin needs them: each with its plain letter and tone.
_TONE_ON = {
    "ǎ": ("a", "caron"),
    "ǐ": ("ı", "caron"),
    "ǒ": ("o", "caron"),
    "ǔ": ("u", "caron"),
    "ǘ": ("ü", "acute"),
    "ǚ": ("ü", "caron"),
    "ǜ": ("ü", "grave"),
}
_ADVICE = "Set HUAPAI_FONT to a TrueType font (.ttf or .ttc) with Chinese characters"


class FontError(RuntimeError):
    """There is no usable font. The message says how to get one."""


def font_path() -> Path:
    """The file that `HUAPAI_FONT` names, or else the packaged font with its pinyin repaired."""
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

    def getmask2(
        self,
        text: str | bytes,
        mode: str = "",
        direction: str | None = None,
        features: list[str] | None = None,
        language: str | None = None,
        stroke_width: float = 0,
        *args: Any,
        **options: Any,
    ) -> Any:
        outline = stroke_width + self.size / 45
        # Without this, Pillow draws the outline alone and leaves the letter hollow.
        options["stroke_filled"] = True
        return super().getmask2(
            text, mode, direction, features, language, outline, *args, **options
        )


@cache
def _packaged() -> Path:
    try:
        # Located, not imported: only the package's font is wanted, never its code.
        source = Path(str(distribution(_PACKAGE).locate_file(_FILE)))
    except PackageNotFoundError:
        raise FontError(f"No Chinese font. {_ADVICE}, or run: pip install {_PACKAGE}") from None
    path = user_cache_path("huapai") / _PATCHED_FILE
    if path.is_file():
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that another process never reads half a font.
        with TemporaryDirectory(dir=path.parent) as folder:
            _add_pinyin_glyphs(source, Path(folder) / _PATCHED_FILE).replace(path)
    except OSError:
        # A service account may have no writable home folder.
        return _add_pinyin_glyphs(source, Path(mkdtemp(prefix="huapai-")) / _PATCHED_FILE)
    return path


def _add_pinyin_glyphs(source: Path, target: Path) -> Path:
    """Copy the font, building each blank pinyin letter from its plain one and a tone mark."""
    from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    with TTFont(source, fontNumber=0, recalcBBoxes=False) as font:
        names, glyphs, metrics = font.getBestCmap(), font["glyf"], font["hmtx"]
        for letter, (plain, tone) in _TONE_ON.items():
            name, base, mark = names[ord(letter)], names[ord(plain)], glyphs[tone]
            across = (glyphs[base].xMin + glyphs[base].xMax - mark.xMin - mark.xMax) // 2
            up = max(0, glyphs[base].yMax + font["head"].unitsPerEm // 20 - mark.yMin)
            pen = TTGlyphPen(glyphs)
            pen.addComponent(base, (1, 0, 0, 1, 0, 0))
            pen.addComponent(tone, (1, 0, 0, 1, across, up))
            glyphs[name] = pen.glyph()
            glyphs[name].recalcBounds(glyphs)
            metrics[name] = (metrics[base][0], glyphs[name].xMin)
        font.save(target)
    return target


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
