"""Published lessons, the course map, and learners' progress and attempts."""
