"""The address that a link or QR code must have in order to work on somebody else's phone."""

from urllib.parse import urlsplit

from flask import current_app, request


def _is_local(origin: str) -> bool:
    return urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1")


def share_origin() -> str:
    """The request's origin or, if that is localhost, the server's address on its network."""
    own = request.host_url.rstrip("/")
    on_network: str = current_app.config["SETTINGS"].network_origin or own
    return on_network if _is_local(own) else own
