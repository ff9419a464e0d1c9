"""Teaching: card faces, decks, the course, exercises, grading and printable sheets.

Private: the public Python API is `recorder.api`.
"""
