"""Why a result changed between two periods: the change, split among its inputs."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from ..compiler.aggregate import Aggregate
from ..compiler.steps import FirstOf, Named, Read, Require, Step, reach
from ..core.budget import check, expect
from ..core.display import display, shown_change
from ..core.errors import LimitError
from ..core.remarks import Remark, Wording, joined
from ..core.tabular import data_frame, html_table
from ..core.units import Unit
from ..core.values import EXACT, ZERO, Status, Value, plain, spread
from ..evaluation.result import Result
from . import shapley
from .bridge import MarginBridge
from .variables import feeding, is_named, label_of, moves_of, reasons_of, text_of

if TYPE_CHECKING:
    import pandas

MAX_ATTRIBUTION_STEPS = 3_000_000

Split: TypeAlias = Literal["item", "factor"]
Causes: TypeAlias = Mapping[str, Sequence[int]]  # by name, the steps that change together


class AttributionRemark(Wording):
    PERIOD_HAS_NO_VALUE = "{label}: {why}"
    PERIOD_CURRENCIES_DIFFER = "one period is in {one} and the other in {other}"
    MIXTURE_HAS_NO_VALUE = "the change cannot be split fairly: with {names} of {after} and the rest of {before}, {why}"
    TRY_SPLIT_BY_FACTOR = "try splitting by factor"


class MovedFigure(Struct, frozen=True):
    label: str
    unit: Unit | None
    before: Value
    after: Value

    def __str__(self) -> str:
        return " → ".join(
            "none" if value.number is None else display(value.number, self.unit, value.currency)
            for value in (self.before, self.after)
        )

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.label, "before": text_of(self.before.number), "after": text_of(self.after.number)}


class Contribution(Struct, frozen=True):
    name: str
    effect: Decimal  # in the result's unit
    figures: list[MovedFigure]  # a balance has its closing figure, then its opening one

    @property
    def movement(self) -> str:
        return "; ".join(str(f) if f.label == self.name else f"{f.label} {f}" for f in self.figures)


class Attribution(Struct, frozen=True):
    before: Result
    after: Result
    by: Split
    parts: list[Contribution] = []
    method: str | None = None
    status: Status = Status.OK
    reasons: Sequence[Remark] = ()
    bridge: MarginBridge | None = None  # of a margin: the same change, by the lines of the income statement

    @property
    def reason(self) -> str | None:
        return str(joined(self.reasons)) or None

    @property
    def change(self) -> Decimal | None:
        if self.before.value is None or self.after.value is None or self.before.currency != self.after.currency:
            return None
        return EXACT.subtract(self.after.value, self.before.value)

    def show(self, effect: Decimal) -> str:
        return shown_change(effect, self.after.unit, self.after.currency)

    @property
    def heading(self) -> str:
        before, after = self.before, self.after
        change = "" if self.change is None else f" ({self.show(self.change)})"
        periods = f"{before.heading} to {after.period.label}"
        return f"{periods}: {before.display} → {after.display}{change}"

    def details(self) -> list[tuple[str, str]]:
        methods = ("Bridge", self.bridge and self.bridge.method), ("Method", self.method)
        own = [(label, text) for label, text in (("Reason", self.reason), *methods) if text]
        theirs = [
            (label, f"{text} for {result.period.label}" if label == "As filed" else text)
            for result in (self.before, self.after)
            for label, text in result.details()
            if label != "Reason"
        ]
        labels = [label for label, _ in theirs]
        return [*own, *sorted(dict.fromkeys(theirs), key=lambda row: labels.index(row[0]))]

    def to_dict(self) -> dict[str, Any]:
        parts = [
            {"name": part.name, "effect": plain(part.effect), "display": self.show(part.effect)}
            | {"figures": [figure.to_dict() for figure in part.figures]}
            for part in self.parts
        ]
        return {
            "name": self.after.name,
            "source": self.after.source,
            "status": self.status.value,
            "reason": self.reason,
            "by": self.by,
            "method": self.method,
            "change": text_of(self.change),
            "parts": parts,
            "bridge": self.bridge and self.bridge.to_dict(),
            "before": self.before.to_dict(inputs=False),
            "after": self.after.to_dict(inputs=False),
        }

    def tables(self) -> list[tuple[list[Sequence[str]], int]]:
        """The bridge and the split as text, headings first, each with how many of its columns hold words."""
        found: list[tuple[list[Sequence[str]], int]] = []
        if self.bridge and self.change is not None:
            before, after = self.before, self.after
            total = (after.title, before.display, after.display, self.show(self.change))
            found.append(
                ([("Line", before.period.label, after.period.label, "Effect"), *self.bridge.texts(), total], 1)
            )
        if self.parts:
            rows = ((part.name, part.movement, self.show(part.effect)) for part in self.parts)
            found.append(([("Input", "Moved", "Effect"), *rows], 2))
        return found

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each line of the bridge or, without one, for each input. The effects sum to the change."""
        if self.bridge:
            columns = ("name", "before", "after", "share_before", "share_after", "effect")
            rows = [astuple(line) for line in self.bridge.lines]
        else:
            columns = ("name", "before", "after", "effect")
            rows = [(p.name, p.figures[0].before.number, p.figures[0].after.number, p.effect) for p in self.parts]
        return data_frame(columns, rows, numbers=columns[1:]).set_index("name")

    def __str__(self) -> str:
        lines = self.bridge.texts() if self.bridge else []
        bridge = [f"  {effect} from {label} ({before} → {after} of revenue)" for label, before, after, effect in lines]
        parts = [f"  {self.show(part.effect)} from {part.name} ({part.movement})" for part in self.parts]
        body = ["By line:", *bridge, "By input:", *parts] if bridge else parts
        return "\n".join([self.heading, *body, *(f"{label}: {text}" for label, text in self.details())])

    def _repr_html_(self) -> str:
        tables = "".join(html_table("", rows[:1], rows[1:], left=left) for rows, left in self.tables())
        return html_table(self.heading, [], []) + tables + html_table("", [], [], self.details())


def attribute(before: Result, after: Result, by: Split = "item") -> Attribution:
    """Both results come from one plan, for periods of one length."""
    if absent := [result for result in (before, after) if result.value is None]:
        status = spread([result.trace.values[-1] for result in absent]).status
        reasons = [
            AttributionRemark.PERIOD_HAS_NO_VALUE(label=r.period.label, why=joined(reasons_of(r))) for r in absent
        ]
        return Attribution(before, after, by, status=status, reasons=reasons)
    if before.currency != after.currency:
        reason = AttributionRemark.PERIOD_CURRENCIES_DIFFER(one=before.currency, other=after.currency)
        return Attribution(before, after, by, status=Status.NOT_MEANINGFUL, reasons=[reason])
    mixer = _Mixer(before, after, by)
    moved = [name for name in mixer.causes if any(f.before.number != f.after.number for f in mixer.figures(name))]
    steps, remedy = shapley.evaluations(len(moved)) * len(mixer.order), "split by factor instead"
    expect(remedy, steps=steps)
    if steps > MAX_ATTRIBUTION_STEPS:
        raise LimitError(f"the split would take more than {MAX_ATTRIBUTION_STEPS:,} steps", remedy)
    try:
        effects = shapley.shares(moved, mixer.outcome)
    except _NoMixtureError as gap:
        advice = [AttributionRemark.TRY_SPLIT_BY_FACTOR()] if by == "item" else []
        return Attribution(before, after, by, status=Status.NOT_MEANINGFUL, reasons=[*gap.args, *advice])
    used = {*feeding(before.trace), *feeding(after.trace)}
    parts = [
        Contribution(name, effects.get(name, ZERO), mixer.figures(name))
        for name in dict.fromkeys([*effects, *sorted(mixer.causes)])
        if effects.get(name) or not used.isdisjoint(mixer.causes[name])
    ]
    parts = [part for part in parts if any(f.before.number is not None or f.after.number for f in part.figures)]
    if len(moved) <= shapley.MAX_EXACT_CAUSES:
        method = "Shapley: each input's mean effect over every order of change"
    else:
        method = f"Shapley, estimated: each input's mean effect over {shapley.SAMPLED_ORDERS} fixed orders of change"
    return Attribution(before, after, by, parts, method)


class _NoMixtureError(Exception):
    """Some mixture of the two periods' figures has no result. Its argument is the remark that says so."""


class _Mixer:
    """Evaluates a plan with some inputs from the later period and the rest from the earlier."""

    def __init__(self, before: Result, after: Result, by: Split) -> None:
        self.before, self.after, self.steps = before, after, after.trace.plan.steps
        self.causes = self._line_items() if by == "item" else self._factors()
        self.given = {index for indexes in self.causes.values() for index in indexes}
        self.order = reach([len(self.steps) - 1], self._needed)
        self.evaluated = set(self.order)

    def _below(self, index: int) -> Sequence[int]:
        step = self.steps[index]
        if isinstance(step, FirstOf):
            return [*step.decisive(self.before.trace.values), *step.decisive(self.after.trace.values)]
        return () if isinstance(step, Aggregate) else step.unguarded  # the peers move as one cause

    def _line_items(self) -> Causes:
        """A balance's opening and closing figures move together: apart, they describe no real period."""
        causes: dict[str, list[int]] = {}
        for index in reach([len(self.steps) - 1], self._below):
            if isinstance(step := self.steps[index], Read | Aggregate):
                moves = [move for move in moves_of(step) if move.to != "opening"]
                is_opening = len(moves) < len(moves_of(step))
                if is_opening and moves and moves[-1].to == "ttm":
                    moves.pop()  # the closing balance has no TTM in its label either
                causes.setdefault(label_of(step, moves), []).append(index)
        return causes

    def _factors(self) -> Causes:
        """The nodes, recipes and line items directly under the result. If there is only one, those under it."""
        found = [len(self.steps) - 1]
        while len(found) == 1 and not isinstance(self.steps[found[0]], Read | Aggregate):
            below = reach(self._below(found[0]), lambda i: () if _is_factor(self.steps[i]) else self._below(i))
            found = [index for index in below if _is_factor(self.steps[index])]
        causes: dict[str, list[int]] = {}
        for index in found:
            causes.setdefault(self._factor_name(index), []).append(index)
        return causes

    def _factor_name(self, index: int) -> str:
        step = self.steps[index]
        if is_named(step, "node") and _is_factor(self.steps[step.operands[0]]):
            return self._factor_name(step.operands[0])  # `turnover: asset_turnover` is only another word for it
        return step.text if is_named(step, "shorthand") else label_of(step)

    def _needed(self, index: int) -> Sequence[int]:
        step = self.steps[index]
        if index in self.given:
            return ()
        return step.operands if isinstance(step, Require) and self._testable(step) else self._below(index)

    def _testable(self, guard: Require) -> bool:
        """Whether the guard reads only inputs that are being mixed. Any other guard is left out of a mixture."""
        read = reach(guard.operands[1:], lambda index: () if index in self.given else self._below(index))
        return all(index in self.given or not isinstance(self.steps[index], Read) for index in read)

    def figures(self, cause: str) -> list[MovedFigure]:
        found = {}
        for index in sorted(self.causes[cause], key=lambda index: len(self.steps[index].where.moves)):
            step, values = self.steps[index], (self.before.trace.values[index], self.after.trace.values[index])
            label = label_of(step) if isinstance(step, Read) else cause
            found[label, values[0].number, values[1].number] = MovedFigure(label, step.shape.unit, *values)
        return list(found.values())

    def outcome(self, changed: frozenset[str]) -> Decimal:
        check()
        values, later = list(self.before.trace.values), self.after.trace
        for index in (index for cause in changed for index in self.causes[cause]):
            values[index] = later.values[index]
        for index in self.order:
            if index not in self.given:
                values[index] = self._evaluated(self.steps[index], values)
        if values[-1].number is None:
            periods = {"before": self.before.period.label, "after": self.after.period.label}
            names, why = ", ".join(sorted(changed)) or "nothing", values[-1].reasons[0]
            raise _NoMixtureError(AttributionRemark.MIXTURE_HAS_NO_VALUE(names=names, why=why, **periods))
        return values[-1].number

    def _evaluated(self, step: Step, values: Sequence[Value]) -> Value:
        if isinstance(step, Require) and step.operands[1] not in self.evaluated:
            return values[step.operands[0]]
        return step.evaluate(values, self.after.trace.spots)


def _is_factor(step: Step) -> bool:
    """Annualising only scales, so the factor is what it is applied to."""
    if isinstance(step, Named):
        return step.role != "parameter" and step.tool != "annualized"
    return isinstance(step, Read | Aggregate)
