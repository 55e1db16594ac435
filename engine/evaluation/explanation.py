"""A trace as a tree in the author's words, from the result down to the filings."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ..compiler.aggregate import Aggregate
from ..compiler.steps import Constant, Named, OrZero, Read
from ..core.display import display, display_value
from ..core.peers import Peer
from ..core.remarks import sentences
from ..core.units import Unit
from ..core.values import Input, OriginCode, Status
from .trace import Trace


class ExplanationLine(Struct):
    label: str
    period: str
    shown: str  # the value, or its status
    status: Status
    formula: str = ""
    remarks: tuple[str, ...] = ()
    input: Input | None = None
    children: list["ExplanationLine"] = []

    def __str__(self) -> str:
        formula = f" = {self.formula}" if self.formula and self.formula != self.label else ""
        period = f" [{self.period}]" if self.period else ""
        return f"{self.label}{period} = {self.shown}{formula}"

    def details(self) -> list[str]:
        """What stands under the line: where its figure was printed, or why there is none."""
        if self.input is None:
            return list(self.remarks)
        if self.input.origin_code is OriginCode.SUM_OF_LINES:
            lines = (f"{part.label}: {display(part.value, Unit.MONEY, part.currency)}" for part in self.input.parts)
            return [*lines, *_origin(self.input)]
        derivation = [self.input.derivation] if self.input.derivation else []
        return [*derivation, *(text for part in self.input.cited for text in _origin(part))]

    def lines(self, depth: int | None = None, indent: str = "") -> Iterator[str]:
        yield f"{indent}{self}"
        yield from (f"{indent}    {detail}" for detail in self.details())
        if depth != 0:
            for child in self.children:
                yield from child.lines(None if depth is None else depth - 1, f"{indent}  ")


def dates_of(figure: Input) -> str:
    return f"{figure.start} to {figure.end}" if figure.start else f"at {figure.end}"


def document_of(figure: Input) -> str:
    if figure.accession is None:
        return figure.location
    return f"{figure.form} filed {figure.filed}, accession {figure.accession}"


def _origin(figure: Input) -> list[str]:
    if figure.origin_code is OriginCode.ADJUSTED:
        return [figure.location]  # the derivation has given its amount and its reason
    what = ", ".join([*([f'"{figure.label}"'] if figure.label else []), dates_of(figure), *figure.concepts])
    return [what, *dict.fromkeys([document_of(figure), figure.location])]


def explain(trace: Trace) -> ExplanationLine:
    walker = _Walker(trace)
    last = len(trace.values) - 1
    step, lines = trace.plan.steps[last], walker.lines(last)
    if isinstance(step, Read | Aggregate) or (isinstance(step, Named) and step.role == "recipe"):
        return lines[0]
    return replace(walker.line(last, trace.plan.name), children=lines)


def _peer_line(step: Aggregate, peer: Peer) -> ExplanationLine:
    """With its filings, but without its own working, which would be the same for every peer."""
    value = peer.value
    if value.number is None:
        remarks = [f"left out: {'; '.join(sentences(value.reasons))}"]
    else:
        figures = peer.outcome.inputs if peer.outcome else ()
        cited = (document_of(part) for figure in figures for part in figure.cited)
        remarks = [f"{peer.period.start} to {peer.period.end}", *dict.fromkeys(cited)]
    shown = display_value(value, step.subject.unit)
    return ExplanationLine(step.subject.name, str(peer), shown, value.status, remarks=tuple(remarks))


class _Walker:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.unfolded: set[int] = set()
        self.several_companies = len({spot.reader.company for spot in trace.spots.values()}) > 1

    def lines(self, index: int) -> list[ExplanationLine]:
        """The named things nearest under this step. Bare arithmetic is already in their formulas."""
        step, value = self.trace.plan.steps[index], self.trace.values[index]
        if isinstance(step, Read) or (isinstance(step, OrZero) and value.assumptions):
            remarks = tuple(map(str, value.reasons + value.assumptions))
            figure = value.input if isinstance(step, Read) else None
            return [replace(self.line(index, step.text), input=figure, remarks=remarks)]
        if isinstance(step, Aggregate):
            peers = self.trace.samples[index].peers if index in self.trace.samples else ()
            children = [*self.below(index), *(_peer_line(step, peer) for peer in peers)]
            return [replace(self.line(index, step.text), remarks=tuple(sentences(value.reasons)), children=children)]
        if not isinstance(step, Named):
            return self.below(index)
        if step.role == "parameter":
            return [ExplanationLine(step.name, "", step.text, value.status, remarks=("a parameter",))]
        children = self.below(index)
        if step.role == "shorthand" and isinstance(self.trace.plan.steps[step.operands[0]], Read):
            return children  # prior(revenue) is just revenue at another date
        line = replace(self.line(index, step.name), formula=step.text, children=children)
        only = children[0] if len(children) == 1 else None
        if only and only.label == step.text and only.input is None:  # the child would only repeat the formula
            line.children, line.remarks = only.children, only.remarks
        return [line]

    def below(self, index: int) -> list[ExplanationLine]:
        if index in self.unfolded:
            return []  # shown in full once, which also keeps shared parts from multiplying
        self.unfolded.add(index)
        distinct: dict[tuple[str, str], ExplanationLine] = {}
        for operand in self.trace.plan.steps[index].explained(self.trace.values):
            for line in self.lines(operand):
                distinct.setdefault((line.label, line.period), line)
        return list(distinct.values())

    def line(self, index: int, label: str) -> ExplanationLine:
        step, value = self.trace.plan.steps[index], self.trace.values[index]
        period = ""
        if step.where in self.trace.spots and not isinstance(step, Constant):
            reader, found = self.trace.spots[step.where]
            company = reader.company.ticker or reader.company.name
            period = f"{company} {found.label}" if self.several_companies else found.label
        return ExplanationLine(
            label, period, display_value(value, step.shape.unit, points=step.shape.points), value.status
        )
