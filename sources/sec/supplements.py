"""Metrics that company facts lacks because they are tagged by class or plan, or with a concept of the company's own."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from ...engine.core.periods import Period
from ...engine.core.remarks import Remark, Said, joined
from ...engine.core.values import Value, missing
from ...metrics.facts.table import unit_of
from ...metrics.remarks import FigureAbsence
from ...metrics.rules.rulebook import Rule
from ..xbrl.filing import XbrlFiling
from ..xbrl.items import Item, item_of
from ..xbrl.names import is_extension, local_name, words
from ..xbrl.notes.pensions import pensions
from ..xbrl.notes.shares import shares_outstanding
from ..xbrl.statements import StatementKind, statement
from .filing_search import FilingReading, Finder, InForce
from .remarks import SecNote

_ALL_PENSION_PLANS = ["PensionPlansDefinedBenefitMember"]
# A balance sheet may print one label for a current and a non-current line, so only flows are found by their label.
_FLOW_STATEMENTS: dict[str, StatementKind] = {"income": "income", "cashflow": "cash_flow"}


def supplement(filings: InForce, rule: Rule, period: Period, fetch: bool) -> Value | None:
    """None if the filings at hand have nothing to add."""
    name, refusals = rule.metric.name, []
    find: Finder
    if name == "shares_outstanding":
        find = partial(_shares, refusals)
    elif name.startswith("pension_"):
        find = partial(_pension, rule)
    elif rule.metric.statement in _FLOW_STATEMENTS:
        find = partial(_labelled, rule)
    else:
        return None
    plain = replace(rule, metric=replace(rule.metric, statement="notes"))
    value = filings.value(plain, find, period, fetch=fetch)
    if value.input is None and refusals:
        return missing(FigureAbsence.FIGURE_WITHHELD(subject=name, period=period.label, cause=refusals[0]))
    return value if value.input else None


def _shares(refusals: list[Remark], filing: XbrlFiling, start: date | None, end: date) -> FilingReading:
    """If there are classes that cannot be added up, the reason goes into `refusals`."""
    shares = shares_outstanding(filing, end)
    if shares.total is None:
        refusals += [shares.reason] if shares.classes and shares.reason else []
        return FilingReading(final=bool(shares.classes))
    classes = " + ".join(f"{item.label} {item.value:,f}" for item in shares.classes)
    basis: list[Said] = [f"the sum of {classes}"] if len(shares.total.facts) > 1 else []
    basis += [shares.note] if shares.note else []
    return FilingReading(shares.total, note=SecNote.SHARE_COUNT_BASIS(basis=joined(basis, ", ")) if basis else None)


def _pension(rule: Rule, filing: XbrlFiling, start: date | None, end: date) -> FilingReading:
    """The figure for the pension plans together, which filers tag apart from other retirement benefits."""
    note = SecNote.PENSION_PLANS_ONLY()
    if rule.metric.name == "pension_surplus":
        plans = [plan for plan in pensions(filing, start, end) if _is_all_plans(plan.dimensions)]
        return FilingReading(plans[0].funded_status if plans else None, note=note)
    facts = (fact for concept in rule.metric.concepts for fact in filing.numbers(concept, start, end))
    fact = next((fact for fact in facts if _is_all_plans(fact.dimensions)), None)
    return FilingReading(fact and item_of(rule.metric.title, fact), note=note)


def _is_all_plans(dimensions: tuple[tuple[str, str], ...]) -> bool:
    return [local_name(member) for _, member in dimensions] == _ALL_PENSION_PLANS


def _labelled(rule: Rule, filing: XbrlFiling, start: date | None, end: date) -> FilingReading:
    """The one printed line that has the metric's label and a concept of the company's own."""
    metric, names = rule.metric, [words(label) for label in (rule.metric.title, *rule.labels)]
    printed = statement(filing, _FLOW_STATEMENTS[metric.statement], start, end).rows
    rows = [row for row in printed if row.fact and words(row.label) in names]
    if len(rows) != 1 or (fact := rows[0].fact) is None or rows[0].value is None or fact.value is None:
        return FilingReading()
    own = is_extension(fact.concept) and fact.start and not fact.dimensions
    # Nothing fixes the sign of a company's own concept, so only cases that leave no doubt are taken.
    sure = metric.sign == "cash" or (fact.value > 0 and (metric.sign == "cost" or rows[0].value > 0))
    if not (own and sure and unit_of(fact.unit or "")[0] is metric.unit):
        return FilingReading()
    item = Item(rows[0].label, rows[0].value if metric.sign == "cash" else fact.value, (fact,))
    return FilingReading(item, note=SecNote.FOUND_BY_PRINTED_LABEL(label=item.label))
