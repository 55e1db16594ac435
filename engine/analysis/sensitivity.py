"""How a result responds to each input, at today's figures."""

from collections.abc import Sequence
from decimal import Context, Decimal
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ..compiler.aggregate import Aggregate
from ..compiler.steps import Apply, FirstOf, If, OrZero, PerYear, Require, Step
from ..core.budget import spend
from ..core.display import display, shown_change
from ..core.tabular import data_frame, html_table
from ..core.values import EXACT, ONE, ZERO, Value
from ..evaluation.result import Result
from .sympy_process import call_sympy
from .terms import PlanTerm, number, same_as, symbol, terms_of
from .variables import Variable, feeding, text_of, variables

if TYPE_CHECKING:
    import pandas

_NUDGE = Decimal("1e-12")  # the share by which an input is moved to see whether it sits on a threshold
_WITHOUT_NOISE = Context(prec=20)
_TESTS = {"less", "less_or_equal", "greater", "greater_or_equal", "equal", "not_equal", "and", "or", "not"}


class Sensitivity(Struct, frozen=True):
    name: str
    value: Decimal
    display: str
    derivative: Decimal | None  # None at a threshold, where the result jumps or bends
    elasticity: Decimal | None  # the result's relative change over the input's; None if the result is zero

    @property
    def one_percent(self) -> Decimal | None:
        """What the result gains, to first order, when the input rises by 1% of its size."""
        if self.derivative is None:
            return None
        return EXACT.divide(EXACT.multiply(self.derivative, self.value.copy_abs()), 100)

    def to_dict(self) -> dict[str, Any]:
        numbers = {key: text_of(getattr(self, key)) for key in ("value", "derivative", "elasticity", "one_percent")}
        return {"name": self.name, "display": self.display} | numbers


class Sensitivities(Struct, frozen=True):
    result: Result
    inputs: list[Sensitivity]  # the most influential first

    HEADINGS = ("Input", "Value", "Elasticity", "Effect of +1%", "Derivative")

    def rows(self) -> list[tuple[str, ...]]:
        return [(item.name, item.display, *self._slopes(item)) for item in self.inputs]

    def _slopes(self, item: Sensitivity) -> tuple[str, str, str]:
        if item.one_percent is None:
            return "none", "at a threshold", "none"
        elasticity = "none" if item.elasticity is None else display(item.elasticity, None)
        effect = shown_change(item.one_percent, self.result.unit, self.result.currency)
        return elasticity, effect, f"{float(item.derivative or 0):.4g}"

    def to_dict(self) -> dict[str, Any]:
        return self.result.to_dict(inputs=False) | {"sensitivities": [item.to_dict() for item in self.inputs]}

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each input."""
        columns = ("name", "value", "elasticity", "one_percent", "derivative")
        rows = ([getattr(item, column) for column in columns] for item in self.inputs)
        return data_frame(columns, rows, numbers=columns[1:]).set_index("name")

    def _repr_html_(self) -> str:
        result = self.result
        return html_table(f"{result.heading}: {result.display}", [self.HEADINGS], self.rows(), result.details())

    def __str__(self) -> str:
        heading, *details = str(self.result).split("\n")
        rows = (f"  {row[0]} ({row[1]}): elasticity {row[2]}; +1% gives {row[3]}" for row in self.rows())
        return "\n".join([heading, *rows, *details])


def sensitivities(result: Result) -> Sensitivities:
    if result.value is None:
        return Sensitivities(result, [])
    steps, values, order = result.trace.plan.steps, result.trace.values, feeding(result.trace)
    used = set(order)
    inputs = [
        variable
        for variable in variables(result)
        if variable.role != "recipe"
        and values[variable.indexes[0]].number is not None
        and not used.isdisjoint(variable.indexes)
    ]
    terms = terms_of(steps, {})
    for index in order:
        terms[index] = _branch_taken(steps[index], values, index) or terms[index]
    for position, variable in enumerate(inputs):
        for index in variable.indexes:
            terms[index] = symbol(str(position))
    slopes = call_sympy("derivatives", terms, {str(n): variable.value.number for n, variable in enumerate(inputs)})
    found = [
        _sensitivity(variable, None if _at_threshold(result, order, variable) else slopes[str(n)], result.value)
        for n, variable in enumerate(inputs)
    ]
    return Sensitivities(result, sorted(found, key=lambda item: (-(item.one_percent or ZERO).copy_abs(), item.name)))


def _branch_taken(step: Step, values: Sequence[Value], index: int) -> PlanTerm | None:
    """What a step that chooses amounts to near these values. None for the others."""
    own = values[index].number
    if own is None:
        return number(0)  # the result has a value, so this is a line that `or_zero` takes as zero
    if isinstance(step, If | FirstOf):
        return same_as(step.decisive(values)[-1])
    if isinstance(step, OrZero):
        return same_as(step.operands[0])
    if isinstance(step, PerYear | Aggregate) or step.op in _TESTS:
        return number(own)
    if step.op in ("min", "max", "abs"):
        taken = next((operand for operand in step.operands if values[operand].number == own), None)
        return PlanTerm("negate", step.operands) if taken is None else same_as(taken)
    return None


def _at_threshold(result: Result, order: Sequence[int], variable: Variable) -> bool:
    """Whether the smallest move of the input, either way, takes another branch."""
    steps, now = result.trace.plan.steps, variable.value.number or ZERO
    nudge = EXACT.multiply(now.copy_abs() or ONE, _NUDGE)
    branches = []
    for moved in (EXACT.subtract(now, nudge), now, EXACT.add(now, nudge)):
        spend(len(order))
        values = list(result.trace.values)
        for index in order:
            if index in variable.indexes:
                values[index] = Value(moved, variable.value.currency)
            elif isinstance(step := steps[index], Require):
                values[index] = values[step.operands[0]]
            elif step.operands:
                values[index] = step.evaluate(values, result.trace.spots)
        branches.append([_branch_taken(steps[i], values, i) for i in order if isinstance(steps[i], Apply | If)])
    return not branches[0] == branches[1] == branches[2]


def _sensitivity(variable: Variable, derivative: Decimal | None, outcome: Decimal) -> Sensitivity:
    now, elasticity = variable.value.number or ZERO, None
    if derivative is not None and outcome:
        # The last digits are the rounding of the result, and would turn an elasticity of 1 into 0.999…
        elasticity = _WITHOUT_NOISE.divide(EXACT.multiply(derivative, now), outcome).normalize(_WITHOUT_NOISE)
    return Sensitivity(variable.label, now, variable.show(now), derivative, elasticity)
