"""`huapai verify`: checking record files against the rules."""

from collections.abc import Iterator
from pathlib import Path

import click

from recorder.game.replay import Checked, check_file
from replay_web.cli.files import find_files, read_file
from replay_web.cli.options import jobs_option, json_option, paths_argument
from replay_web.cli.parallel import run_jobs
from replay_web.cli.terminal import print_json, print_stderr, progress, say
from replay_web.cli.usage import Command
from schemas import limits
from schemas.errors import HuapaiError
from schemas.messages import Joined, Message
from schemas.reading import shorten
from schemas.rules import Rules


@click.command(cls=Command)
@json_option
@jobs_option
@paths_argument
def verify(paths: tuple[Path, ...], as_json: bool, jobs: int) -> int:
    files = list(find_files(paths))
    checks = progress(run_jobs(_check, files, jobs), Message("Verifying"), len(files))
    wrong = unapplied = noted = on_trust = 0
    for path, (fault, rules, complete, unchecked) in zip(files, checks, strict=True):
        unknown = list(rules.unknown) if rules else []
        wrong += fault is not None
        unapplied += bool(unknown)
        noted += not complete
        on_trust += unchecked
        if as_json:
            event, error = (fault.event, fault.message) if fault else (None, None)
            verdict = {"file": str(path), "ok": fault is None, "event": event, "error": error}
            gaps = {"complete": False, "unchecked": unchecked}
            print_json(verdict | {"unknown_rules": unknown} | ({} if complete else gaps))
            continue
        notes = unapplied_rules(rules) if rules else ()
        for problem in [*([fault.message] if fault else []), *notes]:
            print_stderr(Message("{place}: {problem}", place=path, problem=problem))
    if not as_json:
        print(
            say(Message("Right: {right}. Wrong: {wrong}.", right=len(files) - wrong, wrong=wrong))
        )
        if unapplied:
            print(say(Message("With a rule that was not applied: {n}.", n=unapplied)))
        if noted:
            print(say(Message("Noted games, with unknown cards: {n}.", n=noted)))
        if on_trust:
            print(say(Message("With a win that is unchecked: {n}.", n=on_trust)))
    return 1 if wrong else 0


def unapplied_rules(rules: Rules) -> Iterator[Message]:
    if strange := [name for name in rules.unknown if name not in rules.too_new]:
        names = Joined(shorten(name if name.isprintable() else ascii(name)) for name in strange)
        yield Message("Unknown rules, which were not applied: {names}.", names=names)
    if rules.too_new:
        yield Message(
            'Rules that were not applied, since they need "version": 2: {names}.',
            names=Joined(rules.too_new),
        )


def _check(path: Path) -> Checked:
    try:
        return check_file(read_file(path, limits.RECORD_BYTES))
    except HuapaiError as error:
        return Checked(error, None)
