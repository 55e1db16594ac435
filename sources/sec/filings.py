"""XBRL filings in the store: their files kept whole, their parsed form cached, and a list for each company."""

import re
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from ...engine.core.errors import SourceError
from ...metrics.facts.table import REPORT_FORMS
from ..companies.json_shapes import FILING_LISTS, FILINGS, StoredFiling, stored_filings
from ..edgar.edgar import Edgar
from ..store.atomic import locked
from ..store.shelf import Shelf
from ..store.store import DamagedError, Kept, Store
from ..xbrl.filing import XbrlFiling

MAX_FILES_FETCHED = 20
_PROBLEMS_SHOWN = 3
_FETCH_LOCKS = 16

_SHELF = Shelf(
    files=FILINGS,
    labels=FILING_LISTS,
    cache="filings",
    label_type=list[StoredFiling],
    parsed_type=XbrlFiling,
    parser=("sources/xbrl", "sources/sec/filings.py", "metrics/facts/calendar.py"),
)
# The instance, schema and linkbases, but not the pages that EDGAR renders from them.
_XBRL_FILE = re.compile(r"(?!R\d+\.xml|FilingSummary\.xml|defnref\.xml).*\.(?:xml|xsd)")


class UnusableFilingError(SourceError):
    """The SEC answers, and the fault lies with this one filing."""


def keep_filing(store: Store, name: str, files: Mapping[str, bytes]) -> Kept:
    filing = _parsed(files)
    if not filing.cik:
        cause = (
            "is XBRL that states no CIK, as a report to another regulator does, and only filings to the SEC are read"
        )
        raise SourceError(cause, "save its statements as CSV or XLSX, and import those")
    if filing.form is None:
        return Kept(False, warning="is XBRL without a cover page; import the whole filing that it is part of")
    if filing.form.removesuffix("/A") not in REPORT_FORMS:
        return Kept(
            False, warning=f"is XBRL of form {filing.form}, not an annual or quarterly report; import one of those"
        )
    changed = _keep(store, filing.cik, name, files, _with_cover(filing))[1]
    doubts = list(filing.problems[:_PROBLEMS_SHOWN])
    if not _detail(filing):
        doubts.append("it came without labels or the order of lines; import its whole folder to have them")
    return Kept(changed, filing.cik, "; ".join(doubts) if changed and doubts else None)


def fetch_filing(edgar: Edgar, store: Store, cik: int, accession: str, filed: date | None) -> StoredFiling | None:
    """None if EDGAR has no XBRL for it. However many processes ask, it is downloaded once."""
    with locked(f"fetch-{zlib.crc32(accession.encode()) % _FETCH_LOCKS}", store.home):
        for stored in _listed(store, cik):
            if stored.accession == accession and _is_intact(store, stored):
                return stored
        if not (names := _xbrl_names(edgar, store, cik, accession)):
            return None
        files: dict[str, bytes] = {}
        for name in names:
            if (content := edgar.client.filing_file(cik, accession, name)) is None:
                cause = f"the SEC lists {name} in filing {accession} but does not serve it"
                raise UnusableFilingError(cause, "try again later")
            files[name] = content
        try:
            filing = _with_cover(_parsed(files))
        except SourceError as error:
            raise UnusableFilingError(f"the SEC's filing {accession} cannot be used: {error}") from None
        return _keep(store, cik, accession, files, replace(filing, accession=accession, filed=filed))[0]


def load_filing(store: Store, stored: StoredFiling) -> XbrlFiling:
    def parse() -> XbrlFiling:
        try:
            content = _SHELF.content(store, stored.key, stored.file)
        except DamagedError:
            cause = f"the stored copy of the {stored.form} to {stored.end} ({stored.file}) is damaged"
            raise DamagedError(cause, "import or fetch it again") from None
        return _parsed(msgspec.msgpack.decode(content, type=dict[str, bytes]))

    return _SHELF.parsed(store, stored.key, stored.detail, parse)


def _xbrl_names(edgar: Edgar, store: Store, cik: int, accession: str) -> list[str]:
    """A filing never gains XBRL, so that it has none is remembered. One that the SEC does not list may yet appear."""
    memo, site = f"no-xbrl/{accession}", edgar.client.url
    if (asked_at := store.recall(memo, site)) and time.time() - float(asked_at) < edgar.max_age:
        return []
    listed = edgar.client.filing_names(cik, accession)
    names = [name for name in listed or () if _XBRL_FILE.fullmatch(name)]
    if len(names) > MAX_FILES_FETCHED:
        cause = f"filing {accession} has over {MAX_FILES_FETCHED} XBRL files"
        raise UnusableFilingError(cause, "download and import it instead")
    if not names:
        store.remember(memo, site, b"inf" if listed else b"%f" % time.time())
    return names


def _listed(store: Store, cik: int) -> list[StoredFiling]:
    with suppress(SourceError):  # a damaged list is made again when the next filing is kept
        return stored_filings(store, cik)
    return []


def _recovered(store: Store, cik: int) -> Iterator[StoredFiling]:
    """A company's list, made again from its stored filings. Only the names that they came under are lost."""
    for key in store.keys(FILINGS):
        if key.startswith(f"{cik}-"):
            with suppress(SourceError):
                files = msgspec.msgpack.decode(_SHELF.content(store, key, key), type=dict[str, bytes])
                yield replace(_entry(cik, min(files), _with_cover(_parsed(files))), key=key)


def _entry(cik: int, name: str, filing: XbrlFiling) -> StoredFiling:
    assert filing.form and filing.period_end
    cover = (filing.name, filing.ticker, filing.form, filing.period_end)
    return StoredFiling(f"{cik}-{_fingerprint(filing)}", name, *cover, _detail(filing), filing.accession, filing.filed)


def _with_cover(filing: XbrlFiling) -> XbrlFiling:
    if filing.form is None or filing.period_end is None:
        raise SourceError("the filing's cover states no form or no period end; add its main document")
    return filing


def _keep(
    store: Store, cik: int, name: str, files: Mapping[str, bytes], filing: XbrlFiling
) -> tuple[StoredFiling, bool]:
    new = _entry(cik, name, filing)
    with store.lock(FILING_LISTS, str(cik)):
        if store.is_damaged(FILING_LISTS, str(cik)):
            listed = {stored.key: stored for stored in _recovered(store, cik) if stored.key != new.key}
        else:
            listed = {stored.key: stored for stored in _listed(store, cik)}
        old = listed.get(new.key)
        if old and old.detail >= new.detail and _is_intact(store, old):
            kept, contents = old, {}
        else:
            kept = replace(new, copy=(old.copy or 1) + 1) if old else new
            contents = {new.key: msgspec.msgpack.encode(dict(sorted(files.items())))}
            _SHELF.remember(store, new.key, new.detail, filing)
        # Whichever copy is kept, the date and number come from the one that knows more of them.
        receipt = max((new, old or new), key=lambda copy: (bool(copy.filed), bool(copy.accession)))
        listed[new.key] = kept = replace(kept, accession=receipt.accession, filed=receipt.filed)
        ordered = sorted(listed.values(), key=lambda stored: (stored.end, stored.form, stored.key))
        return kept, _SHELF.keep(store, str(cik), ordered, contents)


def _parsed(files: Mapping[str, bytes]) -> XbrlFiling:
    from ..xbrl.parse.reader import read_filing

    filing = read_filing(files)
    # Some amendments keep the original's form on their cover, and must not be given the original's date.
    amended = any((fact.text or "").lower() == "true" for fact in filing.facts.get("dei:AmendmentFlag", ()))
    return replace(filing, form=f"{filing.form.removesuffix('/A')}/A") if amended and filing.form else filing


def _fingerprint(filing: XbrlFiling) -> str:
    """The same for a filing's instance and its inline document, with or without linkbases."""
    numbers = sorted(f"{f.concept} {f.start} {f.end} {f.value.normalize()}" for f in filing.all_facts() if f.value)
    return sha256("\n".join([str(filing.form), *numbers]).encode()).hexdigest()[:12]


def _detail(filing: XbrlFiling) -> int:
    """How much of the layout is known: 2 with a presentation linkbase, 1 with printed tables, 0 with neither."""
    return max((2 if section.title else 1 for section in filing.sections if section.lines), default=0)


def _is_intact(store: Store, stored: StoredFiling) -> bool:
    with suppress(DamagedError):
        return store.get(FILINGS, stored.key) is not None
    return False
