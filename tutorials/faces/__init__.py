"""The 28 card faces, drawn from our own stroke data after the folk style called 柳体."""

from hashlib import sha256
from importlib import import_module
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Final

from tutorials.faces.style import ASPECT

if TYPE_CHECKING:
    from tutorials.faces.card import draw_back, draw_card
    from tutorials.faces.sheet import contact_sheet

__all__ = ["ASPECT", "VERSION", "contact_sheet", "draw_back", "draw_card"]

_DRAWING = (
    "brush",
    "card",
    "flowered_border",
    "flowers",
    "hands",
    "ornaments",
    "pen",
    "strokes",
    "style",
)
#: A hash of the drawing modules' source, for cache keys and picture URLs. Any edit to them, even
#: to a comment, changes it.
VERSION: Final = sha256(
    b"".join(files(__name__).joinpath(f"{name}.py").read_bytes() for name in _DRAWING)
).hexdigest()[:12]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # Loaded on first use, so that importing `features` loads neither Pillow nor the strokes.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "sheet" if name == "contact_sheet" else "card"
        return getattr(import_module(f"{__name__}.{module}"), name)
