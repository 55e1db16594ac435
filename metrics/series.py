"""Sums of series, for all columns at once."""

from collections.abc import Mapping, Set
from typing import TypeAlias

from msgspec import Struct

from .facts import Amount, Series
from .rules import SignedName, Sum, write_sum

_NOTHING: Series = {}


class Layer(Struct, array_like=True):
    """A metric's values in the columns where it was found in one and the same way."""

    origin: str  # a sum of concepts or, if derived, of metrics
    values: Series
    derived: bool = False
    note: str = ""


Layers: TypeAlias = list[Layer]


def columns_of(way: Sum, series: Mapping[str, Series]) -> Set[int]:
    """Where the sum can be formed."""
    needed = [series.get(term.name, _NOTHING).keys() for term in way.terms if not term.optional]
    if needed:
        columns = needed[0]
        for others in needed[1:]:
            columns &= others
    else:
        columns = set[int]().union(*(series.get(term.name, ()) for term in way.terms))
    for name in way.unless if columns else ():
        columns -= series.get(name, _NOTHING).keys()
    return columns


def totals(terms: tuple[SignedName, ...], series: Mapping[str, Series], columns: Set[int]) -> Series:
    present = [(term.sign, series[term.name]) for term in terms if term.name in series]
    if len(present) == 1 and present[0][0] == 1 and len(columns) == len(present[0][1]):
        return present[0][1]
    result: Series = dict.fromkeys(columns, 0)
    for sign, values in present:
        result = {column: total + sign * values.get(column, 0) for column, total in result.items()}
    return result


def layers_of(way: Sum, series: Mapping[str, Series], values: Series, derived: bool = False) -> Layers:
    """Splits `values` by which optional terms are present, so that an origin names only what was reported."""
    groups: list[tuple[tuple[SignedName, ...], Set[int]]] = [((), values.keys())]
    for term in way.terms:
        if not term.optional:
            groups = [((*terms, term), columns) for terms, columns in groups]
        elif reported := series.get(term.name):
            split = (
                pair
                for terms, columns in groups
                for pair in (((*terms, term), columns & reported.keys()), (terms, columns - reported.keys()))
            )
            groups = [(terms, columns) for terms, columns in split if columns]
    if len(groups) == 1:
        return [Layer(write_sum(groups[0][0]), values, derived, way.note)]
    return [Layer(write_sum(terms), {c: values[c] for c in sorted(cs)}, derived, way.note) for terms, cs in groups]


def close(left: Amount, right: Amount, tolerance: float) -> bool:
    return abs(left - right) <= tolerance * max(abs(left), abs(right))
