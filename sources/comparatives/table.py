"""A statement or breakdown with a column for each period."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from ...engine.core.remarks import Remark, Wording
from ...engine.core.values import ZERO
from ..retrieval import Extract, ExtractRow


class ComparativeRemark(Wording):
    LINES_MATCHED = "Lines and signs are as printed. Each row has the label of the newest report that prints it"
    COLUMN_RECAST_SINCE = (
        "{period} is as the {form} {filed} printed it; a later report, which is not at hand, recast {total}"
    )
    COLUMN_NOT_DERIVED = "the {statement} for {period} cannot be derived: {cause}"
    LINE_NOT_IN_EVERY_REPORT = (
        "{subject} for {period} cannot be derived: the reports that it is derived from do not all print this line"
    )
    LINE_MAY_HOLD_ANOTHER = (
        '{subject} for {period} cannot be derived: it may hold "{other}" in a report that does not print that apart'
    )
    ONLY_MONEY_IS_DERIVED = "{subject} is not printed for {period}, and only flows of money are derived"
    PRINTED_NOT_FOR_ALL = "The printed lines are not shown, since they are not at hand for {periods}; {remedy}"
    MEMBERS_DIFFER = "The members differ between periods, so a row may not cover the same business in every column"


class ComparedCell(Struct):
    """An amount, or the reason why a line that the period has is not given."""

    value: Decimal | None = None  # in whole units
    currency: str | None = None
    derivation: str | None = None  # how it follows from what was reported
    from_periods: bool = False  # from the same line in other spans, and not from other figures
    part_of: "ComparedRow | None" = None  # the total that it is summed into, which may differ between periods
    weight: int = 1  # the total is the sum of its parts' values, each times its weight
    reasons: tuple[Remark, ...] = ()


class ComparedRow(Struct, eq=False):
    line: ExtractRow  # its label, unit and role; the amounts are in the cells
    cells: list[ComparedCell | None]  # None where the period has no such line


class ComparedTable(Struct, frozen=True):
    """Each column is an extract without rows: its period, filing and notes, or the reason why it is empty."""

    columns: list[Extract]
    rows: list[ComparedRow]
    remarks: tuple[Remark, ...] = ()  # on the whole table
    printed: bool = False

    def parts(self, total: ComparedRow, column: int) -> Iterator[tuple[ComparedRow, ComparedCell]]:
        """The amounts that are summed into a total."""
        cells = ((row, row.cells[column]) for row in self.rows)
        return ((row, cell) for row, cell in cells if cell and cell.value is not None and cell.part_of is total)

    def left_over(self, total: ComparedRow, column: int) -> Decimal | None:
        """The total less its parts. None if it has no amount or no parts."""
        cell, parts = total.cells[column], [part for _, part in self.parts(total, column)]
        if cell is None or cell.value is None or not parts:
            return None
        return cell.value - sum((part.weight * (part.value or ZERO) for part in parts), ZERO)
