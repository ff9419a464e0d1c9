"""A live class: the projector leads, and the phones answer."""
