"""Printable PDFs, in the reader's language and with their deck."""
