"""A company's restatements: each main figure that a later report changed, as first reported and as revised."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from msgspec import Struct

from ..engine.core.company import Company
from ..engine.core.periods import Period, Span
from ..engine.core.units import Unit
from ..engine.core.values import Input
from ..engine.language.definitions import Kind, Metric
from .facts.record import Grade
from .facts.table import Dates
from .history.history import History
from .history.timeline import newest
from .history.vantage import Vantage
from .history.versions import Version

# Reports move amounts between the lines below these all the time, and nobody calls that a restatement.
_MAIN_FIGURES = (
    "revenue",
    "operating_income",
    "net_income",
    "eps_diluted",
    "total_assets",
    "total_liabilities",
    "equity",
    "operating_cash_flow",
)


class StatedFigure(Struct, frozen=True):
    """A figure as one report gives it, on today's share basis."""

    value: Decimal
    form: str | None
    filed: date | None
    location: str


class Restatement(Struct, frozen=True):
    company: Company
    period: str
    end: date
    metric: str
    unit: Unit
    currency: str | None
    first: StatedFigure
    revised: StatedFigure  # by the first report that showed this amount
    change: float | None  # as a share of the first figure, unless that is zero


def restatements(history: History, years: range) -> list[Restatement]:
    """The latest first. A quarter is listed only if its year is not, as when an interim report was amended."""
    known, calendar = len(history.filings), history.calendar()
    vantage, found = Vantage(history, known, known), list[Restatement]()
    for metric in (history.rulebook.rules[name].metric for name in _MAIN_FIGURES):
        listed: set[int] = set()
        for span in (Span.YEAR, Span.QUARTER):
            periods = [
                period for period in calendar.periods(span) if period.year in years and period.year not in listed
            ]
            for period in periods:
                for restatement in _of_period(vantage, metric, period):
                    found.append(restatement)
                    listed.add(period.year)
    return sorted(found, key=lambda each: (each.revised.filed or date.min, each.end), reverse=True)


def _of_period(vantage: Vantage, metric: Metric, period: Period) -> Iterator[Restatement]:
    start = period.start.toordinal() if period.start and metric.kind is not Kind.BALANCE else 0
    dates = start, period.end.toordinal()
    versions = vantage.history.versions(metric.name).get(dates, ())
    for first, revised in _revisions(vantage, metric, dates, versions):
        old, new = (vantage.figure(metric, dates, each) for each in (first, revised))
        if old.currency == new.currency:  # a change of reporting currency restates nothing
            change = float((new.value - old.value) / abs(old.value)) if old.value else None
            about = vantage.history.company, period.label, period.end, metric.name, metric.unit, new.currency
            yield Restatement(*about, _stated(old), _stated(new), change)


def _stated(figure: Input) -> StatedFigure:
    return StatedFigure(figure.value, figure.form, figure.filed, figure.location)


def _revisions(
    vantage: Vantage, metric: Metric, dates: Dates, versions: Sequence[Version]
) -> Iterator[tuple[Version, Version]]:
    """Each revision with the first version. After a change of tagging, the figure as retagged counts as the first."""
    in_force = [each for each in versions if newest(versions, each.filing + 1, metric) is each]
    usable = [each for each in in_force if each.grade > Grade.NOTE and not each.refusal]
    if not usable:
        return
    first = previous = usable[0]
    for version in usable[1:]:
        if not vantage.differ(metric, previous, version):
            continue
        if vantage.retagged(metric, dates, previous, version):
            first = version
        elif vantage.differ(metric, first, version):
            yield first, vantage.first_to_show(metric, versions, previous, version)
        previous = version
