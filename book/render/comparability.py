"""What makes figures that stand side by side a poor comparison."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from ...engine.changes.effects import ChangedValue
from ...engine.compiler.steps import Named
from ...engine.core.company import Company
from ...engine.core.periods import PeriodSpec
from ...engine.evaluation.result import Result

# The longest calendar quarter, and a day for years that end on a fixed weekday.
QUARTER_DAYS = 93


def warnings_for(results: Sequence[Result]) -> list[str]:
    return [*_distant_ends(results), *_mixed_currencies(results), *_one_amount_for_all(results)]


def price_dates(results: Iterable[Result]) -> list[date]:
    return sorted({result.price_date for result in results if result.price_date})


def short_name(company: Company) -> str:
    return company.ticker or company.name


def _distant_ends(results: Sequence[Result]) -> Iterator[str]:
    """Warns of one period at most: the latest whose end differs between companies by more than a quarter."""
    groups: dict[PeriodSpec, list[tuple[date, str]]] = {}
    for (company, asked), period in {(result.company, result.asked): result.period for result in results}.items():
        if period.end:
            groups.setdefault(asked, []).append((period.end, f"{short_name(company)} {period.label}"))
    spreads = [(max(group), min(group)) for group in groups.values()]
    distant = [(last, first) for last, first in spreads if (last[0] - first[0]).days > QUARTER_DAYS]
    if distant:
        (late, later), (early, earlier) = max(distant)
        yield f"the periods end more than a quarter apart: {earlier} on {early}, {later} on {late}"


def _one_amount_for_all(results: Sequence[Result]) -> Iterator[str]:
    """An add-back given as a parameter is meant for one company and year, and would silently go to every column."""
    columns: dict[str, set[tuple[Company, str]]] = {}
    for result in (result for result in results if result.trace.plan.parameters or result.base):
        for amount in _given_amounts(result):
            columns.setdefault(amount, set()).add((result.company, result.period.label))
    if shared := [amount for amount, where in columns.items() if len(where) > 1]:
        remedy = 'an entry under "adjustments:" in a recipes folder changes one alone'
        yield f"every company and period gets the same {' and '.join(shared)}; {remedy}"


def _given_amounts(result: Result) -> Iterator[str]:
    for step, value in result.trace:
        if isinstance(step, Named) and step.role == "parameter" and step.name in result.trace.plan.parameters:
            yield from [f"{step.name} of {step.text}"] if step.shape.dimension.money and value.number else []
        for effect in value.effects if isinstance(value, ChangedValue) else ():
            edit = effect.shift.edit
            if not edit.reason and edit.change.how != "by_share" and edit.unit and edit.unit.dimension.money:
                yield f"change to {edit.item}"


def _mixed_currencies(results: Sequence[Result]) -> Iterator[str]:
    first_users: dict[str, Company] = {}
    for result in results:
        if result.currency and result.value is not None:
            first_users.setdefault(result.currency, result.company)
    if len(first_users) > 1:
        listed = ", ".join(f"{currency} ({short_name(company)})" for currency, company in first_users.items())
        yield f"amounts are in different currencies and are not converted: {listed}"
