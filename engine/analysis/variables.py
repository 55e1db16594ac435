"""The inputs of a plan as an analyst names them, and the steps that stand for each."""

from collections.abc import Hashable, Sequence
from decimal import Decimal
from enum import IntEnum

from msgspec import Struct

from ..compiler.catalogue import Catalogue, Parameters, spelling
from ..compiler.steps import Named, OrZero, Plan, Read, Step, reach
from ..core.display import display
from ..core.errors import RequestError, UnknownNameError
from ..core.periods import Move, NoPeriod, Period
from ..core.remarks import Remark
from ..core.units import Unit
from ..core.values import ZERO, Value, plain
from ..evaluation.result import Result
from ..evaluation.trace import Trace
from ..language.definitions import Recipe
from ..language.shapes import Timing

# These say how many periods are read, so they shape the plan and cannot vary within it.
_COUNTING = (Unit.YEARS, Unit.COUNT)


class Distance(IntEnum):
    """How far a figure is from the company and period asked for."""

    SAME_PERIOD = 0
    SAME_END = 1  # such as the trailing twelve months of a quarter
    COMPARATIVE = 2  # of another date or company


class Variable(Struct, frozen=True):
    """One figure that a result reads: a line item or sub-recipe at certain dates, or a parameter."""

    name: str
    label: str
    role: str  # line item, recipe or parameter
    period: str
    indexes: tuple[int, ...]  # the steps that hold it; `opening(x)` and `prior(x)` of a year are one figure
    unit: Unit | None
    value: Value
    distance: Distance
    dates: Period | NoPeriod

    def show(self, number: Decimal) -> str:
        return display(number, self.unit, self.value.currency)


def name_of(step: Step) -> str:
    return step.name if isinstance(step, Named) else step.text


def without_arguments(name: str) -> str:
    """A step is named for its call, so ebit(variant="operating") is a use of ebit."""
    return name.partition("(")[0]


def is_named(step: Step, role: str) -> bool:
    return isinstance(step, Named) and step.role == role


def moves_of(step: Step) -> tuple[Move, ...]:
    """The moves that affect the figure. A last move to TTM leaves a balance as it is, since the end date stays."""
    moves = step.where.moves
    return moves[:-1] if moves and moves[-1].to == "ttm" and step.shape.timing is Timing.BALANCE else moves


def label_of(step: Step, moves: Sequence[Move] | None = None) -> str:
    """Such as "opening equity", "prior revenue" or "revenue[3 years earlier]"."""
    if is_named(step, "parameter"):
        return name_of(step)
    label, qualifiers = name_of(step), [str(part) for part in (step.where.company, step.where.period) if part]
    for move in moves_of(step) if moves is None else moves:
        if move.to == "ttm":
            label = f"TTM {label}"
        elif move.count == 1 and move.to != "quarters_back":
            label = f"{'opening' if move.to == 'opening' else 'prior'} {label}"
        else:
            span = {"years_back": "year", "quarters_back": "quarter", "opening": "period"}[move.to]
            qualifiers.append(f"{move.count} {span}s earlier" if move.count > 1 else f"{move.count} {span} earlier")
    return f"{label}[{', '.join(qualifiers)}]" if qualifiers else label


def is_parameter(step: Step, given: dict[str, str]) -> bool:
    """One of the request's own, as opposed to a number that a recipe passes to another."""
    return is_named(step, "parameter") and given.get(name_of(step)) == step.text and step.shape.unit not in _COUNTING


def stand_ins(recipe: Recipe) -> dict[str, str]:
    """Parameter values that no recipe would write, so that their steps can be told from its constants."""
    numeric = {name: item.unit for name, item in recipe.parameters.items() if item.unit and item.unit not in _COUNTING}
    numbered = enumerate(numeric.items(), 2)
    return {name: f"{n}.7319%" if unit is Unit.PERCENT else f"{n}.7319" for n, (name, unit) in numbered}


def general_plan(
    catalogue: Catalogue, name: str, variant: str | None = None, params: Parameters | None = None
) -> tuple[Plan, dict[str, str]]:
    """A plan that needs no parameter values, and the stand-ins of the parameters that it leaves open."""
    recipe, given = catalogue.find(name), params or {}
    if not isinstance(recipe, Recipe):
        return catalogue.plan(name, variant, params), {}
    unset = {key: "1" if item.unit else key for key, item in recipe.parameters.items() if item.default is None}
    left_open = {key: text for key, text in stand_ins(recipe).items() if key not in given}
    return catalogue.plan(name, variant, {**unset, **left_open, **given}), left_open


def feeding(trace: Trace) -> list[int]:
    """The steps that made this result's number: no guards' tests, and no branches not taken."""
    steps = trace.plan.steps
    return reach([len(steps) - 1], lambda i: set(steps[i].unguarded).intersection(steps[i].decisive(trace.values)))


def reasons_of(result: Result) -> list[Remark]:
    """One remark for each sentence of `result.reason`."""
    return list({str(reason): reason for reason in result.remarks.reasons}.values())


def text_of(number: Decimal | None) -> str | None:
    return None if number is None else plain(number)


def variables(result: Result) -> list[Variable]:
    trace, groups = result.trace, dict[Hashable, list[int]]()
    steps = trace.plan.steps
    for index, step in enumerate(steps):
        is_sub_recipe = is_named(step, "recipe") and step.where in trace.spots and step is not steps[-1]
        if is_parameter(step, trace.plan.parameters):
            groups.setdefault(name_of(step), []).append(index)
        elif isinstance(step, Read) or is_sub_recipe:
            groups.setdefault((name_of(step), *_dates(trace, step)), []).append(index)
    return [_variable(result, indexes) for indexes in groups.values()]


def find_variable(result: Result, known: Sequence[Variable], written: str, catalogue: Catalogue) -> Variable:
    """A bare name is the figure of the period asked. A comparative must be named as one: "opening equity"."""
    definition = catalogue.find(written)
    names = {spelling(written), definition.name if definition else written}
    current = [v for v in known if v.distance is not Distance.COMPARATIVE]
    named = [v for v in current if {without_arguments(v.name), spelling(v.name)} & names]
    nearest = [v for v in named if v.distance == min(other.distance for other in named)]
    labelled = [v for v in known if spelling(v.label) == spelling(written)]
    if len(nearest) == 1:
        return nearest[0]
    if labelled:
        return labelled[0]
    if nearest:
        raise RequestError(f'"{written}" could be {" or ".join(v.label for v in nearest)}; write one of these')
    raise not_read(result, known, f'{result.name} does not read "{written[:80]}"')


def not_read(result: Result, known: Sequence[Variable], complaint: str) -> UnknownNameError:
    used = [variable.label for variable in known if in_use(variable, result)] or [v.label for v in known]
    return UnknownNameError(complaint, f"it reads {', '.join(dict.fromkeys(used)) or 'nothing'}")


def in_use(variable: Variable, result: Result) -> bool:
    return not set(variable.indexes).isdisjoint(result.trace.decisive)


def _dates(trace: Trace, step: Step) -> tuple[Hashable, ...]:
    reader, period = trace.spots[step.where]
    if not isinstance(period, Period):
        return reader.company, step.where
    return reader.company, period.end, None if step.shape.timing is Timing.BALANCE else period.start


def _variable(result: Result, indexes: list[int]) -> Variable:
    trace = result.trace
    first = min(indexes, key=lambda index: len(trace.plan.steps[index].where.moves))
    step, value = trace.plan.steps[first], trace.values[first]
    name, unit = name_of(step), step.shape.unit
    if is_named(step, "parameter"):
        return Variable(name, name, "parameter", "", tuple(indexes), unit, value, Distance.SAME_PERIOD, result.period)
    reader, period = trace.spots[step.where]
    if reader.company != result.company or period.end != result.period.end:
        distance = Distance.COMPARATIVE
    elif period.start != result.period.start and step.shape.timing is not Timing.BALANCE:
        distance = Distance.SAME_END
    else:
        distance = Distance.SAME_PERIOD
    if any(isinstance(other, OrZero) and other.operands[0] in indexes for other in trace.plan.steps) and value.omitted:
        value = Value(ZERO, omitted=True)
    role = "line item" if isinstance(step, Read) else "recipe"
    when = period.label if reader.company == result.company else f"{reader.company}, {period.label}"
    return Variable(name, label_of(step), role, when, tuple(indexes), unit, value, distance, period)
