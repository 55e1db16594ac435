"""What an import hands to a reader: one file, or a folder or archive that may be taken whole."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING, Generic, Protocol, TypeVar

import msgspec

from ...engine.core.errors import LimitError, SourceError
from ...engine.text.encoding import decode
from ..store.store import GZIP_FORMAT, Kept, Store

if TYPE_CHECKING:
    from ...metrics.rules.rulebook import Rulebook

MAX_FILE_BYTES = 256 * 2**20
HEAD_BYTES = 8192
GZIP_MAGIC = b"\x1f\x8b"
OLE_MAGIC = b"\xd0\xcf\x11\xe0"  # Excel's old format, and any workbook with a password
UNREADABLE = (OSError, EOFError, UnicodeError, NotImplementedError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class Rules(Protocol):
    """Whatever holds the rulebook. It goes to each worker, so it must pickle if there are any."""

    @property
    def rulebook(self) -> "Rulebook": ...


class File:
    """A file on disk or in an archive, unpacked if gzipped. Nothing is read until it is asked for."""

    def __init__(
        self,
        name: str,
        opener: Callable[[], IO[bytes]],
        path: Path | None = None,
        as_gzip: Callable[[], bytes | None] = lambda: None,
    ) -> None:
        """`as_gzip` gives the file in a gzip container, where that takes no compressing."""
        self.name, self.open = name, opener
        self._path, self._as_gzip = path, as_gzip

    @cached_property
    def _raw_head(self) -> bytes:
        with self.open() as stream:
            return stream.read(HEAD_BYTES)

    @cached_property
    def gzipped(self) -> bytes | None:
        """The file as it came, if that was gzipped."""
        return read_limited(self.open) if self._raw_head.startswith(GZIP_MAGIC) else None

    @property
    def path(self) -> Path | None:
        """Where the content lies on disk as it is, for libraries that want a path."""
        return self._path if self.gzipped is None else None

    @property
    def head(self) -> bytes:
        return self._raw_head if self.gzipped is None else self.content[:HEAD_BYTES]

    @property
    def content(self) -> bytes:
        return self._read[0]

    @property
    def packed(self) -> bytes | None:
        """The content as one sound gzip stream, if it came compressed. The store keeps that as it is."""
        return self._read[1]

    @cached_property
    def _read(self) -> tuple[bytes, bytes | None]:
        gzipped = self.gzipped
        if (packed := gzipped or self._as_gzip()) and (content := _inflated(packed)) is not None:
            return content, packed
        # These readers allow for padding and several streams, and name what is wrong with a damaged file.
        return read_limited(self.open if gzipped is None else lambda: gzip.GzipFile(fileobj=BytesIO(gzipped))), None

    @cached_property
    def utf8(self) -> bytes:
        """The content of a text file, in UTF-8 with no byte-order mark."""
        return self.content if self.content.isascii() else decode(self.content).encode()

    @cached_property
    def fields(self) -> dict[str, msgspec.Raw] | None:
        """The top level of a JSON object, or None if the file does not start like one."""
        if not self.head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            return None
        try:
            return msgspec.json.decode(self.utf8, type=dict[str, msgspec.Raw])
        except (msgspec.DecodeError, RecursionError) as error:
            raise SourceError(f"not valid JSON ({error})", "download or save it again") from None

    def require_json(self) -> None:
        """Raises if it starts like a JSON object and is none."""
        _ = self.fields


class Bundle(msgspec.Struct, frozen=True):
    """A zip archive, or the files directly inside a folder."""

    name: str
    members: Sequence[str]
    member: Callable[[str], File]
    archive: File | None = None


class Context(msgspec.Struct, frozen=True):
    store: Store
    company: str | None
    rules: Rules | None


Input = TypeVar("Input", File, Bundle)


class Reader(msgspec.Struct, Generic[Input], frozen=True):
    kind: str  # as shown to the user: "company facts"
    takes: type[Input]
    recognises: Callable[[Input], bool]
    read: Callable[[Input, Context], Kept]  # or raises a RatiobookError, which need not name the file
    # The store's kind, if the reader only keeps the file there as it is. Unchanged files are then never unpacked.
    kept_as: str | None = None


def _inflated(packed: bytes) -> bytes | None:
    """None unless this is exactly one gzip stream, which matches its checksum and is within the limit."""
    inflater = zlib.decompressobj(GZIP_FORMAT)
    try:
        content = inflater.decompress(packed, MAX_FILE_BYTES)
    except zlib.error:
        return None
    return content if inflater.eof and not inflater.unused_data else None


def read_limited(opener: Callable[[], IO[bytes] | gzip.GzipFile]) -> bytes:
    content = BytesIO()
    with opener() as stream:
        while chunk := stream.read(2**20):
            content.write(chunk)
            if content.tell() > MAX_FILE_BYTES:
                raise LimitError(f"larger than the limit of {MAX_FILE_BYTES // 2**20} MB a file, unpacked")
    return content.getvalue()
