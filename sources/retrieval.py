"""What the eleven retrieval tools return, whatever the source, and how a ledger supplies it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Literal, Protocol, runtime_checkable

from msgspec import Struct
from msgspec.structs import replace

from ..engine.core.company import Company
from ..engine.core.periods import NoPeriod, Period, PeriodSpec
from ..engine.core.remarks import Remark, Wording, sentences
from ..engine.core.units import Unit
from ..engine.core.values import Input, Value
from ..metrics.history.history import History
from ..metrics.ledger import StatementLedger
from ..metrics.standard_statements import standard_statement, statement_values
from ..metrics.statements.tree import StatementKind
from . import layouts


class Topic(StrEnum):
    """Each is a tool's name without its `get_`."""

    INCOME = "income_statement"
    BALANCE = "balancesheet_statement"
    CASH_FLOW = "cashflow_statement"
    BUSINESS = "business_segments"
    GEOGRAPHIC = "geographic_segments"
    PRODUCT = "product_segments"
    CAPITAL = "capital_structure"
    PENSIONS = "pension_plan"
    OPERATING = "operating_metrics"
    ACQUISITIONS = "acquisitions"
    TRANSCRIPT = "earningscall_transcript"


TITLES = {
    Topic.INCOME: "Income statement",
    Topic.BALANCE: "Balance sheet",
    Topic.CASH_FLOW: "Cash flow statement",
    Topic.BUSINESS: "Business segments",
    Topic.GEOGRAPHIC: "Geographic segments",
    Topic.PRODUCT: "Product segments",
    Topic.CAPITAL: "Capital structure",
    Topic.PENSIONS: "Pension plans",
    Topic.OPERATING: "Operating metrics",
    Topic.ACQUISITIONS: "Acquisitions",
    Topic.TRANSCRIPT: "Earnings call transcript",
}
STATEMENT_KINDS: dict[Topic, StatementKind] = {
    Topic.INCOME: "income",
    Topic.BALANCE: "balance",
    Topic.CASH_FLOW: "cashflow",
}
_LAYOUTS = {Topic.CAPITAL: layouts.CAPITAL, Topic.PENSIONS: layouts.PENSIONS}

# In a breakdown, the lines, adjustments and remainder add up to the total. A memo overlaps them and is never added.
Role = Literal["line", "heading", "total", "adjustment", "remainder", "memo"]


class ExtractRemark(Wording):
    TOPIC_NOT_IN_SOURCE = "the source {source} has no {topic}"
    TOPIC_NOT_REPORTED = "no figures for its {topic} are reported for {period}"
    STANDARD_LINES = (
        "These are standard lines, not printed ones. They add up to each total, and costs and outflows are positive. "
        "Memo lines are, or may be, inside other lines, and are not added"
    )
    TRANSCRIPT_NOT_IMPORTED = "no transcript for {period} is imported{dated}; {hint}"
    DATE_OF_CALL = "The call was on {day}"


class Query(Struct, frozen=True):
    topic: Topic
    period: PeriodSpec
    start: date | None = None  # with `end`, the dates between which to list acquisitions, instead of the period's
    end: date | None = None


class ExtractRow(Struct, frozen=True):
    label: str
    value: Decimal | None = None  # in whole units; a heading has none
    unit: Unit | None = None
    depth: int = 0
    role: Role = "line"
    metric: str | None = None
    concept: str | None = None  # the source's own name for it: an XBRL concept, a vendor's field
    location: str | None = None  # only if it is not the extract's
    currency: str | None = None  # likewise
    detail: str | None = None  # what is counted, a deal's date, or how the value was worked out
    part_of: str | None = None  # in a standard statement, the metric of the total that it is summed into
    subtracted: bool = False  # from its total, where the value's own sign does not show that
    members: str | None = None  # the tags of the part of the company that it is for


class Extract(Struct, frozen=True):
    """Rows, or text, or the reason why there is neither."""

    title: str
    company: Company
    period: Period | NoPeriod
    source: str
    as_of: date | None = None
    currency: str | None = None
    location: str | None = None
    rows: tuple[ExtractRow, ...] = ()
    text: str | None = None  # a whole transcript; the tools cut it into pages
    remarks: tuple[Remark, ...] = ()
    reasons: tuple[Remark, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(sentences(self.remarks))

    @property
    def reason(self) -> str | None:
        return "; ".join(map(str, self.reasons)) or None

    @property
    def codes(self) -> dict[str, list[str]]:
        """The code of each part of `reason`, and of each of `notes`."""
        notes = {str(remark): remark.code for remark in self.remarks}
        return {"reason": [reason.code for reason in self.reasons], "notes": list(notes.values())}

    def noting(self, *remarks: Remark | None) -> "Extract":
        return replace(self, remarks=(*self.remarks, *filter(None, remarks)))

    def lacking(self, *reasons: Remark) -> "Extract":
        return replace(self, reasons=reasons)


@runtime_checkable
class Retriever(Protocol):
    """A ledger that has more to give than its metrics."""

    def retrieve(self, query: Query) -> Extract | None:
        """Start from `blank(self, query)`. None leaves the topic to `from_metrics`, or to imported transcripts."""
        ...


def retrieve(ledger: StatementLedger, query: Query) -> Extract:
    own = ledger.retrieve(query) if isinstance(ledger, Retriever) else None
    return own or from_metrics(ledger, query)


def blank(ledger: StatementLedger, query: Query) -> Extract:
    """An extract that says what it is about and holds nothing yet. It has a reason if the period is not reported."""
    period = ledger.period(query.period)
    extract = Extract(TITLES[query.topic], ledger.company, period, ledger.source, ledger.vantage)
    extract = extract.noting(ledger.history.notice)
    return extract.lacking(period.why) if isinstance(period, NoPeriod) else extract


def from_metrics(ledger: StatementLedger, query: Query) -> Extract:
    """The statements, capital structure and pensions in the standard lines that every source has."""
    extract = blank(ledger, query)
    if not isinstance(period := extract.period, Period):
        return extract
    if kind := STATEMENT_KINDS.get(query.topic):
        values = statement_values(ledger, kind, period)
        rows, remarks = _statement_rows(ledger.history, kind, values), [ExtractRemark.STANDARD_LINES()]
    elif layout := _LAYOUTS.get(query.topic):
        names = (name.rstrip("*") for text in layout.values() for name in text.split())
        values = {name: ledger.figures.metric(name, period) for name in names}
        rows, remarks = _listed_rows(ledger.history, layout, values), []
    else:
        return extract.lacking(ExtractRemark.TOPIC_NOT_IN_SOURCE(source=ledger.source, topic=extract.title.lower()))
    if not rows:
        return extract.lacking(ExtractRemark.TOPIC_NOT_REPORTED(topic=extract.title.lower(), period=period.label))
    # A row shows its derivation, so a note that only gives that is left out.
    notes = (note for row in rows if row.metric for note in values[row.metric].notes if note.get("derivation") is None)
    return with_rows(extract.noting(*notes, *remarks), rows)


def with_rows(extract: Extract, rows: Sequence[ExtractRow]) -> Extract:
    """States once the currency and the location that most of the rows share."""
    currency = extract.currency or _usual(row.currency for row in rows)
    location = extract.location or _usual(row.location for row in rows)
    own = (replace(row, currency=None) if row.currency == currency else row for row in rows)
    own = (replace(row, location=None) if row.location == location else row for row in own)
    return replace(extract, currency=currency, location=location, rows=tuple(own))


def _statement_rows(history: History, kind: StatementKind, values: Mapping[str, Value]) -> list[ExtractRow]:
    figures = {name: value.input for name, value in values.items() if value.input}
    lines, rows = standard_statement(history, kind, figures), []
    if not any(history.rulebook.rules[name].metric.statement == kind for name in figures):
        return []  # net income alone is no cash flow statement
    for line in lines:
        if line.role in ("heading", "remainder"):
            row = ExtractRow(line.name, line.amount, Unit.MONEY if line.amount else None, line.depth, line.role)
        else:
            row = _metric_row(history, line.name, figures[line.name], line.depth, line.role)
        rows.append(replace(row, part_of=line.part_of, subtracted=line.weight < 0))
    return rows


def _listed_rows(history: History, layout: Mapping[str, str], values: Mapping[str, Value]) -> list[ExtractRow]:
    rows: list[ExtractRow] = []
    for heading, text in layout.items():
        group = [
            _metric_row(history, word.rstrip("*"), figure, 1 if heading else 0, "total" if "*" in word else "line")
            for word in text.split()
            if (figure := values[word.rstrip("*")].input)
        ]
        rows += [ExtractRow(heading, role="heading"), *group] if heading and group else group
    return rows


def _metric_row(history: History, name: str, figure: Input, depth: int, role: Role) -> ExtractRow:
    metric = history.rulebook.rules[name].metric
    origin = (name, " ".join(figure.concepts) or None, figure.location, figure.currency, figure.derivation)
    return ExtractRow(metric.title, figure.value, metric.unit, depth, role, *origin)


def _usual(values: Iterable[str | None]) -> str | None:
    """The value that more than half of them have."""
    counts = Counter(filter(None, values))
    return next((value for value, count in counts.most_common(1) if 2 * count > counts.total()), None)
