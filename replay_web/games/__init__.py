"""Games: the library, the viewer, reviews and live tables."""
