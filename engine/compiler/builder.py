"""Collects the steps of a plan. A step that is already there is reused, so each is evaluated once."""

from collections.abc import Hashable

from msgspec.structs import astuple, replace

from ..core.errors import Misuse
from ..core.values import Value
from .steps import Step, reach

MAX_STEPS = 20_000


class Builder:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        # The values of steps that need no data, so that `years - 1` can say how far back to read.
        self.constants: dict[int, Value] = {}
        # For each step that is more than a sum of lines, the part that makes it so.
        self.beyond_sums: dict[int, Step] = {}
        self._indexes: dict[Hashable, int] = {}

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
