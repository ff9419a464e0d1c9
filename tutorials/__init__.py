"""Teaching: card faces, decks, the course, exercises, grading and printable sheets.

Private, except for the names in docs/python.md.
"""
