"""Price recipes over any stretch of days, so that companies with different fiscal years can share one."""

from datetime import date, timedelta

from ..engine.compiler.steps import Plan
from ..engine.core.actions import Action
from ..engine.core.company import Company
from ..engine.core.errors import RequestError, SourceError
from ..engine.core.ledger import Ledger
from ..engine.core.periods import LATEST, Move, Period, PeriodSpec, Span
from ..engine.core.remarks import joined
from ..engine.evaluation.exact import Ledgers, evaluate
from ..engine.evaluation.result import Result
from ..metrics.ledger import StatementLedger
from ..sources.prices import shelf
from ..sources.prices.ledger import PricedLedger
from .workspace import Workspace

_LAST_CLOSE_WITHIN = timedelta(380)


class _WindowLedger:
    """A ledger whose calendar has two periods: the window, and the day before it, to which any move leads."""

    def __init__(self, ledger: Ledger, window: Period, eve: Period) -> None:
        self.company, self.source, self.vantage = ledger.company, ledger.source, ledger.vantage
        self.industry, self.read = ledger.industry, ledger.read
        self._window, self._eve = window, eve

    def period(self, asked: PeriodSpec) -> Period:
        return self._window

    def move(self, period: Period, move: Move) -> Period:
        return self._eve


def window_period(start: date, end: date) -> Period:
    return Period(f"{start} to {end}", Span.TTM, start, end)


def window_ledgers(
    workspace: Workspace, plan: Plan, company: str, start: date, end: date, source: str | None = None
) -> Ledgers:
    day_before = start - timedelta(1)
    window, eve = window_period(start, end), Period(str(day_before), Span.TTM, None, day_before)
    # The filings say when the shares were split, which closes as traded do not.
    statements = workspace.source(source).open(company, [LATEST], "latest")
    if not isinstance(statements, StatementLedger):
        raise RequestError(f"the source {statements.source} cannot be set against prices")
    wanted = [(read.leaf.name, eve if read.where.moves else window) for read in plan.reads]
    priced = PricedLedger(statements, workspace.market, wanted, end, {}, alone=True)
    return {None: _WindowLedger(priced, window, eve)}


def last_close(workspace: Workspace, company: Company, by: date, *, fallback: bool) -> tuple[date, str | None]:
    """The last day with a close and, if the provider failed and an imported file stands in, why."""
    files = workspace.market.files(shelf.keys_of(company))
    days, failure = [day for prices in files for day in prices.between(date.min, by).days[-1:]], None
    try:
        if company.ticker and (prices := workspace.market.closes(company.ticker, by - _LAST_CLOSE_WITHIN, by)):
            days += prices.days[-1:]
    except SourceError as error:
        if not (days and fallback):
            raise
        failure = str(error)
    if not days:
        ways = [Action.IMPORT_PRICES(what="daily closes"), Action.CHOOSE_PRICE_PROVIDER()]
        raise RequestError("none are at hand", joined(ways, ", or "))
    return max(days), failure


def over_window(workspace: Workspace, name: str, company: str, days: int, end: date) -> Result:
    plan = workspace.library.catalogue.plan(name)
    return evaluate(plan, window_ledgers(workspace, plan, company, end - timedelta(days - 1), end), LATEST)
