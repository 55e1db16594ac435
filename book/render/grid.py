"""What every table of results shares: its rows and columns, the text of its cells, and the words for no value."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import NamedTuple, TypeAlias, TypeVar

from ...engine.core.company import Company
from ...engine.core.display import display, on_scale, shown_change
from ...engine.core.units import Unit
from ...engine.core.values import Status
from ...engine.evaluation.result import Result

STATUS_WORDS = {Status.MISSING: "missing", Status.NOT_MEANINGFUL: "n.m.", Status.NOT_APPLICABLE: "n.a."}
SLASHED_WORDS = STATUS_WORDS | {Status.NOT_MEANINGFUL: "n/m", Status.NOT_APPLICABLE: "n/a"}  # in screens and briefs

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
ColumnKey: TypeAlias = tuple[Company, str]  # with the label of a period, and of a scenario if there is one
GridRow: TypeAlias = dict[ColumnKey, Result]


class ResultGrid:
    """A row for each name, and a column for each company and period, in the order in which they first occur."""

    def __init__(self, results: Sequence[Result]) -> None:
        by_name = grouped(results, lambda result: (result.name, result.variant, str(result.parameters)))
        self.rows = [_by_column(row) for row in by_name.values()]
        self.columns = _by_column(results)  # one result of each column, for its company and dates


def _by_column(results: Iterable[Result]) -> GridRow:
    return {(result.company, result.column): result for result in results}


class CellValue(NamedTuple):
    """As much of a result as its cell shows, for callers that hold results as JSON."""

    status: Status
    value: Decimal | None
    unit: Unit
    currency: str | None
    in_points: bool = False


def row_texts(
    cells: Sequence[Result | CellValue], words: Mapping[Status, str] = STATUS_WORDS, *, millions: Sequence[bool] = ()
) -> tuple[str, list[str]]:
    """The unit that all the row's numbers share, such as "million USD", and the text of each cell without it.

    If their units differ, the unit is "" and each cell keeps its own. `millions` says for each cell whether money
    is shown in millions; without it, each amount takes the scale that suits it.
    """
    parts = [
        (words[cell.status], None) if cell.value is None else _number_and_unit(cell.value, cell, scale)
        for cell, scale in zip_longest(cells, millions)
    ]
    units = {unit for _, unit in parts if unit is not None}
    if len(units) == 1:
        return units.pop(), [number for number, _ in parts]
    return "", [f"{number} {unit}" if unit else number for number, unit in parts]


def _number_and_unit(value: Decimal, cell: Result | CellValue, millions: bool | None) -> tuple[str, str]:
    if millions is not None and cell.unit is Unit.MONEY:
        text = on_scale(value, cell.currency, millions=millions)
    elif cell.in_points:
        text = shown_change(value, cell.unit)
    else:
        text = display(value, cell.unit, cell.currency)
    # A displayed number has no space in it, so all that follows the first space is its unit.
    number, _, unit = text.partition(" ")
    return number, unit


def row_title(results: Sequence[Result]) -> str:
    """The title, with the variant and any parameter that is not among the assumptions."""
    result = next((result for result in results if result.value is not None), results[0])
    given = (f"{name} = {value}" for name, value in result.parameters.items() if result.value is not None)
    chosen = [text for text in (result.variant, *given) if text and text not in result.assumptions]
    return f"{result.title} ({', '.join(chosen)})" if chosen else result.title


def common(lists: Iterable[Sequence[T]]) -> list[T]:
    """The items that are in every list, such as the notes that a table need state only once."""
    first, *others = list(lists) or [[]]
    return [item for item in first if all(item in other for other in others)]


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
