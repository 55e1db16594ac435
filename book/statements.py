"""The eleven retrieval tools: statements, segments, notes and transcripts, from whichever source is chosen."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from itertools import compress
from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import replace

from ..engine.core.actions import Action
from ..engine.core.company import Company
from ..engine.core.errors import LimitError, RequestError, UnknownCompanyError, UnknownNameError, did_you_mean
from ..engine.core.periods import (
    AsOf,
    NoPeriod,
    Period,
    PeriodSpec,
    Span,
    parse_as_of,
    parse_date,
    parse_period,
    parse_periods,
)
from ..engine.core.remarks import phrase
from ..engine.core.units import MAX_POWER_OF_TEN, SCALES, scale_of
from ..metrics.ledger import StatementLedger
from ..sources.comparatives.compare import compare
from ..sources.retrieval import TITLES, Extract, ExtractRemark, Query, Retriever, Topic, from_metrics, retrieve
from .comparatives.tables import PeriodTable, PeriodTables
from .render.retrieval import Retrieval
from .workspace import Workspace

if TYPE_CHECKING:
    from ..sources.documents.records import Document

Periods: TypeAlias = int | str | Iterable[int | str] | None

MAX_COLUMNS = 100
STATEMENTS = (Topic.INCOME, Topic.BALANCE, Topic.CASH_FLOW)
_CALLS_LISTED = 8
_SHORT_NAMES = {topic.name.lower(): topic for topic in Topic} | {
    "balance_sheet": Topic.BALANCE,
    "cashflow": Topic.CASH_FLOW,
    "segments": Topic.BUSINESS,
}


def get(
    workspace: Workspace,
    tool: str,
    company: str,
    period: Periods = "latest",
    *,
    scale: str | int = "units",
    as_of: date | str | None = None,
    source: str | None = None,
    start_date: date | str | None = None,
    end_date: date | str | None = None,
    standard: bool = False,
) -> Retrieval | PeriodTable:
    """Several periods give a column each. `start_date` and `end_date` are for acquisitions, in place of a period."""
    topic, asked = topic_of(tool), parse_periods(period)
    if standard and topic not in STATEMENTS:
        raise RequestError(f"only the three statements have standard lines, and get_{topic} has not")
    if len(asked) > 1 and not (start_date or end_date):
        return over_periods(workspace, [topic], company, period, scale, as_of, source, standard)[0]
    start, end = (parse_date(day) if day else None for day in (start_date, end_date))
    query, size, vantage = Query(topic, asked[-1], start, end), _scale(scale), parse_as_of(as_of)
    if (start or end) and query.topic is not Topic.ACQUISITIONS:
        raise RequestError(f"only get_acquisitions takes a start or end date; give get_{query.topic} a period")
    if start and end and start > end:
        raise RequestError(f"the start date {start} is after the end date {end}; swap them")
    if query.topic is Topic.TRANSCRIPT:
        return Retrieval(_transcript(workspace, str(company), query, vantage, source))
    by_dates = " ".join(filter(None, [start and f"from {start}", end and f"to {end}"]))
    if by_dates:
        vantage = vantage or "latest"
    ledger = workspace.source(source).open(str(company), [query.period], vantage)
    found = from_metrics(ledger, query) if standard else retrieve(ledger, query)
    return Retrieval(replace(found, period=_labelled(by_dates)) if by_dates else found, size)


def over_periods(
    workspace: Workspace,
    topics: Iterable[Topic],
    company: str,
    periods: Periods,
    scale: str | int = "units",
    as_of: date | str | None = None,
    source: str | None = None,
    standard: bool = False,
) -> PeriodTables:
    """As the report for the last of the periods printed them, like the columns of a table."""
    topics, asked, size = list(topics), parse_periods(periods), _scale(scale)
    if Topic.TRANSCRIPT in topics:
        raise RequestError("a transcript is for one quarter", "ask for one at a time")
    if Topic.ACQUISITIONS in topics:
        raise RequestError("acquisitions have no columns of periods", "list them between a start date and an end date")
    if len(asked) > MAX_COLUMNS:
        raise LimitError(f"a statement has at most {MAX_COLUMNS} periods", "ask for fewer at a time")
    ledger = workspace.source(source).open(str(company), asked, parse_as_of(as_of))
    distinct = list({ledger.period(each).label: each for each in asked}.values())  # "latest" may repeat a year
    return PeriodTables(PeriodTable(compare(ledger, topic, distinct, standard=standard), size) for topic in topics)


def chosen_statements(income: bool, balance: bool, cash_flow: bool) -> Sequence[Topic]:
    """All three, if none is named."""
    return list(compress(STATEMENTS, (income, balance, cash_flow))) or STATEMENTS


def topic_of(tool: str) -> Topic:
    """A tool by its name, with or without `get_`, or by a short name such as "income"."""
    name = "_".join(tool.lower().replace("-", " ").split()).removeprefix("get_")
    names = {topic.value: topic for topic in Topic}
    if topic := names.get(name) or _SHORT_NAMES.get(name):
        return topic
    remedy = did_you_mean(name, names | _SHORT_NAMES) or f"choose from {', '.join(names)}"
    raise UnknownNameError(f'no retrieval tool is called "{tool[:60]}"; {remedy}')


def _scale(written: str | int) -> Decimal:
    if (size := scale_of(written)) is None:
        choices = f"{', '.join(SCALES)}, or a power of ten from 0 to {MAX_POWER_OF_TEN}"
        raise RequestError(f'"{str(written)[:60]}" is not a scale; use {choices}')
    return size


def _labelled(label: str) -> NoPeriod:
    """What heads an extract that is for no period of the company's calendar."""
    return NoPeriod(label, phrase(""))


def _transcript(workspace: Workspace, company: str, query: Query, as_of: AsOf, source: str | None) -> Extract:
    documents, ledger = workspace.documents, None
    try:
        ledger = workspace.source(source).open(company, [query.period], as_of)
    except UnknownCompanyError:
        if not documents.list(company):
            raise
    if isinstance(ledger, Retriever) and (own := ledger.retrieve(query)):
        return own
    owner = ledger.company if ledger else documents.list(company)[0].company or Company(company)
    calls = [call for call in documents.list(owner) if call.kind == "transcript"]
    known = [call for call in calls if not isinstance(as_of, date) or (call.date and call.date <= as_of)]
    empty = Extract(TITLES[query.topic], owner, _labelled(str(query.period)), "documents")
    if (call := _call_for(known, query.period, ledger)) is None:
        dated = f" and dated {as_of} or earlier" if isinstance(as_of, date) else ""
        latest = ", ".join(map(_quarter, known[-_CALLS_LISTED:]))
        hint = f"there are {latest}" if known else Action.IMPORT_TRANSCRIPT()
        return empty.lacking(ExtractRemark.TRANSCRIPT_NOT_IMPORTED(period=query.period, dated=dated, hint=hint))
    period = ledger.period(parse_period(_quarter(call))) if ledger and call.year and call.quarter else None
    return replace(
        empty,
        period=period if isinstance(period, Period) else _labelled(_quarter(call)),
        location=call.title,
        text=documents.text(call.id).replace("\f", "\n\n"),
        remarks=(ExtractRemark.DATE_OF_CALL(day=call.date),) if call.date else (),
    )


def _call_for(calls: list["Document"], asked: PeriodSpec, ledger: StatementLedger | None) -> "Document | None":
    """The call that follows the period: for a year, that of its fourth quarter."""
    calls.sort(key=lambda call: (call.year or 0, call.quarter or 0))
    if asked.year is None and asked.end is None and not asked.back:
        return calls[-1] if calls else None
    period = asked if asked.year and not asked.calendar else ledger and ledger.period(asked)
    if period is None or isinstance(period, NoPeriod):
        return None
    quarters = (4, None) if period.span is Span.YEAR else (period.number * 4 // period.span.numbers,)
    return next((call for call in reversed(calls) if call.year == period.year and call.quarter in quarters), None)


def _quarter(call: "Document") -> str:
    if not call.year:
        return call.title
    return f"Q{call.quarter} FY{call.year}" if call.quarter else f"FY{call.year}"
