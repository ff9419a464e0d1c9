"""The `huapai` command. Each subcommand's module is imported only when it is run."""

import io
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Final

import click

from replay_web.cli import terminal
from replay_web.cli.usage import Group, option, report_usage
from schemas.errors import HuapaiError
from schemas.messages import Message

#: By command name: its "module:function" in this package, and its line of help.
COMMANDS: Final = {
    "serve": ("serve:serve", Message("Run the web app.")),
    "record": ("record:record", Message("Have bots play games, and write their records.")),
    "verify": ("verify:verify", Message("Replay records through the rules.")),
    "score": ("score:score", Message("Count the 胡 of a 26-card hand.")),
    "analyze": ("analyze:analyze", Message("Find a hand's distance, waits and best discards.")),
    "review": ("review:review", Message("Judge each decision of a game.")),
    "import": ("library:import_", Message("Put records into the host's library.")),
    "export": ("library:export", Message("Write the library's records to a folder.")),
    "lesson": ("lesson:lesson", Message("Check lesson files.")),
    "backup": ("backup:backup", Message("Save everything into one file.")),
    "restore": ("backup:restore", Message("Bring back a backup.")),
    "password": ("password:password", Message("Give an account a new password.")),
    "schema": ("schema:schema", Message("Print a format's JSON Schema.")),
    "cards": ("cards:cards", Message("Write the 28 card faces as pictures.")),
}


class _Huapai(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        function, about = COMMANDS[name]
        command: click.Command = resolve_name(f"{__name__}.{function}")
        command.help = terminal.say(about)
        return command

    def summaries(self, ctx: click.Context) -> list[tuple[str, str]]:
        return [(name, terminal.say(about)) for name, (_, about) in COMMANDS.items()]


def _print_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # Slow to import.

        click.echo(f"huapai {version('huapai')}")
        ctx.exit()


@click.group(cls=_Huapai, about=Message("Record, replay and teach 公安花牌."))
@option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    about=Message("Print the version."),
)
def huapai() -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. No traceback reaches the user."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    terminal.choose_language(arguments)
    try:
        status = huapai.main(arguments, "huapai", standalone_mode=False)
        sys.stdout.flush()
    except click.UsageError as error:
        report_usage(error)
        return 2
    except click.Abort:
        return 130
    except HuapaiError as error:
        terminal.print_stderr(error.message)
    except OSError as error:
        terminal.print_stderr(terminal.explain_os_error(error))
    except Exception as error:
        if os.environ.get("HUAPAI_DEBUG"):
            raise
        terminal.print_stderr(
            Message(
                "huapai failed unexpectedly: {error}. Set HUAPAI_DEBUG=1 to see where.",
                error=repr(error),
            )
        )
    else:
        return int(status or 0)
    return 1
