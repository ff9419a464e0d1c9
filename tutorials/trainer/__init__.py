"""Learning to read 柳体: drills, their pictures, and when to see each card again."""
