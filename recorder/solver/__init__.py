"""The exact solver: compiled kernels behind `recorder.analysis`. docs/coach.md has the method."""
