"""Teaching: card faces, decks, the course, exercises, grading and printable sheets."""
