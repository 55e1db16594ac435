"""Runs each inference over a company's filings."""

from collections.abc import Sequence

from ...rules.evidence import INCOME_STATEMENT
from ...rules.rulebook import Rulebook
from ..printed import PrintedColumn
from ..record import Proofs
from ..resolved import Resolved
from ..table import FactTable
from .operating_income import derive_operating_income
from .untagged import withhold_untagged
from .zeros import prove_zeros


def infer(
    table: FactTable, resolved: Resolved, rulebook: Rulebook, printed: Sequence[PrintedColumn]
) -> dict[str, Proofs]:
    """Adds the derived figures to `resolved`, and returns the proofs of zero by metric.

    A zero is kept apart from the figures, so that it never replaces one that another filing tags.
    """
    untaxed = derive_operating_income(table, resolved, rulebook, printed)
    no_tax: Proofs = dict.fromkeys(untaxed, (INCOME_STATEMENT,))
    zeros = prove_zeros(table, resolved, rulebook)
    withhold_untagged(table, resolved, rulebook, zeros)
    return zeros | {"income_tax": no_tax}
