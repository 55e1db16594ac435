"""Reading zip archives a member at a time, within limits."""

import struct
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO

from ...engine.core.errors import LimitError, SourceError
from .incoming import MAX_FILE_BYTES, UNREADABLE, Bundle, File

MAX_MEMBERS = 2_000_000
MAX_EXPANSION = 100  # the SEC's archives grow 10 to 20 times
ANY_EXPANSION_BELOW_BYTES = 2**30
_ENCRYPTED = 0x1
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"  # deflated, with no name, date or system


def is_archive(file: File) -> bool:
    return file.head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_intact(path: Path) -> bool:
    """Whether every member matches its checksum. It unpacks them all."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except (RuntimeError, *UNREADABLE):  # a changed bit can mark a member as needing a password
        return False


@contextmanager
def open_archive(file: File) -> Iterator[tuple[Bundle, list[zipfile.ZipInfo]]]:
    with zipfile.ZipFile(file.path or BytesIO(file.content)) as archive:
        members = [info for info in archive.infolist() if not info.is_dir() and not _is_clutter(info.filename)]
        size = file.path.stat().st_size if file.path else len(file.content)
        if len(members) > MAX_MEMBERS:
            raise LimitError(f"has more than the limit of {MAX_MEMBERS:,} members; split it")
        if sum(info.file_size for info in members) > max(ANY_EXPANSION_BELOW_BYTES, MAX_EXPANSION * size):
            raise LimitError(f"unpacks to more than the limit of {MAX_EXPANSION} times its size")
        names = [info.filename for info in members]
        yield Bundle(file.name, names, lambda name: member_of(archive, archive.getinfo(name)), file), members


@contextmanager
def open_member(path: Path, info: zipfile.ZipInfo) -> Iterator[File]:
    with _Unlisted(path) as archive:
        yield member_of(archive, info)


def member_of(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> File:
    def opener() -> IO[bytes]:
        if info.flag_bits & _ENCRYPTED:
            raise SourceError("is protected by a password; unpack it first")
        return archive.open(info)

    return File(PurePosixPath(info.filename).name, opener, as_gzip=partial(_as_gzip, archive, info))


def _as_gzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes | None:
    """Zip and gzip wrap the same deflate stream and checksum, so a member can change its wrapper and stay packed."""
    if info.compress_type != zipfile.ZIP_DEFLATED or max(info.file_size, info.compress_size) > MAX_FILE_BYTES:
        return None
    stream = copy(info)  # described so that zipfile hands it over as it lies
    stream.compress_type, stream.file_size = zipfile.ZIP_STORED, info.compress_size
    del stream.CRC
    return b"".join((_GZIP_HEADER, archive.read(stream), struct.pack("<II", info.CRC, info.file_size)))


class _Unlisted(zipfile.ZipFile):
    """Skips the archive's directory. Reading it again for each member would take quadratic time."""

    def _RealGetContents(self) -> None:
        pass


def _is_clutter(name: str) -> bool:
    return any(part.startswith(".") and part != ".." for part in PurePosixPath(name).parts) or "__MACOSX/" in name
