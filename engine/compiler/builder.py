"""Collects the steps of a plan. A step that is already there is reused, so each is evaluated once."""

from collections.abc import Hashable

from msgspec.structs import astuple, replace

from ..core.errors import Misuse
from ..core.values import Value
from .steps import Apply, Constant, Convert, If, Named, Require, Step

MAX_STEPS = 20_000
# These give zero when all their operands are zero, and keep the operands' unit.
_LIKE_SUMS = ("add", "subtract", "negate", "abs", "min", "max", "average")


class Builder:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.constants: dict[int, Value] = {}
        # For each step that is more than a sum of lines, the part that makes it so.
        self.beyond_sums: dict[int, Step] = {}
        self._indexes: dict[Hashable, int] = {}

    def add(self, step: Step) -> int:
        key = (type(step), astuple(step))
        if key not in self._indexes:
            if len(self.steps) >= MAX_STEPS:
                raise Misuse("limit", f"the graph has more than {MAX_STEPS:,} steps", "ask for less at a time")
            self._indexes[key] = len(self.steps)
            self.steps.append(step)
            self._fold(step)
            if part := self._beyond_sums(step):
                self.beyond_sums[len(self.steps) - 1] = part
        return self._indexes[key]

    def _fold(self, step: Step) -> None:
        """Work out now what needs no data, so that `years - 1` can say how far back to read."""
        if isinstance(step, Constant | Apply | Named) and all(index in self.constants for index in step.operands):
            local = replace(step, operands=tuple(range(len(step.operands))))
            self.constants[len(self.steps) - 1] = local.evaluate([self.constants[i] for i in step.operands], {})

    def _beyond_sums(self, step: Step) -> Step | None:
        if isinstance(step, Convert) or (isinstance(step, Apply) and step.operation.name not in _LIKE_SUMS):
            return step
        # A test only decides which value is passed on.
        passed = step.operands[:1] if isinstance(step, Require) else step.operands[isinstance(step, If) :]
        return next((self.beyond_sums[index] for index in passed if index in self.beyond_sums), None)

    def leading_to(self, result: int) -> tuple[Step, ...]:
        """Only the steps that `result` needs, renumbered, with itself last."""
        needed = {result}
        for index in range(result, -1, -1):
            if index in needed:
                needed.update(self.steps[index].operands)
        numbers = {old: new for new, old in enumerate(sorted(needed))}
        steps = (self.steps[old] for old in numbers)
        return tuple(replace(step, operands=tuple(numbers[index] for index in step.operands)) for step in steps)
