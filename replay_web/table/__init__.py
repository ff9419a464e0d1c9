"""The live table: games against bots and friends, each kept as rows of events."""
