"""`huapai cards`: the card faces as PNG files."""

from pathlib import Path

import click

from replay_web.cli.options import out_option
from replay_web.cli.terminal import progress, say
from replay_web.cli.usage import Command, option
from schemas.cards import FACES
from schemas.messages import Message
from tutorials.faces import contact_sheet, draw_card


@click.command(cls=Command)
@out_option
@option(
    "--width",
    type=click.IntRange(20, 1000),
    default=240,
    metavar="PIXELS",
    about=Message("The width of a card."),
)
def cards(out: Path, width: int) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for face in progress(FACES, Message("Drawing"), len(FACES)):
        draw_card(face, width).save(out / f"{face}.png")
    contact_sheet().save(out / "sheet.png")
    print(say(Message("The 28 faces and sheet.png are in {out}.", out=out)))
