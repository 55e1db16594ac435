"""Finds the statements under the ledgers that add something to them."""

from ..engine.core.ledger import Ledger, Overlay
from .ledger import StatementLedger


def statements_of(ledger: Ledger) -> StatementLedger:
    """The source's own ledger, under however many overlays."""
    while isinstance(ledger, Overlay):
        ledger = ledger.below
    assert isinstance(ledger, StatementLedger)
    return ledger
