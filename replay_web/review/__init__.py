"""The coach's review of stored games: its queue, its panel in the viewer, and trends."""
