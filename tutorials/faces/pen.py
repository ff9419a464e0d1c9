"""The strokes that the characters share: bars with their ends, barbed heads and hooks."""

from typing import Final

from tutorials.faces.brush import Figure, place, shape

# A bar's ends, as corners for `shape` that run clockwise. The bar is 1 thick, about y = 0.
_ENTRIES: Final = {
    "notch": "0.9,0.42~ 0.22,0.74 0.5,-0.05~ 0,-0.68 0.55,-0.42~",
    "point": "0.5,0.6~ 0.52,-0.1~ 0,-0.6 0.6,-0.46~",
    "blunt": "0.05,0.62~ 0,-0.6 0.6,-0.44~",
}
_STOPS: Final = {
    "horn": "-0.7,-0.42~ 0,-0.88 -0.3,-0.35~ -0.12,0.4~ -0.45,0.68~ -1,0.5~",
    "round": "-0.4,-0.64~ 0.06,-0.2~ -0.06,0.42~ -0.5,0.56~",
    "peak": "-1.1,-0.42~ -0.7,-0.8 -0.4,-0.42~ 0,-0.08 -0.34,0.22~ -0.54,0.66 -1,0.44~",
}


class Pen:
    """Draws those strokes, with barbs and horns `barbs` times their usual size."""

    def __init__(self, barbs: float) -> None:
        self.barbs = barbs

    def bar(self, entry: str, stop: str, arch: float = 0) -> Figure:
        """A bar between ends written `kind x,y,thickness`. Its middle is lifted by `arch`."""
        left, (x0, y0, thick0) = self._end(entry, _ENTRIES)
        right, (x1, y1, thick1) = self._end(stop, _STOPS)

        def waist(along: float, side: int) -> str:
            x, y = x0 + along * (x1 - x0), y0 + along * (y1 - y0) - arch
            return f"{x},{y + side * 0.42 * (thick0 + along * (thick1 - thick0))}~"

        top, bottom = waist(0.45, -1), waist(0.48, 1)
        return shape(" ".join((left, top, right, bottom)))

    def barb(self, x: float, stem: float, left: str, right: str) -> Figure:
        """The head of a stem that is `stem` wide at y = 32.

        Each wing is written `reach,y`: how far it stands out from the stem, and how low.
        """
        (out_left, y_left), (out_right, y_right) = (map(float, w.split(",")) for w in (left, right))
        half = stem / 2
        x_left, x_right = -half - out_left * self.barbs, half + out_right * self.barbs
        outline = shape(
            f"0,0 {x_right * 0.4},{y_right * 0.75}~ {x_right},{y_right}"
            f" {half},{y_right + 8}~ {half},32 {-half},32 {-half + 1},{y_left + 2}~"
            f" {x_left},{y_left} {x_left * 0.4},{y_left * 0.62}~"
        )
        return place(outline, x, 0)

    def _end(self, end: str, kinds: dict[str, str]) -> tuple[str, tuple[float, ...]]:
        kind, numbers = end.split()
        x, y, thickness = map(float, numbers.split(","))
        corners = []
        for corner in kinds[kind].split():
            u, v = map(float, corner.removesuffix("~").split(","))
            body = max(-0.5, min(0.5, v))
            v = body + (v - body) * self.barbs
            corners.append(f"{x + u * thickness},{y + v * thickness}{'~' * corner.endswith('~')}")
        return " ".join(corners), (x, y, thickness)
