"""A company's history as the engine sees it: one vantage date, one calendar, figures by period."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from ..engine.core.ledger import Leaf
from ..engine.core.periods import AsOf, Move, NoPeriod, Period, PeriodSpec
from ..engine.core.values import Value, missing
from .history.figures import Figures
from .history.vantage import Vantage
from .history.versions import History


class StatementLedger:
    """Serves metrics from statements. Subclasses add what else their source has."""

    def __init__(self, history: History, periods: Sequence[PeriodSpec], as_of: AsOf) -> None:
        self.history, self.company, self.source = history, history.company, history.source
        self._as_of = as_of if isinstance(as_of, date) else None
        horizon = history.filed_by(self._as_of)
        self.calendar = history.calendar(horizon)
        self.vantage = self._vantage(periods, as_of)
        self.figures = Figures(Vantage(history, history.filed_by(self.vantage), horizon), self.calendar)
        self.industry = self.figures.industry

    def _vantage(self, periods: Sequence[PeriodSpec], as_of: AsOf) -> date | None:
        if isinstance(as_of, date):
            return as_of
        found = [period for asked in periods if (period := self.calendar.find(asked))] if as_of is None else []
        if found:
            # The last period sets it; of several that end together, the one reported last.
            return self.history.vantage(max(found, key=lambda p: (p.end, self.history.vantage(p) or date.min)))
        return self.history.filings[-1].filed if self.history.filings else None

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        return self.calendar.find(asked) or NoPeriod(str(asked), self._why_not(asked))

    def _why_not(self, asked: PeriodSpec) -> str:
        periods, name = self.calendar.periods(asked.span), self.company.name
        wanted = "fiscal year" if str(asked) == "latest" else str(asked)
        lacking = (
            f"{name} had filed no {wanted} by {self._as_of}" if self._as_of else f"there is no {wanted} for {name}"
        )
        if not periods:
            return lacking
        if asked.end:
            nearest = min(periods, key=lambda period: abs(period.end - (asked.end or date.min)))
            return f"{lacking}; the nearest is {nearest.label}, which ended on {nearest.end}"
        return f"{lacking}; the figures run from {periods[0].label} to {periods[-1].label}"

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        return self.calendar.move(period, move)

    def read(self, leaf: Leaf, period: Period) -> Value:
        value = self.figures.metric(leaf.name, period) if leaf.tool == "metric" else self.read_other(leaf, period)
        notice = self.history.notice
        return replace(value, notes=(*value.notes, notice)) if notice else value

    def read_other(self, leaf: Leaf, period: Period) -> Value:
        """A raw concept, a printed line or a segment."""
        return missing(f"{leaf} is not available from the source {self.source}")
