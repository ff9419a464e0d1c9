"""`huapai serve`: running the web app."""

import signal
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
import segno

from replay_web.app import create_app, start_features
from replay_web.cli.network import Address, listen, served_addresses, url_of
from replay_web.cli.options import data_option
from replay_web.cli.storage import explain_database_errors
from replay_web.cli.terminal import say
from replay_web.cli.usage import Command, option
from replay_web.platform.serving.first_compile import solver_ready
from replay_web.platform.serving.server import Server
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import new_session
from replay_web.platform.storage.models import secret
from schemas.errors import HuapaiError
from schemas.messages import Message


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
@option(
    "--advertise",
    metavar="ADDRESS",
    about=Message("Which of this machine's addresses goes into links and QR codes."),
)
@data_option
def serve(host: str, port: int, advertise: str | None, data: Path | None) -> None:
    settings = Settings.from_environment(data)
    with listen(host, port) as listener, explain_database_errors():
        port = listener.getsockname()[1]
        addresses = _chosen_first(served_addresses(listener), advertise)
        if addresses:
            settings = replace(settings, network_origin=url_of(addresses[0].ip, port))
        app = create_app(settings)
        with new_session(app.extensions["database"]) as session, session.begin():
            owner_token = secret(session, "owner")
        server = Server(app, partial(create_app, settings), settings.workers)
        start_features(app, solver_ready.is_set)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        server.run(listener, partial(_announce, host, port, owner_token, addresses))


def _chosen_first(addresses: list[Address], chosen: str | None) -> list[Address]:
    if chosen is None:
        return addresses
    if not addresses:
        raise HuapaiError(Message("--advertise needs a network, and --host 0.0.0.0 to let it in."))
    if chosen not in (each.ip for each in addresses):
        raise HuapaiError(
            Message(
                "This machine is not at {address}. Give --advertise one of these: {addresses}",
                address=chosen,
                addresses=", ".join(each.ip for each in addresses),
            )
        )
    return sorted(addresses, key=lambda each: each.ip != chosen)


def _announce(host: str, port: int, owner_token: str, addresses: list[Address]) -> None:
    url = url_of({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
    print(say(Message("Huapai is at {url}", url=url)))
    print(say(Message("Owner link, to keep private: {url}", url=url + "/owner/" + owner_token)))
    if addresses:
        url = url_of(addresses[0].ip, port)
        print(say(Message("On your network: {url}", url=url)))
        segno.make_qr(url).terminal(compact=True)
    if others := addresses[1:]:
        print(say(Message("If phones cannot open that, start again with one of these:")))
        for other in others:
            print(f"  --advertise {other.ip}  ({other.adapter})")
    sys.stdout.flush()
