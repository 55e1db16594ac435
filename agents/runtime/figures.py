"""Reading a result from its JSON, which is the form that it has on either side of a gateway."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Any, TypeAlias

from ...book.render.grid import CellValue
from ...engine.compiler.steps import StepRemark
from ...engine.core.units import Unit
from ...engine.core.values import Status

Figure: TypeAlias = dict[str, Any]


def number(figure: Figure) -> Decimal:
    return Decimal(figure["value"])


def has_value(figure: Figure) -> bool:
    return figure["value"] is not None


def label(figure: Figure) -> str:
    return figure["period"]["label"]


def last_day(figure: Figure) -> date:
    return date.fromisoformat(figure["period"]["end"])


def cell_of(figure: Figure) -> CellValue:
    value = number(figure) if has_value(figure) else None
    return CellValue(Status(figure["status"]), value, Unit(figure["unit"]), figure["currency"], "in_points" in figure)


def reported_inputs(figures: Iterable[Figure]) -> list[dict[str, Any]]:
    """The inputs as they were filed: a derived input is replaced by its parts."""
    return [part for figure in figures for each in figure.get("inputs", ()) for part in each.get("parts") or [each]]


def taken_as_zero(figure: Figure) -> dict[str, str]:
    """Each assumption that a line is zero, with that line's name."""
    codes = figure["codes"]
    coded = zip(figure["assumptions"], codes["assumptions"], codes["assumption_subjects"], strict=True)
    return {text: line for text, code, line in coded if code == StepRemark.TAKEN_AS_ZERO.code}
