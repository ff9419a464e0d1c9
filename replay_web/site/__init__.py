"""The home page and the account page."""
