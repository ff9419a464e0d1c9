"""`huapai password`: resetting an account's password."""

import secrets
from pathlib import Path

import click

from replay_web.cli.options import data_option
from replay_web.cli.storage import open_session
from replay_web.cli.terminal import print_stderr
from replay_web.cli.usage import Command
from replay_web.platform.identity.passwords import find_account, hash_password, set_password_hash
from schemas.errors import HuapaiError
from schemas.messages import Message


@click.command(cls=Command)
@data_option
@click.argument("name")
def password(name: str, data: Path | None) -> None:
    # Generated rather than given as an argument, to keep it out of the shell's history.
    fresh = secrets.token_hex(6)
    with open_session(data) as session:
        user = find_account(session, name)
        if user is None:
            raise HuapaiError(Message("There is no account named “{name}”.", name=name))
        set_password_hash(user, hash_password(fresh))
    print_stderr(
        Message("{name} is signed out everywhere, and can sign in with this password:", name=name)
    )
    print(fresh)
