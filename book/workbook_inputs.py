"""The figures that a workbook's formulas read, each once, in the order of the Inputs sheet."""

from collections.abc import Hashable, Iterable, Sequence
from datetime import date

from msgspec import Struct

from ..engine.algebra.inputs import is_parameter, label_of, name_of, reach
from ..engine.periods import NoPeriod
from ..engine.plan import Read, Suits
from ..engine.result import Result
from ..engine.shapes import Timing
from ..engine.trace import Trace
from ..engine.units import Unit
from ..engine.values import Value
from .comparability import short_name


class InputEntry(Struct, frozen=True):
    """A line item at certain dates or, with no company, a parameter."""

    company: str
    name: str
    period: str
    start: date | None
    end: date | None
    unit: Unit | None
    value: Value


class Entries:
    def __init__(self, results: Iterable[Result]) -> None:
        found: dict[Hashable, InputEntry] = {}
        for result in results:
            for index in live_steps(result.trace):
                if is_entry(result.trace, index):
                    found.setdefault(*_entry(result, index))
        companies = list(dict.fromkeys(["", *(entry.company for entry in found.values())]))
        places = {company: place for place, company in enumerate(companies)}
        keys = sorted(found, key=lambda key: (places[found[key].company], found[key].name, found[key].end or date.min))
        self.rows = [found[key] for key in keys]
        self._numbers = {key: number for number, key in enumerate(keys)}

    def number_of(self, result: Result, index: int) -> int:
        """Which of `rows` holds this step."""
        return self._numbers[_entry(result, index)[0]]


def is_entry(trace: Trace, index: int) -> bool:
    step = trace.plan.steps[index]
    return isinstance(step, Read) or is_parameter(step, trace.plan.parameters)


def is_unsuited(trace: Trace, index: int) -> bool:
    step = trace.plan.steps[index]
    return isinstance(step, Suits) and trace.spots[step.where][0].industry not in step.industries


def live_steps(trace: Trace) -> list[int]:
    """Those that some change of inputs could bring to bear: branches not taken, but no other industry's recipe."""

    def below(index: int) -> Sequence[int]:
        return () if is_unsuited(trace, index) else trace.plan.steps[index].operands

    return reach([len(trace.values) - 1], below)


def _entry(result: Result, index: int) -> tuple[Hashable, InputEntry]:
    step, value = result.trace.plan.steps[index], result.trace.values[index]
    if not isinstance(step, Read):
        return (name_of(step), step.text), InputEntry("", name_of(step), "", None, None, step.shape.unit, value)
    ledger, period = result.trace.spots[step.where]
    company, unit = short_name(ledger.company), step.leaf.unit
    if isinstance(period, NoPeriod):
        # With no dates to tell them apart, revenue and prior revenue are known only by their place in the request.
        key = (ledger.company, step.leaf, result.company, result.period.label, step.where)
        return key, InputEntry(company, label_of(step), result.period.label, None, None, unit, value)
    start = None if step.shape.timing is Timing.BALANCE else period.start
    start, end = (value.input.start, value.input.end) if value.input else (start, period.end)
    # The value is part of the key because `at` may read a company at a second vantage.
    key = (ledger.company, step.leaf, start, end, value.number, value.status, value.omitted)
    return key, InputEntry(company, step.text, period.label, start, end, unit, value)
