"""A request that is valued on one day, and not at the ends of its periods."""

from datetime import date, timedelta

from ...engine.core.ledger import Ledger, Overlay
from ...engine.core.periods import NoPeriod, Period, PeriodSpec, add_months
from ...metrics.overlay import statements_of
from .remarks import PriceRemark

_DAYS_PER_MONTH = 365.25 / 12


class ValuedLedger(Overlay):
    """Has no period that ends after the day. Filing dates see to that, but spreadsheets have none."""

    def __init__(self, below: Ledger, on: date) -> None:
        super().__init__(below)
        self.on = self._day = on

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        found = self.below.period(self._named(asked) if asked.year is None and asked.end is None else asked)
        if found.end and found.end > self._day:
            return NoPeriod(found.label, PriceRemark.PERIOD_AFTER_VALUATION(period=found.label, day=self._day))
        return found

    def _named(self, asked: PeriodSpec) -> PeriodSpec:
        """Counted back from the last period that had ended by the day, if there are later ones."""
        ended = [period for period in statements_of(self).calendar.periods(asked.span) if period.end <= self._day]
        if not ended or (self.below.period(PeriodSpec(asked.span)).end or date.min) <= self._day:
            return asked
        return PeriodSpec(asked.span, *asked.span.counted_back(ended[-1].year, ended[-1].number, asked.back))


def in_the_market(period: Period, valued: date, on: date) -> Period:
    """The days whose prices stand for a period, when the period that ends on `valued` is priced `on` a later day.

    Every date moves alike, so a year's return or volatility is that of the twelve months up to the day.
    """

    def moved(end: date) -> date:
        return add_months(on, round((end - valued).days / _DAYS_PER_MONTH))

    day = timedelta(1)
    start, end = period.start and moved(period.start - day) + day, moved(period.end)
    return Period(str(end), period.span, start, end)
