"""Deals and earnings calls, which LSEG files by RIC and date rather than by fiscal period."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any
from urllib.parse import quote

from msgspec.structs import replace

from ...engine.core.errors import LimitError, SourceError
from ...engine.core.periods import LATEST, Period, PeriodSpec, Span
from ...engine.text.printable import one_line
from ...metrics.ledger import StatementLedger
from ..retrieval import Extract, ExtractRemark, ExtractRow, Query, blank
from .grid import day
from .identity import Organisation
from .remarks import LsegExtractRemark
from .session import Session, reading

MAX_PAGES = 50
DEALS_A_PAGE, EVENTS_A_PAGE = 100, 20
_EVENTS = "/user-framework/mobile/overview-service/v1/corp/events"
_TRANSCRIPTS = 1001371874  # the filter for events that have one
_TITLED_WITHIN = timedelta(150)  # of the period's end, for a call whose title names the quarter
_UNTITLED_WITHIN = timedelta(80)  # shorter than any quarter, so that the next quarter's call is never taken


def acquisitions(session: Session, who: Organisation, extract: Extract, query: Query) -> Extract:
    if not who.ric:
        return extract.lacking(LsegExtractRemark.LSEG_RIC_UNKNOWN(company=extract.company.name))
    if query.start or query.end:
        start, end = query.start, query.end
    elif isinstance(extract.period, Period):
        start, end = extract.period.start, extract.period.end
    else:
        return extract
    end = min(filter(None, (end, extract.as_of)), default=None)
    ric = who.ric.replace("'", "''")
    tests = [f"AcquirerRIC eq '{ric}'", "(DocumentTitle eq 'Acquisition Of Assets' or DocumentTitle eq 'Merger')"]
    tests += (f"TransactionAnnouncementDate {test} {when}" for test, when in (("ge", start), ("le", end)) if when)
    with reading():
        rows = tuple(_deal(hit, extract.as_of) for hit in _deals(session, " and ".join(tests)))
    extract = replace(extract, rows=rows, reasons=(), location=f"LSEG deals of {who.ric}")
    if not rows:
        return replace(extract, remarks=()).lacking(LsegExtractRemark.LSEG_LISTS_NO_DEAL())
    return extract.noting(LsegExtractRemark.LSEG_DEALS_BY_ANNOUNCEMENT())


def _deals(session: Session, test: str) -> Iterator[dict[str, Any]]:
    body = {"View": "DealsMergersAndAcquisitions", "Filter": test, "Top": DEALS_A_PAGE}
    body["Select"] = "DocumentTitle,TargetCompanyName,TransactionEffectiveDate"
    seen = 0
    for _ in range(MAX_PAGES):
        reply = session.ask("/discovery/search/v1/", body | {"Skip": seen})
        yield from (hits := reply.get("Hits") or ())
        seen += len(hits)
        if not hits or seen >= reply["Total"]:
            return
    raise LimitError(f"LSEG lists more than the limit of {MAX_PAGES} pages of deals; ask for fewer dates")


def _deal(hit: dict[str, Any], as_of: date | None) -> ExtractRow:
    effective = hit.get("TransactionEffectiveDate")
    done = f"effective {day(effective)}" if effective and day(effective) <= (as_of or date.max) else "no effective date"
    detail = f"{one_line(hit.get('DocumentTitle') or 'Deal')}, {done}"
    return ExtractRow(one_line(hit.get("TargetCompanyName") or "Undisclosed target"), detail=detail)


def transcript(session: Session, who: Organisation, ledger: StatementLedger, query: Query) -> Extract:
    """The call that follows the period: for a year, that of its fourth quarter."""
    if query.period == LATEST and isinstance(ledger.period(PeriodSpec(Span.QUARTER)), Period):
        query = replace(query, period=PeriodSpec(Span.QUARTER))
    extract = blank(ledger, query)
    if not isinstance(period := extract.period, Period):
        return extract
    if not who.ric:
        return extract.lacking(LsegExtractRemark.LSEG_RIC_UNKNOWN(company=extract.company.name))
    with reading():
        events = ((day(event["datetime"]), event) for event in _events(session, who.ric, period.end))
        calls = [(held, one_line(e["title"]), e["fileUrl"]) for held, e in events if _is_call_for(period, held, e)]
    calls = [call for call in calls if call[0] <= (extract.as_of or date.max)]
    if not calls:
        return extract.lacking(LsegExtractRemark.LSEG_HAS_NO_TRANSCRIPT(period=period.label))
    held, title, link = min(calls)
    from ..documents.pdf import pdf_pages  # slow to import, and only transcripts need it

    content = session.download(link)
    try:
        text = "\n\n".join(pdf_pages(content))
    except SourceError:
        raise SourceError(f'LSEG\'s file for "{title}" is not a PDF with text') from None
    return replace(extract, text=text, location=f"LSEG, {title}", remarks=(ExtractRemark.DATE_OF_CALL(day=held),))


def _events(session: Session, ric: str, since: date) -> Iterator[dict[str, Any]]:
    """Newest first."""
    for page in range(1, MAX_PAGES + 1):
        path = f"{_EVENTS}/{quote(ric, safe='')}?pastpage={page}&pastlimit={EVENTS_A_PAGE}&filterId={_TRANSCRIPTS}"
        yield from (events := (session.ask(path).get("data") or {}).get("past") or ())
        if not events or min(day(event["datetime"]) for event in events) <= since:
            return


def _is_call_for(period: Period, held: date, event: dict[str, Any]) -> bool:
    """The event nearest to a quarter's end is often the call for the quarter before."""
    title = event.get("title") or ""
    if not (event.get("fileUrl") and held > period.end and re.search("earnings|results", title, re.I)):
        return False
    named = re.search(r"\bQ([1-4])\b|\b(Full Year)\b", title, re.I)
    if named and period.year:
        quarter = period.number * 4 // period.span.numbers
        return int(named[1] or 4) == quarter and held <= period.end + _TITLED_WITHIN
    return held <= period.end + _UNTITLED_WITHIN
