"""A result with some inputs changed. Every change is listed as an assumption, and none passes as filed."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal, DecimalException
from functools import partial
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..compiler.catalogue import Catalogue
from ..compiler.steps import Named, Plan, Read, Step, reach
from ..core.display import display
from ..core.errors import FormulaError, RequestError
from ..core.periods import PeriodSpec
from ..core.remarks import Remark, Wording
from ..core.units import PLAIN, Unit
from ..core.values import EXACT, ZERO, Input, OriginCode, Value
from ..evaluation.exact import Ledgers, evaluate
from ..evaluation.result import Result
from ..language.parser import parse_formula
from ..language.syntax import Number
from .variables import Variable, find_variable, in_use, label_of, not_read, variables

ASSUMED = "what-if"  # marks the title, the changed steps and the source of each changed input

Amount: TypeAlias = str | int | float | Decimal
Changes: TypeAlias = Mapping[str, Amount] | Iterable[str] | str

_POINTS = re.compile(r"(?<=[\d ])(pp|pts?|points?)$", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])")


class WhatIfRemark(Wording):
    WHAT_IF_FIGURE = "{subject} for {period} is taken as {amount}, in place of {actual}"
    WHAT_IF_PARAMETER = "{subject} is taken as {amount}, in place of {actual}"
    WHAT_IF_OTHERS_HELD = "unchanged, since no line or subtotal follows another: {names}"


class Change(Struct, frozen=True):
    """As people write it: 400 billion is "to", -2 billion and +1.5 points are "by", and +10% is "by_share"."""

    how: Literal["to", "by", "by_share"]
    number: Number
    written: str  # empty for "to"

    def applied(self, old: Decimal) -> Decimal:
        """A share is of the figure's size, so that +10% raises a loss towards zero and -10% deepens it."""
        if self.how == "to":
            return self.number.value
        step = EXACT.multiply(old.copy_abs(), self.number.value) if self.how == "by_share" else self.number.value
        return EXACT.add(old, step)


class Scenario(Struct, frozen=True):
    """One plan for one company and period, ready to be evaluated with other figures."""

    catalogue: Catalogue
    plan: Plan
    ledgers: Ledgers
    period: PeriodSpec
    never_negative: Collection[str] = ()

    def actual(self) -> Result:
        return evaluate(self.plan, self.ledgers, self.period)


def with_changes(scenario: Scenario, changes: Changes) -> Result:
    actual = scenario.actual()
    known, wanted = variables(actual), _named_changes(changes)
    if not wanted:
        raise RequestError("a what-if needs a change, such as revenue=+10%")
    if actual.value is None and (not known or actual.period.end is None):
        return actual
    parsed: list[tuple[Variable, Change]] = []
    for name, amount in wanted:
        variable = find_variable(actual, known, name, scenario.catalogue)
        if any(variable is other for other, _ in parsed):
            raise RequestError(f"{variable.label} is changed twice; give one change for it")
        parsed.append((variable, _parse_change(amount, variable)))
    result = changed(scenario, actual, parsed)
    for variable, change in parsed:
        old = variable.value.number
        if not in_use(variable, actual) and not in_use(variable, result):
            raise not_read(actual, known, f"{actual.name} does not use {variable.label} for this company and period")
        if old is None and change.how != "to" and actual.value is not None:
            raise RequestError(f"{variable.label} has no value for {variable.period} to move; give it an amount")
        if variable.name in scenario.never_negative and (result.trace.values[variable.indexes[0]].number or ZERO) < 0:
            raise RequestError(f"{variable.label} cannot be negative; make the change smaller")
    return result


def changed(scenario: Scenario, actual: Result, changes: Sequence[tuple[Variable, Change]]) -> Result:
    assumptions: list[Remark] = []
    overrides: dict[int, Callable[[Value], Value]] = {
        index: partial(_changed_value, variable, change, assumptions)
        for variable, change in changes
        for index in variable.indexes
    }
    steps = tuple(_marked(step) if index in overrides else step for index, step in enumerate(scenario.plan.steps))
    held = _held(actual, overrides.keys())
    still = [WhatIfRemark.WHAT_IF_OTHERS_HELD(names=", ".join(held))] if held else []
    inner = overrides.get(len(steps) - 1, lambda value: value)

    def with_assumptions(value: Value) -> Value:
        """On the last step, so that they are listed whichever branches are taken."""
        value = inner(value)
        return replace(value, assumptions=(*assumptions, *still, *value.assumptions))

    plan = replace(scenario.plan, steps=steps, title=f"{scenario.plan.title} ({ASSUMED})")
    return evaluate(plan, scenario.ledgers, scenario.period, overrides | {len(steps) - 1: with_assumptions})


def _named_changes(changes: Changes) -> list[tuple[str, Amount]]:
    """From a mapping, or from texts such as "revenue=+10%"."""
    if isinstance(changes, Mapping):
        return [(str(name), amount) for name, amount in changes.items()]
    pairs = []
    for text in [changes] if isinstance(changes, str) else changes:
        # The name may hold an equals sign of its own, as in ebit(variant="operating").
        start = text.rfind(")") + 1
        name, equals, amount = text[start:].partition("=")
        if not equals or not (text[:start] + name).strip():
            raise RequestError(f'"{text[:60]}" is not a change; write revenue=+10% or revenue=400 billion')
        pairs.append(((text[:start] + name).strip(), amount))
    return pairs


def _parse_change(amount: Amount, variable: Variable) -> Change:
    """Text with a sign moves the figure. Anything else, a Python number included, replaces it."""
    written = amount.strip().replace("−", "-") if isinstance(amount, str) else f"={amount}"
    name, unit, currency = variable.label, variable.unit, variable.value.currency
    if not written.startswith(("+", "-")):
        return Change("to", amount_for(written.removeprefix("="), name, unit, currency), "")
    if not written.endswith("%"):
        return Change("by", amount_for(_POINTS.sub("%", written), name, unit, currency), written)
    if unit is Unit.PERCENT:
        points = f"{written[:-1].strip()} points"
        raise RequestError(f'{name} is a percentage, so "{written}" is ambiguous; write {points}, or the new value')
    return Change("by_share", amount_for(written, name, Unit.PERCENT, None), written)


def amount_for(amount: Amount, name: str, unit: Unit | None, currency: str | None) -> Number:
    """A number that is to stand for `name`, and so must be in its unit."""
    written = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), str(amount).strip())
    try:
        number = parse_formula(written)
    except FormulaError:
        number = None
    if not isinstance(number, Number):
        raise RequestError(f'"{written[:60]}" is not an amount for {name}; write one like 3.5, 15% or 400 billion')
    if unit is Unit.PERCENT and number.unit is None and number.value.copy_abs() >= 1:
        raise RequestError(f"{name} is a percentage, so {written} is ambiguous; write {written}%")
    priced = unit is Unit.MONEY_PER_SHARE and number.unit is Unit.MONEY
    if number.unit and not priced and number.unit.dimension != (unit.dimension if unit else PLAIN):
        remedy = "a relative change needs its sign, as in +10%" if number.unit is Unit.PERCENT else "give it that unit"
        raise RequestError(f'{name} is in {unit}, and "{written}" is not; {remedy}')
    if currency and number.currency not in (None, currency):
        raise RequestError(f"{name} is in {currency}, not {number.currency}; give the amount in {currency}")
    return number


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
    role = "node" if step.role == "parameter" else step.role  # a parameter would list its old value as assumed
    return replace(step, name=f"{step.name} ({ASSUMED})", text=f"assumed, in place of {step.text}", role=role)


def _changed_value(variable: Variable, change: Change, assumptions: list[Remark], value: Value) -> Value:
    old = variable.value.number if value.omitted else value.number
    if old is None and change.how != "to":
        return value
    try:
        new = change.applied(old or ZERO)
    except DecimalException:
        raise RequestError(f"the change to {variable.label} is too large to compute; make it smaller") from None
    actual = "no value" if value.number is None else variable.show(value.number)
    currency = value.currency or change.number.currency
    amount = display(new, variable.unit, currency) + (f" ({change.written})" if change.written else "")
    wording = WhatIfRemark.WHAT_IF_FIGURE if variable.period else WhatIfRemark.WHAT_IF_PARAMETER
    assumption = wording(subject=variable.name, period=variable.period, amount=amount, actual=actual)
    assumptions.append(assumption)
    figure = _assumed(value.input, new, assumption) if value.input and variable.role == "line item" else None
    return Value(new, currency, figure, value.notes, (assumption,))


def _assumed(filed: Input, number: Decimal, assumption: Remark) -> Input:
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
        origin_code=OriginCode.WHAT_IF,
    )
