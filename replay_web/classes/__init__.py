"""Classes: pupils, their homework, and what the teacher sees of it."""
