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

# In a breakdown, the lines, adjustments and remainder add up to the total. A memo overlaps them and is never added.
Role = Literal["line", "heading", "total", "adjustment", "remainder", "memo"]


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
    notes: tuple[str, ...] = ()
    reason: str | None = None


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
    period, notice = ledger.period(query.period), ledger.history.notice
    reason = str(period.reason) if isinstance(period, NoPeriod) else None
    notes = (str(notice),) if notice else ()
    return Extract(
        TITLES[query.topic], ledger.company, period, ledger.source, ledger.vantage, notes=notes, reason=reason
    )


def from_metrics(ledger: StatementLedger, query: Query) -> Extract:
    """The statements, capital structure and pensions in the standard lines that every source has."""
    extract = blank(ledger, query)
    if not isinstance(period := extract.period, Period):
        return extract
    if query.topic not in _LAYOUTS:
        return replace(extract, reason=f"the source {ledger.source} has no {extract.title.lower()}")
    rules, is_statement = ledger.history.rulebook.rules, query.topic in _STATEMENTS
    rows: list[ExtractRow] = []
    notes = list(extract.notes)
    for heading, lines in _layout(rules, query.topic).items():
        group = []
        for name, role in lines.items():
            value = ledger.figures.metric(name, period)
            figure = value.input
            if figure and not (is_statement and role == "line" and _is_worked_out(figure)):
                metric, concept = rules[name].metric, " ".join(figure.concepts) or None
                origin = (name, concept, figure.location, figure.currency, figure.derivation)
                group.append(ExtractRow(metric.title, figure.value, metric.unit, int(bool(heading)), role, *origin))
                notes += (
                    note
                    for note in map(str, value.notes)
                    if not (figure.derivation and note.endswith(figure.derivation))
                )
        rows += [ExtractRow(heading, role="heading"), *group] if heading and group else group
    if not rows:
        return replace(extract, reason=f"no figures for its {extract.title.lower()} are reported for {period.label}")
    if is_statement:
        notes.append("These are standard lines, not printed ones: some overlap, and costs and outflows are positive")
    return with_rows(replace(extract, notes=tuple(dict.fromkeys(notes))), rows)


def with_rows(extract: Extract, rows: Sequence[ExtractRow]) -> Extract:
    """States once the currency and the location that most of the rows share."""
    currency = extract.currency or _usual(row.currency for row in rows)
    location = extract.location or _usual(row.location for row in rows)
    own = (replace(row, currency=None) if row.currency == currency else row for row in rows)
    own = (replace(row, location=None) if row.location == location else row for row in own)
    return replace(extract, currency=currency, location=location, rows=tuple(own))


_STATEMENTS = {Topic.INCOME: "income", Topic.BALANCE: "balance", Topic.CASH_FLOW: "cashflow"}
_LAYOUTS = {
    Topic.INCOME: layouts.INCOME,
    Topic.BALANCE: layouts.BALANCE,
    Topic.CASH_FLOW: layouts.CASH_FLOW,
    Topic.CAPITAL: layouts.CAPITAL,
    Topic.PENSIONS: layouts.PENSIONS,
}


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
    """From other metrics, not just from other periods. A statement shows only the totals among these."""
    return any(part.metric != figure.metric or _is_worked_out(part) for part in figure.parts)


def _usual(values: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, values))
    return next((value for value, count in counts.most_common(1) if 2 * count > counts.total()), None)
