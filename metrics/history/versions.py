"""Every version of every figure of one company: what each filing said, and when."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import chain, count
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.remarks import Remark
from ...engine.language.definitions import Metric
from ..facts.calendar import QUARTER_DAYS
from ..facts.record import Findings, Grade, Record
from ..facts.table import Amount, Dates, Layer, PrintedFigure
from .quarter_tables import QuarterTables


class LineSource(Struct, frozen=True, gc=False):
    """The line that a formula asked for by its label."""

    label: str
    location: str


class Version(Struct, frozen=True, gc=False):
    """One figure as one filing states it."""

    filing: int
    grade: int
    column: int
    value: Amount
    layer: Layer
    note: Remark | None = None
    refusal: Remark | None = None
    interim: bool = False  # from a quarterly report, whose statements are condensed
    printed: PrintedFigure | None = None
    line: LineSource | None = None

    @property
    def corrects_tags(self) -> bool:
        """Whether printed lines gave another figure than the filing's tags alone."""
        return self.printed is not None and self.printed.tagged != self.value


Versions: TypeAlias = Mapping[Dates, list[Version]]  # each list oldest first

_OLDEST_FIRST = attrgetter("filing", "grade")
_NOTE, _WHOLE = Grade.NOTE.value, Grade.WHOLE.value


class ColumnIndex:
    """A record's columns by their dates, which all its metrics share."""

    def __init__(self, record: Record) -> None:
        self.dates: list[Dates] = [(column.start, column.end) for column in record.columns]
        self.filings = [column.filing for column in record.columns]
        self.interim = [filing.base_form == "10-Q" for filing in record.filings]
        # These forms count only if they hold statements.
        counts = [bool(filing.end) or filing.base_form not in ("8-K", "6-K") for filing in record.filings]
        self.ignored: list[int] = []
        self.by_dates: dict[Dates, list[int]] = {}
        for number, dates, filing in zip(count(), self.dates, self.filings):
            if counts[filing]:
                self.by_dates.setdefault(dates, []).append(number)
            else:
                self.ignored.append(number)


class RecordedVersions(Mapping[Dates, list[Version]]):
    """One metric's versions. A request reads few of its dates, so each list is made when it is first asked for."""

    def __init__(
        self, metric: Metric, findings: Findings, record: Record, columns: ColumnIndex, tables: QuarterTables
    ) -> None:
        self._metric, self.findings, self._columns = metric, findings, columns
        self._grades = record.grades.get(metric.statement)
        self._tables = tables if metric.statement == "income" else None
        self._made: dict[Dates, list[Version]] = {}
        self._unsound: dict[int, set[int]] = {}  # by filing

    def get(self, dates: Dates, default: Any = None) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        if (found := self._made.get(dates)) is None:
            found = self._made[dates] = self._make(dates)
        return found or default

    def __getitem__(self, dates: Dates) -> list[Version]:
        if found := self.get(dates):
            return found
        raise KeyError(dates)

    def __contains__(self, dates: Any) -> bool:
        return self.get(dates) is not None

    def __iter__(self) -> Iterator[Dates]:
        return filter(self.get, self.held)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @cached_property
    def held(self) -> Collection[Dates]:
        """The dates of its columns, including those that are set aside."""
        return dict.fromkeys(self._dates_of(self.findings.layers))

    @cached_property
    def revised(self) -> list[Dates]:
        """Those whose columns do not all have the same amount."""
        layers = self.findings.layers
        figures = list(zip(self._dates_of(layers), chain(*(layer.values.values() for layer in layers)), strict=True))
        last = dict(figures)
        differing = {dates for dates, amount in figures if amount != last[dates]}
        return list(filter(differing.__contains__, last))

    @cached_property
    def retagged(self) -> list[Dates]:
        """Those whose columns are not all in the same layer."""
        counts = Counter(chain(*(set(self._dates_of([layer])) for layer in self.findings.layers)))
        return [dates for dates, layers in counts.items() if layers > 1]

    def sets_aside(self, column: int) -> bool:
        """Whether the column is in a table of quarterly results that cannot be trusted for this line."""
        filing = self._columns.filings[column]
        if self._tables and filing not in self._unsound:
            self._unsound[filing] = self._tables.unsound(self.findings, self._metric.kind, filing)
        return column in self._unsound.get(filing, ())

    def _dates_of(self, layers: list[Layer]) -> Iterator[Dates]:
        return map(self._columns.dates.__getitem__, chain(*(layer.values for layer in layers)))

    def _make(self, dates: Dates) -> list[Version]:
        findings, columns, grades, found = self.findings, self._columns, self._grades, list[Version]()
        is_annotated = findings.notes or findings.refused or findings.printed
        # Of two columns in one filing, the first has the last word.
        for number in reversed(columns.by_dates.get(dates, ())):
            for layer in findings.layers:
                if number in layer.values:
                    filing = columns.filings[number]
                    grade = _WHOLE if grades is None else grades.get(number, _NOTE)
                    note = refusal = printed = None
                    if is_annotated:
                        note, refusal = findings.notes.get(number), findings.refused.get(number)
                        printed = findings.printed.get(number)
                    value, interim = layer.values[number], columns.interim[filing]
                    found.append(Version(filing, grade, number, value, layer, note, refusal, interim, printed))
        if self._tables and dates[1] - dates[0] + 1 in QUARTER_DAYS:
            found = [version for version in found if version.interim or not self.sets_aside(version.column)]
        if len(found) < 2:
            return found
        found.sort(key=_OLDEST_FIRST)
        return _with_verdict_kept(found) if found[0].refusal else found


def _with_verdict_kept(found: list[Version]) -> list[Version]:
    """A figure that its own report contradicts is not cleared by being repeated where there is less to check it by."""
    first = found[0]
    repeats = (first.value, None, None)
    return [
        replace(each, refusal=first.refusal) if (each.value, each.refusal, each.printed) == repeats else each
        for each in found
    ]
