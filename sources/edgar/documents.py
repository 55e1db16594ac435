"""Putting the SEC's JSON documents in the store, whether fetched or imported. An older copy never replaces a newer."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from ...engine.core.errors import SourceError
from ..companies.json_shapes import FACTS, PAGES, SUBMISSIONS, TICKERS, Page, decode, read_listings, read_submissions
from ..store.store import Kept, Store

_PAGE_NAME = re.compile(r"CIK\d{10}-submissions-\d+")
_FACTS_OPENING = re.compile(rb'\{"cik": ?"?(\d{1,10})"?, ?"entityName": ?"(?:[^"\\]|\\.)*", ?"facts":')


class _Fact(Struct, gc=False):
    end: date
    filed: date


class _Concept(Struct, gc=False):
    units: dict[str, list[_Fact]] = {}


class _Facts(Struct):
    cik: int | str | None = None
    facts: dict[str, dict[str, _Concept]] | None = None


class _Extent(NamedTuple):
    """How much a copy of a document holds. The greater is the better copy."""

    last_filed: str = ""
    facts: int = 0


def opening_cik(document: bytes) -> int | None:
    """The CIK of company facts that open as the SEC writes them. The first few hundred bytes will do."""
    return int(opening[1]) if (opening := _FACTS_OPENING.match(document)) else None


def keep_facts(
    store: Store, document: bytes, gzipped: bytes | None = None, *, expected: int | None = None, was_read: bool = False
) -> Kept:
    """If the caller has read facts from it, it is gone through again only to weigh it against a stored copy."""
    if was_read and (opening := opening_cik(document)):
        key = str(_cik(opening, expected))
        with store.lock(FACTS, key):
            if store.stamp(FACTS, key) is None:
                return Kept(store.put(FACTS, key, document, gzipped=gzipped), opening)
    cik, extent = _skim_facts(document)
    if not extent.facts:
        return Kept(False, warning="holds no facts")
    return _keep_newest(store, FACTS, _cik(cik, expected), document, gzipped, extent, _skim_facts)


def keep_submissions(
    store: Store, document: bytes, gzipped: bytes | None = None, *, expected: int | None = None
) -> Kept:
    cik, extent = _skim_submissions(document)
    return _keep_newest(store, SUBMISSIONS, _cik(cik, expected), document, gzipped, extent, _skim_submissions)


def keep_page(store: Store, name: str, document: bytes, gzipped: bytes | None = None) -> Kept:
    decode(document, Page, "a page of submissions")
    if not (match := _PAGE_NAME.search(name)):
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
    extent: _Extent,
    skim: Callable[[bytes], tuple[object, _Extent]],
) -> Kept:
    key, held, warning = str(cik), _Extent(), None
    with store.lock(kind, key):
        with suppress(SourceError):  # anything valid may replace a damaged document
            if (stored := store.get(kind, key)) is not None:
                held = extent if stored == document else skim(stored)[1]
        copy = f"the stored copy for CIK{cik}"
        if extent < held:
            older = extent.last_filed < held.last_filed
            how = f"is older (filings to {extent.last_filed})" if older else "has fewer facts"
            return Kept(False, cik, f"{how} than {copy} (filings to {held.last_filed}), which was kept")
        if extent.facts < held.facts / 2:
            warning = f"is newer and replaced {copy}, but has {extent.facts:,} facts to its {held.facts:,}"
        return Kept(store.put(kind, key, document, gzipped=gzipped), cik, warning)


def _skim_facts(document: bytes) -> tuple[int | str | None, _Extent]:
    skimmed = decode(document, _Facts, "company facts")
    concepts = (concept for taxonomy in (skimmed.facts or {}).values() for concept in taxonomy.values())
    dates = [fact.filed for concept in concepts for facts in concept.units.values() for fact in facts]
    return skimmed.cik, _Extent(str(max(dates, default="")), len(dates))


def _skim_submissions(document: bytes) -> tuple[int | str, _Extent]:
    # Filings are not counted, because the SEC moves older ones out to pages.
    submissions = read_submissions(document)
    return submissions.cik, _Extent(max(submissions.filings.recent.filing_date, default=""))


def _cik(stated: int | str | None, expected: int | None) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", str(stated)) or not (cik := int(str(stated))):
        raise SourceError('its "cik" is missing or is not a CIK; download it again')
    if expected not in (None, cik):
        raise SourceError(f"it is about CIK{cik}, not CIK{expected}")
    return cik
