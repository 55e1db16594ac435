"""Reading a result from its JSON, which is the form that it has on either side of a gateway."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Context, Decimal
from typing import Any, TypeAlias

from msgspec.structs import replace

from ...book.render.grid import CellValue
from ...engine.compiler.steps import StepRemark
from ...engine.core.errors import RequestError
from ...engine.core.units import Unit
from ...engine.core.values import Status
from ...engine.language.parser import parse_formula
from ...engine.language.printer import write
from ...engine.language.syntax import Call, Expression, Name

Figure: TypeAlias = dict[str, Any]
AGREEING = Context(prec=8)  # two plans agree if their results do to this many digits


def number(figure: Figure) -> Decimal:
    return Decimal(figure["value"])


def has_value(figure: Figure) -> bool:
    return figure["value"] is not None


def is_named(figure: Figure) -> bool:
    """Whether it is a recipe or a metric, and not a formula."""
    return figure["name"].isidentifier()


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


def formula_of(figure: Figure) -> str:
    """The formula with each `stand_in` replaced by the branch that was taken."""
    formula, codes = figure["formula"], figure["codes"]
    if "stand_in(" not in formula or not has_value(figure):
        return formula
    coded = zip(codes["assumptions"], codes["assumption_subjects"], strict=True)
    lacking = {subject for code, subject in coded if code == StepRemark.STANDS_IN.code}
    result, *parts = re.split(r"(?:, where|;) (\w+) = ", formula)
    nodes = dict(zip(parts[::2], parts[1::2], strict=True))

    def taken(part: Expression) -> Expression:
        match part:
            case Name(name=name) if name in nodes:
                return taken(parse_formula(nodes[name]))
            case Call(name="stand_in", arguments=(wanted, _)) if not lacking:
                return taken(wanted)
            case Call(name="stand_in", arguments=(wanted, substitute)) if write(wanted) in lacking:
                return taken(substitute)
            case Call(name="require", arguments=(value, *_)):  # its test held, or there would be no figure
                return taken(value)
            case Call():
                return replace(part, arguments=tuple(map(taken, part.arguments)))
        return part

    try:
        return min(write(taken(parse_formula(result))), formula, key=len)
    except RequestError:
        return formula


def taken_as_zero(figure: Figure) -> dict[str, str]:
    """Each assumption that a line is zero, with that line's name."""
    codes = figure["codes"]
    coded = zip(figure["assumptions"], codes["assumptions"], codes["assumption_subjects"], strict=True)
    return {text: line for text, code, line in coded if code == StepRemark.TAKEN_AS_ZERO.code}
