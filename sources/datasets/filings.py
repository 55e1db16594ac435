"""Sorts the rows of a data set's tables by filing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from itertools import chain
from zipfile import ZipFile

import numpy as np

from ...engine.core.errors import SourceError
from ...metrics.facts.table import REPORT_FORMS
from ...metrics.statements.tree import Members
from ..companies.json_shapes import DatasetFiler
from .dates import month_of
from .layout import REMEDY, tables_among
from .rows import PER_QUARTER, FilingRows, Month, PackedNumbers, PageRows, SubmissionRow
from .tables import DatasetTable

_STATEMENT_MARKS = ("BS", "IS", "CF", "CI", "UN")
_LARGEST_INTEGER = 2**63  # that a cache can hold
_ACCESSION = re.compile(r"\d{10}-\d\d-\d{6}")
# The unit of an amount per share is given as its currency alone. The table of tags has each tag's type, but some
# layouts lack that table, and some filers give their own per-share tags the type of money.
_PER_SHARE_TYPES = ("perShare", "perUnit")
_PER_SHARE_NAME = re.compile(
    r"^(?!.*(?:EffectOn|Numerator|UsedIn|UsedFor|UsedTo|Calculati|Computati))"
    r".*(?:Per(?:Basic|Diluted|And|Common|Ordinary|Outstanding|Limited|General|Partner(?:ship)?)*(?:Share|Unit)(?!hold)"
    r"|SharePrice$)"
)


def filings_by_company(document: bytes) -> Iterator[list[FilingRows]]:
    """Each company's reports, from a data set's zip. Every table is checked before the first is given."""
    with ZipFile(BytesIO(document)) as archive:
        members = tables_among(archive.namelist())

        def table(name: str) -> DatasetTable:
            return DatasetTable(archive, members[name], name)

        submissions = _submissions(table("sub"))
        positions = {submission.filer.accession: position for position, submission in enumerate(submissions)}
        pages = _Pages(table("pre"), positions)
        per_share = _per_share_tags(archive, members["tag"]) if "tag" in members else set()
        numbers = _Numbers(table("num"), positions, per_share)
    companies: dict[int, list[int]] = defaultdict(list)
    for position in positions.values():
        if submissions[position].form.removesuffix("/A") in REPORT_FORMS and numbers.has_any(position):
            companies[submissions[position].filer.cik].append(position)
    for own in companies.values():
        yield [FilingRows(submissions[each], numbers.of(each), pages.of(each), numbers.has_members) for each in own]


def _submissions(table: DatasetTable) -> list[SubmissionRow]:
    filers = map(
        DatasetFiler,
        table.column("cik", _whole),
        table.column("name"),
        table.column("adsh", _accession),
        table.column("filed", date.fromisoformat),
        table.column("sic", _whole_or_none),
        table.column("fye", lambda text: text and text.zfill(4)),
        table.column("stprba"),
        table.column("stprinc"),
    )
    months = table.column("period", lambda text: (text and _month_or_nothing(text)) or None)
    years = table.column("fy", _whole_or_none)
    return list(map(SubmissionRow, filers, table.column("form"), months, years, table.column("instance")))


class _Numbers:
    """The whole table is sorted into series at once, so that Python handles filings and never single rows."""

    def __init__(self, table: DatasetTable, positions: dict[str, int], per_share: set[tuple[str, str]]) -> None:
        self.has_members = table.has("segments")
        months = table.column("ddate", _month_or_nothing, np.int32)
        rows = np.flatnonzero(np.isfinite(table.amounts()) & (months > 0))
        self._heads, heads = _series_heads(table, per_share)
        filings, heads = _filings(table, positions)[rows], heads[rows]
        # Series come in the order of their first rows, and the rows of each in their own order.
        _, first, series = np.unique(filings * len(self._heads) + heads, return_index=True, return_inverse=True)
        order = np.argsort(filings * len(rows) + first[series], kind="stable")
        starts = np.flatnonzero(np.diff(series[order], prepend=-1))
        self._series_of = _bounds(filings[order[starts]], positions)
        self._head_of, self._starts = heads[order[starts]], np.append(starts, len(rows))
        self._lengths = np.diff(self._starts)
        self._periods = (table.column("qtrs", _whole, np.int32).astype(np.int64) * PER_QUARTER + months)[rows[order]]
        self._values = table.amounts()[rows[order]]
        self._is_whole = (self._values == np.trunc(self._values)) & (np.abs(self._values) < _LARGEST_INTEGER)
        self._integers = np.where(self._is_whole, self._values, 0).astype(np.int64)

    def has_any(self, filing: int) -> bool:
        return self._series_of[filing] < self._series_of[filing + 1]

    def of(self, filing: int) -> PackedNumbers:
        first, last = self._series_of[filing : filing + 2]
        rows = slice(self._starts[first], self._starts[last])
        concepts, units, members, entities = self._heads[self._head_of[first:last]].T.tolist()
        integers = map(_packed, (self._lengths[first:last], self._periods[rows], self._integers[rows]))
        places = np.flatnonzero(~self._is_whole[rows])
        fractions = list(zip(places.tolist(), self._values[rows][places].tolist(), strict=True))
        return PackedNumbers(concepts, units, members, entities, *integers, fractions=fractions)


def _packed(integers: np.ndarray) -> bytes:
    return integers.astype("<i8", copy=False).tobytes()


def _series_heads(table: DatasetTable, per_share: set[tuple[str, str]]) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct concept, unit, members and entity as a row, and for each number the place of its own."""
    columns, places = table.combinations(version=str, tag=str, uom=str, segments=_members, coreg=str)
    heads: dict[tuple[str, str, Members, str], int] = {}
    merged = []  # the years of a taxonomy share their concepts
    for version, tag, unit, members, entity in zip(*columns, strict=True):
        if (_is_called_per_share(tag) or (version, tag) in per_share) and len(unit) == 3 and unit.isupper():
            unit = f"{unit}/shares"
        merged.append(heads.setdefault((_concept(version, tag), unit, members, entity), len(heads)))
    cells = np.fromiter(chain.from_iterable(heads), object, 4 * len(heads))
    return cells.reshape(-1, 4), np.array(merged, np.int64)[places]


class _Pages:
    def __init__(self, table: DatasetTable, positions: dict[str, int]) -> None:
        filings, pages = _filings(table, positions), table.column("report", _whole, np.int32)
        marks = table.column("stmt", lambda mark: _STATEMENT_MARKS.index(mark) if mark in _STATEMENT_MARKS else -1, int)
        rows = np.lexsort((table.column("line", _whole, np.int32), filings << 32 | pages))
        # An amount in brackets within a label is no line of the statement.
        rows = rows[((marks >= 0) & ~table.column("inpth", _flag, bool))[rows]]
        is_new = [np.diff(column[rows], prepend=-1) != 0 for column in (filings, pages, marks)]
        starts = np.flatnonzero(np.logical_or.reduce(is_new))
        self._pages_of, self._starts = _bounds(filings[rows[starts]], positions), [*starts.tolist(), len(rows)]
        self._marks = [_STATEMENT_MARKS[mark] for mark in marks[rows[starts]].tolist()]
        tags, places = table.combinations(version=str, tag=str)
        concepts = np.array(list(map(_concept, *tags)), object)[places]
        self._columns = [
            each[rows] for each in (concepts, table.column("plabel"), table.column("negating", _flag, bool))
        ]

    def of(self, filing: int) -> list[PageRows]:
        return [
            PageRows(
                self._marks[page],
                *[each[self._starts[page] : self._starts[page + 1]].tolist() for each in self._columns],
            )
            for page in range(*self._pages_of[filing : filing + 2])
        ]


def _filings(table: DatasetTable, positions: dict[str, int]) -> np.ndarray:
    """For each row, the position of its filing among the submissions."""
    if positions and not len(table):
        raise SourceError(f"{table.name} has no rows", REMEDY)
    return table.column("adsh", positions.__getitem__, np.int64)


def _bounds(filings: np.ndarray, positions: dict[str, int]) -> list[int]:
    """Where each filing's run begins in these sorted positions, and where the last one ends."""
    return np.searchsorted(filings, np.arange(max(positions.values(), default=0) + 2)).tolist()


def _per_share_tags(archive: ZipFile, member: str) -> set[tuple[str, str]]:
    table = DatasetTable(archive, member, "tag", only=("datatype", _PER_SHARE_TYPES))
    return set(zip(table.column("version"), table.column("tag"), strict=True))


def _is_called_per_share(tag: str) -> bool:
    return ("Per" in tag or "Price" in tag) and bool(_PER_SHARE_NAME.match(tag))


def _concept(version: str, tag: str) -> str:
    """A standard tag's version is like us-gaap/2024. That of a company's own is the filing's accession number."""
    taxonomy, standard, _ = version.partition("/")
    return f"{'extension' if not standard else 'ifrs-full' if taxonomy == 'ifrs' else taxonomy}:{tag}"


def _members(segments: str) -> Members:
    """The SEC writes `ClassOfStock=CommonClassA;`, and the daily rebuilds `us-gaap:...Axis/us-gaap:...Member`."""
    pairs = (part.partition("=" if "=" in part else "/") for part in segments.split(";") if part)
    return tuple((axis.strip(), member.strip()) for axis, _, member in pairs)


def _accession(text: str) -> str:
    if not _ACCESSION.fullmatch(text):
        raise ValueError(text)
    return text


def _whole(text: str) -> int:
    """Tools that have passed a table through floats write 1750 as 1750.0."""
    number = int(text.removesuffix(".0"))
    if not 0 <= number < 10**10:
        raise ValueError(text)
    return number


def _whole_or_none(text: str) -> int | None:
    return (_whole(text) or None) if text else None


def _flag(text: str) -> bool:
    return text.lower() in ("1", "1.0", "true")


def _month_or_nothing(text: str) -> Month:
    """Filers' slips, such as the year 0201 or 2923, cost a number, and not the quarter."""
    digits = f"{_whole(text):08}"
    return month_of(date.fromisoformat(digits)) if "1900" <= digits < "2200" else 0
