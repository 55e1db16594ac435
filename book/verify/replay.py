"""Checks a saved result against itself. Its trace becomes the engine's own steps again, and is run."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from ...engine.compiler.steps import (
    HERE,
    STEP_KINDS,
    Apply,
    Constant,
    Convert,
    FirstOf,
    If,
    Named,
    OrZero,
    PerYear,
    Read,
    Require,
    Step,
    Suits,
)
from ...engine.core.display import display
from ...engine.core.units import MONEY, PLAIN, Unit
from ...engine.core.values import Status, Value, plain
from ...engine.evaluation.exact import without_ledger
from ...engine.language.operations import OPERATIONS
from ...engine.language.shapes import Shape, Timing
from .saved import Difference, SavedInput, SavedLine, SavedResult, SavedStep, same, shown

_KINDS = STEP_KINDS
_UNITS = {unit.value: unit for unit in Unit}
_OPERANDS = {Constant: 0, Read: 0, PerYear: 0, Named: 1, OrZero: 1, Suits: 1, Require: 2, Convert: 2, If: 3}


def contradictions(saved: SavedResult) -> list[Difference]:
    """Where the file disagrees with itself. Steps that are wrong only because an earlier one is are left out."""
    found = [*_in_heading(saved), *_in_tree(saved)]
    if saved.trace is None:
        return found
    if malformed := [fault for place, row in enumerate(saved.trace) for fault in _malformed(saved, place, row)]:
        return [*malformed, *found]
    return [*_in_trace(saved, saved.trace), *found]


def _in_heading(saved: SavedResult) -> Iterator[Difference]:
    if (saved.value is None) == (saved.status is Status.OK):
        yield Difference("status", f"is {saved.status}, but value is {shown(saved.value)}")
    elif saved.display != (expected := _display(saved.value, saved.status, saved.unit, saved.currency)):
        yield Difference("display", f"is {shown(saved.display)}, but value is {shown(saved.value)}, or {expected}")
    for place, figure in enumerate(saved.inputs or ()):
        if figure.company == saved.company.name and (figure.filed or date.min) > (saved.as_of or date.max):
            yield Difference(f"inputs[{place}].filed", f"is {figure.filed}, which is after as_of, {saved.as_of}")


def _display(number: str | None, status: Status, unit: Unit | None, currency: str | None) -> str:
    return status.replace("_", " ") if number is None else display(Decimal(number), unit, currency)


def _display_of(row: SavedStep) -> str:
    return _display(row.value, row.status, _UNITS.get(row.unit), row.currency)


def _in_tree(saved: SavedResult) -> Iterator[Difference]:
    """An explanation only repeats the trace, so each figure in it must be one of the trace's."""
    if saved.tree is None or saved.trace is None:
        return
    displays = {_display_of(row) for row in saved.trace}
    displays |= {row.text for row in saved.trace if row.role == "parameter"}
    inputs = set(saved.inputs or ())
    pending: list[tuple[str, SavedLine]] = [("tree", saved.tree)]
    while pending:
        place, line = pending.pop()
        if line.display not in displays:
            yield Difference(f"{place}.display", f"is {shown(line.display)}, which no step of the trace gives")
        if line.input and line.input not in inputs:
            yield Difference(f"{place}.input", f"{shown(line.input.metric)} is not as inputs has it")
        pending += ((f"{place}.children[{number}]", child) for number, child in enumerate(line.children))


def _malformed(saved: SavedResult, place: int, row: SavedStep) -> Iterator[Difference]:
    at, operation = f"trace[{place}]", OPERATIONS.get(row.op)
    if operation:
        count = None if operation.roles[0].startswith("*") else len(operation.roles)
    elif row.op in _KINDS:
        count = _OPERANDS.get(_KINDS[row.op])
    else:
        yield Difference(f"{at}.op", f'"{shown(row.op)}" is not an operation')
        return
    if row.id != place:
        yield Difference(f"{at}.id", f"is {row.id}, so steps were added, removed or moved")
    elif not all(0 <= operand < place for operand in row.operands):
        yield Difference(f"{at}.operands", "are not all earlier steps")
    if not row.operands if count is None else len(row.operands) != count:
        yield Difference(f"{at}.operands", f"{row.op} cannot take {len(row.operands)} of them")
    if (row.value is None) == (row.status is Status.OK):
        yield Difference(f"{at}.status", f"is {row.status}, but the step's value is {shown(row.value)}")
    if row.input is not None and not 0 <= row.input < len(saved.inputs or ()):
        yield Difference(f"{at}.input", f"inputs has no entry {row.input}")
    if row.assumed and row.assumed not in saved.assumptions and saved.value is not None:
        yield Difference(f"{at}.assumed", "is not among the assumptions")
    elif row.assumed and f" is taken as {_display_of(row)}" not in row.assumed:
        yield Difference(f"{at}.value", f"is {shown(row.value)}, but the assumption is that {shown(row.assumed)}")


def _in_trace(saved: SavedResult, rows: Sequence[SavedStep]) -> Iterator[Difference]:
    inputs = saved.inputs or ()
    cited = {row.id: (row.input, inputs[row.input]) for row in rows if row.input is not None}
    disputed = {
        place: Value(Decimal(figure.value), figure.currency)
        for place, (_, figure) in cited.items()
        if _gist(rows[place].outcome) != (Decimal(figure.value), figure.currency, Status.OK)
    }
    values, faults = _replay(saved, rows, {})
    # Of a step and an input that disagree, the altered one is that from which the later steps do not follow.
    trace_is_right = not disputed or not faults or len(faults) < len(_replay(saved, rows, disputed)[1])
    if not trace_is_right:
        values, faults = _replay(saved, rows, disputed)
    for place in disputed:
        (number, figure), row = cited[place], rows[place]
        name = "currency" if same(figure.value, row.value, "value") else "value"
        sides = [(f"inputs[{number}].{name}", getattr(figure, name)), (f"trace[{place}].{name}", getattr(row, name))]
        (wrong, says), (right, has) = sides if trace_is_right else reversed(sides)
        yield Difference(wrong, f"{shown(row.text)} is {shown(says)}, but {right} is {shown(has)}")
    yield from faults
    yield from _uncited(inputs, {number for number, _ in cited.values()})
    outcome = values[-1]
    recomputed = {"status": outcome.status, "value": _digits(outcome), "currency": outcome.currency}
    for name, expected in recomputed.items() if not faults else ():
        if not same(getattr(saved, name), expected, name):
            yield Difference(name, f"is {shown(getattr(saved, name))}, but the trace gives {shown(expected)}")


def _uncited(inputs: Sequence[SavedInput], cited: set[int]) -> Iterator[Difference]:
    for number, figure in enumerate(inputs):
        if number not in cited:
            yield Difference(f"inputs[{number}]", f"no step reads this {shown(figure.metric)}")


def _replay(
    saved: SavedResult, rows: Sequence[SavedStep], instead: Mapping[int, Value]
) -> tuple[list[Value], list[Difference]]:
    values: list[Value] = []
    faults: list[Difference] = []
    astray: set[int] = set()
    for row in rows:
        value = instead.get(row.id) or _evaluate(saved, row, values)
        values.append(value)
        if row.id in instead or (_gist(value), value.omitted) == (_gist(row.outcome), row.omitted):
            continue
        if astray.isdisjoint(row.operands):
            says = f"{shown(row.text)} is {_spoken(row.outcome)}"
            steps = f"step{'s' * (len(row.operands) > 1)} {', '.join(map(str, row.operands[:20]))}"
            faults.append(Difference(f"trace[{row.id}]", f"{says}, but {row.op} of {steps} gives {_spoken(value)}"))
        astray.add(row.id)
    return values, faults


def _evaluate(saved: SavedResult, row: SavedStep, values: Sequence[Value]) -> Value:
    if not row.operands or row.assumed:
        return row.outcome
    return _step(row).evaluate(values, without_ledger(saved.company, row.industry))


def _step(row: SavedStep) -> Step:
    shape = Shape(MONEY if "money" in row.unit else PLAIN, Timing.UNKNOWN)  # decides only if it keeps a currency
    common: dict[str, Any] = {"text": row.text, "shape": shape, "where": HERE, "operands": row.operands}
    if row.op in OPERATIONS:
        return Apply(**common, operation=OPERATIONS[row.op], operand_texts=("",) * len(row.operands))
    own: dict[type[Step], dict[str, Any]] = {
        Named: {"name": row.name, "role": row.role},
        If: {},
        FirstOf: {},
        OrZero: {"subject": row.text},
        Require: {"otherwise": row.otherwise},
        Suits: {"industries": row.industries},
        Convert: {"original": row.original, "currency": row.to, "citation": ""},
    }
    return _KINDS[row.op](**common, **own[_KINDS[row.op]])


def _gist(value: Value) -> tuple[Decimal | None, str | None, Status]:
    return value.number, value.currency, value.status


def _digits(value: Value) -> str | None:
    return None if value.number is None else plain(value.number)


def _spoken(value: Value) -> str:
    absent = "not reported" if value.omitted else value.status.replace("_", " ")
    return f"{_digits(value) or absent} {shown(value.currency or '')}".rstrip()
