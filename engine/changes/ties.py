"""How line items rest on each other, which decides how far a change to one of them reaches."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import TypeAlias

from ..core.values import Input, OriginCode
from ..language.definitions import Metric

PRETAX_INCOME, INCOME_TAX = "pretax_income", "income_tax"

# For each total, its terms with their signs.
Sums: TypeAlias = Mapping[str, Mapping[str, int]]


class Ties:
    """`subtotals` are those of the statements. A line counts once in each, however many ways lead there.

    `derivations` are how a figure may be worked out when it is not reported. `never_printed` are the subtotals that
    are always worked out. `per_share` gives the income and the share count behind each amount per share.
    """

    def __init__(
        self,
        metrics: Mapping[str, Metric],
        subtotals: Sums,
        derivations: Mapping[str, list[Mapping[str, int]]],
        never_printed: Collection[str],
        per_share: Mapping[str, tuple[str, str]],
        never_negative: Collection[str],
    ) -> None:
        self.metrics, self.subtotals, self.derivations = metrics, subtotals, derivations
        self.never_printed, self.per_share, self.never_negative = never_printed, per_share, never_negative
        self.lines_in = cache(self._lines_in)

    def _lines_in(self, total: str) -> Mapping[str, int]:
        """Everything under the total, with its sign there. The total itself is among them."""
        terms = self.subtotals.get(total, {}).items()
        return {total: 1} | {line: sign * inner for term, sign in terms for line, inner in self.lines_in(term).items()}

    def sign(self, line: str, total: str) -> int:
        """0 if the line is no part of the total."""
        return self.lines_in(total).get(line, 0)

    def follows(self, item: str, line: str) -> bool:
        """Whether the item moves when a change to the line flows."""
        total = self.per_share[item][0] if item in self.per_share else item
        return line == item or bool(self.sign(line, total) or (total == INCOME_TAX and self.sign(line, PRETAX_INCOME)))

    def sign_in(self, line: str, figure: Input) -> int:
        """Of the line in this figure as it was worked out; 0 if the company reported the figure itself."""
        if figure.metric == line or figure.metric in self.never_printed:
            return self.sign(line, figure.metric)
        if figure.origin_code is not OriginCode.DERIVED_FROM_METRICS:
            # The parts of a figure made from several periods are the same item, and are worked out alike.
            return self.sign_in(line, figure.parts[0]) if figure.parts else 0
        signs = {term: sign for way in self.derivations.get(figure.metric, ()) for term, sign in way.items()}
        return sum(signs.get(part.metric, 0) * self.sign_in(line, part) for part in figure.parts)
