"""A company's amounts for many periods and vantages at once, by array operations.

Most figures are plain: reported, or added up from spans that no filing has revised. The grid gives those, and says
which it leaves to `Figures`. So it never has to know why a figure is absent, withheld or changed.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from ...engine.core.periods import Period, Span
from ...engine.language.definitions import Kind
from ..facts.calendar import YEAR_DAYS
from ..facts.table import Dates
from .figures import RECAST_MEMORY, Figures
from .quarters import ways
from .version_arrays import NONE, Vector, VersionArrays

UNDECIDED = -1  # in place of a filing
_NEVER = date.max.toordinal()


class Outlook(NamedTuple):
    """A period as it is seen from one vantage."""

    figures: Figures
    period: Period


class Amounts(NamedTuple):
    amount: Vector
    filing: Vector  # the last of those that it comes from, or `UNDECIDED`


class Grid:
    """Its methods take the numbers of metrics and of outlooks, in arrays that broadcast against each other."""

    def __init__(self, names: Sequence[str | None], outlooks: Sequence[Outlook | None]) -> None:
        """At least one outlook is given. Nothing is decided for None, nor for those on another history than it."""
        self.history = history = next(filter(None, outlooks)).figures.history
        self._outlooks = outlooks = [each if each and each.figures.history is history else None for each in outlooks]
        self._known = np.array([each.figures.vantage.known if each else 0 for each in outlooks])
        spans = [_dates_of(each.period) if each else (0, 0) for each in outlooks]
        self._ends = np.array([end for _, end in spans])
        # A year that is not reported is too rare to be worth adding up here.
        tiled = [bool(each and each.period.start and each.period.span is not Span.YEAR) for each in outlooks]
        since = min(start or end for start, end in spans if end) - RECAST_MEMORY
        parts = [start - YEAR_DAYS.stop for (start, _), is_tiled in zip(spans, tiled, strict=True) if is_tiled]
        known, quarters_since = self._known.max(), min(parts, default=_NEVER)
        self._versions = versions = VersionArrays(history, filter(None, names), known, since, quarters_since)
        self._metrics = np.array([versions.metrics.get(name or "", NONE) for name in names], np.intp)
        self._is_tiled = np.array(tiled)
        self._closing = np.array([versions.dates.get((0, end), NONE) for _, end in spans])
        self._spans = np.array([versions.dates.get(dates, NONE) if dates[0] else NONE for dates in spans])

    def amounts(self, name: Vector, outlook: Vector) -> Amounts:
        metric, outlook = np.broadcast_arrays(self._metrics[name], outlook)
        versions = self._versions
        version, doubt = versions.in_force(metric, self._dates(metric, outlook), self._known[outlook])
        found = Amounts(versions.amount[version], np.where(doubt, UNDECIDED, versions.filing[version]))
        is_flow = versions.by_metric([line.metric.kind is Kind.FLOW for line in versions.lines])
        if (unreported := (version == NONE) & is_flow[metric] & self._is_tiled[outlook]).any():
            found.amount[unreported], found.filing[unreported] = self._tiled(metric[unreported], outlook[unreported])
        return found

    def on_one_basis(self, name: Vector, outlooks: Vector, found: Amounts) -> Vector:
        """Whether it is certain that no recast lies between two amounts. The first axis runs over the two."""
        metric, versions, filings = self._metrics[name], self._versions, found.filing
        stale, latest, is_second = filings.min(axis=0), filings.max(axis=0), filings[1] > filings[0]
        outlook, amount = np.where(is_second, *outlooks[::-1]), np.where(is_second, *found.amount[::-1])
        # The newer one was the same when the stale one was last printed; or it was yet to come, and nothing was recast.
        then, doubt = versions.in_force(metric, self._dates(metric, outlook), stale + 1)
        was_the_same = (then != NONE) & ~doubt & (versions.amount[then] == amount)
        was_to_come = self._ends[outlook] > np.array(self.history.last_days)[stale + 1]
        is_unrevised = was_the_same | (was_to_come & ~versions.is_revised(metric, stale, latest))
        return (stale != UNDECIDED) & ((stale == latest) | is_unrevised)

    def _dates(self, metric: Vector, outlook: Vector) -> Vector:
        return np.where(self._versions.is_balance[metric], self._closing[outlook], self._spans[outlook])

    def _tiled(self, metric: Vector, outlook: Vector) -> Amounts:
        """By the first way to combine reported spans, if that is plainly sound. There is a row of spans for each."""
        versions, near = self._versions, {each: self._spans_around(each) for each in set(outlook.tolist())}
        dates = np.full((len(self._outlooks), max(map(len, near.values())) + 1), NONE)
        for each, spans in near.items():
            dates[each, : len(spans)] = [versions.dates[span] for span in spans]
        version, doubt = versions.in_force(metric[:, None], dates[outlook], self._known[outlook, None])
        filing = versions.filing[version]

        # Most lines of a statement come from the same filings, and share their way.
        patterns = list(zip(outlook.tolist(), map(tuple, filing.tolist()), strict=True))
        signs = {(each, row): self._first_way(each, near[each], row) for each, row in set(patterns)}
        sign = np.array([signs[pattern] for pattern in patterns])
        # Adding zero clears the sign from a negative zero.
        total, is_used = np.sum(sign * np.where(doubt, 0, versions.amount[version]), axis=1) + 0.0, sign != 0

        def extremes(values: Vector) -> tuple[Vector, Vector]:
            most = values.max(axis=1, where=is_used, initial=UNDECIDED)
            return np.where(is_used, values, most[:, None]).min(axis=1), most

        earliest, latest = extremes(filing)
        currencies = [each.currency for each in self.history.filings]
        currency = np.array([*map(currencies.index, currencies), 0])[filing]
        is_alike = np.equal(*extremes(versions.layer[version])) & np.equal(*extremes(currency))
        never_negative = versions.by_metric([line.rule.never_negative for line in versions.lines])[metric]
        is_sound = is_alike & ~versions.is_revised(metric, earliest, latest) & ~(never_negative & (total < 0))
        return Amounts(total, np.where(is_sound & ~doubt.any(axis=1), latest, UNDECIDED))

    def _spans_around(self, number: int) -> list[Dates]:
        outlook = self._outlooks[number]
        assert outlook
        return [span for span in outlook.figures.calendar.spans_around(outlook.period) if span in self._versions.dates]

    def _first_way(self, number: int, spans: Sequence[Dates], filings: Sequence[int]) -> list[int]:
        """The sign with which each span counts, or 0."""
        outlook = self._outlooks[number]
        assert outlook
        reported = {span: filing for span, filing in zip(spans, filings, strict=False) if filing != UNDECIDED}
        signs = [0] * len(filings)
        for sign, span in next(ways(reported, _dates_of(outlook.period)), ()):
            signs[spans.index(span)] = sign
        return signs


def _dates_of(period: Period) -> Dates:
    return period.start.toordinal() if period.start else 0, period.end.toordinal()
