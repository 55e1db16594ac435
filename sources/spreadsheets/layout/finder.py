"""Finds the tables in a sheet: each is a row or rows of period headings, and the lines beneath."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ...files.cells import amount_in, is_blank
from ...files.grid import Cell, Row, Sheet
from ..mapping_file import IGNORE, MappingFile
from ..words.captions import KEY, Units, is_only_units, statement_in, units_in
from ..words.headings import Heading, merge, names_a_period, parse_heading
from ..words.titles import NOT_AN_END, period_in_title, period_in_titles
from ..words.vocabulary import LabelVocabulary, split_units, unjoined
from .alignment import folded, in_order, spreads
from .blocks import COMPANY, Block, overflow_marked
from .captions import doubt_marks, is_zeros, settle_column_units, units_of
from .tables import NO_LABEL, SheetColumn, SheetLine, SheetTable

_MOST_HEADING_ROWS = 6
_MOST_TITLE_ROWS = 30
_CORNER = re.compile(
    r"(?:(?:fiscal|financial|line|years?|periods?|items?|metrics?|accounts?|description|particulars|fy)[ _:]*)+", re.I
)
_REPORT_SETTING = re.compile(r"(?:(?:date|period) )?(?:from|to):|(?:date|time):", re.I)


class _Part(Struct):
    """Rows of headings, and all the rows down to the next such."""

    head: list[Row]
    columns: dict[int, SheetColumn]
    unread: list[tuple[Cell, str]] = []
    body: list[Row] = []
    last_head: int = 0  # the number of its last row of headings


class TableFinder:
    def __init__(self, sheet: Sheet, block: Block, vocabulary: LabelVocabulary, mapping: MappingFile) -> None:
        self._sheet, self._block, self._vocabulary, self._mapping = sheet, block, vocabulary, mapping
        self._renamed = {text.lower(): period for text, period in mapping.headings.items()}
        self._parts = [_Part([], {})]  # the first holds what stands above all headings
        self._tables: list[SheetTable] = []
        self._titles = list(block.titles)
        self._caption = units_of(block.titles).over(units_in(f"({sheet.name})") if _names_units(sheet) else Units())

    def find(self) -> list[SheetTable]:
        self._divide()
        if len(self._parts) == 1:
            self._head_by_title()
        for part in self._parts:
            rows = list(self._aligned(part))
            if part.columns:
                self._open(part.columns, [cell for row in part.head for at, cell in row.items() if self._is_side(at)])
                self._tables[-1].unread += part.unread
            for before, row in zip([True, *rows], rows, strict=False):
                if row:
                    self._add(row, after_gap=not before)
        tables = [table for table in self._tables if any(line.cells for line in table.lines)]
        for table in tables:
            _heed_footnotes(table, self._titles)
            settle_column_units(table)
            doubt_marks(table)
        return tables

    def _is_side(self, at: int) -> bool:
        return at <= self._block.labels

    def _divide(self) -> None:
        rows, number = self._block.rows, 0
        while number < len(rows):
            stop, last = number, min(len(rows), number + _MOST_HEADING_ROWS)
            while stop < last and self._is_heading_row(rows[stop], stop > number or (stop > 0 and not rows[stop - 1])):
                stop += 1
            if stop > number and (part := self._headed(rows[number:stop], rows[stop : stop + _MOST_TITLE_ROWS])):
                part.last_head, number = stop - 1, stop
                self._take_back_if_empty()
                self._parts.append(part)
            else:
                self._parts[-1].body.append(rows[number])
                number += 1

    def _take_back_if_empty(self) -> None:
        """Headings over no figures were titles, such as "Year end" beside a date."""
        last = self._parts[-1]
        if last.head and not any(amount_in(cell) for row in last.body for cell in self._beside(row).values()):
            self._parts.pop()
            self._parts[-1].body += [*last.head, *last.body]

    def _head_by_title(self) -> None:
        """A report of one period may have no headings at all."""
        top = self._parts[0]
        amounts = [[at for at, cell in self._beside(row).items() if amount_in(cell)] for row in top.body]
        counts = [len(found) for found in amounts if found]
        if not counts or 2 * counts.count(1) <= len(counts):
            return
        first = next(number for number, found in enumerate(amounts) if found)
        titles = [cell for row in top.body[:first] for cell in row.values()]
        dated = [cell for cell in titles if period_in_title(cell.text).names_a_period]
        places = {at for found in amounts for at in found}
        is_headed = any(cell.column in places and not period_in_title(cell.text).names_a_period for cell in titles)
        if dated and not is_headed:
            start = next(number for number, row in enumerate(top.body) if dated[-1] in row.values()) + 1
            columns = {min(places): SheetColumn(dated[-1], "", Heading(), Units())}
            widest = max(range(len(amounts)), key=lambda number: max(amounts[number], default=0))
            self._parts.append(_Part([], columns, body=top.body[start:], last_head=widest))
            del top.body[start:]

    def _heading(self, cell: Cell, row: Row) -> Heading | None:
        text = self._renamed.get(cell.text.lower(), cell.text)
        label = row.get(self._block.labels)
        if label and text in ("1", "2", "3", "4") and re.fullmatch(r"(fiscal[ _])?(quarter|qtr)", label.text, re.I):
            text = f"Q{text}"
        return None if text == IGNORE else parse_heading(text)

    def _beside(self, row: Row) -> Row:
        return {at: cell for at, cell in row.items() if not self._is_side(at)}

    def _is_figure(self, cell: Cell, row: Row) -> bool:
        """An amount that cannot be a year or a unit."""
        is_number = amount_in(cell) and any(map(str.isdigit, cell.text)) and not is_zeros(cell)
        return bool(is_number) and self._heading(cell, row) in (None, Heading())

    def _is_heading_row(self, row: Row, set_apart: bool) -> bool:
        """`set_apart` says that an empty row or another heading row is just above it."""
        if any(self._is_figure(cell, row) for cell in self._beside(row).values()):
            return False
        headings = {at: self._heading(cell, row) for at, cell in self._beside(row).items()}
        figures = [at for at in headings if amount_in(row[at]) and any(map(str.isdigit, row[at].text))]
        figures = [at for at in figures if not is_zeros(row[at])]
        named = [heading for heading in headings.values() if heading]
        if not named:
            return False
        label = row[self._block.labels].text if self._block.labels in row else ""
        if _REPORT_SETTING.fullmatch(label):
            return False
        known, is_first = self._vocabulary.knows(label), len(self._parts) == 1
        if len(figures) < len(named) or _CORNER.fullmatch(label) or parse_heading(label) or not label:
            return not (figures and known) or is_first
        # Every cell is a bare number. Amounts such as 2010 and 1998 look like years, so more evidence is needed.
        years = sorted({heading.year or 0 for heading in named})
        in_a_run = len(years) > 1 and years[-1] - years[0] == len(years) - 1
        if is_first:
            return in_a_run or not known
        if {column.heading.year for column in self._parts[-1].columns.values()} == set(years) and in_a_run:
            return True
        titled = bool(statement_in(label) or is_only_units(label))
        return not known and (titled or (in_a_run and set_apart and len(years) > 2))

    def _headed(self, head: list[Row], below: list[Row]) -> _Part | None:
        """The part that these rows open, if they or the titles above them name a period."""
        rows = [row for row in head if not any(_is_no_end(c) for at, c in row.items() if self._is_side(at))]
        part = _Part(head, {})
        above: list[Cell | None] = [None] * len(rows)
        for at in sorted({at for row in rows for at in self._beside(row)}):
            lowest = max(depth for depth, row in enumerate(rows) if at in row)
            for depth, row in enumerate(rows):
                # A merged cell holds its text once, at the left, and spans the headings beneath it.
                if at in row:
                    above[depth] = row[at]
                elif depth > lowest or not self._spans(above[depth], row, rows[lowest][at]):
                    above[depth] = None
            self._add_column(part, at, [(cell, row) for cell, row in zip(above, rows, strict=True) if cell])
        if any(column.heading.names_a_period for column in part.columns.values()):
            return part
        repeats_units = len(part.columns) > 1 and all(is_only_units(column.text) for column in part.columns.values())
        if not part.columns or part.unread or (repeats_units and len(self._parts) > 1):
            return None
        titles = [*self._last_titles(), *(cell.text for row in head for at, cell in row.items() if self._is_side(at))]
        return part if period_in_titles(titles).names_a_period and not self._has_headings_below(below) else None

    def _last_titles(self) -> list[str]:
        texts: list[str] = []
        for row in reversed(self._parts[-1].body[-_MOST_TITLE_ROWS:]):
            if any(map(amount_in, self._beside(row).values())):
                return texts
            texts[:0] = (cell.text for cell in row.values())
        return [*(cell.text for cell in self._block.titles), *texts]

    def _has_headings_below(self, rows: list[Row]) -> bool:
        """Whether periods are named before any figure comes, so that these rows are only titles or settings."""
        for cells in (self._beside(row).values() for row in rows):
            if cells and all(names_a_period(cell.text) or not amount_in(cell) for cell in cells):
                if any(names_a_period(cell.text) for cell in cells):
                    return True
            elif cells:
                break
        return False

    def _spans(self, upper: Cell | None, row: Row, lower: Cell) -> bool:
        """Whether a heading also covers the cell below and to its right. Not if each of them names a period."""
        heading, below = upper and self._heading(upper, row), parse_heading(lower.text)
        if not (heading and below and heading.names_a_period and below.names_a_period):
            return bool(heading)
        return bool(below.may_be_day is None and heading.may_be_day and below.year)

    def _add_column(self, part: _Part, at: int, cells: list[tuple[Cell, Row]]) -> None:
        pieces = [self._heading(cell, row) for cell, row in cells]
        text = " ".join(cell.text for cell, _ in cells)
        if (renamed := self._renamed.get(text.lower())) == IGNORE:
            return
        heading = merge(filter(None, pieces)) if all(pieces) else None
        heading = merge(filter(None, [parse_heading(renamed)])) if renamed else heading
        naming = [cell for (cell, _), piece in zip(cells, pieces, strict=True) if piece and piece.names_a_period]
        cell = (naming or [cells[-1][0]])[-1]
        if heading:
            is_mapped = bool(renamed) or any(each.text.lower() in self._renamed for each, _ in cells)
            part.columns[at] = SheetColumn(cell, text, heading, units_of([each for each, _ in cells]), is_mapped)
        elif re.search(r"\d", text):
            cell = cells[-1][0]
            part.unread.append((cell, cell.fault or f'has the heading "{text}", which is not a period'))

    def _aligned(self, part: _Part) -> Iterator[Row]:
        """The part's rows, with each figure in the column of its heading. Columns that head no figures are dropped."""
        if not (part.columns and self._block.upright):
            yield from part.body
            return
        labels, columns = self._block.labels, part.columns
        worded = {at for row in part.head for at, cell in self._beside(row).items() if not _is_plain_units(cell)}
        anchors = [at for at in columns if at in worded] or list(columns)[:1]
        headed = worded - columns.keys()
        if self._sheet.pasted and self._is_ragged(part.body, anchors, headed):
            part.columns = {at: columns[at] for at in anchors}
            yield from (in_order(row, anchors, headed, labels) for row in part.body)
            return
        rows = [overflow_marked(self._sheet, row, part.last_head) if row else row for row in part.body]
        if spread := spreads(part.body, anchors, headed, labels):
            part.columns = {at: columns[at] for at in anchors}
            rows = [each for row in part.body for each in folded(row, spread)]
        yield from rows

    def _is_ragged(self, rows: list[Row], anchors: list[int], headed: set[int]) -> bool:
        """Whether a figure's place does not tell its period: two stand under one heading, or one under none."""
        starts = sorted({*anchors, *headed})
        for row in rows:
            under = [sum(start <= at for start in starts) for at, cell in self._beside(row).items() if amount_in(cell)]
            if 0 in under or len(set(under)) < len(under):
                return True
        return not spreads(rows, anchors, headed, self._block.labels) and any(
            at not in starts and amount_in(cell) for row in rows for at, cell in self._beside(row).items()
        )

    def _open(self, columns: dict[int, SheetColumn], corner: list[Cell]) -> None:
        titles, name = self._titles + corner, self._sheet.name
        period = period_in_titles([cell.text for cell in titles])
        if self._tables and not (period.has_span or period.names_a_period or period.month):
            period = replace(self._tables[-1].period, budget=period.budget, forecast=period.forecast)
        elif period == Heading() or period_in_title(name).budget:
            period = period_in_titles([name, *(cell.text for cell in titles)])
        table = SheetTable(self._sheet, self._mapping, dict(columns), titles, period, company=self._block.company)
        self._caption = units_of(corner).over(self._caption)
        self._tables.append(table)
        self._titles = []
        headings = (
            cell for cell in corner if self._vocabulary.knows(cell.text) or statement_in(cell.text) == "balance"
        )
        table.lines += [SheetLine(cell, cell.text, {}) for cell in headings]

    def _add(self, row: Row, *, after_gap: bool) -> None:
        """Takes a row as a line with figures, as the units of each column, or as a title or section heading."""
        table, labels = self._tables[-1] if self._tables else None, self._block.labels
        columns = table.columns if table else {}
        cells = {at: cell for at, cell in row.items() if at in columns}
        texts = [cell for at, cell in row.items() if at < min(columns, default=at + 1) and not amount_in(cell)]
        label = row.get(labels) or next((cell for cell in reversed(texts) if not is_only_units(cell.text)), None)
        figures = any(amount_in(cell) or cell.fault or cell.text.endswith("%") for cell in cells.values())
        is_setting = bool(
            label and KEY.fullmatch(label.text) and all(units_in(f"in {c.text}") != Units() for c in cells.values())
        )
        heads_columns = table and _all_units(cells) and not any(line.cells for line in table.lines)
        if table and (is_setting or heads_columns) and len({cell.text for cell in cells.values()}) > 1:
            for at, cell in cells.items():
                columns[at] = replace(columns[at], units=units_of([cell], bare=True).over(columns[at].units))
        elif table and figures and not (label or _all_units(cells)):
            table.lines.append(SheetLine(next(iter(cells.values())), NO_LABEL, cells, caption=self._caption))
        elif label and table and not is_setting and (figures or self._is_line_of_words(label, cells)):
            name, units = split_units(label.text)
            others = [cell for cell in texts if cell is not label]
            after = [cell for at, cell in row.items() if at > max(columns) and not amount_in(cell)]
            units = units.over(
                units_of([cell for cell in (*others, *after) if is_only_units(f"({cell.text})")], bare=True)
            )
            group = " ".join(cell.text for cell in others if not is_only_units(f"({cell.text})"))
            written = tuple(cell.text for cell in (label, *others, *after))
            table.lines.append(SheetLine(label, name, cells, units, self._caption, group, after_gap, written))
            self._titles = []
        else:
            self._add_title([cell for cell in row.values() if not is_blank(cell)], label, after_gap)

    def _is_line_of_words(self, label: Cell, cells: Row) -> bool:
        return bool(cells) and self._vocabulary.knows(label.text) and not _all_units(cells)

    def _add_title(self, words: list[Cell], label: Cell | None, after_gap: bool) -> None:
        self._titles += words
        name, own = split_units(label.text) if label else ("", Units())
        # Units in a heading about shares hold for its own section. Any others hold for all that follows.
        about_shares = re.search(r"\bshares\b|per share|\beps\b", name, re.I) and "except" not in name.lower()
        if not about_shares or is_only_units(name) or units_in(name).scale:
            self._caption, own = units_of(words).over(self._caption), Units()
        if not (label and self._tables) or COMPANY.fullmatch(label.text):
            return
        if _changes_period(label.text, self._tables[-1].period):
            self._open(self._tables[-1].columns, [])
            self._titles = words
        self._tables[-1].lines.append(SheetLine(label, name, {}, own, self._caption, after_gap=after_gap))


def _changes_period(heading: str, current: Heading) -> bool:
    """Whether a row among the lines puts those below it in another span or scenario, under the same columns."""
    said, alone = period_in_title(heading), parse_heading(heading)
    if alone or statement_in(heading):
        return bool(said.has_span or said.budget or (current.budget and "actual" in heading.lower()))
    return bool(said.months and re.search(r"\bend(?:ed|ing)\b", heading, re.I))


def _heed_footnotes(table: SheetTable, footnotes: list[Cell]) -> None:
    """As in "2024 covers nine months only"."""
    for cell in footnotes:
        said = period_in_title(cell.text)
        if said.has_span and said.months != 12 and re.search(r"\bmonths\b|month period|\bweeks\b", cell.text, re.I):
            for at, column in table.columns.items():
                if said.last_year in (None, column.heading.last_year) and not (column.heading.months or column.mapped):
                    text = f'{column.text}" and the note "{cell.text}'
                    table.columns[at] = replace(column, text=text, heading=replace(column.heading, uneven=True))


def _is_no_end(label: Cell) -> bool:
    """As a row of filing dates is. A title in the corner may have such words too."""
    return len(label.text.split()) <= 3 and bool(
        NOT_AN_END.search(unjoined(label.text)) or re.search(r"\bfrom\b", label.text, re.I)
    )


def _names_units(sheet: Sheet) -> bool:
    return units_in(f"({sheet.name})").scale is not None and len(sheet.name) > 1


def _is_plain_units(cell: Cell) -> bool:
    return is_only_units(cell.text) and parse_heading(cell.text) == Heading()


def _all_units(cells: Row) -> bool:
    return all(is_only_units(cell.text) for cell in cells.values())
