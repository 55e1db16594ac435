"""The shapes of the SEC's JSON documents, and the rules for keeping them in the store."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from ...engine.core.errors import SourceError
from ..store.store import Kept, Store

FACTS, SUBMISSIONS, PAGES, TICKERS = "sec-facts", "sec-submissions", "sec-submission-pages", "sec-tickers"
FILINGS, FILING_LISTS = "sec-filings", "sec-filing-lists"
PLAIN_LIST, EXCHANGE_LIST = "company_tickers", "company_tickers_exchange"
PAGE_NAME = re.compile(r"CIK\d{10}-submissions-\d+")

T = TypeVar("T")


class Listing(Struct, frozen=True):
    cik: int
    name: str
    ticker: str
    exchange: str | None = None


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


class FormerName(Struct):
    name: str | None = None


class Address(Struct, rename="camel"):
    state_or_country: str | None = None


class Page(Struct, rename="camel"):
    filing_date: list[str] = []
    accession_number: list[str] = []
    report_date: list[str | None] = []
    form: list[str | None] = []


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


class _Fact(Struct, gc=False):
    end: date
    filed: date


class _Concept(Struct, gc=False):
    units: dict[str, list[_Fact]] = {}


class _Facts(Struct):
    cik: int | str | None = None
    facts: dict[str, dict[str, _Concept]] | None = None


class _Entity(Struct, rename="camel"):
    entity_name: str | None = None


class _PlainRow(Struct):
    cik_str: int
    ticker: str | None
    title: str | None


class _ExchangeList(Struct):
    fields: list[str]
    data: list[list[int | str | None]]


def decode(document: bytes, shape: type[T], what: str) -> T:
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


def keep_facts(store: Store, document: bytes, gzipped: bytes | None = None, *, expected: int | None = None) -> Kept:
    skimmed = decode(document, _Facts, "company facts")
    if not (dates := _filing_dates(skimmed)):
        return Kept(False, warning="holds no facts")
    cik = _cik(skimmed.cik, expected)

    def extent_of(stored: bytes) -> tuple[str, int]:
        return _extent(_filing_dates(decode(stored, _Facts, "company facts")))

    return _keep_newest(store, FACTS, cik, document, gzipped, _extent(dates), extent_of)


def keep_submissions(
    store: Store, document: bytes, gzipped: bytes | None = None, *, expected: int | None = None
) -> Kept:
    def extent_of(submissions: bytes) -> tuple[str, int]:
        # The count says nothing here: older filings move out to pages.
        return max(read_submissions(submissions).filings.recent.filing_date, default=""), 0

    cik = _cik(read_submissions(document).cik, expected)
    return _keep_newest(store, SUBMISSIONS, cik, document, gzipped, extent_of(document), extent_of)


def keep_page(store: Store, name: str, document: bytes, gzipped: bytes | None = None) -> Kept:
    decode(document, Page, "a page of submissions")
    if not (match := PAGE_NAME.search(name)):
        return Kept(False, warning="a page of submissions names no company; give the file the SEC's name for it")
    return Kept(store.put(PAGES, match[0], document, gzipped=gzipped))


def keep_tickers(store: Store, key: str, document: bytes, gzipped: bytes | None = None) -> Kept:
    if not read_listings(key, document):
        return Kept(False, warning="holds no tickers")
    return Kept(store.put(TICKERS, key, document, gzipped=gzipped))


def _keep_newest(
    store: Store,
    kind: str,
    cik: int,
    document: bytes,
    gzipped: bytes | None,
    extent: tuple[str, int],
    extent_of: Callable[[bytes], tuple[str, int]],
) -> Kept:
    key, held, warning = str(cik), ("", 0), None
    with store.lock(kind, key):
        with suppress(SourceError):  # anything valid may replace a damaged document
            if (stored := store.get(kind, key)) is not None:
                held = extent if stored == document else extent_of(stored)
        if extent < held:
            how = f"is older (filings to {extent[0]})" if extent[0] < held[0] else "has fewer facts"
            return Kept(False, cik, f"{how} than the stored copy for CIK{cik} (filings to {held[0]}), which was kept")
        if extent[1] < held[1] / 2:
            warning = (
                f"is newer and replaced the stored copy for CIK{cik}, but has {extent[1]:,} facts to its {held[1]:,}"
            )
        return Kept(store.put(kind, key, document, gzipped=gzipped), cik, warning)


def _filing_dates(skimmed: _Facts) -> list[date]:
    concepts = (concept for taxonomy in (skimmed.facts or {}).values() for concept in taxonomy.values())
    return [fact.filed for concept in concepts for facts in concept.units.values() for fact in facts]


def _extent(dates: list[date]) -> tuple[str, int]:
    return str(max(dates, default="")), len(dates)


def _cik(stated: int | str | None, expected: int | None) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", str(stated)) or not (cik := int(str(stated))):
        raise SourceError('its "cik" is missing or is not a CIK; download it again')
    if expected not in (None, cik):
        raise SourceError(f"it is about CIK{cik}, not CIK{expected}")
    return cik
