"""The concepts under which a filing may break a metric down."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ...engine.core.values import Input
from ...metrics.rules.rulebook import Rule
from ..xbrl.filing import XbrlFiling


class Concepts(NamedTuple):
    chosen: tuple[str, ...]  # the one that the company's total came from, if it came from one
    conditional: tuple[str, ...]  # the metric at some companies and not at others, as a bank's `Revenues` is
    certain: tuple[str, ...]
    total: Decimal | None

    def within(self, filing: XbrlFiling, start: date | None, end: date) -> list[str]:
        """The best first. A conditional concept counts if the filing tags the same total with it."""
        printed = filing.consolidated(self.chosen, start, end)
        total = printed.value if printed else self.total
        wholes = (filing.consolidated([concept], start, end) for concept in self.conditional)
        equal = [whole.concept for whole in wholes if whole and whole.value == total]
        return list(dict.fromkeys([*self.chosen, *equal, *self.certain]))


def concepts_of(rule: Rule, total: Input | None) -> Concepts:
    """Those that hold the metric by themselves."""
    conditional, certain = [], []
    for way in rule.candidates:
        needed = [term for term in way.terms if not term.optional]
        if len(needed) == 1 and needed[0].sign > 0:
            (conditional if way.unless else certain).append(needed[0].name)
    added = {term.name for way in rule.candidates for term in way.terms if term.sign > 0}
    chosen = total.concepts if total and len(total.concepts) == 1 and total.concepts[0] in added else ()
    return Concepts(chosen, tuple(conditional), tuple(certain), total.value if total else None)
