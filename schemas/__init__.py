"""The formats: cards, house rules, records, lessons and decks, and the words to report on them.

Private, except for the names in docs/python.md.
"""
