"""`huapai lesson check`: finding the faults in lesson files."""

from pathlib import Path

import click

from replay_web.cli.files import find_files, read_file
from replay_web.cli.options import json_option, paths_argument
from replay_web.cli.terminal import print_json, print_stderr, say
from replay_web.cli.usage import Command, Group
from replay_web.cli.verify import unapplied_rules
from schemas import limits
from schemas.errors import HuapaiError
from schemas.lesson import Lesson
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
        faults, read = _check(path)
        wrong += bool(faults)
        if as_json:
            listed = [{"step": fault.step, "error": say(fault.message)} for fault in faults]
            unknown = read.unknown_rules if read else []
            verdict = {"file": str(path), "ok": not faults, "faults": listed}
            print_json(verdict | {"unknown_rules": unknown})
            continue
        every = read.all_rules if read else []
        unapplied = dict.fromkeys(note for rules in every for note in unapplied_rules(rules))
        for problem in (*(fault.placed for fault in faults), *unapplied):
            print_stderr(Message("{place}: {problem}", place=path, problem=problem))
    if not as_json:
        right = len(files) - wrong
        print(say(Message("Right: {right}. Wrong: {wrong}.", right=right, wrong=wrong)))
    return 1 if wrong else 0


def _check(path: Path) -> tuple[list[Fault], Lesson | None]:
    try:
        read = read_lesson(read_file(path, limits.LESSON_BYTES))
        return check_lesson(read), read
    except HuapaiError as error:
        return [Fault(None, error.message)], None
