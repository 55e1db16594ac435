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
from ..engine.core.values import Input
from ..metrics.ledger import StatementLedger
from ..metrics.rules.rulebook import Rule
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
_STATEMENTS = {Topic.INCOME: "income", Topic.BALANCE: "balance", Topic.CASH_FLOW: "cashflow"}
_LAYOUTS = {
    Topic.INCOME: layouts.INCOME,
    Topic.BALANCE: layouts.BALANCE,
    Topic.CASH_FLOW: layouts.CASH_FLOW,
    Topic.CAPITAL: layouts.CAPITAL,
    Topic.PENSIONS: layouts.PENSIONS,
}

# In a breakdown, the lines, adjustments and remainder add up to the total. A memo overlaps them and is never added.
Role = Literal["line", "heading", "total", "adjustment", "remainder", "memo"]


class ExtractRemark(Wording):
    TOPIC_NOT_IN_SOURCE = "the source {source} has no {topic}"
    TOPIC_NOT_REPORTED = "no figures for its {topic} are reported for {period}"
    STANDARD_LINES = "These are standard lines, not printed ones: some overlap, and costs and outflows are positive"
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
    if query.topic not in _LAYOUTS:
        return extract.lacking(ExtractRemark.TOPIC_NOT_IN_SOURCE(source=ledger.source, topic=extract.title.lower()))
    rules, is_statement = ledger.history.rulebook.rules, query.topic in _STATEMENTS
    rows: list[ExtractRow] = []
    for heading, lines in _layout(rules, query.topic).items():
        group = []
        for name, role in lines.items():
            value = ledger.figures.metric(name, period)
            figure = value.input
            if figure and not (is_statement and role == "line" and _is_worked_out(figure)):
                metric, concept = rules[name].metric, " ".join(figure.concepts) or None
                origin = (name, concept, figure.location, figure.currency, figure.derivation)
                group.append(ExtractRow(metric.title, figure.value, metric.unit, 1 if heading else 0, role, *origin))
                # The row shows its derivation, so a note that only gives that is left out.
                extract = extract.noting(*(note for note in value.notes if note.get("derivation") is None))
        rows += [ExtractRow(heading, role="heading"), *group] if heading and group else group
    if not rows:
        return extract.lacking(ExtractRemark.TOPIC_NOT_REPORTED(topic=extract.title.lower(), period=period.label))
    return with_rows(extract.noting(ExtractRemark.STANDARD_LINES()) if is_statement else extract, rows)


def with_rows(extract: Extract, rows: Sequence[ExtractRow]) -> Extract:
    """States once the currency and the location that most of the rows share."""
    currency = extract.currency or _usual(row.currency for row in rows)
    location = extract.location or _usual(row.location for row in rows)
    own = (replace(row, currency=None) if row.currency == currency else row for row in rows)
    own = (replace(row, location=None) if row.location == location else row for row in own)
    return replace(extract, currency=currency, location=location, rows=tuple(own))


def _layout(rules: Mapping[str, Rule], topic: Topic) -> dict[str, dict[str, Role]]:
    """Headings, each with its metrics."""
    groups: dict[str, dict[str, Role]] = {
        heading: {name: "total" if f"{name}*" in text.split() else "line" for name in text.replace("*", "").split()}
        for heading, text in _LAYOUTS[topic].items()
    }
    placed = {name for lines in groups.values() for name in lines}
    for name, rule in rules.items():
        if rule.metric.statement == _STATEMENTS.get(topic) and name not in placed:
            groups.setdefault(layouts.OTHER_LINES, {})[name] = "line"
    return {heading: {name: lines[name] for name in lines if name in rules} for heading, lines in groups.items()}


def _is_worked_out(figure: Input) -> bool:
    """Whether it is derived from other metrics, not just from other periods. A statement shows few such: its totals."""
    return any(part.metric != figure.metric or _is_worked_out(part) for part in figure.parts)


def _usual(values: Iterable[str | None]) -> str | None:
    """The value that more than half of them have."""
    counts = Counter(filter(None, values))
    return next((value for value, count in counts.most_common(1) if 2 * count > counts.total()), None)
