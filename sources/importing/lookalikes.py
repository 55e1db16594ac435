"""Prices and statements that their own readers cannot take, and that must not pass for a SQL table or a document."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.errors import RatiobookError, SourceError
from ...engine.core.remarks import joined
from ...engine.text.dates import parse_day
from ...engine.text.encoding import decode
from ..documents.formats import Format, read_contents
from ..files.cells import amount_in
from ..files.delimited import read_delimited
from ..files.grid import Row
from ..files.incoming import Context, File, Reader
from ..store.store import Kept
from .foreign import in_disguise

_BYTES_SNIFFED = 64 * 1024
_HEADING_ROWS = 10
_MOST = 0.8  # of the rows, for them to set the table's kind
_FEWEST_DAYS, _LONGEST_STEP_DAYS = 3, 31
_BAR_NUMBERS = 4  # open, high, low and close
_FEWEST_ITEMS = 3
_TABLES = (".csv", ".tsv", ".tab", ".txt")
_LABEL_AND_AMOUNT = re.compile(r"\W*([^\d|]+?)[\s|$€£(-]+\d[\d\s|$€£(),.%—–-]*")


class _Headings(Struct):
    closes: set[str]
    dealings: set[str]
    sides: list[set[str]]


@cache
def _headings() -> _Headings:
    from msgspec import yaml

    return yaml.decode(Path(__file__).with_suffix(".yaml").read_bytes(), type=_Headings)


def _refusal(file: File) -> str | None:
    if disguised := in_disguise(file):
        return disguised
    rows = _rows(file)
    words = [{_word(cell.text) for cell in row.values()} for row in rows[:_HEADING_ROWS]]
    if _are_prices(rows, set().union(*words)):
        return "looks like prices; head its columns Date and Close in a CSV file or, for a SQL table, Date and Value"
    if any(sides <= row for row in words for sides in _headings().sides) and not _dates(rows):
        return "looks like a trial balance; export the profit and loss account and the balance sheet, and import those"
    return None


def _are_prices(rows: list[Row], words: set[str]) -> bool:
    """A row for each of many days, under a word for a price; or, with no headings, with four prices in each."""
    days = sorted(set(_dates(rows)))
    if len(days) < _FEWEST_DAYS or median(b - a for a, b in pairwise(days)) > _LONGEST_STEP_DAYS:
        return False
    if words & _headings().closes:
        # One word in a row is its ticker. With more, such as a rating, the price is one attribute among others.
        texts = [cell for cell in rows[len(rows) // 2].values() if _word(cell.text) and not parse_day(cell.text)]
        return len(texts) <= 1 and not words & _headings().dealings
    return len(_dates(rows)) == len(rows) and all(_numbers(row) >= _BAR_NUMBERS for row in rows[:-1])


def _dates(rows: list[Row]) -> list[int]:
    """The ordinals in the first column in which most rows have a date."""
    for column in sorted({column for row in rows[:_HEADING_ROWS] for column in row}):
        # A bare number of five digits, which would pass for Excel's count of days, is more often an identifier.
        texts = (row[column].text for row in rows if column in row and not re.fullmatch(r"\d{5}", row[column].text))
        days = [day.toordinal() for text in texts if (day := parse_day(text) or parse_day(text, day_first=True))]
        if len(days) >= _MOST * (len(rows) - 1) and days:
            return days
    return []


def _numbers(row: Row) -> int:
    return sum(bool(amount_in(cell)) for cell in row.values())


def _rows(file: File) -> list[Row]:
    if not file.name.lower().removesuffix(".gz").endswith(_TABLES):
        return []
    try:
        return [row for row in read_delimited(file.name, decode(file.content[:_BYTES_SNIFFED])).rows if row]
    except RatiobookError:
        return []


def _word(text: str) -> str:
    return re.sub(r"\(.*|[\W\d_]", "", text.casefold())


def _refuse(file: File, context: Context) -> Kept:
    raise SourceError(_refusal(file) or "")


def _table_doubt(file: File) -> str | None:
    from ..spreadsheets.words.captions import statement_in
    from ..spreadsheets.words.vocabulary import built_in_vocabulary  # brings YAML and pydantic

    top = [[cell.text for cell in row.values()] for row in _rows(file)[:_HEADING_ROWS]]
    titled = any(statement_in(row[0]) for row in top if len(row) == 1)
    if titled or any(sum(map(built_in_vocabulary().knows, row)) > 1 for row in top[:1]):
        return "looks like statements, but no ratio reads a SQL table"
    return None


def _document_doubt(form: Format, file: File) -> str | None:
    """A short file of which most lines are a label and amounts, and some labels are line items."""
    if len(file.content) > _BYTES_SNIFFED:
        return None
    pages = read_contents(file.content, form, file.name)[0].pages.values()
    lines = [line for page in pages for line in page.splitlines() if line]
    labels = [found[1] for line in lines if (found := _LABEL_AND_AMOUNT.fullmatch(line[:200]))]
    if len(labels) < max(_FEWEST_ITEMS, len(lines) / 2):
        return None
    from ..spreadsheets.words.vocabulary import built_in_vocabulary

    is_statement = sum(map(built_in_vocabulary().knows, labels)) >= _FEWEST_ITEMS
    return "looks like statements, but no ratio reads a document" if is_statement else None


def _cautious(reader: Reader[File], doubt_about: Callable[[File], str | None]) -> Reader[File]:
    def read(file: File, context: Context) -> Kept:
        kept = reader.read(file, context)
        is_stored_already = not (kept.changed or kept.warning)
        if is_stored_already or not (doubt := doubt_about(file)):
            return kept
        remedy = "for that, save each company's as CSV or XLSX, with a row for each line and a column for each period"
        others = [kept.warning] if kept.changed and kept.warning else []
        return replace(kept, warning=joined([doubt, remedy, *others]))

    return replace(reader, read=read)


def cautious_table(reader: Reader[File]) -> Reader[File]:
    """A table of many companies' figures is of use in SQL, so it is kept, with a warning."""
    return _cautious(reader, _table_doubt)


def cautious_document(reader: Reader[File], form: Format) -> Reader[File]:
    """So is a page of a report that holds little but a statement."""
    return _cautious(reader, lambda file: _document_doubt(form, file))


REFUSED = Reader("tables", File, lambda file: _refusal(file) is not None, _refuse)
