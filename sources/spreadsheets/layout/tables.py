"""Finds the tables in a sheet: each is a row or rows of period headings, and the lines beneath."""

import re
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from ....engine.core.remarks import Remark, Said
from ....engine.core.units import Unit
from ....engine.core.values import ONE
from ...files.cells import amount_in, is_blank
from ...files.grid import Cell, Row, Sheet
from ..mapping_file import IGNORE, MappingFile
from ..words.captions import Units, is_only_units, statement_in, units_in
from ..words.headings import Heading, merge, names_a_period, parse_heading, period_in_title
from ..words.vocabulary import LabelVocabulary, split_units
from .blocks import COMPANY, Block, overflow_marked

_MOST_HEADING_ROWS = 6
_CORNER = re.compile(
    r"(?:(?:fiscal|financial|line|years?|periods?|items?|metrics?|accounts?|description|fy)[ _:]*)+", re.I
)
_NOT_AN_END = re.compile(r"start|begin|\bfrom\b|\bfiled\b|filing|prepared|printed|updated|generated|exported", re.I)
_ABOUT_UNITS = re.compile(r"(?:reporting )?currency:?|ccy|units?:?|scale:?", re.I)


class SheetColumn(Struct, frozen=True):
    cell: Cell  # the one that names the period
    text: str
    heading: Heading
    units: Units


class SheetLine(Struct, eq=False):
    """A row with a label. Without cells it is a section's heading."""

    cell: Cell
    label: str
    cells: dict[int, Cell]  # by the position of their column
    units: Units = Units()  # its own, as in "Revenue (€m)"
    caption: Units = Units()  # of the last caption above it
    group: str = ""  # text beside the label, such as a column of statement names
    after_gap: bool = False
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
        return self.label.lower().startswith("total")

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
    lines: list[SheetLine] = []
    unread: list[tuple[Cell, str]] = []  # headings, each with the reason
    company: str | None = None

    @property
    def period(self) -> Heading:
        """What the titles say, such as the year-end."""
        said = (period_in_title(cell.text) for cell in reversed(self.titles))
        return next((heading for heading in said if heading != Heading()), Heading())


class TableFinder:
    def __init__(self, sheet: Sheet, block: Block, vocabulary: LabelVocabulary, mapping: MappingFile) -> None:
        self._sheet, self._block, self._vocabulary, self._mapping = sheet, block, vocabulary, mapping
        self._renamed = {text.lower(): period for text, period in mapping.headings.items()}
        self._tables: list[SheetTable] = []
        self._titles = list(block.titles)
        self._caption = units_of(block.titles)

    def find(self) -> list[SheetTable]:
        rows, number, gap, top = self._block.rows, 0, False, 0
        while number < len(rows):
            stop = number
            last = min(len(rows), number + _MOST_HEADING_ROWS)
            while stop < last and self._is_heading_row(rows[stop], gap or stop > number):
                stop += 1
            if stop > number and self._start_table(rows[number:stop]):
                top, number, gap = stop - 1, stop, False
                continue
            row = rows[number]
            if row and self._block.upright and self._tables:
                row = overflow_marked(self._sheet, row, top)
            if row:
                self._add(row, gap)
            number, gap = number + 1, not row
        return [table for table in self._tables if any(line.cells for line in table.lines)]

    def _heading(self, cell: Cell, row: Row) -> Heading | None:
        text = self._renamed.get(cell.text.lower(), cell.text)
        label = row.get(self._block.labels)
        if label and text in ("1", "2", "3", "4") and re.fullmatch(r"(fiscal[ _])?(quarter|qtr)", label.text, re.I):
            text = f"Q{text}"
        return None if text == IGNORE else parse_heading(text)

    def _beside(self, row: Row) -> Row:
        return {at: cell for at, cell in row.items() if at > self._block.labels}

    def _is_heading_row(self, row: Row, set_apart: bool) -> bool:
        """`set_apart` says that an empty row or another heading row is just above it."""
        headings = {at: self._heading(cell, row) for at, cell in self._beside(row).items()}
        figures = [at for at in headings if amount_in(row[at]) and any(map(str.isdigit, row[at].text))]
        named = [heading for heading in headings.values() if heading]
        if not named or any(not headings[at] or headings[at] == Heading() for at in figures if row[at].text != "000"):
            return False
        label = row[self._block.labels].text if self._block.labels in row else ""
        known = self._vocabulary.knows(label)
        if len(figures) < len(named) or _CORNER.fullmatch(label) or parse_heading(label) or not label:
            return not (figures and known and self._tables)
        # Every cell is a bare number. Amounts such as 2010 and 1998 look like years, so more evidence is needed.
        years = sorted({heading.year or 0 for heading in named})
        in_a_run = len(years) > 1 and years[-1] - years[0] == len(years) - 1
        if not self._tables:
            return in_a_run or not known
        if {column.heading.year for column in self._tables[-1].columns.values()} == set(years) and in_a_run:
            return True
        titled = bool(statement_in(label) or is_only_units(label))
        return not known and (titled or (in_a_run and set_apart and len(years) > 2))

    def _start_table(self, rows: list[Row]) -> bool:
        labels = self._block.labels
        corner = [cell for row in rows for at, cell in row.items() if at <= labels]
        rows = [row for row in rows if not any(_NOT_AN_END.search(c.text) for at, c in row.items() if at <= labels)]
        table = SheetTable(self._sheet, self._mapping, {}, self._titles + corner, company=self._block.company)
        above: list[Cell | None] = [None] * len(rows)
        for at in sorted({at for row in rows for at in self._beside(row)}):
            lowest = max(depth for depth, row in enumerate(rows) if at in row)
            for depth, row in enumerate(rows):
                # A merged cell holds its text once, at the left, and spans the headings beneath it.
                if at in row:
                    above[depth] = row[at]
                elif depth > lowest or not self._spans(above[depth], row, rows[lowest][at]):
                    above[depth] = None
            self._add_column(table, at, [(cell, row) for cell, row in zip(above, rows, strict=True) if cell])
        if not table.columns:
            return False
        self._caption = units_of(corner).over(self._caption)
        self._tables.append(table)
        self._titles = []
        table.lines += [SheetLine(cell, cell.text, {}) for cell in corner if self._vocabulary.knows(cell.text)]
        return True

    def _spans(self, upper: Cell | None, row: Row, lower: Cell) -> bool:
        """Whether a heading also covers the cell below and to its right. Not if each of them names a period."""
        heading = upper and self._heading(upper, row)
        return bool(heading and not (heading.names_a_period and names_a_period(lower.text)))

    def _add_column(self, table: SheetTable, at: int, cells: list[tuple[Cell, Row]]) -> None:
        pieces = [self._heading(cell, row) for cell, row in cells]
        text = " ".join(cell.text for cell, _ in cells)
        heading = merge(filter(None, pieces)) if all(pieces) else None
        naming = [cell for (cell, _), piece in zip(cells, pieces, strict=True) if piece and piece.names_a_period]
        if heading and heading.names_a_period:
            table.columns[at] = SheetColumn(naming[-1], text, heading, units_of([cell for cell, _ in cells]))
        elif self._renamed.get(text.lower()) != IGNORE and re.search(r"\d", text):
            cell = cells[-1][0]
            table.unread.append((cell, cell.fault or f'has the heading "{text}", which is not a period'))

    def _add(self, row: Row, after_gap: bool) -> None:
        """Takes a row as a line with figures, as the units of each column, or as a title or section heading."""
        table, labels = self._tables[-1] if self._tables else None, self._block.labels
        columns = table.columns if table else {}
        cells = {at: cell for at, cell in row.items() if at in columns}
        texts = [cell for at, cell in row.items() if at < min(columns, default=at + 1) and not amount_in(cell)]
        label = row.get(labels) or next((cell for cell in reversed(texts) if not is_only_units(cell.text)), None)
        figures = any(amount_in(cell) or cell.fault or cell.text.endswith("%") for cell in cells.values())
        if label and table and (figures or (cells and self._vocabulary.knows(label.text) and not _all_units(cells))):
            name, units = split_units(label.text)
            others = [cell for cell in texts if cell is not label]
            units = units.over(units_of([cell for cell in others if is_only_units(f"({cell.text})")], bare=True))
            group = " ".join(cell.text for cell in others if not is_only_units(f"({cell.text})"))
            table.lines.append(SheetLine(label, name, cells, units, self._caption, group, after_gap))
            self._titles = []
        elif label and table and _ABOUT_UNITS.fullmatch(label.text) and len({c.text for c in cells.values()}) > 1:
            for at, cell in cells.items():
                columns[at] = replace(columns[at], units=units_of([cell], bare=True).over(columns[at].units))
        elif not figures:
            words = [cell for cell in row.values() if not is_blank(cell)]
            self._titles += words
            name, own = split_units(label.text) if label else ("", Units())
            # Units in a heading about shares hold for its own section. Any others hold for all that follows.
            about_shares = re.search(r"\bshares\b|per share|\beps\b", name, re.I) and "except" not in name.lower()
            if not about_shares or is_only_units(name):
                self._caption, own = units_of(words).over(self._caption), Units()
            if label and table and not COMPANY.fullmatch(label.text):
                table.lines.append(SheetLine(label, name, {}, own, self._caption, after_gap=after_gap))


def _all_units(cells: Row) -> bool:
    return all(is_only_units(cell.text) for cell in cells.values())


def units_of(cells: list[Cell], *, bare: bool = False) -> Units:
    """`bare` cells hold nothing else, so even "m" is a scale."""
    units = Units()
    for cell in cells:
        if bare or amount_in(cell) is None or cell.text.lstrip("$€£' ") == "000":
            units = units_in(f"({cell.text})" if bare else cell.text).over(units)
    return units
