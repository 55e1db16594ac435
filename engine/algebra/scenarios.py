"""A result with some inputs changed. Every change is listed as an assumption, and none passes as filed."""

from collections.abc import Callable, Collection, Sequence
from decimal import Decimal, DecimalException
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ..catalogue import Catalogue
from ..display import display
from ..errors import RequestError
from ..evaluation import Ledgers, evaluate
from ..periods import PeriodSpec
from ..plan import Named, Plan, Read, Step
from ..result import Result
from ..values import ZERO, Input, Value
from .changes import Change, Changes, named_changes, parse_change
from .inputs import Variable, find_variable, in_use, label_of, not_read, reach, variables

ASSUMED = "what-if"


class Scenario(Struct, frozen=True):
    """One plan for one company and period, ready to be evaluated with other figures."""

    catalogue: Catalogue
    plan: Plan
    ledgers: Ledgers
    period: PeriodSpec
    never_negative: Collection[str] = ()

    def actual(self) -> Result:
        return evaluate(self.plan, self.ledgers, self.period)


def what_if(case: Scenario, changes: Changes) -> Result:
    actual = case.actual()
    known, wanted = variables(actual), named_changes(changes)
    if not wanted:
        raise RequestError("a what-if needs a change, such as revenue=+10%")
    if actual.value is None and (not known or actual.period.end is None):
        return actual
    parsed: list[tuple[Variable, Change]] = []
    for name, amount in wanted:
        variable = find_variable(actual, known, name, case.catalogue)
        if any(variable is other for other, _ in parsed):
            raise RequestError(f"{variable.label} is changed twice; give one change for it")
        parsed.append((variable, parse_change(amount, variable)))
    result = changed(case, actual, parsed)
    for variable, change in parsed:
        old = variable.value.number
        if not in_use(variable, actual) and not in_use(variable, result):
            raise not_read(actual, known, f"{actual.name} does not use {variable.label} for this company and period")
        if old is None and change.how != "to" and actual.value is not None:
            raise RequestError(f"{variable.label} has no value for {variable.period} to move; give it an amount")
        if variable.name in case.never_negative and (result.trace.values[variable.indexes[0]].number or ZERO) < 0:
            raise RequestError(f"{variable.label} cannot be negative; make the change smaller")
    return result


def changed(case: Scenario, actual: Result, changes: Sequence[tuple[Variable, Change]]) -> Result:
    assumptions: list[str] = []
    overrides: dict[int, Callable[[Value], Value]] = {
        index: partial(_changed_value, variable, change, assumptions)
        for variable, change in changes
        for index in variable.indexes
    }
    steps = tuple(_marked(step) if index in overrides else step for index, step in enumerate(case.plan.steps))
    held = _held(actual, overrides.keys())
    still = [f"unchanged, since no line or subtotal follows another: {', '.join(held)}"] if held else []
    inner = overrides.get(len(steps) - 1, lambda value: value)

    def with_assumptions(value: Value) -> Value:
        """On the last step, so that they are listed whichever branches are taken."""
        value = inner(value)
        return replace(value, assumptions=(*assumptions, *still, *value.assumptions))

    plan = replace(case.plan, steps=steps, title=f"{case.plan.title} ({ASSUMED})")
    return evaluate(plan, case.ledgers, case.period, overrides | {len(steps) - 1: with_assumptions})


def _held(actual: Result, overridden: Collection[int]) -> list[str]:
    """The line items that the result uses in their own right, and not merely as parts of something changed."""
    steps, values = actual.trace.plan.steps, actual.trace.values
    used = reach([len(steps) - 1], lambda index: () if index in overridden else steps[index].decisive(values))
    read = (index for index in used if isinstance(steps[index], Read) and values[index].number is not None)
    return list(dict.fromkeys(label_of(steps[index]) for index in read if index not in overridden))


def _marked(step: Step) -> Step:
    """So that an explanation does not show a changed figure as the outcome of its formula."""
    if not isinstance(step, Named):
        return step
    role = "node" if step.role == "parameter" else step.role  # or its old value would be listed as assumed
    return replace(step, name=f"{step.name} ({ASSUMED})", text=f"assumed, in place of {step.text}", role=role)


def _changed_value(variable: Variable, change: Change, assumptions: list[str], value: Value) -> Value:
    old = variable.value.number if value.omitted else value.number
    if old is None and change.how != "to":
        return value
    try:
        new = change.applied(old or ZERO)
    except DecimalException:
        raise RequestError(f"the change to {variable.label} is too large to compute; make it smaller") from None
    period = f" for {variable.period}" if variable.period else ""
    was = "in place of no value" if value.number is None else f"in place of {variable.show(value.number)}"
    currency = value.currency or change.number.currency
    amount = display(new, variable.unit, currency) + (f" ({change.written})" if change.written else "")
    assumption = f"{variable.name}{period} is taken as {amount}, {was}"
    assumptions.append(assumption)
    figure = _assumed(value.input, new, assumption) if value.input and variable.role == "line item" else None
    return Value(new, currency, figure, value.notes, (assumption,))


def _assumed(filed: Input, number: Decimal, assumption: str) -> Input:
    """It cites no filing itself. The figure that it replaces stays as its part."""
    return Input(
        filed.metric,
        filed.company,
        filed.start,
        filed.end,
        number,
        ASSUMED,
        "an assumption",
        filed.currency,
        derivation=f"{ASSUMED}: {assumption}",
        parts=filed.parts or (filed,),
    )
