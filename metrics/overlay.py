"""The base of ledgers that add something to another: calendar years, a valuation date, prices."""

from collections.abc import Collection

from ..engine.core.ledger import Leaf, Ledger, RevisedLedger, Suggester, Wanted
from ..engine.core.periods import Move, NoPeriod, Period, PeriodSpec
from ..engine.core.remarks import Remark
from ..engine.core.values import Value
from .ledger import StatementLedger


class Overlay:
    """Passes everything on to the ledger below. A subclass that overrides `read` overrides `read_together` too."""

    def __init__(self, below: Ledger) -> None:
        self.below = below
        self.company, self.source = below.company, below.source
        self.vantage, self.industry = below.vantage, below.industry
        self.on = below.on if isinstance(below, Overlay) else None

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        return self.below.period(asked)

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        return self.below.move(period, move)

    def read(self, leaf: Leaf, period: Period) -> Value:
        return self.below.read(leaf, period)

    def read_together(self, wanted: Collection[Wanted], compared: Collection[Wanted]) -> dict[Wanted, Value]:
        if isinstance(self.below, RevisedLedger):
            return self.below.read_together(wanted, compared)
        return {each: self.below.read(*each) for each in wanted}

    def suggest(self, leaf: Leaf, period: Period) -> Remark | None:
        return self.below.suggest(leaf, period) if isinstance(self.below, Suggester) else None


def statements_of(ledger: Ledger) -> StatementLedger:
    """The source's own ledger, under however many overlays."""
    while isinstance(ledger, Overlay):
        ledger = ledger.below
    assert isinstance(ledger, StatementLedger)
    return ledger
