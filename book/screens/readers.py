"""Reads the cells of a table one by one, through a ledger and by the same rules as `compute`."""

from collections.abc import Callable, Mapping
from typing import TypeAlias, TypeVar

from ...engine.core.ledger import Leaf, Wanted
from ...engine.core.periods import Period
from ...engine.core.values import Value
from ...engine.evaluation.exact import reader_for
from ...metrics.calendar_years import CalendarYearLedger
from ...metrics.history.basis import is_recast_between, on_one_basis
from ...metrics.history.gist import Gist
from ...metrics.history.grid import Outlook
from ...metrics.ledger import StatementLedger
from ...metrics.remarks import BasisRemark

_Content = TypeVar("_Content", Gist, Value)


class PeriodLeaves(dict[Leaf, _Content]):
    """The leaves of one period, each read when it is first needed.

    Only numbers are set against each other later, and keeping the rest would give the garbage collector much to do.
    """

    def __init__(self, read: Callable[[Leaf, Period], _Content], period: Period) -> None:
        self._read, self.period = read, period

    def __missing__(self, leaf: Leaf) -> _Content:
        found = self._read(leaf, self.period)
        if found.number is not None:
            self[leaf] = found
        return found


class GistReader:
    """Reads each figure of a ledger once, and only its gist."""

    def __init__(self, ledger: StatementLedger) -> None:
        self.ledger, self._vantage, self._periods = ledger, ledger.figures.vantage, dict[Period, PeriodLeaves[Gist]]()

    def at(self, period: Period) -> PeriodLeaves[Gist]:
        return self._periods.setdefault(period, PeriodLeaves(self.ledger.gist, period))

    def outlook(self, period: Period) -> Outlook | None:
        """None if a grid cannot stand in for the ledger."""
        return Outlook(self.ledger.figures, period) if self.ledger.is_plain else None

    def is_recast(self, leaf: Leaf, own: PeriodLeaves[Gist], later: PeriodLeaves[Gist]) -> bool:
        """Whether a recast lies between the two, so that a recipe that reads both may get other figures."""
        pair = (own.period, own[leaf]), (later.period, later[leaf])
        return is_recast_between(self._vantage, self.ledger.gists_at, leaf, *pair)

    def together(self, wanted: Mapping[Wanted, bool]) -> Mapping[Wanted, Gist]:
        """Each comes with whether it is compared."""
        found = {(leaf, period): self.at(period)[leaf] for leaf, period in wanted}
        compared = [each for each, is_compared in wanted.items() if is_compared]
        return on_one_basis(self._vantage, self.ledger.gists_at, found, compared)


class CalendarYearReader:
    """A calendar year is made up of several of a company's periods, which are read in full."""

    def __init__(self, ledger: CalendarYearLedger) -> None:
        self.ledger, self._periods = ledger, dict[Period, PeriodLeaves[Value]]()

    def at(self, period: Period) -> PeriodLeaves[Value]:
        return self._periods.setdefault(period, PeriodLeaves(self.ledger.read, period))

    def outlook(self, period: Period) -> None:
        return None

    def is_recast(self, leaf: Leaf, own: PeriodLeaves[Value], later: PeriodLeaves[Value]) -> bool:
        pair = [(leaf, own.period), (leaf, later.period)]
        values = self.ledger.read_together(pair, pair).values()
        return any(said.is_a(*BasisRemark) for value in values for said in (*value.notes, *value.reasons))

    def together(self, wanted: Mapping[Wanted, bool]) -> Mapping[Wanted, Value]:
        reader = reader_for(self.ledger, wanted)
        return {each: reader.read(*each) for each in wanted}


CellReader: TypeAlias = GistReader | CalendarYearReader
