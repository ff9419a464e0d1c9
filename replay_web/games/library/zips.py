"""The record files in a zip, read one at a time and within the limits."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Final
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from schemas import limits
from schemas.errors import HuapaiError, TooLargeError, UnreadableError
from schemas.messages import Message
from schemas.reading import check_size, decode_text

_ENTRY_SIGNATURE: Final = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# What zipfile raises for one kind of damage or another.
_DAMAGE_ERRORS: Final = (
    BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    RuntimeError,
    OSError,
    OverflowError,
)


def holds_records(name: str) -> bool:
    """Whether a file of this name is worth opening. macOS adds a "._" twin of each."""
    return name.lower().endswith((".json", ".zip")) and not name.startswith(".")


def is_zip(file: IO[bytes]) -> bool:
    start = file.read(4)
    file.seek(0)
    return start in (b"PK\x03\x04", b"PK\x05\x06")


def zipped_files(file: IO[bytes]) -> Iterator[tuple[str, bytes | HuapaiError]]:
    """Each record file's name, and its contents or the error that kept them from being read.

    A zip that is past a limit is refused whole, before anything is unpacked.
    """
    _check_count(file)
    try:
        archive = ZipFile(file)
    except _DAMAGE_ERRORS:
        raise _damaged() from None
    with archive:
        entries = [entry for entry in archive.infolist() if holds_records(_base_name(entry))]
        if sum(entry.file_size for entry in entries) > limits.ZIP_UNPACKED_BYTES:
            most = limits.ZIP_UNPACKED_BYTES // limits.MIB
            raise TooLargeError(
                Message("Unpacked, this zip is over {most} MB. Split it into several.", most=most)
            )
        if not entries:
            raise UnreadableError(Message("This zip has no .json file."))
        for entry in entries:
            try:
                yield _name(entry), _unpack(archive, entry)
            except HuapaiError as error:
                yield _name(entry), error


def _check_count(file: IO[bytes]) -> None:
    """Refuse a zip of too many files, by counting its central directory's signatures.

    The count that the zip states may be false, and zipfile loads every entry at once.
    """
    count, tail = 0, b""
    while chunk := file.read(limits.MIB):
        count += (tail + chunk).count(_ENTRY_SIGNATURE)
        tail = chunk[1 - len(_ENTRY_SIGNATURE) :]
        if count > limits.ZIP_FILES:
            raise TooLargeError(
                Message("This zip has over {n} files. Split it into several.", n=limits.ZIP_FILES)
            )


def _name(entry: ZipInfo) -> str:
    if not entry.flag_bits & _UTF8_NAME:
        # Chinese Windows writes names in GBK, and macOS in UTF-8, without saying so.
        with suppress(ValueError):
            return decode_text(entry.orig_filename.encode("cp437"))
    return entry.filename


def _base_name(entry: ZipInfo) -> str:
    """Split only once it is decoded: in GBK, the second byte of 誠 is a backslash."""
    return _name(entry).replace("\\", "/").rpartition("/")[2]


def _unpack(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.filename.lower().endswith(".zip"):
        raise UnreadableError(Message("A zip inside a zip is not opened. Unpack the outer one."))
    if entry.flag_bits & _ENCRYPTED:
        raise UnreadableError(Message("This file has a password. Unpack the zip first."))
    # For other methods zipfile inflates a whole block, however much is asked for.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableError(
            Message("This file is packed in an unusual way. Unpack the zip first.")
        )
    check_size(entry.file_size, limits.RECORD_BYTES)
    try:
        with archive.open(entry) as packed:
            return packed.read(entry.file_size + 1)
    except _DAMAGE_ERRORS:
        raise _damaged() from None


def _damaged() -> UnreadableError:
    return UnreadableError(Message("This zip is damaged or cut short. Make it again."))
