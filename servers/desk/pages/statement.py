"""A statement over several periods, and one of its amounts with what it is made of."""

from starlette.responses import Response

from ....book.book import Book
from ....book.comparatives.tables import PeriodTable
from ....book.comparatives.view import DERIVED_MARK, WORKED_OUT_MARK
from ....book.workbook.writer import MEDIA_TYPE
from ....engine.core.display import display
from ....engine.core.errors import RequestError, UnknownNameError
from ....engine.core.periods import Period, parse_on, parse_vantage
from ....sources.comparatives.table import ComparedCell, ComparedRow
from ....sources.retrieval import Extract
from ..addresses import Query
from ..ranges import periods_of
from ..rendering import Context, attachment

STATEMENTS = {"income": "Income statement", "balance": "Balance sheet", "cashflow": "Cash flow statement"}


def statement_rows(book: Book, query: Query) -> Context:
    statement = _statement(book, query)
    texts = ([_marked(text) for text in cells] for _, *cells in statement.texts())
    return {
        "statement": statement,
        "lines": list(zip(statement.rows, texts, strict=True)),
        # By their last days, so that a link to an amount means the same after the next filing.
        "pinned": ",".join(map(_pinned, statement.table.columns)),
    }


def _pinned(column: Extract) -> str:
    period = column.period
    return f"{period.span}@{period.end}" if isinstance(period, Period) else period.label


def _marked(text: str) -> tuple[str, str]:
    return (text[:-1], text[-1]) if text.endswith((DERIVED_MARK, WORKED_OUT_MARK)) else (text.rstrip(), "")


def line(book: Book, query: Query) -> Context:
    """`row` and `column` count from 1. `label` guards against a row that has moved since the link was made."""
    statement = _statement(book, query)
    table = statement.table
    row = {str(n): each for n, each in enumerate(table.rows, 1)}.get(query.get("row", ""))
    column = {str(n + 1): n for n in range(len(table.columns))}.get(query.get("column", ""))
    cell = row.cells[column] if row and column is not None else None
    if not row or column is None or not cell or row.line.label != query.get("label", row.line.label):
        raise RequestError("the statement has no such amount", "open it again from the company's page")
    return {
        "statement": statement,
        "extract": table.columns[column],
        "line": row.line,
        "cell": cell,
        "shown": _shown(row, cell),
        "summed": [(each.line.label, part.weight, _shown(each, part)) for each, part in table.parts(row, column)],
    }


def _shown(row: ComparedRow, cell: ComparedCell) -> str:
    return "missing" if cell.value is None else display(cell.value, row.line.unit, cell.currency)


def statement_file(book: Book, query: Query) -> Response:
    statement = _statement(book, query)
    company = statement.table.columns[0].company
    return attachment(statement.to_xlsx(), MEDIA_TYPE, f"{company.ticker or company.name} {statement.title}", "xlsx")


def _statement(book: Book, query: Query) -> PeriodTable:
    if (view := query.get("view", "")) not in STATEMENTS:
        raise UnknownNameError(f'no statement is called "{view[:60]}"', f"choose {', '.join(STATEMENTS)}")
    [statement] = book.statement(
        query.get("company", ""),
        [str(period) for period in periods_of(query)],
        income=view == "income",
        balance=view == "balance",
        cash_flow=view == "cashflow",
        standard=query.get("lines") == "standard",
        as_of=parse_vantage(query.get("as_of"), parse_on(query.get("on"))),
    )
    return statement
