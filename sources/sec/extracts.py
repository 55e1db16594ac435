"""The retrieval tools on the SEC's data: which filing answers, and what to say when it is not at hand."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...engine.core.errors import LimitError
from ...engine.core.ledger import Leaf
from ...engine.core.periods import Period, Span
from ...engine.core.units import Unit
from ...metrics.facts.table import ANNUAL_FORMS, PERIODIC_FORMS
from ..retrieval import Extract, ExtractRow, Query, Topic, blank, from_metrics, with_rows
from ..xbrl.filing import XbrlFiling
from ..xbrl.notes.acquisitions import Acquisition, acquisitions
from ..xbrl.segments.views import By
from . import extract_rows as rows
from .extract_rows import FoundRows
from .filing_search import dates_of
from .lines_and_segments import closing_breakdown, segment

if TYPE_CHECKING:
    from .ledger import SecLedger

MAX_YEARS_OF_DEALS = 15

_SEGMENTS: dict[Topic, By] = {Topic.BUSINESS: "business", Topic.GEOGRAPHIC: "geographic", Topic.PRODUCT: "product"}
_PROFITS = ("operating_income", "pretax_income", "gross_profit", "net_income")

Reader = Callable[[XbrlFiling, date | None, date], FoundRows]


def extract(ledger: "SecLedger", query: Query) -> Extract | None:
    if query.topic is Topic.TRANSCRIPT:
        return None
    found = blank(ledger, query)
    if query.topic is Topic.ACQUISITIONS and (query.start or query.end):
        found = _deals_between(ledger, found, query.start, query.end)
    elif isinstance(period := found.period, Period):
        found = _for_period(ledger, query, found, period)
    return replace(found, notes=tuple(dict.fromkeys(map(ledger.history.reworded, found.notes))))


def _for_period(ledger: "SecLedger", query: Query, empty: Extract, period: Period) -> Extract:
    if by := _SEGMENTS.get(query.topic):
        return _segments(ledger, empty, period, by)
    if query.topic is Topic.OPERATING:
        return _printed(ledger, empty, period, rows.operating_rows, closing=True)
    if query.topic is Topic.ACQUISITIONS:
        return _deals_in(ledger, empty, period)
    standard = from_metrics(ledger, query)
    reader: Reader = rows.capital_rows if query.topic is Topic.CAPITAL else rows.pension_rows
    if kind := rows.STATEMENT_KINDS.get(query.topic):
        metrics = {row.concept: row.metric for row in reversed(standard.rows) if row.concept and not row.detail}
        reader = partial(rows.statement_rows, kind, metrics)
    balance = query.topic in (Topic.BALANCE, Topic.CAPITAL)
    # Company facts has the figures in force, so an older filing's layout is not worth older figures.
    own = _printed(ledger, empty, period, reader, balance=balance, closing=not kind, newest_only=bool(standard.rows))
    if own.rows:
        return with_rows(own, [*_headline_capital(standard), *own.rows]) if query.topic is Topic.CAPITAL else own
    # A stray line or two, such as a quarter's depreciation from a note, is no statement.
    if any(row.role == "total" or not kind for row in standard.rows):
        return replace(standard, notes=(*standard.notes, f"The filing's own lines are not shown: {own.reason}"))
    return own


def _printed(
    ledger: "SecLedger",
    empty: Extract,
    period: Period,
    read: Reader,
    *,
    balance: bool = False,
    closing: bool = False,
    newest_only: bool = False,
) -> Extract:
    """From the newest filing that has it. With `closing`, a filing that only ends with the period will do."""
    filings, history, dates = ledger.in_force, ledger.history, dates_of(period, balance=balance)
    candidates = filings.showing(dates)
    if closing:
        # Notes are fullest in the period's own report; later ones repeat only its balance sheet.
        own = [i for i in filings.showing(dates, balances=True) if history.filings[i].end == dates[1]]
        candidates = list(dict.fromkeys([*own, *candidates]))
    reasons, notes = [], list(empty.notes)
    for index in candidates[:1] if newest_only else candidates:
        if (report := filings.report(index)) is None:
            reasons.append(filings.lacking(index))
            notes.append(f"May have been recast in {history.name_of(index)}, which is not stored")
            continue
        found = read(report.filing, *report.own_dates(dates))
        if found.rows:
            filing = history.filings[index]
            notes = [f"From {history.name_of(index)}", *found.notes, *notes]
            if filing.share_basis != ledger.figures.vantage.share_basis:
                notes.append("Share counts and amounts per share are as printed, before a later split")
            place = history.place_of(index)
            return with_rows(replace(empty, currency=filing.currency, location=place, notes=tuple(notes)), found.rows)
        reasons.insert(0, found.reason or "")
    return replace(empty, reason=reasons[0] if reasons else f"no filing prints {period.label} by itself")


def _headline_capital(standard: Extract) -> list[ExtractRow]:
    """The filing's own lists are never added up, so the totals that recipes use come first."""
    totals = [row for row in standard.rows if row.metric in ("total_debt", "equity", "total_equity")]
    totals = [replace(row, location=row.location or standard.location) for row in totals]
    return [ExtractRow("Totals, as recipes use them", role="heading"), *totals] if totals else []


def _segments(ledger: "SecLedger", empty: Extract, period: Period, by: By) -> Extract:
    rules, filings = ledger.history.rulebook.rules, ledger.in_force
    revenue, *profits = [(rules[name].metric, filings.concepts(rules[name], period)) for name in ("revenue", *_PROFITS)]
    printed = _printed(ledger, empty, period, partial(rows.segment_rows, by, revenue, profits))
    if printed.rows or period.span is Span.YEAR or filings.showing(dates_of(period)):
        return printed
    derived = _derived_segments(ledger, empty, period, by, "revenue")
    profit = _derived_segments(ledger, empty, period, by, _PROFITS[0]) if derived.rows else empty
    return replace(derived, rows=derived.rows + profit.rows, notes=derived.notes + profit.notes)


def _derived_segments(ledger: "SecLedger", empty: Extract, period: Period, by: By, name: str) -> Extract:
    filings, metric = ledger.in_force, ledger.history.rulebook.rules[name].metric
    table = closing_breakdown(filings, name, by, period)
    if table is None:
        ending = filings.showing(dates_of(period, balance=True))
        return replace(empty, reason=filings.lacking(ending[-1]) if ending else f"no filing ends with {period.label}")
    if not table.parts:
        return replace(empty, reason=table.reason)
    listed, notes, parts = [ExtractRow(metric.title, role="heading", metric=name)], list(empty.notes), []
    for part in table.parts:
        value = segment(filings, Leaf("segment", name, Unit.MONEY, part.label, by), period)
        if (figure := value.input) is None:
            return replace(empty, reason="; ".join(map(str, value.reasons)))
        parts.append(figure)
        listed.append(ExtractRow(part.label, figure.value, Unit.MONEY, 1))
        notes += (note.replace(figure.metric, "Each member") for note in map(str, value.notes))
    if total := ledger.figures.metric(name, period).input:
        listed += rows.remainder_rows(total.value - sum(part.value for part in parts))
        listed.append(ExtractRow("Total", total.value, Unit.MONEY, 1, "total", name))
    described = replace(empty, currency=parts[0].currency, location=parts[0].location, notes=tuple(notes))
    return with_rows(described, listed)


def _deals_in(ledger: "SecLedger", empty: Extract, period: Period) -> Extract:
    if period.span is Span.YEAR:
        found = _printed(ledger, empty, period, rows.acquisition_rows, closing=True)
    else:
        found = _deals_between(ledger, empty, period.start, period.end)
    if (paid := ledger.figures.metric("acquisitions", period).input) is None:
        return found
    row = ExtractRow(
        "Cash paid for all acquisitions", paid.value, Unit.MONEY, 0, "total", paid.metric, location=paid.location
    )
    notes = (*found.notes, f"No deal is listed: {found.reason}") if found.reason else found.notes
    return with_rows(replace(found, currency=paid.currency, notes=notes, reason=None), [*found.rows, row])


def _deals_between(ledger: "SecLedger", empty: Extract, start: date | None, end: date | None) -> Extract:
    filings, history = ledger.in_force, ledger.history
    indexes = list(_covering(ledger, start, end or date.max))
    if len(indexes) > MAX_YEARS_OF_DEALS and filings.reports.can_fetch(history):
        raise LimitError(f"acquisitions are listed for {MAX_YEARS_OF_DEALS} years at a time; give a later start_date")
    deals: dict[str, tuple[Acquisition, int]] = {}
    unread: list[int] = []
    for index in indexes:
        if report := filings.report(index):
            found = acquisitions(report.filing, start, end or date.max).deals
            deals |= {deal.member: (deal, index) for deal in found if deal.member not in deals or deal.consideration}
        else:
            unread.append(index)
    empty = replace(empty, reason=None)
    share = f"{len(unread)} of {len(indexes)} reports"
    gaps = [f"deals in {share} may be missing: {filings.lacking(index)}" for index in unread[-1:]]
    if not deals:
        return replace(empty, reason=gaps[0] if gaps else "no filing tags an acquisition as falling within these dates")
    listed = [
        replace(row, location=history.place_of(index))
        for deal, index in sorted(deals.values(), key=lambda entry: entry[0].latest)
        for row in rows.deal_rows(deal)
    ]
    return with_rows(replace(empty, notes=(*empty.notes, rows.DEAL_NOTE, *gaps)), listed)


def _covering(ledger: "SecLedger", start: date | None, end: date) -> Iterator[int]:
    """Annual reports from the start until one reaches the end; the latest quarterly report if none does."""
    filings = ledger.history.filings[: ledger.figures.vantage.known]
    first, reached = start.toordinal() if start else 1, 0
    by_end = {f.end: i for i, f in enumerate(filings) if f.end >= first and f.base_form in PERIODIC_FORMS}
    for last, index in sorted(by_end.items()):
        if reached < end.toordinal() and (filings[index].base_form in ANNUAL_FORMS or last == max(by_end)):
            reached = last
            yield index
