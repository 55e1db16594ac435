"""Data sets in the store: each one's zip, whole, and caches that give one company's rows without opening it."""

import zlib
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw, Struct, json, msgpack

from ..companies.json_shapes import DATASET_LISTS, DATASETS, DatasetFiler, dataset_filers
from ..store.atomic import WriteError
from ..store.collector import collector_paused
from ..store.shelf import code_version
from ..store.store import DamagedError, Kept, Store, content_stamp
from .layout import tables_among
from .rows import FilingRows

_GZIP = 31
_PACKED_BY = ("sources/datasets", "sources/companies/json_shapes.py")
_decode_rows = msgpack.Decoder(list[FilingRows]).decode


class _Extent(Struct, frozen=True, array_like=True, gc=False):
    """Where one company's rows lie in a data set's cache."""

    offset: int
    size: int
    checksum: int


_UNREADABLE = _Extent(0, 0, 1)
_decode_extents = msgpack.Decoder(dict[str, _Extent]).decode


class _Contents(Struct):
    accessions: set[str]
    extents: dict[int, _Extent]  # by CIK
    fingerprint: list[tuple[str, int, int]]  # the same for a zip and for its unpacked files


class _Packed(NamedTuple):
    contents: _Contents
    rows: bytes
    filers: list[DatasetFiler]


def keep_dataset(store: Store, document: bytes) -> Kept:
    """Stores a data set's zip if all of it can be read. It replaces those whose reports it has too."""
    # Only caches are consulted, so that a stored copy that is damaged cannot stop the import that would mend it.
    stored = {key: contents for key in store.keys(DATASETS) if (contents := _recalled(store, key))}
    fingerprint = _fingerprint(document)
    for key, contents in stored.items():
        with suppress(DamagedError):
            if contents.fingerprint == fingerprint and store.get(DATASETS, key) and store.get(DATASET_LISTS, key):
                return Kept(False)
    packed = _pack(document)
    if not packed.filers:
        return Kept(False, warning="holds no reports")
    accessions, days = packed.contents.accessions, [filer.filed for filer in packed.filers]
    first, last = min(days), max(days)
    # Files get renamed, and extracts of one quarter hold different companies, so a data set is known by its reports.
    key = f"{last.year}q{(last.month + 2) // 3}-{zlib.crc32(' '.join(sorted(accessions)).encode()):08x}"
    _remember(store, key, document, packed)
    changes = [
        store.put(DATASETS, key, document, gzipped=zlib.compress(document, 0, _GZIP)),  # a zip packs no further
        store.put(DATASET_LISTS, key, json.encode(packed.filers)),
    ]
    for other, contents in stored.items():
        if other != key and accessions >= contents.accessions:
            _remove(store, other)
    reports = "1 report" if len(accessions) == 1 else f"{len(accessions):,} reports"
    filed = f"on {last}" if first == last else f"from {first} to {last}"
    return Kept(True, summary=f"{reports} filed {filed}") if any(changes) else Kept(False)


def stamp(store: Store, cik: int) -> str | None:
    """A token that changes with the company's rows and with how they are read, or None if no data set has any."""
    extents = _extents(store, cik)
    if not extents:
        return None
    return "-".join([code_version(*_PACKED_BY), *(f"{extent.checksum:08x}" for extent in extents.values())])


def keys_of(store: Store, cik: int) -> list[str]:
    """The data sets that have reports of the company."""
    return list(_extents(store, cik))


def stored_rows(store: Store, cik: int) -> list[FilingRows]:
    """Oldest first. A report that two data sets have is taken from the one that has its members."""
    found = [rows for key, extent in _extents(store, cik).items() for rows in _read(store, key, cik, extent)]
    best = {rows.submission.filer.accession: rows for rows in sorted(found, key=lambda rows: rows.has_members)}
    return sorted(best.values(), key=lambda rows: (rows.submission.filer.filed, rows.submission.filer.accession))


def _extents(store: Store, cik: int) -> dict[str, _Extent]:
    revision = store.revision(DATASETS)
    packed = _directory(store.home, revision).get(cik) if revision else None
    return _decode_extents(packed) if packed is not None else {}


@lru_cache(4)
def _directory(home: Path, revision: str) -> dict[int, Raw]:
    """By CIK, where its rows are in each data set. It is one small file however many quarters are stored."""
    store = Store(home)

    def build() -> bytes:
        directory: dict[int, dict[str, _Extent]] = {}
        for key in store.keys(DATASETS):
            for cik, extent in _extents_in(store, key).items():
                directory.setdefault(cik, {})[key] = extent
        return msgpack.encode(directory)

    packed = store.cached("datasets/directory", f"{code_version(*_PACKED_BY)} {revision}", build)
    return msgpack.decode(packed, type=dict[int, Raw])


def _extents_in(store: Store, key: str) -> dict[int, _Extent]:
    try:
        return (_recalled(store, key) or _rebuilt(store, key).contents).extents
    except DamagedError:
        # Its own companies get an extent that no cache fits, so that the damage is raised for them alone.
        return {filer.cik: _UNREADABLE for filer in dataset_filers(store, key)}


def _recalled(store: Store, key: str) -> _Contents | None:
    packed = store.recall(f"datasets/{key}.contents", f"{code_version(*_PACKED_BY)} {store.stamp(DATASETS, key)}")
    return msgpack.decode(packed, type=_Contents) if packed else None


def _read(store: Store, key: str, cik: int, extent: _Extent) -> list[FilingRows]:
    block = _cached_block(store, key, extent)
    if block is None:
        with store.lock(DATASETS, key):  # of many workers that find the cache gone, one builds it
            block = _cached_block(store, key, extent)
            if block is None:
                contents, rows, _ = _rebuilt(store, key)
                if cik not in contents.extents:  # another process has just replaced the data set
                    return []
                extent = contents.extents[cik]
                block = rows[extent.offset : extent.offset + extent.size]
    return _decode_rows(block)


def _cached_block(store: Store, key: str, extent: _Extent) -> bytes | None:
    block = store.read_cache(f"datasets/{key}.rows", extent.offset, extent.size)
    return block if zlib.crc32(block) == extent.checksum else None


def _rebuilt(store: Store, key: str) -> _Packed:
    document = store.get(DATASETS, key)
    if document is None:
        return _Packed(_Contents(set(), {}, []), b"", [])
    packed = _pack(document)
    _remember(store, key, document, packed)
    return packed


@collector_paused()
def _pack(document: bytes) -> _Packed:
    from .filings import filings_by_company  # brings NumPy

    extents, rows, filers = dict[int, _Extent](), BytesIO(), list[DatasetFiler]()
    for filings in filings_by_company(document):
        block = msgpack.encode(filings)  # deflating it would take a quarter of the whole import
        extents[filings[0].submission.filer.cik] = _Extent(rows.tell(), len(block), zlib.crc32(block))
        filers += [filing.submission.filer for filing in filings]
        rows.write(block)
    return _Packed(
        _Contents({filer.accession for filer in filers}, extents, _fingerprint(document)), rows.getvalue(), filers
    )


def _remember(store: Store, key: str, document: bytes, packed: _Packed) -> None:
    with suppress(WriteError), store.writing_cache(f"datasets/{key}.rows") as draft:
        draft.write_bytes(packed.rows)
    version = f"{code_version(*_PACKED_BY)} {content_stamp(zlib.crc32(document), len(document))}"
    store.remember(f"datasets/{key}.contents", version, msgpack.encode(packed.contents))


def _remove(store: Store, key: str) -> None:
    store.delete(DATASET_LISTS, key)
    store.delete(DATASETS, key)
    for suffix in ("rows", "contents"):
        store.drop_cache(store.cache_path(f"datasets/{key}.{suffix}"))


def _fingerprint(document: bytes) -> list[tuple[str, int, int]]:
    from zipfile import ZipFile  # too slow to load for every request

    with ZipFile(BytesIO(document)) as archive:
        members = {table: archive.getinfo(name) for table, name in tables_among(archive.namelist()).items()}
    return [(table, member.CRC, member.file_size) for table, member in sorted(members.items())]
