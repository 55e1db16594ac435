"""The flat record of one evaluation. Text, JSON, pages and workbooks only render it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from ..changes.effects import ChangedValue
from ..compiler.steps import Located, Plan, Read, Spot, Step, reach
from ..core.company import Company, Industry
from ..core.ledger import Leaf
from ..core.periods import Period
from ..core.remarks import sentences
from ..core.values import Input, Status, Value, plain


class Excerpt(Struct):
    """Reads only the figures that it was given, so it holds on to no store."""

    company: Company
    industry: Industry
    figures: dict[tuple[Leaf, Period], Value] = {}

    def read(self, leaf: Leaf, period: Period) -> Value:
        return self.figures[leaf, period]


class Trace:
    def __init__(self, plan: Plan, values: list[Value], spots: Located) -> None:
        self.plan, self.values, self.spots = plan, values, spots

    @cached_property
    def decisive(self) -> list[int]:
        """The steps that the outcome rests on, in order."""
        return reach([len(self.values) - 1], lambda index: self.plan.steps[index].decisive(self.values))

    def __iter__(self) -> Iterator[tuple[Step, Value]]:
        return ((self.plan.steps[index], self.values[index]) for index in self.decisive)

    @cached_property
    def inputs(self) -> list[Input]:
        return list(dict.fromkeys(value.input for step, value in self if isinstance(step, Read) and value.input))

    def before_changes(self) -> "Trace | None":
        """The same steps on the figures that adjustments met. None if they met none."""
        if ChangedValue not in map(type, self.values) or ChangedValue not in (type(value) for _, value in self):
            return None
        values: list[Value] = []
        for step, value in zip(self.plan.steps, self.values, strict=True):
            unchanged = value.before if isinstance(value, ChangedValue) else value
            values.append(step.evaluate(values, self.spots) if step.operands else unchanged)
        return Trace(self.plan, values, self.spots)

    def to_list(self) -> list[dict[str, Any]]:
        """Every step, branches not taken included, so that the result can be recomputed from this alone."""
        decisive = set(self.decisive)
        return [self._row(index) | {"used": index in decisive} for index in range(len(self.values))]

    def _row(self, index: int) -> dict[str, Any]:
        step, value = self.plan.steps[index], self.values[index]
        row: dict[str, Any] = {
            "id": index,
            "op": step.op,
            "operands": list(step.operands),
            "text": step.text,
            "status": value.status.value,
            "value": None if value.number is None else plain(value.number),
            "unit": step.shape.unit or str(step.shape.dimension),
            "currency": value.currency,
        }
        if step.where in self.spots and step.dated:
            reader, period = self.spots[step.where]
            row |= {"company": reader.company.name, "period": period.label}
            if isinstance(period, Period):
                row |= {"start": period.start and period.start.isoformat(), "end": period.end.isoformat()}
        if value.status is not Status.OK:
            row |= {"reason": "; ".join(sentences(value.reasons)), "omitted": value.omitted}
        if assumption := self._replacement(step, value):
            row["assumed"] = assumption
        if isinstance(step, Read) and isinstance(value, ChangedValue) and not assumption:
            row["adjusted"] = True
        if isinstance(step, Read) and value.input in self.inputs:
            row["input"] = self.inputs.index(value.input)
        return row | step.trace_fields(self.spots)

    def _replacement(self, step: Step, value: Value) -> str | None:
        """The assumption by which a what-if put this number in place of the step's own."""
        if not value.assumptions or not step.dated:
            return None
        own = step.evaluate(self.values, self.spots)
        return str(value.assumptions[-1]) if (own.number, own.input) != (value.number, value.input) else None

    def __reduce__(self) -> tuple[type["Trace"], tuple[Plan, list[Value], Located]]:
        """A ledger holds a company's whole history and the store's locks, so only what was read of it is pickled."""
        excerpts = {where: Excerpt(spot.reader.company, spot.reader.industry) for where, spot in self.spots.items()}
        # Read again, since a what-if's trace holds the changed figures and is compared with the reported ones.
        for step in self.plan.reads:
            reader, period = self.spots[step.where]
            if isinstance(period, Period):
                excerpts[step.where].figures[step.leaf, period] = reader.read(step.leaf, period)
        spots = {where: Spot(excerpts[where], spot.period) for where, spot in self.spots.items()}
        return Trace, (self.plan, self.values, spots)
