"""Turns a data set's months and counts of quarters back into days, so that its periods tile with all others."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, cached_property

from ...metrics.facts.table import Column, Dates
from .rows import PER_QUARTER, FilingRows, Month, RoundedPeriod, month_and_quarters

_MID_MONTH = 15
# A date with this many amounts in one filing closes a period. One with fewer may be that of some event.
_AMOUNTS_AT_A_CLOSE = 15


def month_of(day: date) -> Month:
    """The month whose end is nearest."""
    return 12 * day.year + day.month - 1 - (day.day <= _MID_MONTH)


@cache
def last_day(month: Month) -> int:
    year, next_month = divmod(month + 1, 12)
    return date(year, next_month + 1, 1).toordinal() - 1


class DatasetDates:
    """One company's. `exact` are its periods as company facts or its filings give them, if any are at hand."""

    def __init__(self, filings: Sequence[FilingRows], exact: Iterable[Column]) -> None:
        days = Counter(day for column in exact if column.start for day in (column.start - 1, column.end))
        # A data set alone keeps to months' ends, since a year would otherwise be exact at one end only.
        self._days = dict(filter(None, map(_named_day, filings))) if days else {}
        self._days |= {month_of(date.fromordinal(max(day, 1))): day for day, _ in reversed(days.most_common())}
        self._filings = filings

    @cached_property
    def _closes(self) -> set[Month]:
        closes = {*self._days}
        for filing in self._filings:
            amounts = Counter[Month]()
            for period, count in Counter(filing.numbers.all_periods()).items():
                amounts[period % PER_QUARTER] += count
            closes.update(month for month, count in amounts.items() if count >= _AMOUNTS_AT_A_CLOSE)
        return closes | {month - 12 for month in closes}

    def day(self, month: Month) -> int:
        return self._days.get(month) or last_day(month)

    def opening(self, period: RoundedPeriod) -> Month:
        """The month that closed just before the period began.

        Length and end are rounded apart. PepsiCo's 24 weeks to 12 June are two quarters to 31 May, which would begin
        on 1 December. So a start that is a month away from a known close is moved to it.
        """
        month, quarters = month_and_quarters(period)
        nominal = max(month - 3 * quarters, 12)
        if quarters >= 4:
            return nominal
        return next(filter(self._closes.__contains__, (nominal, nominal + 1, nominal - 1)), nominal)

    def span(self, period: RoundedPeriod) -> Dates:
        return self.day(self.opening(period)) + 1 if period >= PER_QUARTER else 0, self.day(period % PER_QUARTER)


def _named_day(filing: FilingRows) -> tuple[Month, int] | None:
    """The XBRL file is by convention named for the last day of the period, as in m-20100130.xml."""
    if named := re.search(r"\d{8}", filing.submission.instance):
        with suppress(ValueError):
            day = date.fromisoformat(named[0])
            if month_of(day) == filing.submission.month:
                return month_of(day), day.toordinal()
    return None
