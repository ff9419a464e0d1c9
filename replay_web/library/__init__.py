"""The library of stored games."""
