"""What the resolver found in a company's filings, and where that fails to tie."""

from collections.abc import Callable, Iterator, Mapping, Set

from msgspec import Struct

from ..rules.rulebook import Identity, Sum
from .table import Amount, Layer, Series, close, columns_of, totals

DIFFERS = 0.005

Refusal = tuple[str, int, str]  # metric, column, reason


class Resolved(Struct):
    values: dict[str, Series] = {}
    layers: dict[str, list[Layer]] = {}
    notes: dict[str, dict[int, str]] = {}  # by metric and column
    refused: dict[str, dict[int, str]] = {}  # figures that cannot be right, with the reason
    whole: dict[str, set[int]] = {}  # by statement, the columns that present all of it

    def of(self, name: str) -> Series:
        return self.values.get(name, {})

    def drop(self, name: str, column: int) -> None:
        for series in (self.values[name], *(layer.values for layer in self.layers[name])):
            series.pop(column, None)

    def found(self, name: str, how: Callable[[Layer], bool]) -> Iterator[tuple[int, Amount]]:
        """The metric's columns and values, where it was found in such a way."""
        for layer in filter(how, self.layers.get(name, ())):
            yield from layer.values.items()


def testable(identity: Identity, values: Mapping[str, Series]) -> Set[int]:
    return columns_of(Sum(identity.parts), values) & values.get(identity.total, {}).keys()


def failures(identity: Identity, values: Mapping[str, Series]) -> Iterator[tuple[int, Amount]]:
    """The columns in which the identity fails, each with the total less the parts."""
    columns = testable(identity, values)
    for column, parts in totals(identity.parts, values, columns).items() if columns else ():
        total = values[identity.total][column]
        if parts != total and (parts > total or identity.relation == "=") and not close(total, parts, DIFFERS):
            yield column, total - parts
