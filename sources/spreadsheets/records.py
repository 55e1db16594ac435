"""What was made of a company's files. It is cached, so an answer opens no spreadsheet."""

from datetime import date

from msgspec import Struct

from ...engine.core.company import Industry
from ...metrics.stated import FiscalYear, Stated


class Doubt(Struct, frozen=True):
    """Why there is no figure where one might be expected."""

    metric: str
    start: date
    end: date
    reason: str
    blank: bool = False  # nothing is wrong, and the figure may come from elsewhere


class Entry(Struct, frozen=True):
    """One line of a statement."""

    file: str
    cell: str
    label: str
    metric: str | None
    remark: str = ""
    suggestion: str | None = None
    statement: str | None = None
    ignored: bool = False


class SheetReading(Struct, frozen=True):
    company: str
    figures: list[Stated]
    years: list[FiscalYear]
    notes: dict[str, tuple[str, ...]]  # by the location of a figure
    doubts: list[Doubt]
    entries: list[Entry]
    problems: list[str]  # each starts with its file and cell
    forecasts: list[date]  # the last days of the periods that are forecasts
    currency: str | None
    industry: Industry | None
    lookalikes: dict[str, Entry]  # unmapped lines, by the metric that they may be
