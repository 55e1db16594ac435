"""A trace as a tree in the author's words, from the result down to the filings."""

from collections.abc import Iterator

from msgspec import Struct

from ..compiler.steps import Constant, Named, OrZero, Read
from ..core.display import display
from ..core.units import Unit
from ..core.values import Input, Status, Value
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
        return f"{self.label}{f' [{self.period}]' if self.period else ''} = {self.shown}{formula}"

    def details(self) -> list[str]:
        """What stands under the line: where its figure was printed, or why there is none."""
        if self.input is None:
            return list(self.remarks)
        derivation = [self.input.derivation] if self.input.derivation else []
        return [*derivation, *(text for part in self.input.parts or [self.input] for text in _origin(part))]

    def lines(self, depth: int | None = None, indent: str = "") -> Iterator[str]:
        yield f"{indent}{self}"
        yield from (f"{indent}    {detail}" for detail in self.details())
        for child in self.children if depth != 0 else ():
            yield from child.lines(depth and depth - 1, f"{indent}  ")


def dates_of(figure: Input) -> str:
    return f"{figure.start} to {figure.end}" if figure.start else f"at {figure.end}"


def document_of(figure: Input) -> str:
    if figure.accession is None:
        return figure.location
    return f"{figure.form} filed {figure.filed}, accession {figure.accession}"


def _origin(figure: Input) -> list[str]:
    what = ", ".join([dates_of(figure), *figure.concepts])
    return [what, *dict.fromkeys([document_of(figure), figure.location])]


def explain(trace: Trace) -> ExplanationLine:
    walker = _Walker(trace)
    last = len(trace.values) - 1
    step, lines = trace.plan.steps[last], walker.lines(last)
    if isinstance(step, Read) or (isinstance(step, Named) and step.role == "recipe"):
        return lines[0]
    return walker.line(last, trace.plan.name, children=lines)


class _Walker:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.unfolded: set[int] = set()
        self.several_companies = len({ledger.company for ledger, _ in trace.spots.values()}) > 1

    def lines(self, index: int) -> list[ExplanationLine]:
        """The named things nearest under this step. Bare arithmetic is already in their formulas."""
        step, value = self.trace.plan.steps[index], self.trace.values[index]
        if isinstance(step, Read):
            return [
                self.line(
                    index, step.text, figure=value.input, remarks=tuple(map(str, value.reasons + value.assumptions))
                )
            ]
        if isinstance(step, OrZero) and value.assumptions:
            return [self.line(index, step.text, remarks=tuple(map(str, value.assumptions)))]
        if not isinstance(step, Named):
            return self.below(index)
        if step.role == "parameter":
            return [ExplanationLine(step.name, "", step.text, value.status, remarks=("a parameter",))]
        children = self.below(index)
        if step.role == "shorthand" and isinstance(self.trace.plan.steps[step.operands[0]], Read):
            return children  # prior(revenue) is just revenue at another date
        line = self.line(index, step.name, step.text, children=children)
        only = children[0] if len(children) == 1 else None
        if only and only.label == step.text and only.input is None:
            line.children, line.remarks = only.children, only.remarks
        return [line]

    def below(self, index: int) -> list[ExplanationLine]:
        if index in self.unfolded:
            return []  # shown in full once, which also keeps shared parts from multiplying
        self.unfolded.add(index)
        step, values = self.trace.plan.steps[index], self.trace.values
        lines = [line for operand in step.explained(values) for line in self.lines(operand)]
        distinct: dict[tuple[str, str], ExplanationLine] = {}
        for line in lines:
            distinct.setdefault((line.label, line.period), line)
        return list(distinct.values())

    def line(
        self,
        index: int,
        label: str,
        formula: str = "",
        *,
        figure: Input | None = None,
        remarks: tuple[str, ...] = (),
        children: list[ExplanationLine] | None = None,
    ) -> ExplanationLine:
        step, value = self.trace.plan.steps[index], self.trace.values[index]
        period = ""
        if step.where in self.trace.spots and not isinstance(step, Constant):
            ledger, found = self.trace.spots[step.where]
            company = ledger.company.ticker or ledger.company.name
            period = f"{company} {found.label}" if self.several_companies else found.label
        return ExplanationLine(
            label, period, _shown(value, step.shape.unit), value.status, formula, remarks, figure, children or []
        )


def _shown(value: Value, unit: Unit | None) -> str:
    return value.status.replace("_", " ") if value.number is None else display(value.number, unit, value.currency)
