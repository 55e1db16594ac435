"""An answer: a number with its formula, dates and filings, or the reason why there is none."""

from datetime import date
from decimal import Decimal
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import asdict

from ..compiler.steps import Apply, Named, OrZero, Read
from ..core.company import Company
from ..core.display import display
from ..core.ledger import Ledger
from ..core.periods import NoPeriod, Period, PeriodSpec, Span
from ..core.remarks import Remark, sentences
from ..core.units import PLAIN, Unit
from ..core.values import Input, Status, plain
from ..language.shapes import Timing
from .explanation import ExplanationLine, dates_of, document_of, explain
from .trace import Trace, detached

if TYPE_CHECKING:
    from moneyed import Money

_ADDS_UP = ("annualized(", "sum_over(")


class Remarks(NamedTuple):
    reasons: list[Remark]
    assumptions: list[Remark]
    notes: list[Remark]


class Result:
    """Everything but the status and the value is read off the trace when it is first wanted."""

    def __init__(self, trace: Trace, ledger: Ledger, asked: PeriodSpec) -> None:
        self.trace, self._ledger, self.asked = trace, ledger, asked
        self._outcome = trace.values[-1]
        self.status: Status = self._outcome.status
        self.value: Decimal | None = self._outcome.number

    def __reduce__(self) -> tuple[type["Result"], tuple[Trace, Ledger, PeriodSpec]]:
        """A ledger holds a company's whole history and the store's locks, so only what was read of it is pickled."""
        return Result, (*detached(self.trace, self._ledger, self.asked), self.asked)

    @property
    def name(self) -> str:
        return self.trace.plan.name

    @property
    def title(self) -> str:
        return self.trace.plan.title

    @property
    def variant(self) -> str | None:
        return self.trace.plan.variant

    @property
    def parameters(self) -> dict[str, str]:
        return dict(self.trace.plan.parameters)

    @property
    def fingerprint(self) -> str:
        """Changes when the formula, a guard, or the rules for one of its metrics change."""
        return self.trace.plan.fingerprint

    @property
    def formula(self) -> str:
        return self.trace.plan.formula

    @property
    def unit(self) -> Unit:
        return self.trace.plan.unit

    @property
    def currency(self) -> str | None:
        return self._outcome.currency

    @property
    def company(self) -> Company:
        return self._ledger.company

    @cached_property
    def period(self) -> Period | NoPeriod:
        return self._ledger.period(self.asked)

    @property
    def as_of(self) -> date | None:
        """The vantage date: nothing filed after it was used."""
        return self._ledger.vantage

    @property
    def source(self) -> str:
        return self._ledger.source

    @property
    def inputs(self) -> list[Input]:
        return self.trace.inputs

    @property
    def money(self) -> "Money | None":
        """The value as a py-moneyed amount, when it is one."""
        from moneyed import Money

        return Money(self.value, self.currency) if self.value is not None and self.currency else None

    @property
    def display(self) -> str:
        return self.status.replace("_", " ") if self.value is None else display(self.value, self.unit, self.currency)

    @property
    def reason(self) -> str | None:
        return "; ".join(sentences(self.remarks.reasons)) or None

    @cached_property
    def assumptions(self) -> list[str]:
        return sentences(self.remarks.assumptions)

    @cached_property
    def notes(self) -> list[str]:
        return sentences(self.remarks.notes)

    @cached_property
    def remarks(self) -> Remarks:
        """The reasons, assumptions and notes as typed values, for code that must tell one kind from another."""
        return Remarks(*(list(dict.fromkeys(said)) for said in (self._reasons(), self._assumptions(), self._notes())))

    def _reasons(self) -> list[Remark]:
        reasons = list(self._outcome.reasons)
        if self.status is Status.NOT_APPLICABLE:
            industry = self._ledger.industry
            if instead := self.trace.plan.alternatives.get(industry):
                reasons.append(f"for {industry.plural}, try {', '.join(instead)}")
        return reasons

    def _assumptions(self) -> list[Remark]:
        if self.value is None and self.status is not Status.NOT_MEANINGFUL:
            return []
        found: list[str] = []
        zeroed: dict[tuple[str, str | None], tuple[OrZero, set[str]]] = {}
        for step, value in self.trace:
            if isinstance(step, Named) and step.role == "parameter" and step.shape.unit is not Unit.YEARS:
                found.append(f"{step.name} = {step.text}")
            elif isinstance(step, OrZero) and value.assumptions and self.trace.values[step.operands[0]].omitted:
                periods = zeroed.setdefault((step.subject, step.where.company), (step, set()))[1]
                periods.add(self.trace.spots[step.where][1].label)
            elif not any(value is self.trace.values[operand] for operand in step.operands):
                found += value.assumptions
        return list(dict.fromkeys([*found, *(step.assumption(*sorted(periods)) for step, periods in zeroed.values())]))

    def _notes(self) -> list[Remark]:
        from_sources = [note for step, value in self.trace if isinstance(step, Read) for note in value.notes]
        return list(dict.fromkeys([*from_sources, *(self._cautions() if self.value is not None else ())]))

    def _cautions(self) -> list[str]:
        """What a formula written on the spot may have overlooked. Recipes have guards for this."""
        last, cautions = self.trace.plan.steps[-1], []
        short = isinstance(self.period, Period) and self.period.span in (Span.QUARTER, Span.HALF)
        if short and last.shape.dimension == PLAIN and last.shape.timing in (Timing.FLOW, Timing.INVERSE):
            cautions.append(f"sets a flow of {self.period.label} against a balance, and is not annualised")
        if isinstance(last, Apply) and last.operation.name == "divide":
            denominator = self.trace.values[last.operands[1]].number
            if denominator is not None and denominator < 0:
                cautions.append(f"the denominator, {last.operand_texts[1]}, is negative")
        # Whether a raw concept or printed line is a balance shows only once it has been read.
        summing = [step.name for step, _ in self.trace if isinstance(step, Named) and step.name.startswith(_ADDS_UP)]
        for step, value in self.trace:
            balance = isinstance(step, Read) and value.input and value.input.start is None
            if balance and step.shape.timing is Timing.UNKNOWN and any(step.text in name for name in summing):
                cautions.append(f"{step.text} is a balance, and balances do not add up over time")
        return cautions

    def explain(self) -> ExplanationLine:
        """The trace as a tree. `"\\n".join(result.explain().lines())` prints it."""
        return explain(self.trace)

    def to_dict(self, *, inputs: bool = True, trace: bool = False) -> dict[str, Any]:
        company, period = self.company, self.period
        fields = {
            "name": self.name,
            "title": self.title,
            "variant": self.variant,
            "parameters": self.parameters,
            "fingerprint": self.fingerprint,
            "company": {"name": company.name, "ticker": company.ticker, "cik": company.cik},
            "period": {"label": period.label, "start": _iso(period.start), "end": _iso(period.end)},
            "as_of": _iso(self.as_of),
            "source": self.source,
            "status": self.status.value,
            "reason": self.reason,
            "value": None if self.value is None else plain(self.value),
            "unit": self.unit.value,
            "currency": self.currency,
            "display": self.display,
            "formula": self.formula,
            "assumptions": list(self.assumptions),
            "notes": list(self.notes),
        }
        if inputs or trace:
            fields["inputs"] = [input_to_dict(figure) for figure in self.inputs]
        if trace:
            fields["trace"] = self.trace.to_list()
        return fields

    @property
    def heading(self) -> str:
        variant = f" ({self.variant})" if self.variant else ""
        return f"{self.title}{variant}, {self.company}, {self.period.label}"

    def details(self) -> list[tuple[str, str]]:
        """What must accompany the number wherever it is shown, as labelled lines."""
        period, filings = self.period, dict.fromkeys(document_of(p) for f in self.inputs for p in f.parts or [f])
        rows = [
            ("Reason", self.reason),
            ("Formula", self.formula if self.formula != self.name else None),
            (
                "With",
                ", ".join(
                    f"{name} = {value}"
                    for name, value in self.parameters.items()
                    if f"{name} = {value}" not in self.assumptions
                ),
            ),
            ("Period", f"{period.start} to {period.end}" if period.end else None),
            *(("From", filing) for filing in filings),
            ("Source", f"{self.source}, as of {self.as_of}" if self.as_of else self.source),
            *(("Assumed", assumption) for assumption in self.assumptions),
            *(("Note", note) for note in self.notes),
        ]
        return [(label, text) for label, text in rows if text]

    def __str__(self) -> str:
        return "\n".join([f"{self.heading}: {self.display}", *(f"{label}: {text}" for label, text in self.details())])

    def __repr__(self) -> str:
        outcome = self.display if self.value is not None else f"{self.status} ({self.reason})"
        return f"<Result {self.name} {self.company.ticker or self.company.name} {self.period.label}: {outcome}>"

    def _repr_html_(self) -> str:
        rows = [(label, escape(text)) for label, text in self.details()]
        for figure in self.inputs:
            shown = escape(f"{figure.value:,f} {figure.currency or ''}, {dates_of(figure)}")
            linked = figure.location.startswith(("https://", "http://"))
            rows.append((figure.metric, f'<a href="{escape(figure.location)}">{shown}</a>' if linked else shown))
        body = "".join(
            f'<tr><th>{escape(label)}</th><td style="text-align:left">{cell}</td></tr>' for label, cell in rows
        )
        return f"<p>{escape(self.heading)}: <b>{escape(self.display)}</b></p><table>{body}</table>"


def input_to_dict(figure: Input) -> dict[str, Any]:
    fields = asdict(figure) | {"value": plain(figure.value), "concepts": list(figure.concepts)}
    fields |= {name: _iso(fields[name]) for name in ("start", "end", "filed")}
    if figure.derivation is None:
        del fields["derivation"], fields["parts"]
        return fields
    return fields | {"parts": [input_to_dict(part) for part in figure.parts]}


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
