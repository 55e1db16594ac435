"""One filing's rows of a data set, in a form that is the same for every layout of the source."""

from typing import TypeAlias

from msgspec import Struct

from ...metrics.statements.tree import Members
from ..companies.json_shapes import DatasetFiler

# Data sets round every date to the nearest month's end, so a date is a count of months: twelve times the year, plus
# the month from 0.
Month: TypeAlias = int


class NumberRow(Struct, array_like=True, gc=False):
    concept: str
    month: Month
    quarters: int  # 0 for a balance
    unit: str  # as company facts write it: USD, USD/shares
    members: Members
    entity: str  # a co-registrant; empty for the consolidated company
    value: int | float


class LineRow(Struct, array_like=True, gc=False):
    page: int  # the lines of one page make one statement
    mark: str  # the SEC's guess at the kind of page: BS, IS, CF, CI or UN
    concept: str
    label: str
    negated: bool


class SubmissionRow(Struct, array_like=True, gc=False):
    filer: DatasetFiler
    form: str
    month: Month | None  # of its balance sheet
    fiscal_year: int | None
    instance: str  # the name of its XBRL file


class FilingRows(Struct, array_like=True):
    submission: SubmissionRow
    numbers: list[NumberRow]
    lines: list[LineRow]  # in printed order
    has_members: bool  # the old layout leaves out whatever is tagged by member
