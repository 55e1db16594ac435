"""What one filing gives for each retrieval tool, as rows."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ...engine.core.remarks import Remark
from ...engine.core.units import Unit
from ...engine.language.definitions import Metric
from ...metrics.facts.table import unit_of
from ...metrics.rules.rulebook import Rulebook
from ..retrieval import ExtractRow, Role
from ..xbrl.filing import XbrlFiling
from ..xbrl.items import Item
from ..xbrl.notes.acquisitions import Acquisition, acquisitions
from ..xbrl.notes.capital import capital_structure
from ..xbrl.notes.operating import operating_metrics
from ..xbrl.notes.pensions import pensions
from ..xbrl.remarks import InFiling, span
from ..xbrl.segments.breakdown import Breakdown, breakdown
from ..xbrl.segments.views import By
from .filing_search import Concepts
from .remarks import SecAbsence, SecExtractNote

Measure: TypeAlias = tuple[Metric, Concepts]


class FoundRows(NamedTuple):
    rows: Sequence[ExtractRow] = ()
    notes: Sequence[Remark] = ()
    reason: Remark | None = None  # what to say if there are no rows


def segment_rows(
    by: By, revenue: Measure, profits: Sequence[Measure], filing: XbrlFiling, start: date | None, end: date
) -> FoundRows:
    def table_of(concepts: Concepts) -> Breakdown:
        return breakdown(filing, by, concepts.within(filing, start, end), start, end)

    sales = table_of(revenue[1])
    # Of the measures of profit, only the first that has a table is shown.
    profit_tables = ((metric, table_of(concepts)) for metric, concepts in profits)
    profit = [entry for entry in profit_tables if entry[1].parts][:1]
    tables = [(metric, table) for metric, table in ((revenue[0], sales), *profit) if table.parts or table.overlapping]
    notes = [SecExtractNote.ABOUT_BREAKDOWN(title=revenue[0].title, cause=sales.reason)] if sales.reason else []
    notes += [
        SecExtractNote.BREAKDOWN_WITHOUT_TOTAL(title=metric.title) for metric, table in tables if table.total is None
    ]
    if any(table.overlapping for _, table in tables):
        notes.append(SecExtractNote.MEMO_LINES_OVERLAP())
    reason = sales.reason.changed(figure="revenue") if sales.reason else SecAbsence.ONLY_CORPORATE_ITEMS()
    return FoundRows([row for metric, table in tables for row in _breakdown_rows(metric, table)], notes, reason)


def _breakdown_rows(metric: Metric, table: Breakdown) -> list[ExtractRow]:
    return [
        ExtractRow(metric.title, role="heading", metric=metric.name),
        *(_row(part, 1) for part in table.parts),
        *(_row(item, 1, "adjustment") for item in table.adjustments),
        *remainder_rows(table.remainder),
        *([replace(_row(table.total, 1, "total"), label="Total", metric=metric.name)] if table.total else []),
        *(_row(item, 1, "memo") for item in table.overlapping),
    ]


def remainder_rows(remainder: Decimal | None) -> list[ExtractRow]:
    return [ExtractRow("Left over against the total", remainder, Unit.MONEY, 1, "remainder")] if remainder else []


def capital_rows(rulebook: Rulebook, filing: XbrlFiling, start: date | None, end: date) -> FoundRows:
    capital = capital_structure(rulebook, filing, end)
    shares = capital.shares
    groups = {
        "Debt": capital.debt,
        "Debt by instrument": capital.instruments,
        "Debt by maturity": capital.maturities,
        "Leases": capital.leases,
        "Preferred stock": capital.preferred,
        "Equity": capital.equity,
        "Shares": (*shares.classes, shares.total),
    }
    notes = [SecExtractNote.CAPITAL_LISTS_OVERLAP()]
    notes += [
        SecExtractNote.ABOUT_SHARES(cause=remark)
        for remark in (shares.conversion, shares.note, shares.reason)
        if remark
    ]
    rows = [row for heading, items in groups.items() for row in _group(heading, items)]
    return FoundRows(rows, notes, capital.reason)


def pension_rows(rulebook: Rulebook, filing: XbrlFiling, start: date | None, end: date) -> FoundRows:
    plans, rows = pensions(rulebook, filing, start, end), []
    for plan in plans:
        balances = plan.obligation, plan.plan_assets, plan.funded_status
        rows += _group(plan.label, (*balances, plan.cost, plan.service_cost, plan.employer_contributions))
    notes = [SecExtractNote.PLANS_OVERLAP()] if len(plans) > 1 else []
    return FoundRows(rows, notes, InFiling.PENSION_PLAN_NOT_TAGGED(when=span(start, end)))


def operating_rows(filing: XbrlFiling, start: date | None, end: date) -> FoundRows:
    rows = [_row(item) for item in operating_metrics(filing, start, end)]
    return FoundRows(rows, reason=InFiling.OPERATING_FIGURES_NOT_TAGGED(when=span(start, end)))


def acquisition_rows(rulebook: Rulebook, filing: XbrlFiling, start: date | None, end: date) -> FoundRows:
    rows = [row for deal in acquisitions(rulebook, filing, start, end) for row in deal_rows(deal)]
    reason = InFiling.ACQUISITION_NOT_TAGGED(when=span(start, end) if start else f"up to {end}")
    return FoundRows(rows, [SecExtractNote.DEAL_MAY_BE_AGREED()], reason)


def deal_rows(deal: Acquisition) -> list[ExtractRow]:
    when = f"between {deal.earliest} and {deal.latest}" if deal.earliest else f"by {deal.latest}"
    if deal.earliest == deal.latest:
        when = f"on {deal.latest}"
    heading = ExtractRow(deal.target, role="heading", detail=when)
    terms = [_row(item, 1) for item in (deal.consideration, deal.cash_paid, deal.goodwill) if item]
    return [heading, *terms, *([replace(_row(deal.stake, 1), unit=Unit.PERCENT)] if deal.stake else [])]


def _group(heading: str, items: Iterable[Item | None]) -> list[ExtractRow]:
    rows = [_row(item, 1) for item in items if item]
    return [ExtractRow(heading, role="heading"), *rows] if rows else []


def _row(item: Item, depth: int = 0, role: Role = "line") -> ExtractRow:
    unit, currency = unit_of(item.unit or "")
    concept = " ".join(dict.fromkeys(fact.concept for fact in item.facts))
    counted = item.unit if unit is Unit.COUNT else None
    row = ExtractRow(item.label, item.value, unit, depth, role, concept=concept, currency=currency, detail=counted)
    return replace(row, members=members_of(item))


def members_of(item: Item) -> str | None:
    return " ".join(sorted({member for fact in item.facts for _, member in fact.dimensions})) or None
