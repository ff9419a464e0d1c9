"""`huapai lesson check`: finding the faults in lesson files."""

from pathlib import Path

import click

from replay_web.cli.files import find_files, read_file
from replay_web.cli.options import json_option, paths_argument
from replay_web.cli.terminal import print_json, print_stderr, say
from replay_web.cli.usage import Command, Group
from schemas import limits
from schemas.errors import HuapaiError
from schemas.messages import Message
from tutorials.grading import Fault, check_lesson, read_lesson


@click.group(cls=Group)
def lesson() -> None:
    pass


@lesson.command(
    cls=Command,
    about=Message("Check that every position is legal and every exercise accepts its own answer."),
)
@json_option
@paths_argument
def check(paths: tuple[Path, ...], as_json: bool) -> int:
    files, wrong = list(find_files(paths)), 0
    for path in files:
        faults = _faults(path)
        wrong += bool(faults)
        if as_json:
            listed = [{"step": fault.step, "error": say(fault.message)} for fault in faults]
            print_json({"file": str(path), "ok": not faults, "faults": listed})
            continue
        for fault in faults:
            print_stderr(Message("{place}: {problem}", place=path, problem=fault.placed))
    if not as_json:
        right = len(files) - wrong
        print(say(Message("Right: {right}. Wrong: {wrong}.", right=right, wrong=wrong)))
    return 1 if wrong else 0


def _faults(path: Path) -> list[Fault]:
    try:
        return check_lesson(read_lesson(read_file(path, limits.LESSON_BYTES)))
    except HuapaiError as error:
        return [Fault(None, error.message)]
