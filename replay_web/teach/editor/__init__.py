"""Teachers: their hub, the lesson editor and their courses."""
