"""The account page: signing up and in, exporting and deleting."""
