"""The shapes of the SEC's JSON documents, and the kinds under which the store has them."""

import re
from datetime import date
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from ...engine.core.errors import SourceError
from ..store.store import Store

FACTS, SUBMISSIONS, PAGES, TICKERS = "sec-facts", "sec-submissions", "sec-submission-pages", "sec-tickers"
FILINGS, FILING_LISTS = "sec-filings", "sec-filing-lists"
DATASETS, DATASET_LISTS = "sec-datasets", "sec-dataset-lists"
LEADS = "sec-succession-leads"  # by successor, the CIKs that reported its first comparative total assets
PLAIN_LIST, EXCHANGE_LIST = "company_tickers", "company_tickers_exchange"

T = TypeVar("T")


class Listing(Struct, frozen=True):
    cik: int
    name: str
    ticker: str
    exchange: str | None = None


class DatasetFiler(Struct, frozen=True, gc=False):
    """A company as one of its reports in a stored data set describes it."""

    cik: int
    name: str
    accession: str
    filed: date
    sic: int | None
    fiscal_year_end: str  # MMDD
    state: str
    state_of_incorporation: str


class StoredFiling(Struct, frozen=True):
    """One of a company's XBRL filings in the store."""

    key: str
    file: str  # the name under which it came
    name: str | None
    ticker: str | None
    form: str
    end: date
    detail: int  # how much of the printed layout its files give; a copy with more replaces one with less
    accession: str | None = None
    filed: date | None = None
    copy: int | UnsetType = UNSET  # counts replacements, so that mending a damaged copy changes the list too


class FormerName(Struct):
    name: str | None = None


class Address(Struct, rename="camel"):
    state_or_country: str | None = None


class Page(Struct, rename="camel"):
    filing_date: list[str] = []
    accession_number: list[str] = []
    report_date: list[str | None] = []
    form: list[str | None] = []
    is_xbrl: list[int | None] = msgspec.field(default_factory=list, name="isXBRL")


class PageLink(Struct):
    name: str


class FilingColumns(Struct):
    recent: Page = msgspec.field(default_factory=Page)
    files: list[PageLink] = []


class Submissions(Struct, rename="camel"):
    cik: int | str
    name: str | None = None
    tickers: list[str | None] | None = None
    exchanges: list[str | None] | None = None
    sic: int | str | None = None
    sic_description: str | None = None
    state_of_incorporation: str | None = None
    fiscal_year_end: str | None = None
    former_names: list[FormerName] | None = None
    addresses: dict[str, Address | None] | None = None
    filings: FilingColumns = msgspec.field(default_factory=FilingColumns)


class _Entity(Struct, rename="camel"):
    entity_name: str | None = None


class _PlainRow(Struct):
    cik_str: int
    ticker: str | None
    title: str | None


class _ExchangeList(Struct):
    fields: list[str]
    data: list[list[int | str | None]]


def decode(document: bytes | msgspec.Raw, shape: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(document, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SourceError(f"not valid as {what} ({error}); download it again") from None


def read_submissions(document: bytes) -> Submissions:
    return decode(document, Submissions, "SEC submissions")


def stored_filings(store: Store, cik: int) -> list[StoredFiling]:
    """Oldest period first."""
    listed = store.get(FILING_LISTS, str(cik))
    return decode(listed, list[StoredFiling], "a list of filings") if listed else []


def stored_leads(store: Store, cik: int) -> list[int]:
    listed = store.get(LEADS, str(cik))
    return decode(listed, list[int], "a list of CIKs") if listed else []


def dataset_filers(store: Store, key: str) -> list[DatasetFiler]:
    """One for each report in the data set."""
    listed = store.get(DATASET_LISTS, key)
    return decode(listed, list[DatasetFiler], "a data set's list of reports") if listed else []


def stored_entity_name(store: Store, cik: int) -> str:
    # The SEC puts the name first, which spares unpacking megabytes for each company.
    early = re.search(rb'"entityName"\s*:\s*"(?:[^"\\]|\\.)*"', store.head(FACTS, str(cik), 2048))
    facts = b"{%s}" % early[0] if early else store.get(FACTS, str(cik)) or b"{}"
    return decode(facts, _Entity, "company facts").entity_name or ""


def read_listings(key: str, document: bytes) -> list[Listing]:
    rows: list[dict[str, Any]]
    if key == PLAIN_LIST:
        plain = decode(document, dict[str, _PlainRow], "a ticker list")
        rows = [{"cik": row.cik_str, "name": row.title, "ticker": row.ticker} for row in plain.values()]
    else:
        table = decode(document, _ExchangeList, "a ticker list")
        rows = [dict(zip(table.fields, row, strict=False)) for row in table.data]
    try:
        named = [row for row in rows if row.get("ticker") and row.get("name")]
        return msgspec.convert(named, list[Listing], strict=False)
    except msgspec.ValidationError as error:
        raise SourceError(f"not valid as a ticker list ({error}); download it again") from None
