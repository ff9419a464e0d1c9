"""A4 PDFs: the deck, flash cards, a scoring sheet, worksheets and handouts."""
