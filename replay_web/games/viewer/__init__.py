"""The viewer: replaying a stored game step by step, with its notes and variations."""
