"""An answer: a number with its formula, dates and filings, or the reason why there is none."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import asdict, replace

from ..compiler.steps import Apply, Named, OrZero, Read, StepRemark, reach
from ..core.budget import check
from ..core.company import Company
from ..core.display import display, display_value
from ..core.errors import NoValueError
from ..core.ledger import Ledger, Suggester
from ..core.periods import NoPeriod, Period, PeriodSpec, Span
from ..core.remarks import Remark, Wording, joined, phrase, remedies_in, sentences
from ..core.units import PLAIN, Unit
from ..core.values import Input, Status, Value, plain
from ..language.functions import ADDING_OVER_TIME
from ..language.shapes import Timing
from .explanation import ExplanationLine, dates_of, document_of, explain
from .trace import Trace

if TYPE_CHECKING:
    from moneyed import Money

_DETAILS_SHOWN = 30  # of prices and filings, of which a large group of peers has hundreds


class ResultRemark(Wording):
    TRY_INDUSTRY_RECIPES = "for {industry}, try {recipes}"
    NOT_ANNUALISED = "sets a flow of {period} against a balance, and is not annualised"
    DENOMINATOR_NEGATIVE = "the denominator, {subject}, is negative"
    BALANCE_ADDED_UP = "{subject} is a balance, and balances do not add up over time"


class Remarks(NamedTuple):
    reasons: list[Remark]
    assumptions: list[Remark]
    notes: list[Remark]

    def codes(self) -> dict[str, Any]:
        """What a program needs so as not to read the sentences. Lists for sentences are in the same order as those."""
        remedies = (remedy.code for remarks in self for remark in remarks for remedy in remedies_in(remark))
        return {
            "reason": _codes(self.reasons),
            "assumptions": _codes(self.assumptions),
            "notes": _codes(self.notes),
            "remedies": list(dict.fromkeys(remedies)),
            "assumption_subjects": list({str(each): each.get("subject") for each in self.assumptions}.values()),
            "cause": str(_without_remedy(self.reasons[0])) if self.reasons else None,
        }


class Result:
    """Everything but the status and the value is read off the trace when it is first wanted."""

    base: "Result | None" = None  # of a what-if: the result without its changes
    scenario: str | None = None  # its name; in a table of scenarios, the columns beside them are "base" and "filed"

    def __init__(self, trace: Trace, ledger: Ledger, asked: PeriodSpec) -> None:
        self.trace, self._ledger, self.asked = trace, ledger, asked
        self._outcome = trace.values[-1]
        self.status: Status = self._outcome.status
        self.value: Decimal | None = self._outcome.number

    def __getstate__(self) -> dict[str, Any]:
        """A ledger cannot be pickled, so all that is ever asked of it is worked out first."""
        from_ledger = ("company", "period", "as_of", "on", "source", "remarks", "as_filed")
        return vars(self) | {name: getattr(self, name) for name in from_ledger} | {"_ledger": None}

    def renamed(self, trace: Trace, asked: PeriodSpec) -> "Result":
        """The same figure, as another plan with the same steps asks for it."""
        return Result(trace, self._ledger, asked)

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

    @cached_property
    def company(self) -> Company:
        return self._ledger.company

    @cached_property
    def period(self) -> Period | NoPeriod:
        return self._ledger.period(self.asked)

    @cached_property
    def as_of(self) -> date | None:
        """The vantage date: nothing filed after it was used."""
        return self._ledger.vantage

    @cached_property
    def on(self) -> date | None:
        """The valuation date, if one was asked for."""
        return getattr(self._ledger, "on", None)

    @property
    def price_date(self) -> date | None:
        """The day of the share price that it rests on or, if there are several, of the latest."""
        return max((price.end for price in self._prices), default=None)

    @property
    def _prices(self) -> list[Input]:
        return [figure for figure in self.inputs if figure.metric == "price"]

    @cached_property
    def source(self) -> str:
        return self._ledger.source

    @cached_property
    def as_filed(self) -> "Result | None":
        """The result without saved adjustments, if it rests on any. A what-if has its `base` in place of this."""
        trace = None if self.base else self.trace.before_changes()
        return trace and Result(trace, self._ledger, self.asked)

    @property
    def inputs(self) -> list[Input]:
        return self.trace.inputs

    @property
    def money(self) -> "Money | None":
        """The value as a py-moneyed amount, when it is one."""
        from moneyed import Money  # slow to import

        return Money(self.value, self.currency) if self.value is not None and self.currency else None

    @property
    def display(self) -> str:
        return display_value(self._outcome, self.unit, points=self.in_points)

    @property
    def in_points(self) -> bool:
        """Whether it is a difference of percentages. Its unit is still percent, so 0.01 is one point."""
        return self.trace.plan.steps[-1].shape.points

    def __float__(self) -> float:
        if self.value is None:
            raise NoValueError(
                phrase("{what} has no value: {why}", what=self.heading, why=joined(self.remarks.reasons))
            )
        return float(self.value)

    @property
    def reason(self) -> str | None:
        return "; ".join(sentences(self.remarks.reasons)) or None

    @property
    def assumptions(self) -> list[str]:
        return sentences(self.remarks.assumptions)

    @property
    def notes(self) -> list[str]:
        return sentences(self.remarks.notes)

    @cached_property
    def remarks(self) -> Remarks:
        """The reasons, assumptions and notes as typed values, for code that must tell one kind from another."""
        return Remarks(*(list(dict.fromkeys(said)) for said in (self._reasons(), self._assumptions(), self._notes())))

    def _reasons(self) -> Iterator[Remark]:
        yield from self._outcome.reasons
        if self.status is Status.MISSING:
            yield from self._suggestions()
        if self.status is Status.NOT_APPLICABLE:
            industry = self._ledger.industry
            if instead := self.trace.plan.alternatives.get(industry):
                yield ResultRemark.TRY_INDUSTRY_RECIPES(industry=industry.plural, recipes=", ".join(instead))

    def _suggestions(self) -> Iterator[Remark]:
        """For the figures whose absence is the reason, and not for those that were taken as zero."""
        for step, value in self.trace:
            if isinstance(step, Read) and set(value.reasons) & set(self._outcome.reasons):
                reader, period = self.trace.spots[step.where]
                if isinstance(reader, Suggester) and isinstance(period, Period):
                    yield from filter(None, [reader.suggest(step.leaf, period)])

    def _assumptions(self) -> Iterator[Remark]:
        """A line taken as zero for several periods is listed once, after the others."""
        if self.value is None and self.status is not Status.NOT_MEANINGFUL:
            return
        zeroed: dict[tuple[str, str | None], set[str]] = {}
        for step, value in self.trace:
            if isinstance(step, OrZero) and self.trace.values[step.operands[0]].omitted:
                periods = zeroed.setdefault((step.subject, step.where.company), set())
                periods.add(self.trace.spots[step.where].period.label)
            else:
                yield from step.assumed(value, self.trace.values)
        for (subject, _), periods in zeroed.items():
            yield StepRemark.TAKEN_AS_ZERO(subject=subject, period=" or ".join(sorted(periods)))

    def _notes(self) -> Iterator[Remark]:
        yield from (note for step, value in self.trace for note in step.noted(value))
        if self.value is not None:
            yield from self._cautions()

    def _cautions(self) -> Iterator[Remark]:
        """What a formula written on the spot may have overlooked. Recipes have guards for this."""
        last = self.trace.plan.steps[-1]
        short = isinstance(self.period, Period) and self.period.span in (Span.QUARTER, Span.HALF)
        if short and last.shape.dimension == PLAIN and last.shape.timing in (Timing.FLOW, Timing.INVERSE):
            yield ResultRemark.NOT_ANNUALISED(period=self.period.label)
        if isinstance(last, Apply) and last.op == "divide":
            denominator = self.trace.values[last.operands[1]].number
            if denominator is not None and denominator < 0:
                yield ResultRemark.DENOMINATOR_NEGATIVE(subject=last.operand_texts[1])
        # Whether a raw concept or printed line is a balance shows only once it has been read.
        for step, value in _added_over_time(self.trace):
            if step.shape.timing is Timing.UNKNOWN and value.input and value.input.start is None:
                yield ResultRemark.BALANCE_ADDED_UP(subject=step.text)

    def explain(self) -> ExplanationLine:
        """The trace as a tree. `"\\n".join(result.explain().lines())` prints it."""
        return explain(self.trace)

    def to_dict(self, *, inputs: bool = True, trace: bool = False) -> dict[str, Any]:
        check()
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
            "on": _iso(self.on),
            "price_date": _iso(self.price_date),
            "source": self.source,
            "status": self.status.value,
            "reason": self.reason,
            "value": None if self.value is None else plain(self.value),
            "unit": self.unit.value,
            "currency": self.currency,
            "display": self.display,
            "formula": self.formula,
            "assumptions": self.assumptions,
            "notes": self.notes,
            "codes": self.remarks.codes(),
        }
        fields |= {name: other._brief() for name in ("as_filed", "base") if (other := getattr(self, name))}
        if self.trace.plan.request:
            fields["request"] = self.trace.plan.request
        if self.in_points:
            fields["in_points"] = True
        if self.scenario:
            fields["scenario"] = self.scenario
        if inputs or trace:
            fields["inputs"] = [input_to_dict(figure) for figure in self.inputs]
        if trace:
            fields["trace"] = self.trace.to_list()
        return fields

    def _brief(self) -> dict[str, str | None]:
        value = None if self.value is None else plain(self.value)
        return {"status": self.status.value, "value": value, "display": self.display}

    @property
    def heading(self) -> str:
        variant = f" ({self.variant})" if self.variant else ""
        return f"{self.title}{variant}, {self.company}, {self.column}"

    @property
    def column(self) -> str:
        """Its period, and its scenario if it has one."""
        return f"{self.period.label}, {self.scenario}" if self.scenario else self.period.label

    def details(self) -> list[tuple[str, str]]:
        """What must accompany the number wherever it is shown, as labelled lines."""
        period = self.period
        filings = dict.fromkeys(document_of(part) for figure in self.inputs for part in figure.cited)
        given = [StepRemark.PARAMETER_VALUE(subject=name, value=value) for name, value in self.parameters.items()]
        rows = [
            ("Reason", self.reason),
            ("As filed", self.as_filed and self.as_filed.display),
            ("Base", self.base and self.base.display),
            ("Formula", self.formula if self.formula != self.name else None),
            ("With", ", ".join(str(parameter) for parameter in given if parameter not in self.remarks.assumptions)),
            ("Period", f"{period.start} to {period.end}" if period.end else None),
            ("Price", "; ".join(_some(map(self._quoted, self._prices)))),
            *(("From", filing) for filing in _some(filings)),
            ("Source", f"{self.source}, as of {self.as_of}" if self.as_of else self.source),
            *(("Assumed", assumption) for assumption in self.assumptions),
            *(("Note", note) for note in self.notes),
        ]
        return [(label, text) for label, text in rows if text]

    def _quoted(self, price: Input) -> str:
        whose = "" if price.company == self.company.name else f" ({price.company})"
        return f"{display(price.value, Unit.MONEY_PER_SHARE, price.currency)} on {price.end}{whose}"

    def __str__(self) -> str:
        return "\n".join([f"{self.heading}: {self.display}", *(f"{label}: {text}" for label, text in self.details())])

    def __repr__(self) -> str:
        outcome = self.display if self.value is not None else f"{self.status} ({self.reason})"
        return f"<Result {self.name} {self.company.ticker or self.company.name} {self.period.label}: {outcome}>"

    def _repr_html_(self) -> str:
        from html import escape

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
    fields |= {"origin_code": figure.origin_code.value, "basis": figure.basis.value}
    if figure.label is None:
        del fields["label"]
    fields |= {name: _iso(fields[name]) for name in ("start", "end", "filed")}
    if figure.derivation is None:
        del fields["derivation"], fields["parts"]
        return fields
    return fields | {"parts": [input_to_dict(part) for part in figure.parts]}


def _some(texts: Iterable[str]) -> list[str]:
    listed = list(texts)
    more = len(listed) - _DETAILS_SHOWN
    return listed[:_DETAILS_SHOWN] + ([f"{more} more, which an explanation lists"] if more > 0 else [])


def _codes(remarks: Iterable[Remark]) -> list[str]:
    """Remarks that read the same are one sentence, and so get one code."""
    return list({str(remark): remark.code for remark in remarks}.values())


def _without_remedy(reason: Remark) -> Remark:
    """A reason's wording has the form "cause; remedy" or "cause{hint}", as has that of any reason inside it."""
    inner = {name: _without_remedy(datum) for name, datum in reason.data if isinstance(datum, Remark)}
    return replace(reason, wording=reason.wording.partition("; ")[0]).changed(**inner | {"hint": ""})


def _added_over_time(trace: Trace) -> list[tuple[Read, Value]]:
    """The reads written inside a call of `annualized` or `sum_over`."""
    steps = trace.plan.steps

    def written_inside(index: int) -> Sequence[int]:
        step = steps[index]
        return () if isinstance(step, Named) and step.role != "shorthand" else step.decisive(trace.values)

    calls = [step for step, _ in trace if isinstance(step, Named) and step.tool in ADDING_OVER_TIME]
    inside = reach([call.operands[0] for call in calls], written_inside)
    return [(step, trace.values[index]) for index in inside if isinstance(step := steps[index], Read)]


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
