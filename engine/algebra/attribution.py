"""Why a result changed between two periods: the change, split among its inputs."""

from decimal import Decimal
from typing import Any

from msgspec import Struct

from ..errors import LimitError
from ..result import Result
from ..values import EXACT, ZERO, Status, plain, spread
from . import shapley
from .inputs import feeding, shown_change, text_of
from .mixing import Figure, Mixer, NoMixture, Split

MAX_ATTRIBUTION_STEPS = 3_000_000


class Contribution(Struct, frozen=True):
    name: str
    effect: Decimal  # in the result's unit
    figures: list[Figure]  # a balance has its closing figure, then its opening one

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
    reason: str | None = None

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
        own = [(label, text) for label, text in (("Reason", self.reason), ("Method", self.method)) if text]
        theirs = [row for result in (self.before, self.after) for row in result.details() if row[0] != "Reason"]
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
            "before": self.before.to_dict(inputs=False),
            "after": self.after.to_dict(inputs=False),
        }

    def __str__(self) -> str:
        parts = (f"  {self.show(part.effect)} from {part.name} ({part.movement})" for part in self.parts)
        return "\n".join([self.heading, *parts, *(f"{label}: {text}" for label, text in self.details())])


def attribute(before: Result, after: Result, by: Split = "item") -> Attribution:
    """Both results come from one plan, for periods of one length."""
    if absent := [result for result in (before, after) if result.value is None]:
        reason = "; ".join(f"{result.period.label}: {result.reason}" for result in absent)
        return Attribution(before, after, by, status=spread([r.trace.values[-1] for r in absent]).status, reason=reason)
    if before.currency != after.currency:
        reason = f"one period is in {before.currency} and the other in {after.currency}"
        return Attribution(before, after, by, status=Status.NOT_MEANINGFUL, reason=reason)
    mixer = Mixer(before, after, by)
    moved = [name for name in mixer.causes if any(f.before.number != f.after.number for f in mixer.figures(name))]
    if shapley.evaluations(len(moved)) * len(mixer.order) > MAX_ATTRIBUTION_STEPS:
        raise LimitError(f"the split would take more than {MAX_ATTRIBUTION_STEPS:,} steps; split by factor instead")
    try:
        effects = shapley.shares(moved, mixer.outcome)
    except NoMixture as gap:
        reason = f"the change cannot be split fairly: {gap}" + "; try splitting by factor" * (by == "item")
        return Attribution(before, after, by, status=Status.NOT_MEANINGFUL, reason=reason)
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
