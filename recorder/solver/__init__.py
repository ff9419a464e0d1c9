"""The exact solver behind `recorder.analysis`. docs/coach.md has the method and an example."""
