"""`huapai serve`: running the web app under waitress."""

import errno
import gc
import logging
import signal
import socket
import sys
from pathlib import Path

import click
import ifaddr
import segno
from flask import Flask
from waitress.server import create_server

from replay_web.app import create_app, start_features
from replay_web.cli.options import data_option
from replay_web.cli.storage import explain_database_errors
from replay_web.cli.terminal import say
from replay_web.cli.usage import Command, option
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import new_session
from replay_web.platform.storage.models import secret
from schemas import limits
from schemas.errors import HuapaiError
from schemas.messages import Message

_EVERY_ADDRESS = ("0.0.0.0", "::")


@click.command(cls=Command)
@option(
    "--host",
    default="127.0.0.1",
    metavar="H",
    about=Message("The address to listen on; 0.0.0.0 lets your network in."),
)
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="P",
    about=Message("The port; 8000 by default."),
)
@data_option
def serve(host: str, port: int, data: Path | None) -> None:
    settings = Settings.from_environment(data)
    with _listen(host, port) as listener, explain_database_errors():
        app = create_app(settings)
        with new_session(app.extensions["database"]) as session, session.begin():
            owner_token = secret(session, "owner")
        start_features(app)
        _tune_for_latency(app)
        # A short queue is normal when a class arrives at once.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            app,
            sockets=[listener],
            threads=6,
            connection_limit=2000,
            asyncore_use_poll=True,
            max_request_body_size=2 * limits.REQUEST_BYTES,
            clear_untrusted_proxy_headers=not settings.proxies,
        )
        port = listener.getsockname()[1]
        addresses = _lan_addresses() if host in _EVERY_ADDRESS else []
        on_network = [f"http://{address}:{port}" for address in addresses]
        if on_network:
            app.config["NETWORK_ORIGIN"] = on_network[0]
        _announce(host, port, owner_token, on_network)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        server.run()


def _tune_for_latency(app: Flask) -> None:
    # A database query releases the GIL, then waits this long to get it back from a busy thread.
    sys.setswitchinterval(0.0005)
    # A full garbage collection stops every thread, so it should be rare.
    gc.set_threshold(50_000, 20, 100)
    # Compile the templates now, rather than in the first requests.
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = Message(
                "Port {port} is in use, perhaps by another huapai. "
                "Stop that program, or choose another port with --port.",
                port=port,
            )
        else:
            problem = Message(
                "This machine cannot listen on {host}, port {port}. "
                "Choose another address with --host or another port with --port.",
                host=host,
                port=port,
            )
        raise HuapaiError(problem) from None


def _announce(host: str, port: int, owner_token: str, on_network: list[str]) -> None:
    local = "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host
    url = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
    print(say(Message("Huapai is at {url}", url=url)))
    print(say(Message("Owner link, to keep private: {url}", url=url + "/owner/" + owner_token)))
    for url in on_network:
        print(say(Message("On your network: {url}", url=url)))
        segno.make_qr(url).terminal(compact=True)
    sys.stdout.flush()


def _lan_addresses() -> list[str]:
    """This machine's own addresses, read from its interfaces without sending anything."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Wi-Fi routers' ranges first; 172.x is more often a container's bridge.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
