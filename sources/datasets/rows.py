"""One filing's rows of a data set, in a form that is the same for every layout of the source."""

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


class NumberSeries(Struct, array_like=True, gc=False):
    """The numbers of a filing that differ only in their periods."""

    concept: str
    unit: str  # as company facts write it: USD, USD/shares
    members: Members
    entity: str  # a co-registrant; empty for the consolidated company
    values: dict[RoundedPeriod, int | float]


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
    numbers: list[NumberSeries]
    pages: list[PageRows]
    has_members: bool  # the old layout leaves out whatever is tagged by member
