"""Importing files, folders and archives: finding the work, sharing it out, and surviving bad files."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZipInfo
from zlib import crc32

from msgspec import Struct

from ...engine.core.errors import LimitError, RatiobookError, SourceError
from ..files.archives import is_archive, open_archive, open_member
from ..files.incoming import GZIP_MAGIC, MAX_FILE_BYTES, UNREADABLE, Bundle, Context, File, Reader, Rules
from ..store.atomic import WriteError
from ..store.store import Store, content_stamp, gzip_stamp
from ..workers import in_order
from .foreign import described
from .formats import READERS
from .report import FileOutcome, ImportReport

MAX_ARCHIVE_NESTING = 2
_DATA_SUFFIXES = (".json", ".gz", ".zip")
_OF_A_FILER = {"cik", "entityName"}


class _Task(Struct, frozen=True):
    path: Path
    member: ZipInfo | None = None
    named: bool = False  # by the user, rather than found in a folder or archive

    @property
    def label(self) -> str:
        return f"{self.path}/{self.member.filename}" if self.member else str(self.path)


def import_paths(
    paths: Iterable[Path | str],
    store: Store,
    *,
    company: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    executor: Executor | None = None,
    rules: Rules | None = None,
) -> ImportReport:
    """Import what can be read and report the rest. Only a store that cannot be written stops it.

    `company` is for files that name none. `progress` gets the files done and the files in all. With `rules`, new
    company facts are standardised by the worker that has them in memory.
    """
    planner = _Planner(store)
    steps = [step for path in paths for step in planner.plan(Path(path).expanduser().absolute(), named=True)]
    settled = [[step] for step in steps if isinstance(step, FileOutcome)]
    tasks = [step for step in steps if isinstance(step, _Task)]
    results = in_order(partial(_run, Context(store, company, rules)), tasks, executor, len(tasks))
    outcomes: list[FileOutcome] = []
    for done, result in enumerate(chain(settled, results), 1):
        outcomes += result
        if progress:
            progress(done, len(steps))
    return ImportReport(tuple(outcomes))


def import_files(files: Iterable[File], store: Store, company: str | None = None) -> ImportReport:
    """Files that are on no disk, such as data frames."""
    context = Context(store, company, None)
    reads = ((file.name, partial(_read_file, file, file.name, context, depth=0, named=True)) for file in files)
    return ImportReport(tuple(outcome for name, read in reads for outcome in _guarded(name, read)))


def import_with(reader: Reader[Bundle], path: Path, store: Store) -> FileOutcome:
    """Import an archive that must be of one kind, such as a download. No other reader gets its members."""

    def read() -> list[FileOutcome]:
        with open_archive(_disk_file(path)) as (bundle, _):
            return [_read_with(reader, bundle, str(path), Context(store, None, None))]

    return _guarded(str(path), read)[0]


class _Planner:
    """Turns paths into tasks, or straight into outcomes where there is nothing to read."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._seen = {store.home.resolve() / folder for folder in ("cache", "locks", "tmp")}

    @cached_property
    def _stored(self) -> dict[str, Path]:
        """The files that the store keeps just as they came, by stamp."""
        kinds = (reader.kept_as for reader in READERS if reader.kept_as)
        return {stamp: path for kind in kinds for stamp, path in self._store.files_by_stamp(kind).items()}

    def plan(self, path: Path, *, named: bool = False) -> list[_Task | FileOutcome]:
        try:
            if (real := Path(os.path.realpath(path))) in self._seen:
                return []
            self._seen.add(real)
            if path.is_dir():
                steps = self._plan_folder(path)
            elif path.is_file():
                steps = self._plan_file(path, named)
            else:
                raise SourceError("is not a regular file" if path.exists() else "no such file or folder")
        except (RatiobookError, *UNREADABLE) as error:
            return [_failure(str(path), error)]
        return steps or ([FileOutcome(str(path), "skipped", message="holds no files")] if named else [])

    def _plan_folder(self, folder: Path) -> list[_Task | FileOutcome]:
        # A reader that takes a folder whole, such as that of a filing, takes its files but not its subfolders.
        whole = [_Task(folder)] if _reader_for(_folder_bundle(folder)) else []
        rest = (path for path in _visible(folder) if not whole or path.is_dir())
        return [*whole, *(step for path in rest for step in self.plan(path))]

    def _plan_file(self, path: Path, named: bool) -> list[_Task | FileOutcome]:
        with path.open("rb") as stream:
            magic = stream.read(2)
        if self._is_stored(path, magic):
            return [FileOutcome(str(path), "unchanged")]
        if magic == b"PK" and is_archive(file := _disk_file(path)):
            with open_archive(file) as (bundle, members):
                if not _reader_for(bundle):
                    return [self._plan_member(_Task(path, info), info) for info in members]
        return [_Task(path, named=named)]

    def _is_stored(self, path: Path, magic: bytes) -> bool:
        if not self._stored or path.stat().st_size > MAX_FILE_BYTES:
            return False
        if magic == GZIP_MAGIC:
            twin = self._stored.get(gzip_stamp(path))
            return twin is not None and twin.read_bytes() == path.read_bytes()
        return magic.startswith(b"{") and content_stamp(crc32(data := path.read_bytes()), len(data)) in self._stored

    def _plan_member(self, task: _Task, info: ZipInfo) -> _Task | FileOutcome:
        return FileOutcome(task.label, "unchanged") if content_stamp(info.CRC, info.file_size) in self._stored else task


def _run(context: Context, task: _Task) -> list[FileOutcome]:
    def read() -> list[FileOutcome]:
        if task.member:
            with open_member(task.path, task.member) as file:
                return _read_file(file, task.label, context, depth=1)
        if task.path.is_dir():
            return _read_bundle(_folder_bundle(task.path), task.label, context, depth=0)
        return _read_file(_disk_file(task.path), task.label, context, depth=0, named=task.named)

    return _guarded(task.label, read)


def _read_file(file: File, label: str, context: Context, depth: int, *, named: bool = False) -> list[FileOutcome]:
    if is_archive(file):
        if depth >= MAX_ARCHIVE_NESTING:
            raise LimitError(f"archives are nested deeper than the limit of {MAX_ARCHIVE_NESTING}; unpack it first")
        with open_archive(file) as (bundle, _):
            return _read_bundle(bundle, label, context, depth + 1)
    if reader := _reader_for(file):
        return [_read_with(reader, file, label, context)]
    if not file.head.strip():
        return [FileOutcome(label, "skipped", message="is empty; download or save it again")]
    kinds = ", ".join(dict.fromkeys(reader.kind for reader in READERS))
    message = described(file) or f"not a kind of file that is imported ({kinds})"
    if file.fields is not None:  # the SEC's archive has an empty object for each filer without facts
        return [
            FileOutcome(label, "skipped", message=message if file.fields.keys() - _OF_A_FILER else "holds no facts")
        ]
    # A stray note in a folder is no failure, but a file that was meant to be data is.
    meant = named or file.name.lower().endswith(_DATA_SUFFIXES)
    return [FileOutcome(label, "failed" if meant else "skipped", message=message)]


def _read_bundle(bundle: Bundle, label: str, context: Context, depth: int) -> list[FileOutcome]:
    if reader := _reader_for(bundle):
        return [_read_with(reader, bundle, label, context)]
    outcomes = []
    for name in bundle.members:
        inner = f"{label}/{name}"
        outcomes += _guarded(inner, partial(_read_file, bundle.member(name), inner, context, depth))
    return outcomes


def _reader_for(source: File | Bundle) -> Reader[Any] | None:
    return next((reader for reader in READERS if isinstance(source, reader.takes) and reader.recognises(source)), None)


def _read_with(reader: Reader[Any], source: File | Bundle, label: str, context: Context) -> FileOutcome:
    kept = reader.read(source, context)
    warning = str(kept.warning) if kept.warning else None
    if_not_kept = "skipped" if warning else "unchanged"
    status = "imported" if kept.changed else if_not_kept
    return FileOutcome(label, status, reader.kind, kept.cik, warning, kept.summary)


def _guarded(label: str, read: Callable[[], list[FileOutcome]]) -> list[FileOutcome]:
    try:
        return read()
    except WriteError:
        raise
    except (RatiobookError, *UNREADABLE) as error:
        return [_failure(label, error)]


def _failure(label: str, error: Exception) -> FileOutcome:
    if isinstance(error, RatiobookError):
        return FileOutcome(label, "failed", message=str(error))
    if isinstance(error, OSError) and error.strerror:
        return FileOutcome(label, "failed", message=f"cannot be read ({error.strerror})")
    return FileOutcome(label, "failed", message=f"is damaged or cut short ({error}); download or save it again")


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$", "__MACOSX")))


def _disk_file(path: Path) -> File:
    return File(path.name, lambda: path.open("rb"), path)


def _folder_bundle(folder: Path) -> Bundle:
    names = [path.name for path in _visible(folder) if path.is_file()]
    return Bundle(folder.name, names, lambda name: _disk_file(folder / name))
