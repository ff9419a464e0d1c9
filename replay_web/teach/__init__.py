"""Teaching: the lesson editor, classes and printed sheets."""
