"""Sorts the rows of a data set's tables by filing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from io import BytesIO
from zipfile import ZipFile

import numpy as np

from ...engine.core.errors import SourceError
from ...metrics.facts.table import REPORT_FORMS
from ...metrics.statements.tree import Members
from ..companies.json_shapes import DatasetFiler
from .dates import month_of
from .layout import REMEDY, tables_among
from .rows import FilingRows, LineRow, Month, NumberRow, SubmissionRow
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
        lines = _LineRows(table("pre"), positions)
        numbers = _NumberRows(table("num"), positions, _per_share_tags(table("tag")) if "tag" in members else set())
    companies: dict[int, list[int]] = defaultdict(list)
    for position in positions.values():
        if submissions[position].form.removesuffix("/A") in REPORT_FORMS and len(numbers.order[position]):
            companies[submissions[position].filer.cik].append(position)
    for own in companies.values():
        yield [FilingRows(submissions[each], numbers.of(each), lines.of(each), numbers.has_members) for each in own]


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


class _NumberRows:
    def __init__(self, table: DatasetTable, positions: dict[str, int], per_share: set[tuple[str, str]]) -> None:
        self.has_members, self._per_share, self._values = table.has("segments"), per_share, table.amounts()
        months = table.column("ddate", _month_or_nothing, np.int32)
        self.order = _by_filing(table, positions, np.flatnonzero(np.isfinite(self._values) & (months > 0)))
        self._columns = (
            table.column("version"),
            table.column("tag"),
            months,
            table.column("qtrs", _whole, np.int32),
            table.column("uom"),
            table.column("segments", _members),
            table.column("coreg"),
        )

    def of(self, filing: int) -> list[NumberRow]:
        rows = self.order[filing]
        versions, tags, months, quarters, units, members, entities = (each[rows].tolist() for each in self._columns)
        keys = list(zip(versions, tags, strict=True))
        concepts = {key: _concept(*key) for key in set(keys)}
        per_share = {key for key in concepts if key in self._per_share or _is_called_per_share(key[1])}
        units = [
            f"{unit}/shares" if key in per_share and len(unit) == 3 and unit.isupper() else unit
            for key, unit in zip(keys, units, strict=True)
        ]
        values = [int(v) if v.is_integer() and abs(v) < _LARGEST_INTEGER else v for v in self._values[rows].tolist()]
        return list(map(NumberRow, map(concepts.__getitem__, keys), months, quarters, units, members, entities, values))


class _LineRows:
    def __init__(self, table: DatasetTable, positions: dict[str, int]) -> None:
        pages, marks = table.column("report", _whole, np.int32), table.column("stmt")
        printed = np.lexsort((table.column("line", _whole, np.int32), pages))
        # An amount in brackets within a label is no line of the statement.
        is_line = table.column("stmt", _STATEMENT_MARKS.__contains__, bool) & ~table.column("inpth", _flag, bool)
        self._order = _by_filing(table, positions, printed[is_line[printed]])
        labels, negated = table.column("plabel"), table.column("negating", _flag, bool)
        self._columns = (pages, marks, table.column("version"), table.column("tag"), labels, negated)

    def of(self, filing: int) -> list[LineRow]:
        pages, marks, versions, tags, labels, negated = (each[self._order[filing]].tolist() for each in self._columns)
        return list(map(LineRow, pages, marks, map(_concept, versions, tags), labels, negated))


def _by_filing(table: DatasetTable, positions: dict[str, int], rows: np.ndarray) -> list[np.ndarray]:
    """For each filing, which of these rows are its own, in the order given."""
    if positions and not len(table):
        raise SourceError(f"{table.name} has no rows", REMEDY)
    filings = table.column("adsh", positions.__getitem__, np.int32)[rows]
    ends = np.cumsum(np.bincount(filings, minlength=max(positions.values(), default=0) + 1))
    return np.split(rows[np.argsort(filings, kind="stable")], ends[:-1])


def _per_share_tags(table: DatasetTable) -> set[tuple[str, str]]:
    chosen = table.column("datatype", _PER_SHARE_TYPES.__contains__, bool)
    return set(zip(table.column("version")[chosen], table.column("tag")[chosen], strict=True))


@lru_cache(2**14)
def _is_called_per_share(tag: str) -> bool:
    return ("Per" in tag or "Price" in tag) and bool(_PER_SHARE_NAME.match(tag))


@lru_cache(2**14)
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
