"""Every version of many amounts in sorted arrays, so that one search finds those in force at any number of vantages.

This repeats only the plain part of the rules. Wherever one of the others could have a say, the version is in doubt,
and the figure is left to `Figures`.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, repeat
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from ..facts.calendar import QUARTER_DAYS
from ..facts.record import Findings, Grade
from .absence import TOTALS
from .history import History
from .leases import may_be_aligned
from .timeline import Timeline
from .versions import RecordedVersions

Vector: TypeAlias = NDArray[Any]

NONE = 0  # the number that stands for no metric, no dates and no version
_LARGEST = 2**50  # doubles add up a few whole amounts of this size without rounding
_MOST_TOTALS = max(map(len, TOTALS.values()))


class _Unsorted(NamedTuple):
    """Each has an item for each version."""

    metric: Vector
    dates: Vector
    column: Vector
    layer: Vector
    amount: Vector


class VersionArrays:
    """`amount`, `filing` and `layer` have an item for each version, in order of metric, dates and filing.

    A figure is one metric for one pair of dates. Metrics, dates and versions are numbered from 1.
    """

    def __init__(self, history: History, names: Iterable[str], known: int, since: int, quarters_since: int) -> None:
        """For the first `known` filings, and periods that end on the day `since` or later.

        Quarters that end before `quarters_since` will not be read, which spares checking the tables that have them.
        """
        self._history, self.lines = history, _with_totals(history, names)
        self._recorded = [cast(RecordedVersions, line.versions) for line in self.lines]
        self.metrics = dict(zip((line.metric.name for line in self.lines), count(1)))
        self.dates = dict(zip((dates for dates in history.columns.by_dates if dates[1] >= since), count(1)))
        self.is_balance = self.by_metric([line.is_balance for line in self.lines])
        self._totals = np.array([self._totals_of(None), *map(self._totals_of, self.lines)]).T
        self._filings = np.array(history.columns.filings, np.intp)  # by column
        self._date_count, self._filing_count = len(self.dates) + 1, len(history.filings) + 1

        found = self._gathered(known)
        grade, key = self._grades(found), self._key_of(found.metric, found.dates, self._filings[found.column])
        is_unchecked, is_set_aside = self._in_quarter_tables(found, quarters_since)
        order = self._in_succession(key, grade, found.metric, is_set_aside)

        self._key, self.filing = _after(-1, key[order]), _after(-1, self._filings[found.column[order]])
        self._figure = self._key // self._filing_count
        metric, _, column, self.layer, self.amount = (_after(NONE, values[order]) for values in found)
        self._is_revised = self._from_then_on(self._differs_from_last(self.amount))
        self._is_contested = self._from_then_on(self._is_special(metric, column) | _after(False, is_unchecked[order]))
        self._in_doubt = self._is_contested | self._needs_other_rules(metric, _after(Grade.WHOLE, grade[order]))

        revises = np.zeros((len(self.lines) + 1, self._filing_count), bool)
        revises[metric[self._is_revised], self.filing[self._is_revised]] = True
        self._revisions = revises.cumsum(axis=1)  # by metric and filing, how many filings so far have revised it

    def by_metric(self, values: Sequence[int], dtype: type = bool) -> Vector:
        """The values of its timelines, to be indexed by their numbers."""
        return np.array([False, *values], dtype)

    def in_force(self, metric: Vector, dates: Vector, known: Vector) -> tuple[Vector, Vector]:
        """The number of each version in force, or `NONE`; and whether the rules might decide otherwise."""
        version = self._last(metric, dates, known)
        doubt, filing = self._in_doubt[version], self.filing[version]
        could_be_superseded = (version != NONE) & (filing + 1 < known)
        for totals in self._totals:
            total = self._last(totals[metric], dates, known)
            moved = self._is_contested[total] | (self._is_revised[total] & (self.filing[total] > filing))
            doubt |= could_be_superseded & moved
        return version, doubt

    def is_revised(self, metric: Vector, earliest: Vector, latest: Vector) -> Vector:
        """Whether any filing after the earliest, up to the latest, may have recast any period of the metric."""
        return self._revisions[metric, latest] > self._revisions[metric, earliest]

    def _key_of(self, metric: Vector, dates: Vector, filing: Vector) -> Vector:
        return (metric * self._date_count + dates) * self._filing_count + filing

    def _last(self, metric: Vector, dates: Vector, known: Vector) -> Vector:
        key = self._key_of(metric, dates, known)
        version = np.searchsorted(self._key, key) - 1
        return np.where(self._key[version] >= key - known, version, NONE)

    def _in_succession(self, key: Vector, grade: Vector, metric: Vector, is_set_aside: Vector) -> Vector:
        """The places of the versions in order, but for lone lines in later notes, which replace no statement."""
        order = np.argsort(key * len(Grade) + grade)
        order = order[~is_set_aside[order]]
        rank = np.where(self.is_balance[metric], grade, grade > Grade.NOTE)
        rank = (key // self._filing_count * len(Grade) + rank)[order]
        return order[rank == np.maximum.accumulate(rank)]

    def _totals_of(self, line: Timeline | None) -> list[int]:
        totals = [self.metrics.get(name, NONE) for name in TOTALS.get(line.metric.statement, ())] if line else []
        return totals + [NONE] * (_MOST_TOTALS - len(totals))

    def _findings(self) -> Iterator[tuple[int, Findings]]:
        return enumerate((versions.findings for versions in self._recorded), 1)

    def _gathered(self, known: int) -> _Unsorted:
        layers = [(metric, layer.values) for metric, findings in self._findings() for layer in findings.layers]
        sizes = np.array([len(values) for _, values in layers], np.intp)
        column = np.fromiter(chain(*(values for _, values in layers)), np.intp, sizes.sum())
        amount = np.fromiter(chain(*(values.values() for _, values in layers)), np.float64, sizes.sum())
        dates = np.fromiter(map(self.dates.get, self._history.columns.dates, repeat(NONE)), np.intp)
        dates[self._history.columns.ignored] = dates[self._filings >= known] = NONE
        kept = np.flatnonzero(dates[column])
        column, layer = column[kept], np.arange(len(layers)).repeat(sizes)[kept]
        metric = np.array([metric for metric, _ in layers], np.intp)[layer]
        return _Unsorted(metric, dates[column], column, layer, amount[kept])

    def _in_quarter_tables(self, found: _Unsorted, since: int) -> tuple[Vector, Vector]:
        """Which versions are in a table of quarterly results that is not checked, and which in one that is unsound."""
        metric, dates, column, *_ = found
        index, spans = self._history.columns, np.array([(0, 0), *self.dates]).T
        days = spans[1] - spans[0] + 1
        is_quarter = (days >= QUARTER_DAYS.start) & (days < QUARTER_DAYS.stop)
        is_income = self.by_metric([line.metric.statement == "income" for line in self.lines])
        is_annual = ~np.array(index.interim, bool)[self._filings]
        in_table, is_read = is_income[metric] & is_quarter[dates] & is_annual[column], spans[1][dates] >= since
        is_set_aside = in_table & is_read
        pairs = zip(metric[is_set_aside].tolist(), column[is_set_aside].tolist(), strict=True)
        is_set_aside[in_table & is_read] = [self._recorded[each - 1].sets_aside(number) for each, number in pairs]
        return in_table & ~is_read, is_set_aside

    def _grades(self, found: _Unsorted) -> Vector:
        record = self._history.record
        grades = np.full((len(record.grades) + 1, len(record.columns)), Grade.NOTE.value)
        grades[NONE] = Grade.WHOLE.value
        for row, given in zip(grades[1:], record.grades.values(), strict=True):
            row[np.fromiter(given, np.intp)] = np.fromiter(given.values(), np.intp)
        rows = dict(zip(record.grades, count(1)))
        statement = self.by_metric([rows.get(line.metric.statement, NONE) for line in self.lines], int)
        return grades[statement[found.metric], found.column]

    def _is_special(self, metric: Vector, column: Vector) -> Vector:
        """Refused, corrected by printed lines, one of two in a filing, or not a whole number that doubles can add."""
        marked = np.zeros((len(self.lines) + 1, len(self._history.record.columns)), bool)
        for number, findings in self._findings():
            if findings.refused or findings.printed:
                marked[number, [*findings.refused, *_corrected(findings)]] = True
        is_odd = (self.amount != np.rint(self.amount)) | (np.abs(self.amount) > _LARGEST)
        return marked[metric, column] | is_odd | _after(False, self._key[1:] == self._key[:-1])

    def _needs_other_rules(self, metric: Vector, grade: Vector) -> Vector:
        """Whether a version may fail to replace the one before, or may be changed or passed over once it has."""

        def is_of(statement: str) -> Vector:
            return self.by_metric([line.metric.statement == statement for line in self.lines])[metric]

        is_interim = np.array([*self._history.columns.interim, False])[self.filing]
        is_condensed = is_interim & self.is_balance[metric]
        always_replaces = (grade == Grade.WHOLE) & ~is_condensed & ~is_of("notes")
        is_repeat = ~(self._is_revised | self._from_then_on(self._differs_from_last(self.layer)))
        is_debt = self.by_metric([may_be_aligned(self._history, name) for name in self.metrics])[metric]
        may_lack_leases = is_interim & is_debt
        may_be_a_part = is_of("cashflow") & (grade == Grade.NOTE)
        return ~(always_replaces | is_repeat) | may_lack_leases | may_be_a_part

    def _differs_from_last(self, values: Vector) -> Vector:
        """From the version before it, if that is of the same figure."""
        return _after(False, (values[1:] != values[:-1]) & (self._figure[1:] == self._figure[:-1]))

    def _from_then_on(self, flags: Vector) -> Vector:
        """The flags, each passed on to the later versions of its figure."""
        return np.maximum.accumulate(np.where(flags, self._figure, -2)) == self._figure


def _with_totals(history: History, names: Iterable[str]) -> list[Timeline]:
    """Of the amounts that the company has reported, these and the totals of their statements."""
    rules, reported = history.rulebook.rules, history.record.findings
    own = [name for name in names if name in reported]
    totals = (total for name in own for total in TOTALS.get(rules[name].metric.statement, ()) if total in reported)
    return [line for line in map(history.timeline, dict.fromkeys([*own, *totals])) if line.is_amount]


def _corrected(findings: Findings) -> Iterator[int]:
    printed = findings.printed
    for layer in findings.layers if printed else ():
        yield from (each for each in printed.keys() & layer.values if printed[each].tagged != layer.values[each])


def _after(first: float, values: Vector) -> Vector:
    """With an item in front, for `NONE`."""
    return np.concatenate((np.array([first], values.dtype), values))
