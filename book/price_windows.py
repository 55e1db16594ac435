"""Price recipes over any stretch of days, as a brief measures them."""

from datetime import date, timedelta

from ..engine.compiler.steps import Plan
from ..engine.core.company import Company
from ..engine.core.errors import RequestError, SourceError
from ..engine.core.periods import LATEST, Period, Span
from ..engine.evaluation.exact import Ledgers, evaluate
from ..engine.evaluation.result import Result
from ..metrics.ledger import StatementLedger
from ..sources.prices import shelf
from ..sources.prices.ledger import PricedLedger
from .workspace import Workspace


def window_ledgers(
    workspace: Workspace, plan: Plan, company: str, start: date, end: date, source: str | None = None
) -> Ledgers:
    """Whatever period is asked of them is these days, and any move back leads to the day before."""
    eve = start - timedelta(1)
    window, before = Period(f"{start} to {end}", Span.TTM, start, end), Period(str(eve), Span.TTM, None, eve)
    # The filings say when the shares were split, which closes as traded do not.
    statements = workspace.source(source).open(company, [LATEST], "latest")
    if not isinstance(statements, StatementLedger):
        raise RequestError(f"the source {statements.source} cannot be set against prices")
    wanted = [(read.leaf.name, before if read.where.moves else window) for read in plan.reads]
    ledger = PricedLedger(statements, workspace.market, wanted, end, {}, alone=True)
    ledger.period, ledger.move = lambda asked: window, lambda period, move: before
    return {None: ledger}


# MERGED Price recipes over any stretch of days, so that companies with different fiscal years can share one.

_YEAR_AND_MORE = timedelta(380)


def last_close(workspace: Workspace, company: Company, by: date, *, fallback: bool) -> tuple[date, str | None]:
    """The last day with a close and, if the provider failed and an imported file stands in, why."""
    files = workspace.market.files(shelf.keys_of(company))
    days, failure = [day for prices in files for day in prices.between(date.min, by).days[-1:]], None
    try:
        if company.ticker and (prices := workspace.market.closes(company.ticker, by - _YEAR_AND_MORE, by)):
            days += prices.days[-1:]
    except SourceError as error:
        if not (days and fallback):
            raise
        failure = str(error)
    if not days:
        raise RequestError(
            "none are at hand; import daily closes with `recipe import FILE`, "
            "or choose a provider with `recipe config prices NAME`"
        )
    return max(days), failure


def over_window(workspace: Workspace, name: str, company: str, days: int, end: date) -> Result:
    plan = workspace.library.catalogue.plan(name)
    return evaluate(plan, window_ledgers(workspace, plan, company, end - timedelta(days - 1), end), LATEST)
