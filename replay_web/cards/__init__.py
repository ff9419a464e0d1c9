"""Card pictures for pages."""
