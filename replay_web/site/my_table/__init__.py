"""The page that asks "How does your table play?"."""
