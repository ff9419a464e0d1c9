"""The HAND argument of `score` and `analyze`: one hand, or with `-` a hand on each line."""

import io
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import click

from replay_web.cli.terminal import print_json
from schemas import limits
from schemas.errors import HuapaiError
from schemas.reading import decode_text, wide_encoding
from schemas.rules import Rules

hand_argument = click.argument(
    "hand", nargs=-1, required=True, metavar="HAND", callback=lambda _, __, words: " ".join(words)
)


def with_rules(answer: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    """A JSON answer that ends with every rule that it was worked out by."""
    return {**answer, "rules": rules.stated}


def answer_lines(answer: Callable[[str], Any]) -> int:
    """Print the JSON answer to each line of standard input. The exit status is 1 if any is bad."""
    status = 0
    for line in _lines():
        try:
            text = line if isinstance(line, str) else decode_text(line)
            if text.strip():
                print_json(answer(text))
        except HuapaiError as error:
            print_json({"error": error.message})
            status = 1
    return status


def _lines() -> Iterator[bytes | str]:
    """The lines of standard input, each cut to a bounded length.

    They are bytes, unless the input is in a wide encoding such as UTF-16, which must be
    decoded before it can be split.
    """
    stream: Any = sys.stdin.buffer
    end: bytes | str = b"\n"
    if isinstance(stream, io.BufferedReader) and (encoding := wide_encoding(stream.peek(4))):
        stream, end = io.TextIOWrapper(stream, encoding, errors="replace"), "\n"
    most = 8 * limits.HAND_CHARACTERS
    while line := stream.readline(most):
        rest = line
        while len(rest) == most and not rest.endswith(end):
            rest = stream.readline(most)
        yield from line.splitlines()
