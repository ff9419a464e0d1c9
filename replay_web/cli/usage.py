"""click's commands, options, help and usage errors, in both languages."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from replay_web.cli.terminal import print_stderr, say
from schemas.messages import LANGUAGES, Joined, Message

Function = TypeVar("Function", bound=Callable[..., Any])
#: A title, and rows of what to type with what it means.
Section = tuple[Message, list[tuple[str, Message]]]


class _Option(click.Option):
    """An option whose help is translated. Its `values`, if any, get a section of the help."""

    def __init__(
        self, *args: Any, about: Message, values: Section | None = None, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.about, self.values = about, values

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record = super().get_help_record(ctx)
        return record and (record[0], say(self.about))


def option(*names: str, about: Message, **options: Any) -> Callable[[Function], Function]:
    return click.option(*names, cls=_Option, about=about, **options)


def _show_help(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(ctx.get_help())
        ctx.exit()


class Command(click.Command):
    """A command that takes `--lang`. Use it as `@click.command(cls=Command)`."""

    def __init__(self, *args: Any, about: Message | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.add_help_option = False
        self.about = about
        self.params += [
            _Option(
                ["--lang"],
                type=click.Choice(LANGUAGES),
                expose_value=False,
                about=Message("The language; by default the locale's."),
            ),
            _Option(
                ["-h", "--help"],
                is_flag=True,
                is_eager=True,
                expose_value=False,
                callback=_show_help,
                about=Message("Show this help."),
            ),
        ]

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, prefix=say(Message("Usage")) + ": ")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        formatter.write_text(say(self.about or self.help or ""))
        options = [row for param in self.params if (row := param.get_help_record(ctx))]
        sections = {Message("Commands"): self.summaries(ctx), Message("Options"): options}
        for param in self.params:
            if isinstance(param, _Option) and param.values:
                heading, values = param.values
                sections[heading] = [(typed, say(meaning)) for typed, meaning in values]
        for title, rows in sections.items():
            if rows := [(name, text) for name, text in rows if text]:
                with formatter.section(say(title)):
                    formatter.write_dl(rows)

    def summaries(self, ctx: click.Context) -> list[tuple[str, str]]:
        commands = getattr(self, "commands", {})
        return [(name, say(command.about)) for name, command in commands.items()]


class Group(Command, click.Group):
    command_class = Command


class WrongUsageError(click.UsageError):
    """A usage error with a translated message. The exit status is 2."""

    def __init__(self, problem: Message) -> None:
        super().__init__(say(problem))


def report_usage(error: click.UsageError) -> None:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        print_stderr(error.ctx.get_help())
        return
    print_stderr(_translate_usage_error(error))
    print_stderr(
        Message(
            "See “{command} --help”.", command=error.ctx.command_path if error.ctx else "huapai"
        )
    )


def _translate_usage_error(error: click.UsageError) -> Message | str:
    if isinstance(error, WrongUsageError):
        return error.message
    if isinstance(error, click.NoSuchOption):
        return Message("There is no option {name}.", name=error.option_name)
    if isinstance(error, click.BadParameter) and error.param and error.ctx:
        name = error.param.get_error_hint(error.ctx).replace("'", "")
        if isinstance(error, click.MissingParameter):
            return Message("{name} is required.", name=name)
        detail = _wanted(error.param.type) or error.message
        return Message("The value of {name} is wrong: {detail}", name=name, detail=detail)
    return Message("Wrong usage: {detail}", detail=error.format_message())


def _wanted(kind: object) -> Message | None:
    """What an option takes. Click would say it in English, as "a valid integer range"."""
    if isinstance(kind, click.Choice):
        return Message("choose one of {choices}.", choices=Joined(map(str, kind.choices)))
    if isinstance(kind, click.IntRange):
        if kind.max is None:
            return Message("give a whole number, {least} or more.", least=kind.min)
        return Message("give a whole number from {least} to {most}.", least=kind.min, most=kind.max)
    return Message("give a whole number.") if kind is click.INT else None
