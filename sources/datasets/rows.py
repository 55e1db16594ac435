"""One filing's rows of a data set, in a form that is the same for every layout of the source."""

from itertools import islice, repeat
from struct import unpack
from typing import TypeAlias

from msgspec import Struct

from ...metrics.statements.tree import Members
from ..companies.json_shapes import DatasetFiler

# Data sets round every date to the nearest month's end, so a date is a count of months: twelve times the year, plus
# the month from 0.
Month: TypeAlias = int
# A period is one number, so that it is quick to store and to look up: its quarters times `PER_QUARTER`, plus its last
# month. A balance has no quarters, and so is its month.
RoundedPeriod: TypeAlias = int
PER_QUARTER = 2**15


def month_and_quarters(period: RoundedPeriod) -> tuple[Month, int]:
    return period % PER_QUARTER, period // PER_QUARTER


class NumberSeries(Struct, gc=False):
    """The numbers of a filing that differ only in their periods."""

    concept: str
    unit: str  # as company facts write it: USD, USD/shares
    members: Members
    entity: str  # a co-registrant; empty for the consolidated company
    values: dict[RoundedPeriod, int | float]


class PackedNumbers(Struct, array_like=True, gc=False):
    """A filing's series by column, so that storing them makes no object for any number."""

    concepts: list[str]
    units: list[str]
    members: list[Members]
    entities: list[str]
    # These three hold little-endian integers of eight bytes.
    lengths: bytes  # of each series
    periods: bytes  # of each number, series after series
    integers: bytes  # each number, if it is whole
    fractions: list[tuple[int, float]]  # the others, each with its place

    def all_periods(self) -> tuple[RoundedPeriod, ...]:
        return _unpacked(self.periods)

    def series(self) -> list[NumberSeries]:
        amounts = list[int | float](_unpacked(self.integers))
        for place, amount in self.fractions:
            amounts[place] = amount
        cells = zip(self.all_periods(), amounts, strict=True)
        values = map(dict, map(islice, repeat(cells), _unpacked(self.lengths)))
        return list(map(NumberSeries, self.concepts, self.units, self.members, self.entities, values))


def _unpacked(integers: bytes) -> tuple[int, ...]:
    return unpack(f"<{len(integers) // 8}q", integers)


class PageRows(Struct, array_like=True, gc=False):
    """The lines of one statement, in printed order."""

    mark: str  # the SEC's guess at the kind of page: BS, IS, CF, CI or UN
    concepts: list[str]
    labels: list[str]
    negated: list[bool]

    def __add__(self, other: "PageRows") -> "PageRows":
        return PageRows(
            self.mark, self.concepts + other.concepts, self.labels + other.labels, self.negated + other.negated
        )


class SubmissionRow(Struct, array_like=True, gc=False):
    filer: DatasetFiler
    form: str
    month: Month | None  # of its balance sheet
    fiscal_year: int | None
    instance: str  # the name of its XBRL file


class FilingRows(Struct, array_like=True):
    submission: SubmissionRow
    numbers: PackedNumbers
    pages: list[PageRows]
    has_members: bool  # the old layout leaves out whatever is tagged by member
