"""What every page shares: the layout, languages, errors, security and the home page."""
