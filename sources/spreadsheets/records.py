"""What was made of a company's files. It is cached, so an answer opens no spreadsheet."""

from datetime import date

from msgspec import Struct

from ...engine.core.company import Industry
from ...engine.core.remarks import Remark
from ...metrics.stated import FiscalYear, Stated
from ...metrics.statements.tree import Statement
from .remarks import SheetProblem


class Doubt(Struct, frozen=True):
    """Why there is no figure where one might be expected."""

    metric: str
    start: date
    end: date
    reason: Remark

    @property
    def blank(self) -> bool:
        """Nothing is wrong, and the figure may be derived from others."""
        return self.reason.is_a(SheetProblem.SHEET_CELL_EMPTY, SheetProblem.SHEET_MONTHS_LACKING)


class Entry(Struct, frozen=True):
    """One line of a statement, as it is listed for the analyst."""

    file: str
    cell: str
    label: str
    metric: str | None
    remark: str = ""  # why it has this metric, or none
    suggestion: str | None = None
    statement: str | None = None
    ignored: bool = False


class Decision(Struct, frozen=True):
    """What was decided about one table."""

    file: str
    place: str  # its sheet, and the cell of its first heading
    statements: list[str]
    periods: list[str]
    scale: str
    currency: str | None
    tied: list[str]  # the labels of the totals that equal their lines
    untied: list[str]  # and of those that do not, each with its cell


class SheetReading(Struct, frozen=True):
    company: str
    figures: list[Stated]
    years: list[FiscalYear]
    notes: dict[str, tuple[Remark, ...]]  # by the location of a figure
    doubts: list[Doubt]
    entries: list[Entry]
    problems: list[Remark]
    forecasts: list[date]  # the last days of the periods that are forecasts
    currency: str | None
    industry: Industry | None
    suspects: dict[str, Entry]  # unmapped lines, by a metric that they may be, which must not pass for zero
    files_with_figures: set[str]
    statements: list[Statement]  # in whole units, and not yet summed
    unread_years: dict[int, list[Remark]]  # why columns were not read, by the year in their heading
    decisions: list[Decision]
    undated_twelve_months: Remark | None  # why a column of the last twelve months was not read
