"""The score pad: an evening at a real table."""
