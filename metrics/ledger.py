"""A company's history as the engine sees it: one vantage date, one calendar, figures by period."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from ..engine.core.actions import Action
from ..engine.core.display import amount_text
from ..engine.core.ledger import Leaf, Wanted
from ..engine.core.periods import LATEST, AsOf, Move, NoPeriod, Period, PeriodSpec
from ..engine.core.remarks import Remark
from ..engine.core.values import Value, missing, not_meaningful
from .facts.inference.remarks import UntaggedAbsence
from .history.basis import on_one_basis
from .history.figures import Figures
from .history.gist import Gist
from .history.history import History
from .history.vantage import Vantage
from .remarks import CalendarRemark, FigureAbsence
from .statements.tree import STATEMENT_NAMES

# Most requests read no printed line, so the modules that do are imported on first need.
if TYPE_CHECKING:
    from .history.printed.lines import PrintedLines
    from .history.printed.listing import FactListing
    from .statements.classify import Classified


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
        found = filter(None, map(self.calendar.find, periods)) if as_of is None else ()
        # The last period sets it; of several that end together, the one reported last.
        if reported := [(period.end, self.history.vantage(period) or date.min) for period in found]:
            _, filed = max(reported)
            return None if filed == date.min else filed
        return self.history.filings[-1].filed if self.history.filings else None

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        return self.calendar.find(asked) or NoPeriod(str(asked), self._why_not(asked))

    def _why_not(self, asked: PeriodSpec) -> Remark:
        if asked.calendarized:
            return CalendarRemark.CALENDAR_YEAR_NOT_REPORTED(period=asked, year=asked.year)
        periods, end, hint = self.calendar.periods(asked.span), asked.end, ""
        if periods and end:
            nearest = min(periods, key=lambda period: abs(period.end - end))
            hint = f"; the nearest is {nearest.label}, which ended on {nearest.end}"
        elif periods:
            hint = f"; the figures run from {periods[0].label} to {periods[-1].label}"
        about = {"period": "fiscal year" if asked == LATEST else asked, "company": self.company.name, "hint": hint}
        if self._as_of:
            return CalendarRemark.PERIOD_NOT_YET_FILED(**about, as_of=self._as_of)
        return CalendarRemark.NO_SUCH_PERIOD(**about)

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        return self.calendar.move(period, move)

    def read(self, leaf: Leaf, period: Period) -> Value:
        value = self.figures.metric(leaf.name, period) if leaf.tool == "metric" else self.read_other(leaf, period)
        if leaf.timing and value.input and (value.input.start is None) != (leaf.timing == "balance"):
            refusal = FigureAbsence.BALANCE_NOT_FLOW if leaf.timing == "flow" else FigureAbsence.FLOW_NOT_BALANCE
            value = not_meaningful(refusal(subject=leaf))
        notice = self.history.notice
        return replace(value, notes=(*value.notes, notice)) if notice else value

    @property
    def is_plain(self) -> bool:
        """Whether a metric that its `figures` have a number for is read as just that number."""
        return False

    def gist(self, leaf: Leaf, period: Period) -> Gist:
        """What `read` comes to. A source that can tell with less work overrides this, and need not cite alike."""
        return self._gist_of(self.read(leaf, period))

    def _gist_of(self, value: Value) -> Gist:
        return Gist.of(value, self.history.by_accession.get(value.input.accession) if value.input else None)

    def read_together(self, wanted: Collection[Wanted], compared: Collection[Wanted]) -> dict[Wanted, Value]:
        values = {each: self.read(*each) for each in wanted}
        if len({value.input.accession for value in values.values() if value.input}) < 2:
            return values  # the figures of one filing stand on one basis
        found = {each: self._gist_of(value) for each, value in values.items()}
        together = on_one_basis(self.figures.vantage, self._citing_at, found, compared)
        return {each: gist.in_full() for each, gist in together.items()}

    def _citing_at(self, known: int) -> Callable[[Leaf, Period], Gist]:
        earlier = self.back_to(known)
        return lambda *wanted: replace(earlier.gist(*wanted), in_full=partial(earlier.read, *wanted))

    def gists_at(self, known: int) -> Callable[[Leaf, Period], Gist]:
        return self.back_to(known).gist

    def back_to(self, known: int) -> Self:
        """This ledger with only the first `known` filings in. Its calendar and share basis stay."""
        if known == self.figures.vantage.known:
            return self
        if known not in self._earlier:
            self._earlier[known] = self._copied_at(known)
        return self._earlier[known]

    @cached_property
    def _earlier(self) -> dict[int, Self]:
        return {}

    def _copied_at(self, known: int) -> Self:
        from copy import copy

        earlier = copy(self)
        earlier.figures = Figures(self.figures.vantage.back_to(known), self.calendar)
        for name in vars(self):
            if isinstance(getattr(type(self), name, None), cached_property):  # worked out for the later vantage
                delattr(earlier, name)
        return earlier

    def read_other(self, leaf: Leaf, period: Period) -> Value:
        """A raw concept, a printed line or a segment."""
        if leaf.tool == "line":
            return self.lines.read(leaf, period)
        return missing(FigureAbsence.NOT_IN_SOURCE(subject=leaf, source=self.source))

    def trees(self, filing: int) -> "list[Classified]":
        return self.history.trees(filing)

    @cached_property
    def lines(self) -> "PrintedLines":
        from .history.printed.lines import PrintedLines

        return PrintedLines(self.figures, self.trees)

    def listing(self, period: Period) -> "FactListing":
        """Every line and fact that a formula can read for the period."""
        from .history.printed.listing import FactListing, listed_lines

        return FactListing(list(listed_lines(self.lines.cells(period))))

    def suggest(self, leaf: Leaf, period: Period) -> Remark | None:
        from .history.printed.suggestions import LineSuggestion, closest_lines

        if leaf.name == "shares_outstanding" and (count := self.figures.metric("shares_diluted", period).number):
            return LineSuggestion.USE_DILUTED_SHARES(count=amount_text(int(count)))
        rule = self.history.rulebook.rules.get(leaf.name) if leaf.tool == "metric" else None
        if rule is None or rule.metric.statement not in STATEMENT_NAMES:
            return None
        if any(reason.is_a(UntaggedAbsence.NOT_IN_COMPANY_FACTS) for reason in self.read(leaf, period).reasons):
            return UntaggedAbsence.COMPANY_FACTS_OMIT(remedy=Action.IMPORT_FILINGS(what="the filing"))
        return closest_lines(self.history.rulebook, leaf.name, self.lines, period)
