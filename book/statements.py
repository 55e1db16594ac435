"""The eleven retrieval tools: statements, segments, notes and transcripts, from whichever source is chosen."""

import textwrap
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from ..engine.core.actions import Action
from ..engine.core.company import Company
from ..engine.core.display import display, fixed
from ..engine.core.errors import RequestError, UnknownCompanyError, UnknownNameError, did_you_mean
from ..engine.core.periods import AsOf, NoPeriod, Period, PeriodSpec, Span, parse_as_of, parse_date, parse_period
from ..engine.core.units import MAX_POWER_OF_TEN, SCALES, Unit, scale_of
from ..engine.core.values import EXACT, plain
from ..metrics.ledger import StatementLedger
from ..sources.retrieval import TITLES, Extract, ExtractRemark, ExtractRow, Query, Retriever, Topic, retrieve
from .workspace import Workspace

# MERGED What a retrieval tool found, as text and as JSON.

_WIDEST_LABEL = 76
_DEEPEST = 10
_MOST_PLACES = 3


class Retrieval(Struct, frozen=True):
    """An extract, with the scale in which to show its money. `rows` keep whole units."""

    extract: Extract
    scale: Decimal = Decimal(1)

    @property
    def rows(self) -> tuple[ExtractRow, ...]:
        return self.extract.rows

    @property
    def text(self) -> str | None:
        return self.extract.text

    @property
    def reason(self) -> str | None:
        return self.extract.reason

    @property
    def heading(self) -> str:
        extract, period = self.extract, self.extract.period
        dates = f" ({period.start} to {period.end})" if period.start else ""
        if extract.title == TITLES[Topic.BALANCE] and period.end:
            dates = f" (at {period.end})"
        return ", ".join(filter(None, [extract.title, str(extract.company), period.label])) + dates

    @property
    def money(self) -> str:
        """What amounts are in: "USD millions"."""
        word = next((word for word, size in SCALES.items() if size == self.scale), f"× {self.scale:,f}")
        return " ".join(filter(None, [self.extract.currency, word if self.scale != 1 else None]))

    def in_reading_scale(self) -> "Retrieval":
        """In millions or thousands, as the statements print their amounts."""
        amounts = [abs(row.value) for row in self.rows if row.value and row.unit is Unit.MONEY]
        sizes = (SCALES["millions"], SCALES["thousands"])
        fitting = (size for size in sizes if amounts and all(amount * 10 % size == 0 for amount in amounts))
        return replace(self, scale=next((size for size in fitting if max(amounts) >= 10 * size), Decimal(1)))

    def only(self, rows: Sequence[ExtractRow] = (), text: str | None = None) -> "Retrieval":
        """The same with a part of its content, for one page."""
        return replace(self, extract=replace(self.extract, rows=tuple(rows), text=text))

    def lines(self) -> list[tuple[ExtractRow, str]]:
        """Each row with its text, the numbers in one column."""
        amounts = [self._scaled(row) for row in self.rows if row.unit is Unit.MONEY]
        places = max((-min(int(a.normalize(EXACT).as_tuple().exponent), 0) for a in amounts if a), default=0)
        cells: list[tuple[ExtractRow, str, str]] = []
        for row in self.rows:
            indent = "  " * min(row.depth, _DEEPEST)
            *above, last = textwrap.wrap(_label(row), _WIDEST_LABEL - len(indent), subsequent_indent="  ") or [""]
            cells += [(row, indent + text, "") for text in above]
            cells.append((row, indent + last, self._shown(row, min(places, _MOST_PLACES))))
        left = max((len(label) for _, label, shown in cells if shown), default=0)
        right = max((len(shown) for *_, shown in cells), default=0)
        return [
            (row, f"{label:<{left}}  {shown:>{right}} {self._suffix(row)}".rstrip() if shown else label)
            for row, label, shown in cells
        ]

    def details(self) -> list[tuple[str, str]]:
        extract = self.extract
        vantage = f", as of {extract.as_of}" if extract.as_of else ""
        places = dict.fromkeys(filter(None, (extract.location, *(row.location for row in self.rows))))
        return [
            *([("amounts", self.money)] if self.money and any(row.unit is Unit.MONEY for row in self.rows) else []),
            ("source", extract.source + vantage),
            *(("location", place) for place in list(places)[:3]),
            *(("note", note) for note in extract.notes),
        ]

    def to_dict(self) -> dict[str, Any]:
        extract, company, period = self.extract, self.extract.company, self.extract.period
        return {
            "title": extract.title,
            "company": {"name": company.name, "ticker": company.ticker, "cik": company.cik},
            "period": {"label": period.label, "start": _iso(period.start), "end": _iso(period.end)},
            "as_of": _iso(extract.as_of),
            "source": extract.source,
            "status": "missing" if extract.reason else "ok",
            "reason": extract.reason,
            "currency": extract.currency,
            "scale": plain(self.scale),
            "location": extract.location,
            **({"rows": list(map(self._as_dict, self.rows))} if extract.text is None else {"text": extract.text}),
            "notes": list(extract.notes),
            "codes": extract.codes,
        }

    def __str__(self) -> str:
        body = [f"missing: {self.reason}"] if self.reason else [self.text] if self.text else []
        details = (f"{name}: {text}" for name, text in self.details())
        return "\n".join([self.heading, *body, *(line for _, line in self.lines()), *details])

    def __repr__(self) -> str:
        return f"<Retrieval: {self.heading}>"

    def _scaled(self, row: ExtractRow) -> Decimal | None:
        return EXACT.divide(row.value, self.scale) if row.value and row.unit is Unit.MONEY else row.value

    def _shown(self, row: ExtractRow, places: int) -> str:
        if (value := self._scaled(row)) is None:
            return ""
        if row.unit is Unit.PERCENT:
            return display(value, row.unit)
        if row.unit in (Unit.MONEY, Unit.SHARES):
            return fixed(value, places if row.unit is Unit.MONEY else 0)
        return f"{value:,f}"

    def _suffix(self, row: ExtractRow) -> str:
        per_share = f"{row.currency or self.extract.currency or ''} per share".strip()
        units = {Unit.MONEY: row.currency, Unit.MONEY_PER_SHARE: per_share}
        units |= {Unit.SHARES: "shares", Unit.COUNT: row.detail}
        derived = "(derived)" if row.detail and row.unit not in (None, Unit.COUNT) else None
        return " ".join(filter(None, [row.unit and units.get(row.unit), derived]))

    def _as_dict(self, row: ExtractRow) -> dict[str, Any]:
        value = self._scaled(row)
        fields = {"label": row.label, "value": None if value is None else plain(value)}
        fields |= {"unit": row.unit and row.unit.value, "depth": row.depth, "role": row.role, "metric": row.metric}
        fields |= {"concept": row.concept, "location": row.location, "currency": row.currency, "detail": row.detail}
        return {name: field for name, field in fields.items() if field is not None}


def _label(row: ExtractRow) -> str:
    if row.role == "heading":
        return f"{row.label}, {row.detail}" if row.detail else row.label
    return f"Memo: {row.label}" if row.role == "memo" else row.label


def _iso(day: date | None) -> str | None:
    return day and day.isoformat()


if TYPE_CHECKING:
    from ..sources.documents.records import Document

STATEMENTS = (Topic.INCOME, Topic.BALANCE, Topic.CASH_FLOW)
_SHORT_NAMES = {topic.name.lower(): topic for topic in Topic} | {
    "balance_sheet": Topic.BALANCE,
    "cashflow": Topic.CASH_FLOW,
    "segments": Topic.BUSINESS,
}


def get(
    workspace: Workspace,
    tool: str,
    company: str,
    period: str | int | None = "latest",
    *,
    scale: str | int = "units",
    as_of: date | str | None = None,
    source: str | None = None,
    start_date: date | str | None = None,
    end_date: date | str | None = None,
) -> Retrieval:
    """`start_date` and `end_date` are for acquisitions, and take the place of the period."""
    start, end = (parse_date(day) if day else None for day in (start_date, end_date))
    query, size, vantage = Query(topic_of(tool), parse_period(period), start, end), _scale(scale), parse_as_of(as_of)
    if (start or end) and query.topic is not Topic.ACQUISITIONS:
        raise RequestError(f"only get_acquisitions takes a start or end date; give get_{query.topic} a period")
    if start and end and start > end:
        raise RequestError(f"the start date {start} is after the end date {end}; swap them")
    if query.topic is Topic.TRANSCRIPT:
        return Retrieval(_transcript(workspace, str(company), query, vantage, source))
    if not (start or end):
        return Retrieval(retrieve(workspace.source(source).open(str(company), [query.period], vantage), query), size)
    found = retrieve(workspace.source(source).open(str(company), [query.period], vantage or "latest"), query)
    dates = " ".join(filter(None, [start and f"from {start}", end and f"to {end}"]))
    return Retrieval(replace(found, period=NoPeriod(dates, "")), size)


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


def _transcript(workspace: Workspace, company: str, query: Query, as_of: AsOf, source: str | None) -> Extract:
    from ..sources.documents.library import Documents

    documents, ledger = Documents(workspace.store, workspace.edgar), None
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
    empty = Extract(TITLES[query.topic], owner, NoPeriod(str(query.period), ""), "documents")
    if (call := _call_for(known, query.period, ledger)) is None:
        dated = f" and dated {as_of} or earlier" if isinstance(as_of, date) else ""
        others = f"there are {', '.join(map(_quarter, known[-8:]))}" if known else Action.IMPORT_TRANSCRIPT()
        return empty.lacking(ExtractRemark.TRANSCRIPT_NOT_IMPORTED(period=query.period, dated=dated, hint=others))
    period = ledger.period(parse_period(_quarter(call))) if ledger and call.year and call.quarter else None
    return replace(
        empty,
        period=period if isinstance(period, Period) else NoPeriod(_quarter(call), ""),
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
    return f"{f'Q{call.quarter} ' if call.quarter else ''}FY{call.year}" if call.year else call.title
