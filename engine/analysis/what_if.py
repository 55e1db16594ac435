"""A result with some inputs changed. Every change is listed as an assumption, and none passes as filed.

A change replaces the value of the steps that it names. One that flows is made in an `EditedLedger`, and replaces
every line item that moves there.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal, DecimalException
from functools import partial
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..changes.definitions import Change, Changes, WhatIf, named_changes, parse_change
from ..changes.effects import ChangedValue, Edit, Effect, Shift
from ..changes.ledger import EditedLedger
from ..changes.ties import Ties
from ..compiler.catalogue import Catalogue
from ..compiler.steps import Named, Plan, Read, Step, reach
from ..core.actions import Action
from ..core.display import display, shown_change
from ..core.errors import RequestError, UnknownNameError
from ..core.periods import Period, PeriodSpec
from ..core.remarks import Remark, Wording, phrase
from ..core.values import EXACT, ZERO, Input, OriginCode, Value
from ..evaluation.exact import Ledgers, evaluate
from ..evaluation.result import Result
from ..language.definitions import Metric
from .variables import Distance, Variable, find_variable, in_use, label_of, not_read, variables

ASSUMED = "what-if"  # marks the title, the changed steps and the source of each changed input

_Override: TypeAlias = Callable[[Value], Value]


class WhatIfRemark(Wording):
    SCENARIO_DESCRIBED = "{name}: {description}"
    WHAT_IF_FIGURE = "{subject} for {period} is taken as {amount}, in place of {actual}"
    WHAT_IF_PARAMETER = "{subject} is taken as {amount}, in place of {actual}"
    WHAT_IF_CAUSE = "{subject} for {period} moves from {actual} to {amount}"
    WHAT_IF_UNREPORTED_CAUSE = "{subject} is not reported for {period}, and moves by {change}"
    WHAT_IF_TAX_RATE = "a change in pre-tax income is taxed at {rate}, the rate of {period}"
    WHAT_IF_UNTAXED = "a change in pre-tax income is not taxed, since {period} had a loss or no tax charge"
    WHAT_IF_OTHERS_HELD = "unchanged, since no line or subtotal follows another: {names}"
    WHAT_IF_OTHERS_UNREACHED = "unchanged, since no change reaches them: {names}"
    WHAT_IF_COULD_FLOW = "for {names} to move with {lines}, {remedy}"


class Scenario(Struct, frozen=True):
    """One plan for one company and period, ready to be evaluated with other figures."""

    catalogue: Catalogue
    plan: Plan
    ledgers: Ledgers
    period: PeriodSpec
    never_negative: Collection[str] = ()
    ties: Ties | None = None  # without them no change can flow

    def actual(self) -> Result:
        return evaluate(self.plan, self.ledgers, self.period)


def with_changes(scenario: Scenario, changes: Changes) -> Result:
    return WhatIfRun(scenario, WhatIf(named_changes(changes))).checked()


def changed(scenario: Scenario, actual: Result, changes: Sequence[tuple[Variable, Change]]) -> Result:
    return WhatIfRun(scenario, WhatIf(()), actual, changes).result()


class WhatIfRun:
    """One what-if on one result."""

    def __init__(
        self,
        scenario: Scenario,
        what_if: WhatIf,
        actual: Result | None = None,
        changes: Sequence[tuple[Variable, Change]] = (),
    ) -> None:
        self._scenario, self._what_if, self._actual = scenario, what_if, actual or scenario.actual()
        self._known = variables(self._actual) if what_if.changes else []
        self._direct = list(changes)
        self._edits: list[Edit] = []
        self._targets: dict[str, Variable | Metric] = {}  # by the name as written
        self.unread: dict[str, UnknownNameError] = {}  # the changes that do not bear on this result, and why not
        for name, text in what_if.changes if self._actual.period.end else ():
            self._add(name, text)

    def checked(self) -> Result:
        """For a change that was asked of this very result, and so must bear on it."""
        actual = self._actual
        if not self._what_if.changes:
            raise RequestError("a what-if needs a change, such as revenue=+10%")
        if actual.value is None and (not self._known or actual.period.end is None):
            return actual
        result = self.result()
        for error in self.unread.values():
            raise error
        for variable, change in self._direct:
            if variable.value.number is None and change.how != "to" and actual.value is not None:
                raise RequestError(f"{variable.label} has no value for {variable.period} to move; give it an amount")
        return result

    def result(self) -> Result:
        """With the changes that bear on it. The others are then in `unread`."""
        scenario, actual, said = self._scenario, self._actual, list[Remark]()
        if description := self._what_if.description:
            said.append(WhatIfRemark.SCENARIO_DESCRIBED(name=self._what_if.name, description=description))
        try:
            flowing = dict(self._flowing(said))
        except DecimalException:
            raise RequestError("a change is too large to compute; make it smaller") from None
        overrides: dict[int, _Override] = flowing | {
            index: partial(_changed_value, variable, change, said)
            for variable, change in self._direct
            for index in variable.indexes
        }
        steps = tuple(_marked(step) if index in overrides else step for index, step in enumerate(scenario.plan.steps))
        held, inner = list(self._held(overrides.keys())), overrides.get(len(steps) - 1, lambda value: value)

        def with_assumptions(value: Value) -> Value:
            """On the last step, so that they are listed whichever branches are taken."""
            value = inner(value)
            return replace(value, assumptions=(*said, *held, *value.assumptions))

        plan = replace(scenario.plan, steps=steps, title=f"{scenario.plan.title} ({ASSUMED})")
        result = evaluate(plan, scenario.ledgers, scenario.period, overrides | {len(steps) - 1: with_assumptions})
        result.base, result.scenario = actual, self._what_if.name
        self._check(result)
        return result

    def _add(self, name: str, text: str) -> None:
        metric, ties = self._scenario.catalogue.find(name), self._scenario.ties
        try:
            target = find_variable(self._actual, self._known, name, self._scenario.catalogue)
        except UnknownNameError as error:
            self.unread[name] = error
            if not (isinstance(metric, Metric) and ties and self._followers(metric.name)):
                return
            target = metric
            if not self._what_if.flow:
                remedy = phrase(
                    "{reads}. For the subtotals above it to move, {how}", reads=error.remedy, how=Action.LET_FLOW()
                )
                error.reword(error.cause, remedy)
                self._targets[name] = target
                return
            del self.unread[name]
        label = target.label if isinstance(target, Variable) else target.name
        if any(target is other for other in self._targets.values()):
            raise RequestError(f"{label} is changed twice; give one change for it")
        self._targets[name] = target
        if self._what_if.flow and (figure := self._line_item(target)):
            metric, period = figure
            currency = self._currency(metric, period)
            change = parse_change(text, label, metric.unit, currency)
            self._edits.append(Edit(metric.name, metric.title, metric.unit, period, change, flow=True))
        elif isinstance(target, Variable):
            self._direct.append((target, parse_change(text, label, target.unit, target.value.currency)))

    def _own_items(self) -> Iterator[tuple[Variable, Read, Period]]:
        """The line items that the result reads of the company asked about."""
        trace = self._actual.trace
        for variable in self._known:
            step = trace.plan.steps[min(variable.indexes, key=lambda index: len(trace.plan.steps[index].where.moves))]
            if isinstance(step, Read) and step.leaf.tool == "metric":
                reader, period = trace.spots[step.where]
                if reader.company == self._actual.company and isinstance(period, Period):
                    yield variable, step, period

    def _followers(self, line: str) -> list[tuple[Variable, Period]]:
        """The figures of the period that move with the line when it flows, those nearest in time first."""
        ties = self._scenario.ties
        own = ((variable, period) for variable, _, period in self._own_items() if variable.name != line)
        found = [each for each in own if ties and ties.follows(each[0].name, line)]
        return sorted((each for each in found if each[0].distance < Distance.COMPARATIVE), key=lambda e: e[0].distance)

    def _line_item(self, target: Variable | Metric) -> tuple[Metric, Period] | None:
        """A line that the result does not read is changed over the period for which it reads what follows."""
        if isinstance(target, Metric):
            return target, self._followers(target.name)[0][1]
        metrics = self._scenario.catalogue.metrics
        found = ((metrics[step.leaf.name], period) for each, step, period in self._own_items() if each is target)
        return next((each for each in found if each[0].statement != "market"), None)

    def _currency(self, metric: Metric, period: Period) -> str | None:
        ledger = self._edited(())
        return ledger.read(ledger.leaf(metric.name), period).currency

    def _edited(self, edits: Sequence[Edit]) -> EditedLedger:
        assert self._scenario.ties
        return EditedLedger(self._scenario.ledgers[None], edits, self._scenario.ties)

    def _flowing(self, said: list[Remark]) -> Iterator[tuple[int, _Override]]:
        if not self._edits:
            return
        ledger = self._edited(self._edits)
        unshown = {shift.edit: shift for shift in ledger.shifts}
        for variable, step, period in self._own_items():
            before = self._actual.trace.values[variable.indexes[0]]
            own = next((edit for edit in self._edits if ledger.is_own(edit, variable.name, period)), None)
            met = variable.value if own and before.omitted else before  # a line that the recipe takes as zero
            value = ledger.changed(step.leaf, period, met)
            if value is met or not isinstance(value, ChangedValue):
                continue
            if own and in_use(variable, self._actual):
                unshown.pop(own, None)
            if value.number is not None:
                written = own.change.written if own and len(value.effects) == 1 else _through(value, variable)
                rates = tuple(_tax_rate(effect) for effect in value.effects if effect.tax_rate is not None)
                value = _worded(variable, replace(value, before=before), written)
                value = replace(value, assumptions=(*rates, *value.assumptions))
            yield from ((index, lambda _, value=value: value) for index in variable.indexes)
        said += filter(None, map(self._cause, unshown.values()))

    def _cause(self, shift: Shift) -> Remark | None:
        """Of a changed line that the result does not read itself."""
        edit, old, currency = shift.edit, shift.before.number, shift.before.currency
        about = {"subject": edit.item, "period": edit.period.label}
        if old is None:
            return WhatIfRemark.WHAT_IF_UNREPORTED_CAUSE(**about, change=edit.change.written) if shift.amount else None
        new = edit.change.applied(old)
        self._refuse_negative(edit.item, edit.item, new)
        amount = display(new, edit.unit, currency) + _bracketed(edit.change.written)
        return WhatIfRemark.WHAT_IF_CAUSE(**about, actual=display(old, edit.unit, currency), amount=amount)

    def _held(self, overridden: Collection[int]) -> Iterator[Remark]:
        """The line items that the result uses in their own right, and not merely as parts of something changed."""
        steps, values = self._actual.trace.plan.steps, self._actual.trace.values
        replaced = {index for variable, _ in self._direct for index in variable.indexes}
        used = reach([len(steps) - 1], lambda index: () if index in replaced else steps[index].decisive(values))
        read = (index for index in used if isinstance(steps[index], Read) and values[index].number is not None)
        held = dict.fromkeys(label_of(steps[index]) for index in read if index not in overridden)
        if held:
            wording = WhatIfRemark.WHAT_IF_OTHERS_UNREACHED if self._what_if.flow else WhatIfRemark.WHAT_IF_OTHERS_HELD
            yield wording(names=", ".join(held))
        above = {
            target.name: [variable.label for variable, _ in self._followers(target.name) if variable.label in held]
            for target in self._targets.values()
        }
        if not self._what_if.flow and (lines := [line for line in above if above[line]]):
            names = ", ".join(dict.fromkeys(name for line in lines for name in above[line]))
            yield WhatIfRemark.WHAT_IF_COULD_FLOW(names=names, lines=", ".join(lines), remedy=Action.LET_FLOW())

    def _check(self, result: Result) -> None:
        actual = self._actual
        for name, target in self._targets.items():
            if isinstance(target, Metric):
                continue
            moved = [target, *(each for each, _ in self._followers(target.name) if self._what_if.flow)]
            if not any(in_use(variable, each) for variable in moved for each in (actual, result)):
                complaint = f"{actual.name} does not use {target.label} for this company and period"
                self.unread[name] = not_read(actual, self._known, complaint)
            else:
                self._refuse_negative(target.name, target.label, result.trace.values[target.indexes[0]].number)

    def _refuse_negative(self, item: str, label: str, number: Decimal | None) -> None:
        if item in self._scenario.never_negative and (number or ZERO) < 0:
            raise RequestError(f"{label} cannot be negative; make the change smaller")


def _marked(step: Step) -> Step:
    """So that an explanation does not show a changed figure as the outcome of its formula."""
    if not isinstance(step, Named):
        return step
    role = "node" if step.role == "parameter" else step.role  # a parameter would list its old value as assumed
    return replace(step, name=f"{step.name} ({ASSUMED})", text=f"assumed, in place of {step.text}", role=role)


def _changed_value(variable: Variable, change: Change, said: list[Remark], value: Value) -> Value:
    old = variable.value.number if value.omitted else value.number
    if old is None and change.how != "to":
        return value
    try:
        new = change.applied(old or ZERO)
    except DecimalException:
        raise RequestError(f"the change to {variable.label} is too large to compute; make it smaller") from None
    effects: tuple[Effect, ...] = ()
    if isinstance(variable.dates, Period):
        met = value if old is value.number else Value(old)
        shift = Shift(Edit(variable.name, variable.label, variable.unit, variable.dates, change), met)
        effects = (Effect(shift, replaces=change.how == "to"),)
    moved = ChangedValue(new, value.currency or change.number.currency, before=value, effects=effects)
    worded = _worded(variable, moved, change.written)
    said.append(worded.assumptions[-1])
    return worded


def _worded(variable: Variable, value: ChangedValue, written: str) -> Value:
    """The assumption that it is changed comes last, where a trace looks for it."""
    before, number = value.before, value.number or ZERO
    actual = "no value" if before.number is None else variable.show(before.number)
    amount = display(number, variable.unit, value.currency) + _bracketed(written)
    wording = WhatIfRemark.WHAT_IF_FIGURE if variable.period else WhatIfRemark.WHAT_IF_PARAMETER
    assumption = wording(subject=variable.name, period=variable.period, amount=amount, actual=actual)
    if variable.role != "line item":
        return replace(value, notes=before.notes, assumptions=(assumption,))
    figure = before.input and _assumed(before.input, number, assumption)
    return replace(value, input=figure, notes=before.notes, assumptions=(*before.assumptions, assumption))


def _bracketed(text: str) -> str:
    return f" ({text})" if text else ""


def _through(value: ChangedValue, variable: Variable) -> str:
    """Such as "-2,262 million USD through revenue"."""
    step = EXACT.subtract(value.number or ZERO, value.before.number or ZERO)
    lines = dict.fromkeys(effect.shift.edit.item for effect in value.effects)
    return f"{shown_change(step, variable.unit, value.currency)} through {', '.join(lines)}"


def _tax_rate(effect: Effect) -> Remark:
    period = effect.shift.edit.period.label
    if not effect.tax_rate:
        return WhatIfRemark.WHAT_IF_UNTAXED(period=period)
    return WhatIfRemark.WHAT_IF_TAX_RATE(rate=f"{effect.tax_rate:.1%}", period=period)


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
