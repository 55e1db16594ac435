"""Brings every layout to one: labels down the side and periods across. Cells keep their own addresses."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ....engine.core.errors import SourceError
from ...files.cells import amount_in
from ...files.grid import Cell, Row, Sheet
from ..words.headings import names_a_period, parse_heading
from ..words.vocabulary import LabelVocabulary

COMPANY = re.compile(r"(?:company|entity|borrower|issuer)(?:[ _]name)?:?|ticker|symbol|cik|name", re.I)
_VALUE = re.compile(r"(?:value|val|amount|figure|balance)\b.*", re.I)
_PERIOD = re.compile(
    r"(?:(?:fiscal|financial|calendar|report|period|year|end|ended|ending|date|quarter|month|fy|fp|as ?of)[ _]?)+", re.I
)
_SCENARIO = re.compile(r"scenario|version|(?:period ?|data ?)?type|actual ?/ ?budget", re.I)
_HEADING_ROWS_SEARCHED = 50
_SPLIT = "is in a row with more fields than its heading row; put quotation marks round text or numbers that hold a {}"


class Block(Struct):
    """Rows with labels down the side and periods across."""

    rows: list[Row]
    labels: int  # the position of the labels in each row
    titles: list[Cell] = []
    upright: bool = True  # its rows are the sheet's own
    company: str | None = None


def blocks_of(sheet: Sheet, vocabulary: LabelVocabulary, mapped: set[str]) -> list[Block]:
    """`mapped` holds the texts, in lower case, that a mapping file makes labels of."""
    cells = [cell for row in sheet.rows for cell in row.values() if cell.number is None]
    known = [cell for cell in cells if cell.text.lower() in mapped or vocabulary.knows(cell.text)]
    by_column, by_row = Counter(cell.column for cell in known), Counter(cell.row for cell in known)
    worded = Counter(cell.column for cell in cells if not amount_in(cell) and not parse_heading(cell.text))
    if not worded:
        return []
    counts = by_column or worded
    labels = max(sorted(counts), key=lambda column: counts[column])
    if long := _long(sheet, labels):
        return [long]
    heads = [number for number in sorted(by_row) if not any(map(amount_in, sheet.rows[number].values()))]
    across = [by_row[number] for number in heads]
    # A row with one label and no figures is a section's heading, unless that is the sheet's only label.
    heads_columns = max(across, default=0) > 1 or len(known) == sum(across) == 1
    if heads_columns and sum(across) >= max(by_column[labels], len(known) / 2):
        return list(_turned(sheet, heads))
    return list(_side_by_side(sheet, labels, by_column))


def overflow_marked(sheet: Sheet, row: Row, heading_row: int) -> Row:
    """Marks a row that is wider than its headings. An unquoted 1,234 shifts its cells, yet all look like numbers."""
    if not (sheet.widths and any(at >= sheet.widths[heading_row] and amount_in(cell) for at, cell in row.items())):
        return row
    fault = _SPLIT.format({",": "comma", ";": "semicolon"}.get(sheet.delimiter, "separator"))
    return {column: replace(cell, fault=fault) for column, cell in row.items()}


def _side_by_side(sheet: Sheet, labels: int, known: Counter[int]) -> Iterator[Block]:
    """Assets on the left and liabilities on the right are two blocks."""
    numeric = Counter(column for row in sheet.rows for column, cell in row.items() if amount_in(cell))
    starts: list[int] = []
    for column in sorted(column for column in known if known[column] > 1 or column == labels) or [labels]:
        if not starts or any(numeric[between] > 1 for between in range(starts[-1] + 1, column)):
            starts.append(column)
        elif known[column] > known[starts[-1]]:
            starts[-1] = column
    for start, stop in zip(starts, [*starts[1:], None], strict=True):
        first = start if start != starts[0] else 0
        rows = [{at: cell for at, cell in row.items() if first <= at < (stop or at + 1)} for row in sheet.rows]
        yield Block(rows, start)


def _turned(sheet: Sheet, heads: list[int]) -> Iterator[Block]:
    """Transposes a sheet whose periods run down. Each row of labels starts a block, with the titles above it."""
    tops = []
    for head in heads:
        while head and not any(map(amount_in, sheet.rows[head - 1].values())) and head - 1 not in heads:
            head -= 1
        tops.append(head)
    for head, (top, stop) in zip(heads, pairwise([*tops, len(sheet.rows)]), strict=True):
        titles: list[Cell] = []
        turned: dict[int, Row] = {}
        for number in range(top, stop):
            row = sheet.rows[number]
            dated = number > head and any(names_a_period(cell.text) for cell in row.values())
            if number != head and not dated and (len(row) == 1 or number < head - 1):
                titles += row.values()
                continue
            for column, cell in (overflow_marked(sheet, row, head) if number > head else row).items():
                turned.setdefault(column, {})[number] = cell
        rows = [turned[column] for column in sorted(turned)]
        periods = [
            row
            for row in rows
            if head not in row or _PERIOD.fullmatch(row[head].text) or _holds_scenarios(sheet, row[head])
        ]
        company_rows = [row for row in rows if head in row and COMPANY.fullmatch(row[head].text)]
        owners = [cell for row in company_rows for at, cell in row.items() if at > head]
        rest = [row for row in rows if not any(row is period for period in periods)]
        yield Block(periods + rest, head, titles, upright=False, company=_only_company(owners))


def _long(sheet: Sheet, labels: int) -> Block | None:
    """Pivots a sheet that has one figure to a row, as in item, period, value. None for any other sheet."""
    for head in range(min(len(sheet.rows), _HEADING_ROWS_SEARCHED)):
        names = sheet.rows[head]
        values = [column for column, cell in names.items() if _VALUE.fullmatch(cell.text)]
        periods = [column for column, cell in names.items() if _PERIOD.fullmatch(cell.text)]
        if len(values) == 1 and periods and labels not in (*values, *periods):
            break
    else:
        return None
    periods += [column for column, cell in names.items() if _holds_scenarios(sheet, cell)]
    owners = [column for column, cell in names.items() if COMPANY.fullmatch(cell.text) and column != labels]
    side = max(names) + 1  # all that describes a figure goes to the left of this position
    heading_rows: list[Row] = [{labels: names[column]} for column in periods]
    positions: dict[tuple[str, ...], int] = {}
    lines: dict[tuple[str, ...], list[Row]] = {}
    titles = [cell for row in sheet.rows[:head] for cell in row.values()] + [names[values[0]]]
    for row in sheet.rows[head + 1 :]:
        if labels not in row or not row.keys() & periods:
            titles += row.values()
            continue
        row = overflow_marked(sheet, row, head)
        at = positions.setdefault(tuple(row[c].text if c in row else "" for c in periods), side + len(positions))
        for heading_row, column in zip(heading_rows, periods, strict=True):
            heading_row.setdefault(at, row.get(column) or replace(row[labels], text="period"))
        about = {c: cell for c, cell in row.items() if c < side and c not in (*values, *periods, *owners)}
        about = {c: cell for c, cell in about.items() if c == labels or _describes(names.get(c))}
        same = lines.setdefault(tuple(cell.text for cell in about.values()), [about])
        if at in same[-1]:
            same.append(dict(about))
        if values[0] in row:
            same[-1][at] = row[values[0]]
    company = _only_company([row[c] for row in sheet.rows[head + 1 :] for c in owners if c in row and labels in row])
    return Block(heading_rows + [row for same in lines.values() for row in same], labels, titles, False, company)


def _holds_scenarios(sheet: Sheet, name: Cell) -> bool:
    """Whether the column under this name tells actuals from budgets, or years from quarters."""
    below = (row[name.column].text for row in sheet.rows[name.row + 1 :] if name.column in row)
    return bool(_SCENARIO.fullmatch(name.text)) and any(map(parse_heading, below))


def _describes(name: Cell | None) -> bool:
    return bool(name and re.fullmatch(r"statement|section|category|units?|scale|currency|ccy", name.text, re.I))


def _only_company(cells: list[Cell]) -> str | None:
    first: dict[int, Cell] = {}
    for cell in cells:
        other = first.setdefault(cell.column, cell)
        if other.text != cell.text and _bare(other.text) != _bare(cell.text):
            both = f'{other.address} has "{other.text}" and {cell.address} has "{cell.text}"'
            raise SourceError(f"holds several companies ({both})", "save each company in a file of its own")
    return cells[0].text if cells else None


def _bare(name: str) -> list[str]:
    """The same for "Acme, Inc." and "ACME Inc"."""
    return name.casefold().replace(",", " ").rstrip(". ").split()
