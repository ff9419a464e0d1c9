"""Who a visitor is: a guest, an account or the host."""
