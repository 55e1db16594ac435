"""What makes figures that stand side by side a poor comparison."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from ...engine.core.company import Company
from ...engine.core.periods import PeriodSpec
from ...engine.evaluation.result import Result

# The longest calendar quarter, and a day for years that end on a fixed weekday.
QUARTER_DAYS = 93


def warnings_for(results: Sequence[Result]) -> list[str]:
    return [*_distant_ends(results), *_mixed_currencies(results)]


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


def _mixed_currencies(results: Sequence[Result]) -> Iterator[str]:
    first_users: dict[str, Company] = {}
    for result in results:
        if result.currency and result.value is not None:
            first_users.setdefault(result.currency, result.company)
    if len(first_users) > 1:
        listed = ", ".join(f"{currency} ({short_name(company)})" for currency, company in first_users.items())
        yield f"amounts are in different currencies and are not converted: {listed}"
