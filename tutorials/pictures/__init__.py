"""Pictures of games, to post in a chat."""
