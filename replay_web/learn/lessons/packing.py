"""A lesson file with a digest in place of each picture and record, and back, byte for byte.

`write_lesson` gives each of those a line of its own. A packed file is still JSON.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Final

from replay_web.learn.lessons.attachments import digest_of
from schemas.errors import UnreadableError
from tutorials.data_urls import data_url, read_data_url

_ENTRY: Final = re.compile(r'^(    "[\w-]+": )(.*["}])(?=,?$)', re.MULTILINE)
_PACKED_ENTRY: Final = re.compile(
    r'^(?P<start>    "[\w-]+": )"(?P<mimetype>[\w/]*);sha256,(?P<digest>\w+)"', re.MULTILINE
)


def pack(file: str) -> tuple[str, list[bytes]]:
    """The packed text, and the contents that were taken out of it."""
    contents = []

    def take_out(entry: re.Match[str]) -> str:
        mimetype, content = _content_of(entry[2])
        contents.append(content)
        return f'{entry[1]}"{mimetype};sha256,{digest_of(content)}"'

    return _ENTRY.sub(take_out, file), contents


def _content_of(value: str) -> tuple[str, bytes]:
    """A picture as its own file, which a draft can share. Anything else is kept as written."""
    if value.startswith('"data:'):
        with suppress(UnreadableError):
            mimetype, content = read_data_url(value[1:-1])
            if data_url(mimetype, content) == value[1:-1]:
                return mimetype, content
    return "", value.encode()


def unpack(packed: str, contents: Mapping[str, bytes]) -> str:
    """The file, given the contents by their digests."""

    def put_back(entry: re.Match[str]) -> str:
        mimetype, content = entry["mimetype"], contents[entry["digest"]]
        value = f'"{data_url(mimetype, content)}"' if mimetype else content.decode()
        return entry["start"] + value

    return _PACKED_ENTRY.sub(put_back, packed)


def digests_in(packed: str) -> set[str]:
    return {entry["digest"] for entry in _PACKED_ENTRY.finditer(packed)}


def with_only_pictures(packed: str, keys: Collection[str | None]) -> str:
    """The packed text without the pictures that have other keys."""

    def keep_some(block: re.Match[str]) -> str:
        kept = [line for line in block[0].split(",\n") if line.split('"')[1] in keys]
        return ",\n".join(kept)

    return re.sub(
        r'(?<=\n  "pictures": \{\n)    ".*?(?=\n  \})', keep_some, packed, flags=re.DOTALL
    )
