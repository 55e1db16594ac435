"""Writing files so that a crash, a full disk or another process never sees half of one."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from ...engine.core.errors import SourceError

ABANDONED_AFTER_SECONDS = 3600
# Windows refuses a rename for as long as another process is reading the old file.
_RENAME_PAUSES = (0.01, 0.05, 0.25, 1.0) if os.name == "nt" else ()


class WriteError(SourceError):
    """The disk is full or the folder is read-only, so further writes would fail too."""


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    """Turn the system's refusal to write `path` into a message with a remedy."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise WriteError(f"cannot write {path}: the disk is full; free some space and try again") from error
        remedy = "check the folder's permissions, or set RATIOBOOK_HOME to another"
        raise WriteError(f"cannot write {path}: {error.strerror or error}; {remedy}") from error


@contextmanager
def replacing(path: Path, home: Path) -> Iterator[Path]:
    """Yield a path at which to make a file. It takes the place of `path` only if the block ends well."""
    with writing(path), _drafting(draft := _draft_for(path, home) + path.suffix, path):
        yield Path(draft)


def write_file(path: Path | str, content: bytes, home: Path, *, mode: int = 0o666, durable: bool = True) -> None:
    """Replace `path` in one step. A `durable` file also survives a power cut, which a cache need not."""
    with (
        writing(path),
        _drafting(draft := _draft_for(path, home), path),
        open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file,
    ):
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def save(path: Path, content: bytes) -> None:
    """Write a file where the user asked for it. A failure leaves an earlier file of that name as it was."""
    target = Path(os.path.realpath(path.expanduser()))
    # A rename cannot cross disks, so this draft lies beside its target and not in the store.
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise SourceError(f"cannot write {path}: it is not a regular file; choose another name")
        with _drafting(draft, target):
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
    except OSError as error:
        remedy = "check that its folder exists and that no other program has it open"
        raise SourceError(f"cannot write {path}: {error.strerror or error}", remedy) from None


@contextmanager
def locked(name: str, home: Path) -> Iterator[None]:
    """Exclude other threads and processes. The system frees the lock if its holder is killed."""
    from filelock import FileLock

    path = home / "locks" / name
    lock = FileLock(path)
    with writing(path):
        _make_folder(path.parent)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _draft_for(path: Path | str, home: Path) -> str:
    """A new name among the store's drafts. Its folder and that of `path` are made if need be."""
    drafts = os.path.join(home, "tmp")
    _make_folder(drafts)
    _make_folder(os.path.dirname(path) or os.curdir)
    _remove_abandoned(drafts, time.time() // ABANDONED_AFTER_SECONDS)
    return f"{drafts}{os.sep}{os.urandom(12).hex()}"


@contextmanager
def _drafting(draft: Path | str, path: Path | str) -> Iterator[None]:
    """The draft becomes `path` if the block ends well, and is removed if not."""
    try:
        yield
        _rename(draft, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


def _make_folder(folder: Path | str) -> None:
    if not os.path.isdir(folder):  # asking is several times quicker than being refused
        os.makedirs(folder, exist_ok=True)


def _rename(draft: Path | str, path: Path | str) -> None:
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            os.replace(draft, path)
            return
        time.sleep(pause)
    os.replace(draft, path)


@lru_cache(8)
def _remove_abandoned(drafts: str, hour: float) -> None:
    """A process looks once in each `hour`."""
    for draft in Path(drafts).iterdir():
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                draft.unlink()
