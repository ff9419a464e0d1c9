"""`huapai schema`: a file format's JSON Schema."""

import click

from replay_web.cli.usage import Command
from schemas.json_schema import MODELS, schema_text


@click.command(cls=Command)
@click.argument("name", type=click.Choice(list(MODELS)))
def schema(name: str) -> None:
    print(schema_text(name), end="")
