"""A result's adjustments and what-ifs written out as steps, so that a workbook computes them too.

The filed figure becomes the input, each change a parameter that can be typed over, and the changed figure a working.
"""

from copy import copy
from decimal import Decimal
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.changes.effects import ChangedValue, Edit, Effect, Shift
from ...engine.compiler.steps import HERE, Apply, Constant, Named, OrZero, Read, Spot, Step, Where
from ...engine.core.ledger import Leaf
from ...engine.core.periods import PeriodSpec
from ...engine.core.remarks import phrase
from ...engine.core.units import PLAIN, Unit
from ...engine.core.values import Value, plain
from ...engine.evaluation.result import Result
from ...engine.evaluation.trace import Trace
from ...engine.language.operations import OPERATIONS
from ...engine.language.shapes import Shape, Timing
from ..render.comparability import short_name


class Lever(NamedTuple):
    """A change, as a parameter of the workbook."""

    name: str
    edit: Edit
    unit: Unit | None
    company: str
    case: str  # the what-if that it belongs to; none for an adjustment


def written_out(result: Result, levers: list[Lever]) -> Result:
    """The same result, by a plan in which every change is a step. Adds the changes to `levers`."""
    if ChangedValue not in map(type, result.trace.values):
        return result
    twin = copy(result)
    twin.trace = _Rewriting(result, levers).trace()
    return twin


class _Rewriting:
    def __init__(self, result: Result, levers: list[Lever]) -> None:
        self._levers = levers
        self._old, self._case = result.trace, result.scenario or "what-if"
        self._steps, self._values = list[Step](), list[Value]()
        self._spots, self._parameters = dict(result.trace.spots), dict(result.trace.plan.parameters)

    def trace(self) -> Trace:
        moved: list[int] = []  # the new number of each old step
        for step, value in zip(self._old.plan.steps, self._old.values, strict=True):
            step = replace(step, operands=tuple(moved[operand] for operand in step.operands))
            if isinstance(step, Read):
                moved.append(self._figure(step, value))
            elif isinstance(step, Named) and self._is_changed(step, value):
                assert isinstance(value, ChangedValue)
                moved.append(self._changed(step, step.operands[0], value, step.name.rpartition(" (")[0]))
            else:
                moved.append(self._add(step, value))
        plan = replace(self._old.plan, steps=tuple(self._steps), parameters=self._parameters)
        return Trace(plan, self._values, self._spots)

    def _is_changed(self, step: Named, value: Value) -> bool:
        """Itself, and not only in what it passes on."""
        passed_on = getattr(self._values[step.operands[0]], "effects", None)
        return isinstance(value, ChangedValue) and bool(value.effects) and value.effects is not passed_on

    def _add(self, step: Step, value: Value | None = None) -> int:
        self._steps.append(step)
        self._values.append(value or step.evaluate(self._values, self._spots))
        return len(self._steps) - 1

    def _figure(self, read: Read, value: Value) -> int:
        if not (isinstance(value, ChangedValue) and value.effects):
            return self._add(read, value)
        before = self._figure(read, value.before)
        if value.before.omitted:
            before = self._add(OrZero(text=read.text, shape=read.shape, where=read.where, operands=(before,)))
        return self._changed(read, before, value, read.text)

    def _changed(self, step: Step, before: int, value: ChangedValue, name: str) -> int:
        total, words = before, [name]
        for effect in value.effects:
            edit = effect.shift.edit
            if effect.replaces:
                total, words = self._lever(step, edit), []
            else:
                own = edit.item == name and effect.shift.before.number == self._values[before].number
                total = self._weighted(step, total, effect, self._amount(step, effect.shift, before if own else None))
            words.append(_in_words(effect, name))
        label = f"{name} ({'adjusted' if value.effects[0].shift.edit.reason else self._case})"
        text = " ".join(words).removeprefix("+ ")
        named = Named(text=text, shape=step.shape, where=step.where, operands=(total,), name=label, role="recipe")
        return self._add(named, value)

    def _weighted(self, step: Step, total: int, effect: Effect, amount: int) -> int:
        if (size := effect.weight.copy_abs()) != 1:
            amount = self._apply("multiply", step, amount, self._constant(size))
        return self._apply("add" if effect.weight > 0 else "subtract", step, total, amount)

    def _amount(self, step: Step, shift: Shift, met: int | None) -> int:
        """`met` is the step with the figure that the shift meets, if there is one yet."""
        lever, how = self._lever(step, shift.edit), shift.edit.change.how
        if how == "by":
            return lever
        met = self._figure(self._read(step, shift), shift.before) if met is None else met
        if how == "to":
            return self._apply("subtract", step, lever, met)
        return self._apply("multiply", step, self._apply("abs", step, met), lever)

    def _read(self, step: Step, shift: Shift) -> Read:
        """Of the edited figure, which the plan itself may not read."""
        edit, unit = shift.edit, shift.edit.unit or Unit.RATIO
        where = Where(step.where.company, PeriodSpec(edit.period.span, end=edit.period.end))
        self._spots[where] = Spot(self._spots[step.where].reader, edit.period)
        shape = Shape(unit.dimension, step.shape.timing, unit)
        return Read(text=edit.item, shape=shape, where=where, leaf=Leaf("metric", edit.item, unit))

    def _lever(self, step: Step, edit: Edit) -> int:
        """An adjustment is for one figure, whereas a what-if's change is the same for every company and period."""
        change, company = edit.change, short_name(self._spots[step.where].reader.company)
        if edit.reason:
            name = f"{company} {edit.period.label}: {edit.title} {'set to' if change.how == 'to' else 'adjusted by'}"
            name += f" ({edit.reason})"
        else:
            name = f"{self._case}: {edit.title} {'set to' if change.how == 'to' else 'changed by'}"
        unit = Unit.PERCENT if change.how == "by_share" else edit.unit
        self._levers.append(Lever(name, edit, unit, company, "" if edit.reason else self._case))
        self._parameters[name] = text = plain(change.number.value)
        shape = Shape(unit.dimension if unit else PLAIN, Timing.CONSTANT, unit)
        said = (
            (phrase("{file}, line {line}", file=PurePath(edit.place.file).name, line=edit.place.line),)
            if edit.reason
            else ()
        )
        value = Value(change.number.value, change.number.currency, notes=said)
        number = self._add(Constant(text=text, shape=shape, where=HERE, value=value))
        return self._add(Named(text=text, shape=shape, where=HERE, operands=(number,), name=name, role="parameter"))

    def _constant(self, number: Decimal) -> int:
        shape = Shape(PLAIN, Timing.CONSTANT)
        return self._add(Constant(text=plain(number), shape=shape, where=HERE, value=Value(number)))

    def _apply(self, operation: str, like: Step, *operands: int) -> int:
        texts = tuple(self._steps[operand].text for operand in operands)
        common = {"text": f"{operation}({', '.join(texts)})", "shape": like.shape, "where": like.where}
        return self._add(Apply(**common, operands=operands, operation=OPERATIONS[operation], operand_texts=texts))


def _in_words(effect: Effect, name: str) -> str:
    """Such as "+ the change to revenue, after tax at 21.0%"."""
    edit = effect.shift.edit
    what = edit.reason or ("its own change" if edit.item == name else f"the change to {edit.item}")
    taxed = "" if effect.tax_rate is None else f", with tax at {effect.tax_rate:.1%}"
    return f"{'-' if effect.weight < 0 else '+'} {what}{taxed}"
