"""Metrics that company facts lacks because they are tagged by class or plan."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from ...engine.core.periods import Period
from ...engine.core.remarks import Remark, Said, joined
from ...engine.core.values import Value, missing
from ...metrics.remarks import FigureAbsence
from ...metrics.rules.rulebook import Rule, Rulebook
from ..xbrl.filing import XbrlFiling
from ..xbrl.items import item_of
from ..xbrl.names import local_name
from ..xbrl.notes.pensions import pensions
from ..xbrl.notes.shares import shares_outstanding
from .filing_search import FilingReading, Finder, InForce
from .remarks import SecNote

_ALL_PENSION_PLANS = ["PensionPlansDefinedBenefitMember"]


def supplement(filings: InForce, rule: Rule, period: Period, fetch: bool) -> Value | None:
    """None if the filings at hand have nothing to add."""
    name, rulebook, refusals = rule.metric.name, filings.history.rulebook, []
    find: Finder
    if name == "shares_outstanding":
        find = partial(_shares, rulebook, refusals)
    elif name.startswith("pension_"):
        find = partial(_pension, rulebook, rule)
    else:
        return None
    plain = replace(rule, metric=replace(rule.metric, statement="notes"))
    value = filings.value(plain, find, period, fetch=fetch)
    if value.input is None and refusals:
        return missing(FigureAbsence.FIGURE_WITHHELD(subject=name, period=period.label, cause=refusals[0]))
    return value if value.input else None


def _shares(
    rulebook: Rulebook, refusals: list[Remark], filing: XbrlFiling, start: date | None, end: date
) -> FilingReading:
    """If there are classes that cannot be added up, the reason goes into `refusals`."""
    shares = shares_outstanding(rulebook, filing, end)
    if shares.total is None:
        refusals += [shares.reason] if shares.classes and shares.reason else []
        return FilingReading(final=bool(shares.classes))
    classes = " + ".join(f"{item.label} {item.value:,f}" for item in shares.classes)
    basis: list[Said] = [f"the sum of {classes}"] if len(shares.total.facts) > 1 else []
    basis += [shares.note] if shares.note else []
    return FilingReading(shares.total, note=SecNote.SHARE_COUNT_BASIS(basis=joined(basis, ", ")) if basis else None)


def _pension(rulebook: Rulebook, rule: Rule, filing: XbrlFiling, start: date | None, end: date) -> FilingReading:
    """The figure for the pension plans together, which filers tag apart from other retirement benefits."""
    note = SecNote.PENSION_PLANS_ONLY()
    if rule.metric.name == "pension_surplus":
        plans = [plan for plan in pensions(rulebook, filing, start, end) if _is_all_plans(plan.dimensions)]
        return FilingReading(plans[0].funded_status if plans else None, note=note)
    facts = (fact for concept in rule.metric.concepts for fact in filing.numbers(concept, start, end))
    fact = next((fact for fact in facts if _is_all_plans(fact.dimensions)), None)
    return FilingReading(fact and item_of(rule.metric.title, fact), note=note)


def _is_all_plans(dimensions: tuple[tuple[str, str], ...]) -> bool:
    return [local_name(member) for _, member in dimensions] == _ALL_PENSION_PLANS
