"""The flat record of one evaluation. Text, JSON, pages and workbooks only render it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ..changes.effects import ChangedValue
from ..compiler.aggregate import Aggregate
from ..compiler.steps import Located, Plan, Read, Spot, Step, reach
from ..core.company import Company, Industry
from ..core.ledger import Leaf
from ..core.peers import Peer, PeerSample, PeerValue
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
        return list(self._input_numbers)

    @cached_property
    def _input_numbers(self) -> dict[Input, int]:
        distinct = dict.fromkeys(figure for step, value in self for figure in step.inputs(value))
        return {figure: number for number, figure in enumerate(distinct)}

    @property
    def samples(self) -> dict[int, PeerSample]:
        """The peers of each step that takes a statistic over some."""
        steps = enumerate(zip(self.plan.steps, self.values, strict=True)) if self.plan.has_peers else ()
        return {n: own.sample for n, (step, own) in steps if isinstance(step, Aggregate) and isinstance(own, PeerValue)}

    def before_changes(self) -> "Trace | None":
        """The same steps on the figures that adjustments met. None if they met none."""
        own = ChangedValue in map(type, self.values) and ChangedValue in (type(value) for _, value in self)
        if not own and all(each.as_filed is each or n not in self.decisive for n, each in self.samples.items()):
            return None
        values: list[Value] = []
        for step, value in zip(self.plan.steps, self.values, strict=True):
            unchanged = value.before if isinstance(value, ChangedValue) else value
            values.append(step.as_filed(unchanged, values, self.spots))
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
        if isinstance(step, Read) and value.input in self._input_numbers:
            row["input"] = self._input_numbers[value.input]
        if isinstance(step, Aggregate) and isinstance(value, PeerValue):
            row["peers"] = list(map(self._peer_row, value.sample.peers))
        return row | step.trace_fields(self.spots)

    def _peer_row(self, peer: Peer) -> dict[str, Any]:
        value, period, outcome = peer.value, peer.period, peer.outcome
        dates = {"start": period.start, "end": period.end, "as_of": peer.as_of}
        read = outcome.inputs if outcome and value.number is not None else ()
        return {
            "company": asdict(peer.company),
            "period": period.label or None,
            **{name: day and day.isoformat() for name, day in dates.items()},
            "status": value.status.value,
            "value": None if value.number is None else plain(value.number),
            "currency": value.currency,
            "left_out": "; ".join(sentences(value.reasons)) or None,
            "adjusted": bool(outcome and outcome.as_filed),
            "inputs": [self._input_numbers[figure] for figure in read if figure in self._input_numbers],
        }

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
