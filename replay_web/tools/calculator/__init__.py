"""The calculator: count or analyze a hand from a real table."""
