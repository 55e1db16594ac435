"""Importing the SEC's JSON documents, and XBRL filings as a zip, a folder or a single document."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath

from ...engine.core.errors import LimitError, RatiobookError, SourceError
from ...metrics.facts.company_facts import read_facts
from ..companies.json_shapes import EXCHANGE_LIST, FACTS, PAGES, PLAIN_LIST, SUBMISSIONS, TICKERS
from ..edgar import documents
from ..files.incoming import Bundle, Context, File, Reader
from ..store.collector import collector_paused
from ..store.store import Kept, stamp_of
from ..xbrl.parse.markup import DocumentKind, kind_of
from ..xbrl.parse.reader import MAX_BYTES, MAX_FILES
from .filings import keep_filing
from .inventory import remember_record

# What EDGAR and download tools put beside a filing. With anything else in it, a folder is read file by file.
_PART = re.compile(
    r"\.(?:xml|xsd|xbrl|x?html?|jpe?g|png|gif|css|js)(?:\.gz)?$|\d{10}-\d\d-\d{6}|metadata"
    r"|^(?:index|MetaLinks)\.json$|^Financial_Report\.|^readme",
    re.IGNORECASE,
)


def _having(*names: str) -> Callable[[File], bool]:
    return lambda file: all(name in (file.fields or ()) for name in names)


def _is_company_facts(file: File) -> bool:
    return bool(documents.opening_cik(file.head)) or "facts" in (file.fields or ())


def _is_ticker_list(file: File) -> bool:
    fields = file.fields or {}
    if "fields" in fields:
        return "data" in fields and b'"ticker"' in bytes(fields["fields"])
    return any(key.isdecimal() and b'"cik_str"' in bytes(row) for key, row in fields.items())


@collector_paused()
def _read_facts(file: File, context: Context) -> Kept:
    """Reading the facts that the rules use also shows the document to be sound, so it is decoded only once."""
    store, document, table = context.store, file.utf8, None
    if rulebook := context.rules.rulebook if context.rules else None:
        with suppress(SourceError):
            table = read_facts([document], rulebook.concepts_wanted)
    if table is None:
        file.require_json()
    kept = documents.keep_facts(store, document, file.packed, was_read=bool(table and table.series))
    if rulebook and table and kept.changed and kept.cik:
        with suppress(RatiobookError):  # the document is stored; whoever asks about the company is told what is wrong
            remember_record(store, rulebook, kept.cik, stamp_of(document, file.packed), table)
    return kept


def _read_submissions(file: File, context: Context) -> Kept:
    return documents.keep_submissions(context.store, file.utf8, file.packed)


def _read_page(file: File, context: Context) -> Kept:
    return documents.keep_page(context.store, file.name, file.utf8, file.packed)


def _read_tickers(file: File, context: Context) -> Kept:
    key = EXCHANGE_LIST if "fields" in (file.fields or ()) else PLAIN_LIST
    return documents.keep_tickers(context.store, key, file.utf8, file.packed)


def _kind(file: File) -> DocumentKind | None:
    is_markup = file.head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    return kind_of(file.head) or (kind_of(file.content) if is_markup else None)


def _stem(name: str) -> str:
    return PurePosixPath(name).name.partition(".")[0].removesuffix("_htm")


def _is_one_filing(bundle: Bundle) -> bool:
    names = bundle.members
    if len(names) > MAX_FILES or not all(_PART.search(PurePosixPath(name).name) for name in names):
        return False
    kinds = {name: _kind(bundle.member(name)) for name in names}
    # A lone page among other pages is one file of many, not a filing's folder.
    if set(kinds.values()) == {"inline", None} and not any("index" in name or "metadata" in name for name in names):
        return False
    instances = [name for name, kind in kinds.items() if kind == "instance"]
    covers = [name for name, kind in kinds.items() if kind == "inline" and _has_cover(bundle.member(name))]
    # An instance, an inline document, or one of each under the same name.
    return max(len(instances), len(covers)) == 1 and len({*map(_stem, instances + covers)}) == 1


def _has_cover(file: File) -> bool:
    """An inline filing may be several pages, of which one is the cover."""
    return b":DocumentType" in file.utf8


def _read_bundle(bundle: Bundle, context: Context) -> Kept:
    files, size = {}, 0
    for name in bundle.members:
        files[name] = content = bundle.member(name).content
        size += len(content)
        if size > 2 * MAX_BYTES:
            raise LimitError(f"a filing's files may take {2 * MAX_BYTES // 10**6} MB; import its XBRL files alone")
    return keep_filing(context.store, bundle.name, files)


def _read_document(file: File, context: Context) -> Kept:
    """On disk, the schema and linkbases named after it come too."""
    own = re.compile(rf"{re.escape(_stem(file.name))}(?:\.xsd|_(?:lab|pre|def|cal)\.xml)")
    beside = [path for path in file.path.parent.iterdir() if own.match(path.name)] if file.path else []
    files = {path.name: File(path.name, partial(path.open, "rb")).content for path in beside if path.is_file()}
    return keep_filing(context.store, file.name, files | {file.name: file.content})


COMPANY_FACTS = Reader("company facts", File, _is_company_facts, _read_facts, FACTS)
FILING_INDEX = Reader("submissions", File, _having("cik", "filings"), _read_submissions, SUBMISSIONS)
FILING_INDEX_PAGE = Reader("submissions", File, _having("accessionNumber", "filingDate"), _read_page, PAGES)
TICKER_LIST = Reader("ticker lists", File, _is_ticker_list, _read_tickers, TICKERS)
WHOLE_FILING = Reader("filings", Bundle, _is_one_filing, _read_bundle)
FILING_DOCUMENT = Reader("filings", File, lambda file: _kind(file) in ("instance", "inline"), _read_document)
