"""The formats: cards, house rules, records, lessons and decks, and the words to report on them.

Private: the public Python API is `recorder.api`.
"""
