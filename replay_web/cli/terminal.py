"""Terminal output: choosing the language, and printing results, errors and progress."""

import errno
import json
import locale
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Final, TypeVar

from schemas.messages import Language, Message

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

Item = TypeVar("Item")

_language: Language = "en"


def choose_language(arguments: Sequence[str]) -> None:
    """Set the language from `--lang` or the locale.

    It runs before click parses the arguments, so that help and usage errors are translated.
    """
    global _language
    words = [word for argument in arguments for word in argument.split("=", 1)]
    flags = [after for flag, after in pairwise(words) if flag == "--lang"]
    variables = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    wanted = next(filter(None, [*reversed(flags), *variables]), None) or locale.getlocale()[0] or ""
    _language = "zh" if wanted.lower().startswith(("zh", "chinese")) else "en"


def language() -> Language:
    return _language


def say(message: Message | str) -> str:
    """The message as text in the chosen language."""
    return message.render(_language) if isinstance(message, Message) else message


def print_stderr(message: Message | str) -> None:
    """Print an error or a notice to standard error, in the chosen language."""
    print(say(message), file=sys.stderr, flush=True)


_encode: Final = json.JSONEncoder(ensure_ascii=False, default=say).encode


def print_json(value: Any) -> None:
    """Print one line of JSON, with messages translated. Flushed, for a program reading a pipe."""
    print(_encode(value), flush=True)


def console() -> "Console":
    from rich.console import Console  # Slow to import, and --json does without.

    return Console(markup=False, highlight=False, emoji=False)


def coloured(cards: Iterable[str]) -> "Text":
    """Cards for a rich table, the red ones in red."""
    from rich.text import Text

    from schemas.cards import is_red

    return Text(" ").join(Text(card, "red" if is_red(card) else "") for card in cards)


def progress(items: Iterable[Item], label: Message, total: int | None) -> Iterator[Item]:
    """Yield the items, with a progress bar if standard error is a terminal."""
    if not sys.stderr.isatty() or total == 1:
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        # Results that are piped somewhere must not be drawn above the bar instead.
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        yield from bar.track(items, total, description=say(label))


_OS_ERRORS: Final = {
    errno.ENOENT: Message("There is no such file or folder."),
    errno.ENOSPC: Message("The disk is full. Free some space and run this again."),
    errno.EISDIR: Message("This is a folder, not a file."),
    **dict.fromkeys((errno.EEXIST, errno.ENOTDIR), Message("A file is where a folder is needed.")),
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EROFS),
        Message("Permission is denied. Correct the permissions or choose another place."),
    ),
}


def explain_os_error(error: OSError, with_place: bool = True) -> Message:
    problem = _OS_ERRORS.get(error.errno or 0) or Message(
        "The system refused: {reason}.", reason=error.strerror or error
    )
    if with_place and error.filename:
        return Message("{place}: {problem}", place=error.filename, problem=problem)
    return problem
