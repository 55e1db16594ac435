"""Every kind of file that can be imported. The first reader to recognise an input takes it."""

from typing import Any

from msgspec.structs import replace

from ..datasets import importers as datasets
from ..documents import importers as documents
from ..files.incoming import Reader
from ..prices import importers as prices
from ..sec import importers as sec
from ..spreadsheets import importers as spreadsheets
from ..sql_tables import importers as tables
from . import foreign, lookalikes
from .plain_lists import is_plain_list

_TABLE = lookalikes.cautious_table(tables.DELIMITED)

READERS: tuple[Reader[Any], ...] = (
    datasets.DATASET,
    datasets.LONE_TABLE,
    documents.PAGE_ROWS,  # before the readers of JSON, to which JSON lines are a damaged file
    sec.COMPANY_FACTS,
    sec.FILING_INDEX,
    sec.FILING_INDEX_PAGE,
    sec.TICKER_LIST,
    spreadsheets.WORKBOOK,
    spreadsheets.STATEMENTS,  # before prices, since statements may have a column of closing prices
    prices.PRICES,  # before the other readers of tables
    spreadsheets.MAPPING,
    sec.WHOLE_FILING,
    sec.FILING_DOCUMENT,
    foreign.PACKAGE,
    lookalikes.REFUSED,  # before the readers that would take these for tables or documents
    # Before the reader that explains faulty statements, to which the ticker CL looks like current liabilities.
    replace(_TABLE, recognises=is_plain_list),
    spreadsheets.ALMOST_STATEMENTS,  # after every other reader of tables
    # These take any file of their format, so they stay last.
    tables.SQLITE,
    _TABLE,
    documents.PDF,
    lookalikes.cautious_document(documents.HTML, "html"),
    lookalikes.cautious_document(documents.MARKDOWN, "markdown"),
    lookalikes.cautious_document(documents.TEXT, "text"),
)
