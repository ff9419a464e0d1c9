"""Tools for a real table: the calculator, the score pad, the rule book and decks."""
