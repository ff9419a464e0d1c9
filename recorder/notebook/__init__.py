"""Noting a real game: from a writer's taps to lines, and from the lines to a record's events."""
