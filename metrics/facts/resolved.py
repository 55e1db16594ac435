"""What the resolver found in a company's filings, and where that fails to tie."""

from collections.abc import Callable, Iterator, Mapping, Set

from msgspec import Struct

from ...engine.core.remarks import Remark
from ..rules.rulebook import Identity
from .table import Amount, Column, Layer, Origin, PrintedFigure, Series, close, columns_of, totals

DIFFERS = 0.005  # rounding does not explain a gap of more than this share

Refusal = tuple[str, int, Remark]  # the metric, the column, and why the figure cannot be right


class Resolved(Struct):
    columns: list[Column]
    values: dict[str, Series] = {}  # by metric
    layers: dict[str, list[Layer]] = {}  # the same figures, grouped by how they were found
    notes: dict[str, dict[int, Remark]] = {}  # by metric and column
    refused: dict[str, dict[int, Remark]] = {}  # figures that cannot be right, with the reason
    whole: dict[str, set[int]] = {}  # by statement, the columns that present all of it
    printed: dict[str, dict[int, PrintedFigure]] = {}  # the figures that printed statements gave

    def of(self, name: str) -> Series:
        return self.values.get(name, {})

    def by_filing(self, name: str) -> dict[int, Amount]:
        """One of the metric's figures from each filing, for a check that needs only its size."""
        columns = self.columns
        return {columns[number].filing: amount for number, amount in self.of(name).items()}

    def by_closing(self, name: str) -> dict[tuple[int, int], Amount]:
        columns = self.columns
        return {(columns[n].filing, columns[n].end): amount for n, amount in self.of(name).items()}

    def found(self, name: str, how: Callable[[Origin], bool]) -> Iterator[tuple[int, Amount]]:
        """The metric's columns and values, where it was found in such a way."""
        for layer in self.layers.get(name, ()):
            if how(layer.origin):
                yield from layer.values.items()

    def layer_of(self, name: str, column: int) -> Layer | None:
        for layer in self.layers.get(name, ()):
            if column in layer.values:
                return layer
        return None

    def note(self, name: str, column: int, note: Remark) -> None:
        self.notes.setdefault(name, {}).setdefault(column, note)

    def refuse(self, name: str, column: int, fault: Remark) -> None:
        self.refused.setdefault(name, {}).setdefault(column, fault)

    def replace(self, name: str, column: int, amount: Amount, origin: Origin, note: Remark | None = None) -> None:
        """Puts a figure in the place of any that the column has."""
        if self.layer_of(name, column):
            self.drop(name, column)
        self.notes.get(name, {}).pop(column, None)
        self._layer(name, origin, note).values[column] = amount
        self.values.setdefault(name, {})[column] = amount

    def withhold_unknown(self, name: str, column: int, fault: Remark) -> None:
        """Marks a line that is there, though its amount is unknown."""
        self._layer(name, Origin(), None).values[column] = 0
        self.refuse(name, column, fault)

    def _layer(self, name: str, origin: Origin, note: Remark | None) -> Layer:
        layers = self.layers.setdefault(name, [])
        if (layer := next((each for each in layers if (each.origin, each.note) == (origin, note)), None)) is None:
            layers.append(layer := Layer(origin, {}, note))
        return layer

    def drop(self, name: str, column: int) -> None:
        for series in (self.of(name), *(layer.values for layer in self.layers[name])):
            series.pop(column, None)

    def drop_with_derived(self, name: str, columns: Set[int]) -> None:
        """Drops the figures, and those that were derived from them."""
        for column in columns:
            self.drop(name, column)
            self.notes.get(name, {}).pop(column, None)
        for other, layers in self.layers.items():
            for layer in layers:
                if layer.origin.derived and name in layer.origin.names and (resting := layer.values.keys() & columns):
                    self.drop_with_derived(other, resting)


def failures(identities: tuple[Identity, ...], values: Mapping[str, Series]) -> Iterator[tuple[Identity, int, Amount]]:
    """Each column in which an identity that must always hold fails, with the total less the parts."""
    for identity in identities:
        if not (identity.always and (stated := values.get(identity.total))):
            continue
        columns = columns_of(identity.sum_of_parts, values) & stated.keys()
        for column, parts in totals(identity.parts, values, columns).items():
            total = stated[column]
            if parts != total and (parts > total or identity.relation == "=") and not close(total, parts, DIFFERS):
                yield identity, column, total - parts
