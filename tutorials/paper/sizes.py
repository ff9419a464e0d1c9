"""Printed card widths, in mm. They have their own module so that pages need not load reportlab."""

from typing import Final

PLAYING_MM: Final = 30
NARROWEST_MM: Final = 15
#: The widest whose length still fits on A4.
WIDEST_MM: Final = 70
