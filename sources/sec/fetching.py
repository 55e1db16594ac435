"""Fetching the filings that a request rests on before it is answered, so that all its figures come from one store."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ...engine.compiler.steps import Plan
from ...engine.core.periods import Period, PeriodSpec, Span
from ...engine.core.remarks import Remark
from ...engine.evaluation.exact import Ledgers, locate
from ...metrics.calendar_years import reported_periods
from ...metrics.overlay import statements_of
from .inventory import FilingReceipt
from .ledger import SecLedger
from .remarks import SecAbsence

# A filing takes seven requests, and the SEC allows about as many a second.
MOST_FILINGS = 40


class FilingRequest:
    """The fetches of one request, over however many companies."""

    def __init__(self) -> None:
        self.failures: dict[str, Remark] = {}  # by accession
        self._tried: set[str] = set()
        self._left = MOST_FILINGS

    def ledgers(self, opened: Callable[[], Ledgers], plans: Sequence[Plan], periods: Sequence[PeriodSpec]) -> Ledgers:
        """The ledgers that `opened` gives once nothing more is needed. A new filing can show the need for another."""
        while True:
            ledgers = opened()
            below = {name: statements_of(ledger) for name, ledger in ledgers.items()}
            own = {name: ledger for name, ledger in below.items() if isinstance(ledger, SecLedger) and ledger.fetches}
            fetched = [self.fetch(own[name], _needed(own[name], name, ledgers, plans, periods)) for name in own]
            if not any(fetched):
                for ledger in own.values():
                    ledger.unfetched |= self.failures
                return ledgers

    def fetch(self, ledger: SecLedger, receipts: Iterable[FilingReceipt]) -> bool:
        """The newest first. Says whether any arrived; why the others did not is in `failures`."""
        arrived = False
        for receipt in sorted(set(receipts), key=lambda receipt: (receipt.filed, receipt.accession), reverse=True):
            if receipt.accession in self._tried:
                continue
            self._tried.add(receipt.accession)
            if not self._left:
                self.failures[receipt.accession] = SecAbsence.ENOUGH_FILINGS_FETCHED(most=MOST_FILINGS)
            elif failure := ledger.reports.try_fetch(ledger.history.filer_on(receipt.filed), receipt):
                self.failures[receipt.accession] = failure
            else:
                self._left, arrived = self._left - 1, True
        return arrived


def _needed(
    ledger: SecLedger, name: str | None, ledgers: Ledgers, plans: Sequence[Plan], periods: Sequence[PeriodSpec]
) -> Iterator[FilingReceipt]:
    """The filings that the plans need of the company that they call `name`."""
    reads = {(read.where, read.leaf) for plan in plans for read in plan.reads if read.where.company == name}
    sums = ledger.history.resting_on_sums
    for where, leaf in reads:
        is_sum = leaf.tool == "metric" and leaf.name in sums
        for asked in periods if is_sum or ledger.lacking else ():
            period = locate(where, ledgers, asked).period
            # An earlier year that a later report repeats needs no report of its own.
            if ledger.lacking and not (isinstance(period, Period) and period.span is Span.YEAR):
                yield from ledger.lacking.behind(where.period or asked, where.moves)
            if is_sum and isinstance(period, Period):
                for reported in reported_periods(ledgers[name], period):
                    yield from ledger.unread_behind(leaf.name, reported)
