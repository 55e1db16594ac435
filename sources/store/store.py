"""The local store: source documents, kept whole and compressed, and caches of what is derived from them."""

import os
import re
import struct
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from ...engine.core.budget import untimed
from ...engine.core.errors import SourceError
from ...engine.core.remarks import Said
from .atomic import WriteError, locked, replacing, write_file, writing

FORMAT = 1
GZIP_FORMAT = 31  # zlib's code for the gzip container
_LONGEST_NAME = 180
_LOCKS = 64
_SEAL = ".crc"  # added to the name of a cache in a format of its own, for the file that holds its checksum
_CHUNK_BYTES = 2**20
_UNSAFE = re.compile(r"[^a-z0-9._-]|^\.|\.$")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # names that Windows reserves


class DamagedError(SourceError):
    """A stored document no longer matches its checksum."""


class Kept(Struct, frozen=True):
    """What came of offering a document to the store."""

    changed: bool
    cik: int | None = None
    warning: Said | None = None
    summary: str | None = None  # what was made of it, when nothing is wrong


def content_stamp(crc: int, size: int) -> str:
    """The stamp of a document with this CRC-32 and size. Zip and gzip files both state the two without unpacking."""
    return struct.pack("<II", crc, size & 0xFFFFFFFF).hex()


def stamp_of(content: bytes, gzipped: bytes | None = None) -> str:
    """`gzipped` is the same content packed, which spares working out its checksum."""
    if gzipped and _ends_in_stamp(gzipped, content):
        return gzipped[-8:].hex()
    return content_stamp(zlib.crc32(content), len(content))


def _ends_in_stamp(gzipped: bytes, content: bytes) -> bool:
    """A gzip file with several members, or with padding, does not."""
    return int.from_bytes(gzipped[-4:], "little") == len(content) > 0


def gzip_stamp(path: Path | str) -> str:
    """The last eight bytes of a gzip file, which are the `content_stamp` of what it holds."""
    with open(path, "rb", buffering=0) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 8))
        return file.read(8).hex() or "empty"


class Store:
    """Safe for several threads and processes. Only writing creates anything."""

    def __init__(self, home: Path | str) -> None:
        self.home = Path(home)
        self._documents, self._cache = str(self.home / "documents"), str(self.home / "cache")
        self._marked = self._check_format()

    def put(self, kind: str, key: str, content: bytes, *, gzipped: bytes | None = None) -> bool:
        """Keep a document, and say whether that changed anything. Pass `gzipped` too to save compressing it again."""
        with suppress(DamagedError):
            held = self.stamp(kind, key)
            if held and held == stamp_of(content, gzipped) and self.get(kind, key) == content:
                self.renew(kind, key)
                return False
        if gzipped is None or not _ends_in_stamp(gzipped, content):
            gzipped = zlib.compress(content, 4, GZIP_FORMAT)
        self._mark_format()
        write_file(self._path(kind, key), gzipped, self.home)
        self._count_change(kind)
        return True

    def get(self, kind: str, key: str) -> bytes | None:
        """The document, or None if there is none."""
        path = self._path(kind, key)
        try:
            return zlib.decompress(path.read_bytes(), GZIP_FORMAT)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise _unreadable(path, error) from error
        except zlib.error:
            with suppress(OSError):
                os.utime(path, (0, 0))  # so old that the next fetch or import replaces it
            raise DamagedError(f"the stored document {path} is damaged", "import or fetch it again") from None

    def is_damaged(self, kind: str, key: str) -> bool:
        try:
            self.get(kind, key)
        except DamagedError:
            return True
        return False

    def head(self, kind: str, key: str, size: int) -> bytes:
        """Up to `size` bytes from the start of a document, unchecked. Empty if they cannot be read."""
        with suppress(OSError, zlib.error), self._path(kind, key).open("rb") as file:
            return zlib.decompressobj(GZIP_FORMAT).decompress(file.read(size), size)
        return b""

    def delete(self, kind: str, key: str) -> None:
        path = self._path(kind, key)
        with writing(path), suppress(FileNotFoundError):
            path.unlink()
            self._count_change(kind)

    def keys(self, kind: str) -> list[str]:
        folder = self._folder(kind)
        try:
            names = os.listdir(folder)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise _unreadable(folder, error) from error
        return sorted(_key(name[:-3]) for name in names if name.endswith(".gz") and not name.startswith("."))

    def stamp(self, kind: str, key: str) -> str | None:
        """A token that changes with the document's content, or None if there is no document."""
        path = self._file(kind, key)
        try:
            return gzip_stamp(path)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise _unreadable(path, error) from error

    def files_by_stamp(self, kind: str) -> dict[str, Path]:
        """A kind's gzip files, without those that `get` has found damaged."""
        paths = ((key, self._path(kind, key)) for key in self.keys(kind))
        return {stamp: path for key, path in paths if self._modified(path) and (stamp := self.stamp(kind, key))}

    def revision(self, kind: str) -> str | None:
        """A token that changes when any document of a kind does, or None if there never was one."""
        if (changed := self._modified(self._folder(kind))) is None:
            return None
        try:
            return f"{changed}-{os.stat(self._changes(kind)).st_size}"
        except OSError:
            return f"{changed}-0"

    def age(self, kind: str, key: str) -> float | None:
        """Seconds since the document was last put or renewed, or None if there is none."""
        modified = self._modified(self._file(kind, key))
        return None if modified is None else max(0, time.time() - modified / 1e9)

    def renew(self, kind: str, key: str) -> None:
        """Record that the document has been found up to date."""
        with suppress(OSError):
            os.utime(self._path(kind, key))

    def lock(self, kind: str, key: str) -> AbstractContextManager[None]:
        """Hold this to read a document and replace it as one step. Documents share locks, so hold one at a time."""
        return locked(f"document-{zlib.crc32(_file_name(f'{kind}/{key}').encode()) % _LOCKS}", self.home)

    def cached(self, name: str, stamp: str, build: Callable[[], bytes]) -> bytes:
        """Derived data, built again if `stamp` has changed or the file is damaged. Slashes in `name` make folders."""
        content = self.recall(name, stamp)
        if content is None:
            with untimed():
                content = build()
            self.remember(name, stamp, content)
        return content

    def recall(self, name: str, stamp: str) -> bytes | None:
        try:
            with open(self._cache_file(name), "rb") as file:
                header = file.readline()
                content = file.read(os.fstat(file.fileno()).st_size - len(header))  # with no size it is copied twice
        except OSError:
            return None
        return content if header == _cache_header(stamp, content) else None

    def remember(self, name: str, stamp: str, content: bytes) -> None:
        with suppress(WriteError):  # without its cache an answer is only slower
            self._mark_format()
            write_file(self._cache_file(name), _cache_header(stamp, content) + content, self.home, durable=False)

    def cache_path(self, name: str) -> Path:
        """Where a cache lies. It may not exist."""
        return Path(self._cache_file(name))

    def read_cache(self, name: str, offset: int, size: int) -> bytes:
        """Part of a cache in a format of its own, unchecked. Empty if it cannot be read."""
        with suppress(OSError), open(self._cache_file(name), "rb") as file:
            file.seek(offset)
            return file.read(size)
        return b""

    @contextmanager
    def writing_cache(self, name: str) -> Iterator[Path]:
        """For a cache in a format of its own. The file made at this path becomes the cache if the block ends well."""
        self._mark_format()
        with replacing(self.cache_path(name), self.home) as draft:
            yield draft
            self.remember(name + _SEAL, _checksum(draft), b"")

    def sound_cache(self, name: str) -> Path | None:
        """Where to read such a cache, or None unless it is just as it was written.

        Parquet and SQLite would not notice a changed bit in a column's name or in an index.
        """
        path = self.cache_path(name)
        with suppress(OSError):
            status = path.stat()
            checksum = _known_checksum(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if self.recall(name + _SEAL, checksum) is not None:
                return path
        return None

    def drop_cache(self, path: Path) -> None:
        for file in (path, path.with_name(path.name + _SEAL)):
            with suppress(OSError):
                file.unlink()

    def _cache_file(self, name: str) -> str:
        return os.sep.join([self._cache, *map(_file_name, name.split("/"))])

    def _folder(self, kind: str) -> str:
        return f"{self._documents}{os.sep}{_file_name(kind)}"

    def _changes(self, kind: str) -> str:
        return f"{self._folder(kind)}{os.sep}.changes"

    def _file(self, kind: str, key: str) -> str:
        return f"{self._folder(kind)}{os.sep}{_file_name(key)}.gz"

    def _path(self, kind: str, key: str) -> Path:
        return Path(self._file(kind, key))

    def _modified(self, path: Path | str) -> int | None:
        try:
            return os.stat(path).st_mtime_ns
        except OSError:
            return None

    def _count_change(self, kind: str) -> None:
        # A folder's time is too coarse to tell two quick changes apart, so each also adds a byte to a file.
        with suppress(OSError), open(self._changes(kind), "ab") as file:
            file.write(b".")

    def _check_format(self) -> bool:
        path = self.home / "format"
        try:
            found = int(path.read_bytes())
        except FileNotFoundError:
            return False
        except OSError as error:
            raise _unreadable(path, error) from error
        except ValueError:
            raise SourceError(f"{path} should hold the store's format number; delete it to assume {FORMAT}") from None
        if found > FORMAT:
            raise SourceError(
                f"the store in {self.home} has format {found}, and this Ratiobook reads up to {FORMAT}; "
                "upgrade Ratiobook, or set RATIOBOOK_HOME to another folder. "
                f"If no newer Ratiobook has used this store, delete {path}"
            )
        return True

    def _mark_format(self) -> None:
        if not (self._marked or self._check_format()):
            write_file(self.home / "format", b"%d\n" % FORMAT, self.home)
        self._marked = True


def _unreadable(path: Path | str, error: OSError) -> SourceError:
    return SourceError(f"cannot read {path}: {error.strerror}; check that RATIOBOOK_HOME is a folder you may read")


def _checksum(path: Path) -> str:
    crc = 0
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            crc = zlib.crc32(chunk, crc)
        return content_stamp(crc, file.tell())


@lru_cache(1024)
def _known_checksum(path: Path, *version: int) -> str:
    """A process reads through each version of a file once."""
    return _checksum(path)


def _cache_header(stamp: str, content: bytes) -> bytes:
    return f"{zlib.crc32(content):08x} {len(content)} {stamp!a}\n".encode()


@lru_cache(256)
def _file_name(key: str) -> str:
    """Reversible, and safe on every system. Capitals are escaped too, since some file systems ignore case."""
    name = _UNSAFE.sub(lambda match: _escaped(match[0]), key)
    if _DEVICE.match(name):
        name = _escaped(name[0]) + name[1:]
    if not 0 < len(name) <= _LONGEST_NAME:
        raise SourceError(f"cannot store anything under the name {key[:60]!r}: it is empty or too long")
    return name


def _escaped(character: str) -> str:
    if "A" <= character <= "Z":
        return f"+{character.lower()}"
    return "".join(f"%{byte:02x}" for byte in character.encode(errors="surrogatepass"))


def _key(name: str) -> str:
    name = re.sub(r"\+([a-z])", lambda match: match[1].upper(), name)
    return re.sub(
        r"(%[0-9a-f]{2})+", lambda match: bytes.fromhex(match[0].replace("%", "")).decode(errors="surrogatepass"), name
    )
