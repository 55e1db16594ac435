"""Collects the steps of a plan. A step that is already there is reused, so each is evaluated once."""

from collections.abc import Hashable

from msgspec.structs import astuple, replace

from ..core.errors import Misuse
from ..core.ledger import Leaf
from ..core.values import Value
from ..language.definitions import Metric
from ..language.printer import write
from ..language.shapes import Shape
from ..language.syntax import Expression
from .steps import Named, NameRole, Read, Step, Where, reach

MAX_STEPS = 20_000
MAX_TEXT = 300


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

    def leading_to(self, result: int) -> tuple[Step, ...]:
        """Only the steps that `result` needs, renumbered, with itself last."""
        needed = reach([result], lambda index: self.steps[index].operands)
        numbers = {old: new for new, old in enumerate(needed)}
        steps = (self.steps[old] for old in needed)
        return tuple(replace(step, operands=tuple(numbers[index] for index in step.operands)) for step in steps)
