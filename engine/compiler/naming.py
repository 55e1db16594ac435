"""A formula with a name and a unit to show it in: `Fulfilment share: line("Fulfillment") / revenue as percent`."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from ..core.errors import RequestError, did_you_mean
from ..core.units import Unit
from .steps import Plan

POINTS = "points"
_UNITS = {unit.value: unit for unit in Unit} | {"%": Unit.PERCENT, "percentage": Unit.PERCENT, POINTS: Unit.PERCENT}
# Neither a colon nor the word "as" occurs in a formula, outside its quotes.
_NAME = re.compile(r'\s*([^:"]*[^:"\s])\s*:(?=.*\S)', re.DOTALL)
_UNIT = re.compile(r"\sas\s+(%|\w+)\s*$", re.IGNORECASE)


class NamedFormula(NamedTuple):
    formula: str
    name: str | None = None
    shown_as: str | None = None

    def __str__(self) -> str:
        name, unit = f"{self.name}: " if self.name else "", f" as {self.shown_as}" if self.shown_as else ""
        return f"{name}{self.formula}{unit}"


def split_named(text: str) -> NamedFormula:
    name, unit = _NAME.match(text), _UNIT.search(text)
    formula = text[name.end() if name else 0 : unit.start() if unit else None].strip()
    return NamedFormula(formula, name and " ".join(name[1].split()), unit and unit[1].lower())


def as_named(plan: Plan, named: NamedFormula) -> Plan:
    """The unit changes how the value is shown, and never the value."""
    plan = replace(plan, name=named.name or str(named), title=named.name or plan.title, request=str(named))
    if named.shown_as is None:
        return plan
    *others, last = plan.steps
    if (unit := _UNITS.get(named.shown_as)) is None or unit.dimension != last.shape.dimension:
        fitting = [word for word in (*Unit, POINTS) if _UNITS[word].dimension == last.shape.dimension]
        remedy = did_you_mean(named.shown_as, fitting) or f"choose from {', '.join(fitting)}"
        raise RequestError(f'"{named.formula[:80]}" gives {last.shape.dimension}, not "{named.shown_as[:40]}"', remedy)
    shape = replace(last.shape, reads_as=unit, points=named.shown_as == POINTS)
    return replace(plan, unit=unit, steps=(*others, replace(last, shape=shape)))
