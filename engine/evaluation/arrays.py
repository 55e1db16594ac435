"""Plans as NumPy arithmetic over a table of leaves, giving the same statuses as exact evaluation.

Each step has an array of numbers and an array of flags. The flags alone say where there is a number: elsewhere the
first array holds anything, so a guard costs no pass over the doubles. A result flagged `IN_DOUBT` must go to the exact
evaluator, and so must a plan with a kind of step that has no form here.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ..compiler import steps
from ..compiler.steps import Plan, Step
from ..core.budget import check
from ..core.ledger import Leaf
from ..core.periods import Span
from ..core.values import Value
from ..language.operations import Operation
from . import error_bounds
from .columns import (
    ABSENT,
    BLURRED,
    IN_DOUBT,
    INDUSTRIES,
    MISSING,
    NOT_APPLICABLE,
    NOT_MEANINGFUL,
    OMITTED,
    RECAST,
    LeafColumn,
    LeafLayout,
    Reading,
    code_of,
    flags_of,
)
from .error_bounds import Array, BoundedNumber, Doubts
from .leaf_arrays import LeafArrays

# Between steps the flag `OMITTED` is turned over. A result is omitted only if all its operands are, so every flag of
# theirs can then be joined by OR.
_FIRM = OMITTED
# Doubt about a number can only make a result not meaningful, and a graver absence outweighs that. But a step that
# chooses by something doubtful may have chosen wrongly, and then nothing is sure. This takes the place of `RECAST`.
_FORKED = RECAST
_HOLDS = 128
_PARTIAL = ("divide", "power", "log")  # the operations that some numbers leave undefined
_ZERO = BoundedNumber(np.float64(0), size=0)


class Output(Struct, frozen=True):
    node: int
    reads: dict[int, int]  # by step, the column that it reads
    reading: int | None
    currency: int  # the code of its constants' currency, which rows must share


class _Term(Struct, frozen=True, gc=False):
    """The outcome of a step in every row."""

    number: BoundedNumber
    flags: Array


class _Node(NamedTuple):
    form: Callable[..., _Term]  # of the table, and the terms of the operands
    operands: tuple[int, ...]
    deciding: tuple[int, ...]  # the operands for which being zero or not can change the reason for having no number


class Program:
    """Several plans as one list of nodes, in which a step that they share is worked out once."""

    def __init__(self, plans: Sequence[Plan], tabulated: Callable[[Leaf], bool]) -> None:
        """`tabulated` says which leaves the table can hold."""
        self._columns: dict[LeafColumn, int] = {}
        self._readings: dict[Reading, int] = {}
        self._numbers: dict[Hashable, int] = {}
        self._nodes: list[_Node] = []
        self._known: dict[int, Value] = {}  # of the nodes that need no data
        # None for a plan that has no array form.
        self.outputs = [self._output(plan) if _has_form(plan, tabulated) else None for plan in plans]
        self.layout = LeafLayout(tuple(self._columns), tuple(self._readings))

    def run(self, table: LeafArrays) -> tuple[list[Array], list[Array]]:
        """The numbers and the flags, by plan and row. A result has NaN if it is flagged as absent."""
        results: dict[int, tuple[Array, Array]] = {}
        ending: dict[int, list[tuple[int, Output]]] = {}
        for plan, output in enumerate(self.outputs):
            if output:
                ending.setdefault(output.node, []).append((plan, output))
            else:
                results[plan] = np.full(table.size, np.nan), np.full(table.size, IN_DOUBT, np.uint8)
        with np.errstate(all="ignore"):
            for node, term in self._terms(range(len(self._nodes)), table):
                for plan, output in ending.get(node, ()):
                    results[plan] = _result(term, output, table)
        in_order = [results[plan] for plan in range(len(results))]
        return [numbers for numbers, _ in in_order], [flags for _, flags in in_order]

    def courses(self, output: Output, table: LeafArrays, rows: Array) -> list[bytes]:
        """How each step of a plan went in these rows. Rows that took one course lack a number for one reason."""
        nodes = steps.reach([output.node], lambda node: self._nodes[node].operands)
        deciding = {operand for node in nodes for operand in self._nodes[node].deciding}
        seen = table.as_seen(np.arange(len(table.industries)), output.reading)[rows]
        courses = np.empty((len(rows), len(nodes)), np.uint8)
        with np.errstate(all="ignore"):
            for place, (node, term) in enumerate(self._terms(nodes, table)):
                course = term.flags & (ABSENT | _FIRM)
                if node in deciding:
                    course = course | _flag(_HOLDS, _holds(term))
                courses[:, place] = course[seen] if course.ndim else course
        return courses.view(f"V{len(nodes)}").ravel().tolist()

    def _terms(self, nodes: Sequence[int], table: LeafArrays) -> Iterator[tuple[int, _Term]]:
        """A term is let go after its last use, so that a few arrays' worth of memory serves again and again."""
        last_use = {used: node for node in nodes for used in self._nodes[node].operands}
        held: dict[int, _Term] = {}
        for node in nodes:
            check()
            form, operands, _ = self._nodes[node]
            term = form(table, *[held[operand] for operand in operands])
            if node in last_use:
                held[node] = term
            for operand in operands:
                if last_use[operand] == node:
                    held.pop(operand, None)
            yield node, term

    def _output(self, plan: Plan) -> Output | None:
        columns = {index: column for index, step in enumerate(plan.steps) if (column := _column_of(step))}
        reads = {index: self._columns.setdefault(column, len(self._columns)) for index, column in columns.items()}
        nodes = list[int]()
        for index, step in enumerate(plan.steps):
            if index in reads:
                node = self._node(_read, (), reads[index], columns[index])
            elif (node := self._step(step, tuple(nodes[operand] for operand in step.operands))) is None:
                return None
            nodes.append(node)
        return Output(nodes[-1], reads, self._reading(plan), code_of(next(iter(_currencies(plan)), None)))

    def _reading(self, plan: Plan) -> int | None:
        reads = [(self._columns[LeafColumn(read.leaf, read.where)], compared) for read, compared in plan.compared_reads]
        reading = Reading(frozenset(column for column, _ in reads), frozenset(c for c, compared in reads if compared))
        if len(reading.columns) == len({read.leaf for read in plan.reads}):
            return None
        return self._readings.setdefault(reading, len(self._readings))

    def _step(self, step: Step, operands: tuple[int, ...]) -> int | None:
        match step:
            case steps.Constant():
                return self._constant(step.value)
            case steps.Named():
                return operands[0]
            case steps.Apply() if all(operand in self._known for operand in operands):
                return self._constant(step.applied_to([self._known[operand] for operand in operands]))
            case steps.Apply() if error_bounds.has_rule(step.op):
                # A power is undefined in two ways, which its base tells apart.
                return self._node(_apply, operands, step.operation, deciding=operands[:1] if step.op == "power" else ())
            case steps.If():
                return self._node(_if, operands, deciding=operands[:1])
            case steps.FirstOf():
                return self._node(_first_of, operands)
            case steps.OrZero():
                return self._node(_or_zero, operands)
            case steps.Require():
                return self._node(_require, operands, deciding=operands[1:])
            case steps.Suits():
                industries = sum(INDUSTRIES[industry] for industry in step.industries)
                return self._node(_suits, operands, industries, deciding=operands[1:])
            case _:
                return None

    def _constant(self, value: Value) -> int | None:
        if (number := _ZERO if value.number is None else error_bounds.constant(value.number)) is None:
            return None
        node = self._node(_fixed, (), _Term(number, np.uint8(flags_of(value) ^ _FIRM)), key=value)
        self._known[node] = value
        return node

    def _node(
        self,
        form: Callable[..., _Term],
        operands: tuple[int, ...],
        *settings: Hashable,
        key: Hashable = None,
        deciding: tuple[int, ...] = (),
    ) -> int:
        number = self._numbers.setdefault((form, operands, key or settings), len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(_Node(partial(form, *settings), operands, deciding))
        return number


def _column_of(step: Step) -> LeafColumn | None:
    if isinstance(step, steps.Read):
        return LeafColumn(step.leaf, step.where)
    return LeafColumn(None, step.where) if isinstance(step, steps.PerYear) else None


def _currencies(plan: Plan) -> set[str | None]:
    return {step.value.currency for step in plan.steps if isinstance(step, steps.Constant)} - {None}


def _has_form(plan: Plan, tabulated: Callable[[Leaf], bool]) -> bool:
    own_figures_only = plan.anchors == ((None, None),)
    return own_figures_only and len(_currencies(plan)) < 2 and all(tabulated(read.leaf) for read in plan.reads)


def _result(term: _Term, output: Output, table: LeafArrays) -> tuple[Array, Array]:
    present, numbers = _is_present(term.flags), np.empty(len(table.industries))
    np.divide(np.multiply(term.number.value, present, out=numbers), present, out=numbers)  # 0 / 0 is NaN
    is_lacking = (term.flags & (MISSING | NOT_APPLICABLE) != 0) & (term.flags & _FORKED == 0)
    doubts = _flag(_doubting(term.flags, term.number.imprecise, present) & IN_DOUBT, ~is_lacking)
    flags = np.full(len(numbers), term.flags & ABSENT | doubts)
    if output.currency:
        flags |= _flag(IN_DOUBT, (table.currencies != 0) & (table.currencies != output.currency))
    return table.as_seen(numbers, output.reading), table.as_seen(flags, output.reading)


def _fixed(term: _Term, _: LeafArrays) -> _Term:
    return term


def _read(place: int, column: LeafColumn, table: LeafArrays) -> _Term:
    numbers, flags = table.column(place)
    flags = flags & (ABSENT | OMITTED | IN_DOUBT | BLURRED) ^ _FIRM
    if column.is_whole:
        size = error_bounds.LARGEST_WHOLE if column.leaf else Span.QUARTER.per_year
        return _Term(BoundedNumber(numbers, size=size, blurred=np.False_), flags)
    return _Term(BoundedNumber(numbers, roundings=1, blurred=flags & BLURRED != 0), flags)


def _apply(operation: Operation, _: LeafArrays, *operands: _Term) -> _Term:
    numbers, flags = [operand.number for operand in operands], reduce(or_, [operand.flags for operand in operands])
    if operation.name not in error_bounds.TESTS:  # a test gives a boolean, and NumPy would add two of those by OR
        numbers = [replace(n, value=n.value.astype(float)) if n.value.dtype == bool else n for n in numbers]
    value = operation.array(np, *[number.value for number in numbers])
    number, doubts = error_bounds.applied(operation.name, value, numbers)
    if doubts is not None:
        flags = _doubting(flags, doubts, _is_present(flags))
    if operation.name in _PARTIAL:
        flags = flags | _flag(NOT_MEANINGFUL, ~np.isfinite(value))
    return _Term(number, flags)


def _if(_: LeafArrays, test: _Term, then: _Term, otherwise: _Term) -> _Term:
    holds, decided = _holds(test), _is_present(test.flags)
    taken = _flag(then.flags, holds) | _flag(otherwise.flags, decided & ~holds)
    untested = test.flags & ABSENT | _flag(_FIRM, ~decided)
    return _Term(error_bounds.chosen(holds, then.number, otherwise.number), taken | untested | _forked(_doubt_of(test)))


def _first_of(_: LeafArrays, *ways: _Term) -> _Term:
    number, found = ways[-1].number, _is_present(ways[-1].flags)
    for way in reversed(ways[:-1]):
        present = _is_present(way.flags)
        number, found = error_bounds.chosen(present, way.number, number), np.logical_or(found, present)
    # Ways that do not suit the industry count only if none does.
    every = reduce(or_, [way.flags for way in ways])
    suited = reduce(or_, [_flag(way.flags, way.flags & NOT_APPLICABLE == 0) for way in ways])
    absence = suited | _flag(every, suited == 0)
    return _Term(number, _flag(absence, ~found) | _flag(_FIRM, found) | _forked(every))


def _or_zero(_: LeafArrays, term: _Term) -> _Term:
    firm = term.flags & _FIRM != 0
    number = replace(error_bounds.chosen(firm, term.number, _ZERO), blurred=term.number.blurred)
    return _Term(number, _flag(term.flags, firm) | _forked(term.flags) | _FIRM)


def _require(_: LeafArrays, term: _Term, test: _Term) -> _Term:
    return _Term(term.number, term.flags | _flag(test.flags | NOT_MEANINGFUL, ~_holds(test)) | _doubt_of(test))


def _suits(industries: int, table: LeafArrays, term: _Term, *tests: _Term) -> _Term:
    suited = table.industries & industries != 0
    for test in tests:
        suited |= _holds(test)
    flags = term.flags | _flag(NOT_APPLICABLE | _FIRM, ~suited)
    return _Term(term.number, reduce(or_, (_forked(_doubt_of(test)) for test in tests), flags))


def _is_present(flags: Array) -> Array:
    return flags & ABSENT == 0


def _holds(test: _Term) -> Array:
    return _is_present(test.flags) & test.number.value.astype(bool, copy=False)


def _doubt_of(test: _Term) -> Array:
    """The flags of doubt, where it cannot be told whether the test holds."""
    return _doubting(test.flags, test.number.near_zero, _is_present(test.flags)) & (IN_DOUBT | _FORKED)


def _forked(chosen_by: Array) -> Array:
    return _flag(IN_DOUBT | _FORKED, chosen_by & IN_DOUBT != 0)


def _doubting(flags: Array, doubts: Doubts, among: Array) -> Array:
    return flags if doubts is None else flags | _flag(IN_DOUBT, doubts & among)


def _flag(flags: Array | int, where: Array) -> Array:
    """The flags in these rows, and none in the others. Multiplying is many times quicker than `np.where`."""
    return where.view(np.uint8) * flags
