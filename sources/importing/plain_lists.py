"""Telling a plain list, which becomes a SQL table, from faulty statements, which get a message about the fault."""

import re

from ...engine.core.errors import RatiobookError
from ...engine.text.encoding import decode
from ..files.delimited import read_delimited
from ..files.incoming import File
from ..sql_tables.importers import is_delimited

_BYTES_SNIFFED = 64 * 1024
_HEADING_ROWS = 5
_PERIOD_COLUMN = re.compile(r"(?:(?:fiscal|period|year|end|ended|ending|date|quarter|fy)[ _]?)+", re.I)
_KEY_COLUMN = re.compile(r"(?:company[ _]?)?(?:ticker|symbol|cik|isin|cusip|ric|name)s?|company|borrower|issuer", re.I)


def is_plain_list(file: File) -> bool:
    """Whether its headings name a company and no period, and no column is made of line items."""
    if not is_delimited(file):
        return False
    from ..spreadsheets.words.headings import parse_heading
    from ..spreadsheets.words.vocabulary import built_in_vocabulary  # brings YAML and pydantic

    try:
        rows = [row for row in read_delimited(file.name, decode(file.content[:_BYTES_SNIFFED])).rows if row]
    except RatiobookError:
        return False
    keyed = (row for row in rows[:_HEADING_ROWS] if any(_KEY_COLUMN.fullmatch(cell.text) for cell in row.values()))
    if (header := next(keyed, None)) is None:
        return False
    for cell in header.values():
        if _PERIOD_COLUMN.fullmatch(cell.text) or ((heading := parse_heading(cell.text)) and heading.names_a_period):
            return False
    knows = built_in_vocabulary().knows
    attributes = (column for column, cell in header.items() if not _KEY_COLUMN.fullmatch(cell.text))
    return all(sum(column in row and knows(row[column].text) for row in rows) <= len(rows) / 2 for column in attributes)
