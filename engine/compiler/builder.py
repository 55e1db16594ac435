"""Collects the steps of a plan. A step that is already there is reused, so each is evaluated once."""

from collections.abc import Hashable, Sequence
from typing import Literal

from msgspec.structs import astuple, replace

from ..core.budget import check
from ..core.errors import Misuse
from ..core.ledger import Leaf
from ..core.values import Value
from ..language.definitions import Metric
from ..language.printer import write
from ..language.shapes import Shape, Timing
from ..language.syntax import Expression
from .steps import Named, NameRole, Plan, Read, Step, Where, reach

MAX_STEPS = 20_000
MAX_TEXT = 300
_OWN_TIMING = ("change", "mean_over")  # these may give a flow or a level from a balance


class Abandoned(Exception):
    """A part of the expression has a problem, which is already reported, so no step can be built on it."""


class Builder:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        # The values of steps that need no data, so that `years - 1` can say how far back to read.
        self.constants: dict[int, Value] = {}
        # For each step that is no mere sum of lines, the step within it (such as a division) that is to blame.
        self.beyond_sums: dict[int, Step] = {}
        self.definitions_used: set[str] = set()  # these make the plan's fingerprint
        self.subjects: dict[int, Plan] = {}  # what peers are asked, by step, so that a repeated statistic is reused
        self._indexes: dict[Hashable, int] = {}
        # Keyed by identity, and holding the expression so that its identity stays unique.
        self._texts: dict[int, tuple[Expression, str]] = {}

    def text(self, expression: Expression) -> str:
        if id(expression) not in self._texts:
            text = write(expression)
            self._texts[id(expression)] = (expression, text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}…")
        return self._texts[id(expression)][1]

    def shape(self, index: int) -> Shape:
        return self.steps[index].shape

    def read(self, leaf: Leaf, shape: Shape, where: Where, metric: Metric | None = None) -> int:
        if metric:
            self.definitions_used.add(f"{metric.name}: {metric.kind} {metric.digest}")
        return self.add(Read(text=str(leaf), shape=shape, where=where, leaf=leaf))

    def name(self, index: int, name: str, role: NameRole, text: str, shape: Shape, where: Where) -> int:
        return self.add(Named(text=text, shape=shape, where=where, operands=(index,), name=name, role=role))

    def add(self, step: Step) -> int:
        check()
        key = (type(step), astuple(step))
        if key in self._indexes:
            return self._indexes[key]
        if len(self.steps) >= MAX_STEPS:
            raise Misuse("limit", f"the graph has more than {MAX_STEPS:,} steps", "ask for less at a time")
        index = self._indexes[key] = len(self.steps)
        self.steps.append(step)
        if step.foldable and all(operand in self.constants for operand in step.operands):
            self.constants[index] = step.applied_to([self.constants[operand] for operand in step.operands])
        if part := self._beyond_sums(step):
            self.beyond_sums[index] = part
        return index

    def _beyond_sums(self, step: Step) -> Step | None:
        if not step.is_like_a_sum:
            return step
        terms = step.passed_on or step.operands
        return next((self.beyond_sums[index] for index in terms if index in self.beyond_sums), None)

    def insisting(self, result: int, timing: Literal["flow", "balance"]) -> int:
        """The same step, but the lines and concepts that it sums are refused unless they prove to have this timing."""
        rebuilt: dict[int, int] = {}
        for index in reach([result], self._terms):
            step = self.steps[index]
            if isinstance(step, Read) and step.shape.timing is Timing.UNKNOWN:
                step = replace(step, leaf=replace(step.leaf, timing=timing))
            rebuilt[index] = self.add(replace(step, operands=tuple(rebuilt.get(old, old) for old in step.operands)))
        return rebuilt[result]

    def _terms(self, index: int) -> Sequence[int]:
        """The operands that have the step's own timing: those of a sum, or one that is scaled by constants."""
        step = self.steps[index]
        if isinstance(step, Named) and step.tool in _OWN_TIMING:
            return ()
        if step.is_like_a_sum:
            return step.passed_on or step.operands
        varying = [operand for operand in step.operands if self.shape(operand).timing is not Timing.CONSTANT]
        is_scaled = len(varying) == 1 if step.op == "multiply" else varying == list(step.operands[:1])
        return varying if is_scaled and step.op in ("multiply", "divide", "convert_currency") else ()

    def leading_to(self, result: int) -> tuple[Step, ...]:
        """Only the steps that `result` needs, renumbered, with itself last."""
        needed = reach([result], lambda index: self.steps[index].operands)
        numbers = {old: new for new, old in enumerate(needed)}
        steps = (self.steps[old] for old in needed)
        return tuple(replace(step, operands=tuple(numbers[index] for index in step.operands)) for step in steps)
