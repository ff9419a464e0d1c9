"""Counting 胡: the 胡 table, and the best arrangement of a hand."""
