"""A request that is valued on one day, and not at the ends of its periods."""

from datetime import date, timedelta

from msgspec.structs import replace

from ...engine.core.ledger import Ledger, Overlay
from ...engine.core.periods import NoPeriod, Period, PeriodSpec, add_months
from .remarks import PriceRemark

_DAYS_PER_MONTH = 365.25 / 12


class ValuedLedger(Overlay):
    """Has no period that ends after the day. Filing dates see to that, but spreadsheets have none."""

    def __init__(self, below: Ledger, on: date) -> None:
        super().__init__(below)
        self.on = self._day = on

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        if asked.year is None and asked.end is None:
            return self.below.period(replace(asked, back=asked.back + self._ending_later(asked)))
        found = self.below.period(asked)
        if found.end and found.end > self._day:
            return NoPeriod(found.label, PriceRemark.PERIOD_AFTER_VALUATION(period=found.label, day=self._day))
        return found

    def _ending_later(self, asked: PeriodSpec) -> int:
        """How many of the last periods of that span end after the day."""
        count = 0
        while (end := self.below.period(PeriodSpec(asked.span, back=count)).end) and end > self._day:
            count += 1
        return count


def in_the_market(period: Period, valued: date, on: date) -> Period:
    """The days whose prices stand for a period, when the period that ends on `valued` is priced `on` a later day.

    Every date moves alike, so a year's return or volatility is that of the twelve months up to the day.
    """

    def moved(end: date) -> date:
        return add_months(on, round((end - valued).days / _DAYS_PER_MONTH))

    day = timedelta(1)
    start, end = period.start and moved(period.start - day) + day, moved(period.end)
    return Period(str(end), period.span, start, end)
