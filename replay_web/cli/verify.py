"""`huapai verify`: checking record files against the rules."""

from pathlib import Path

import click

from recorder.game.replay import verify_file
from replay_web.cli.files import find_files, read_file
from replay_web.cli.options import jobs_option, json_option, paths_argument
from replay_web.cli.parallel import run_jobs
from replay_web.cli.terminal import print_json, print_stderr, progress, say
from replay_web.cli.usage import Command
from schemas import limits
from schemas.errors import HuapaiError
from schemas.messages import Message


@click.command(cls=Command)
@json_option
@jobs_option
@paths_argument
def verify(paths: tuple[Path, ...], as_json: bool, jobs: int) -> int:
    files = list(find_files(paths))
    faults = progress(run_jobs(_fault, files, jobs), Message("Verifying"), len(files))
    wrong = 0
    for path, fault in zip(files, faults, strict=True):
        wrong += fault is not None
        if as_json:
            event, error = (fault.event, fault.message) if fault else (None, None)
            print_json({"file": str(path), "ok": fault is None, "event": event, "error": error})
        elif fault:
            print_stderr(Message("{place}: {problem}", place=path, problem=fault.message))
    if not as_json:
        print(
            say(Message("Right: {right}. Wrong: {wrong}.", right=len(files) - wrong, wrong=wrong))
        )
    return 1 if wrong else 0


def _fault(path: Path) -> HuapaiError | None:
    try:
        return verify_file(read_file(path, limits.RECORD_BYTES))
    except HuapaiError as error:
        return error
