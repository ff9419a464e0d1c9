"""The teachers' hub page, the lesson editor, and teachers' courses."""
