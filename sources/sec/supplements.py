"""Metrics that company facts lacks because they are tagged by class or plan."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from ...engine.core.periods import Period
from ...engine.core.remarks import Remark, Said, joined
from ...engine.core.values import Value, missing
from ...engine.language.definitions import Kind
from ...metrics.remarks import FigureAbsence
from ...metrics.rules.rulebook import Rule, Rulebook
from ..xbrl.filing import XbrlFiling
from ..xbrl.items import item_of
from ..xbrl.names import local_name
from ..xbrl.notes.classes import ByClass, ShareClasses, by_class, class_label
from ..xbrl.notes.pensions import pensions
from ..xbrl.notes.shares import shares_outstanding
from ..xbrl.remarks import InFiling
from .filing_search import FilingReading, Finder, InForce
from .remarks import SecNote

_ALL_PENSION_PLANS = ["PensionPlansDefinedBenefitMember"]
_BASIC = {"eps_diluted": "eps_basic", "shares_diluted": "shares_basic"}


def supplement(filings: InForce, rule: Rule, period: Period, fetch: bool) -> Value | None:
    """None if the filings at hand have nothing to add."""
    name, rulebook, refusals = rule.metric.name, filings.history.rulebook, []
    ticker = filings.history.company.ticker
    find: Finder
    if name == "shares_outstanding":
        find = partial(_shares, rulebook, ticker, refusals)
    elif rule.metric.kind is Kind.PER_SHARE:
        find = partial(_per_share, rulebook, ticker, rule)
    elif eps := next((other for other in rulebook.rules.values() if other.per and other.per[1] == name), None):
        find = partial(_average_shares, rulebook, ticker, eps)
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
    rulebook: Rulebook, ticker: str | None, refusals: list[Remark], filing: XbrlFiling, start: date | None, end: date
) -> FilingReading:
    """If there are classes that cannot be added up, the reason goes into `refusals`."""
    shares = shares_outstanding(rulebook, filing, end, ticker)
    if shares.total is None:
        refusals += [shares.reason] if shares.classes and shares.reason else []
        return FilingReading(final=bool(shares.classes))
    classes = " + ".join(f"{item.label} {item.value:,f}" for item in shares.classes)
    basis: list[Said] = [f"the sum of {classes}"] if len(shares.total.facts) > 1 else []
    basis += filter(None, (shares.conversion, shares.note))
    return FilingReading(shares.total, note=SecNote.SHARE_COUNT_BASIS(basis=joined(basis, ", ")) if basis else None)


def _per_share(
    rulebook: Rulebook, ticker: str | None, rule: Rule, filing: XbrlFiling, start: date | None, end: date
) -> FilingReading:
    amounts = _by_class(rulebook, rule.metric.name, filing, start, end)
    if not (quoted := ShareClasses(filing, rulebook.groups.class_earnings, end, ticker).quoted(amounts)):
        return FilingReading()
    note = SecNote.SHARE_COUNT_BASIS(basis=InFiling.OF_QUOTED_CLASS(quoted=class_label(filing, amounts[quoted])))
    return FilingReading(item_of(rule.metric.title, amounts[quoted]), note=note)


def _average_shares(
    rulebook: Rulebook, ticker: str | None, eps: Rule, filing: XbrlFiling, start: date | None, end: date
) -> FilingReading:
    """The count behind `eps`."""
    income_name, name = eps.per or ("", "")
    counts, earnings = (_by_class(rulebook, each, filing, start, end) for each in (name, eps.metric.name))
    incomes = (concept for each in (income_name, "net_income") for concept in rulebook.rules[each].metric.concepts)
    income = filing.consolidated(incomes, start, end)
    classes = ShareClasses(filing, rulebook.groups.class_earnings, end, ticker)
    if not (income and income.value and (count := classes.average_count(counts, earnings, income.value))):
        return FilingReading()
    basis = InFiling.COUNT_BEHIND_EPS(quoted=class_label(filing, count.facts[0]))
    return FilingReading(count, note=SecNote.SHARE_COUNT_BASIS(basis=basis))


def _by_class(rulebook: Rulebook, name: str, filing: XbrlFiling, start: date | None, end: date) -> ByClass:
    concepts = rulebook.rules[name].metric.concepts
    # A company with nothing that could dilute its shares prints only basic figures.
    diluted = (concept for each in _BASIC for concept in rulebook.rules[each].metric.concepts)
    if name in _BASIC and filing.facts.keys().isdisjoint(diluted):
        concepts = rulebook.rules[_BASIC[name]].metric.concepts
    return by_class(fact for concept in concepts for fact in filing.numbers(concept, start, end))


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
