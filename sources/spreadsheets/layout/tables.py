"""A table of a sheet: its columns, its lines, and what is made of them."""

from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct

from ....engine.core.remarks import Remark, Said
from ....engine.core.units import Unit
from ....engine.core.values import ONE
from ...files.grid import Cell, Sheet
from ..mapping_file import MappingFile
from ..words.captions import Units
from ..words.headings import Heading
from ..words.vocabulary import is_total

NO_LABEL = "(no label)"


class SheetColumn(Struct, frozen=True):
    cell: Cell  # the one that names the period
    text: str
    heading: Heading
    units: Units
    mapped: bool = False  # the mapping file gives its period, so no title counts

    def setting(self, example: str | None = None) -> str:
        """The line of a mapping file that would settle its period."""
        period = example or f"FY{self.heading.last_year or 2024}"
        text = (self.text or self.cell.text).partition('" and the note')[0]
        return f'say which period it is in a mapping file, as in `headings: {{"{text}": {period}}}`'


class Feed(NamedTuple):
    """A metric that has no line of its own, and that a line is one part of."""

    metric: str
    sign: int  # of the line's printed amounts in it
    stands_in: bool = False  # counts only where no line has the figure


class SheetLine(Struct, eq=False):
    """A row with a label. Without cells it is a section's heading."""

    cell: Cell
    label: str
    cells: dict[int, Cell]  # by the position of their column
    units: Units = Units()  # its own, as in "Revenue (€m)"
    caption: Units = Units()  # of the last caption above it
    group: str = ""  # text beside the label, such as a column of statement names
    after_gap: bool = False
    side_texts: tuple[str, ...] = ()  # its label as written, and any words before or after its figures
    # What is made of it:
    statement: str | None = None
    metric: str | None = None
    remark: str = ""  # why it has this metric, or none
    key: str | None = None  # the entry of the mapping file that settles it
    sign: int | None = None  # set when that entry gives one
    ignored: bool = False  # by that entry
    misnamed: bool = False  # that entry names a metric that does not exist
    stand_in: bool = False  # counts only where no other line has the figure
    may_be: tuple[str, ...] = ()  # metrics that it may belong to, and that must not pass for complete or for zero
    is_part: bool = False  # a subtotal shows that it adds to its table's other lines of the same metric
    sum_of: list["SheetLine"] = []  # the lines between it and its heading, if it is their total
    feeds: list[Feed] = []
    less: list["SheetLine"] = []  # costs further down that its metric is struck after
    leaves_out: list["SheetLine"] = []  # material lines that may belong to its metric too
    unit: Unit | None = Unit.MONEY  # None if it is not known
    printed: dict[int, Decimal] = {}  # its amounts with the signs that they are written with, even if withheld
    scale: Decimal = ONE  # what those have been multiplied by
    values: dict[int, Decimal] = {}  # as figures of its metric
    doubts: dict[int, Said] = {}
    notes: list[Remark] = []

    @property
    def cited(self) -> str:
        return f'"{self.label}" ({self.cell.address})'

    @property
    def is_total(self) -> bool:
        return is_total(self.label)

    @property
    def has_amounts(self) -> bool:
        """Whether any of its values is not zero."""
        return any(self.values.values())

    def withhold(self, why: str) -> None:
        """Turns every value into a doubt. `why` ends with what to do in a mapping file."""
        self.doubts |= dict.fromkeys(self.values, f"{why} in a mapping file")
        self.values = {}


class SheetTable(Struct, eq=False):
    sheet: Sheet
    mapping: MappingFile
    columns: dict[int, SheetColumn]
    titles: list[Cell]
    period: Heading  # what the titles say, such as the year-end
    lines: list[SheetLine] = []
    unread: list[tuple[Cell, str]] = []  # headings, each with the reason
    company: str | None = None
    template: str = ""  # the data site or program whose fixed labels it has

    @property
    def name(self) -> str:
        return self.sheet.name or self.sheet.file

    def leave_unread(self, column: SheetColumn, why: str) -> None:
        self.unread.append((column.cell, f'has the heading "{column.text or column.cell.text}", {why}'))

    def clear(self, at: int) -> None:
        """Forgets a column's amounts, so that they have no say in any sum, sign or scale."""
        for line in self.lines:
            for by_column in (line.values, line.printed, line.doubts):
                by_column.pop(at, None)

    def set_aside(self, why: str) -> None:
        self.unread = [(next(iter(self.columns.values())).cell, f"heads a table that {why}")]
        for line in self.lines:
            line.metric, line.ignored, line.remark = None, True, "its table is not read"
