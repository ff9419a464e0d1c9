"""Who a visitor is, and which rows are theirs."""
