"""A compiled request: a flat list of steps, each using only earlier ones.

Time tools are gone by now: they have become the `Where` of each `Read`.

To add a kind of step, subclass `Step`, list it in `STEP_KINDS`, and make it in calls.py. Evaluation, traces and
explanations then work, since they ask the step about itself. A back end that has no form for it falls back on exact
evaluation (screens) or refuses (workbooks, verify). Other code should also ask a step, not test its type or its text.

To run steps on figures that you already hold, with no ledger, use `run_on` in evaluation/exact.py.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal, DecimalException
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..core.company import Industry
from ..core.ledger import Leaf, LeafReader
from ..core.periods import Move, NoPeriod, Period, PeriodSpec
from ..core.remarks import Remark, Wording
from ..core.units import Unit
from ..core.values import EXACT, ZERO, Input, Status, Value, missing, not_applicable, not_meaningful, spread
from ..language.functions import COMPARING_PERIODS
from ..language.operations import Operation, Undefined
from ..language.shapes import Shape


class StepRemark(Wording):
    # Reasons
    CURRENCIES_MIXED = "{subject} mixes {one} and {other}; use convert_currency with a cited rate"
    TOO_LARGE_TO_COMPUTE = "{subject} is too large to compute"
    GUARD_FAILED = "{otherwise}"
    RECIPE_EXCLUDES_INDUSTRY = "{subject} does not apply to {industry}"
    RECIPE_FOR_OTHER_INDUSTRY = "{subject} is for {industries}, and {company} does not report as one"
    RATE_FOR_OTHER_CURRENCY = "the rate is for {expected}, but the amount is in {found}"
    RATE_NOT_POSITIVE = "the exchange rate is not positive"
    PARAMETERS_LACKING = "{subject} needs a value for {parameters}; give each as a parameter"
    # Assumptions
    TAKEN_AS_ZERO = "{subject} is not found for {period} and is taken as zero"
    FALLS_BACK_TO_CONSTANT = "{subject} has no value for {period} and is taken as {constant}"
    STANDS_IN = "{subject} is not available for {period}, and {substitute} stands in for it"
    EXCHANGE_RATE_CITED = "1 {original} = {rate} {currency} ({citation})"
    PARAMETER_VALUE = "{subject} = {value}"


class Where(Struct, frozen=True, cache_hash=True):
    """A company and period, relative to those of the request unless `at` names others."""

    company: str | None = None
    period: PeriodSpec | None = None
    moves: tuple[Move, ...] = ()


HERE = Where()


class Spot(NamedTuple):
    """What a `Where` turns out to be in one request. This is all that a step may know of the data."""

    reader: LeafReader
    period: Period | NoPeriod


Located: TypeAlias = Mapping[Where, Spot]
NameRole: TypeAlias = Literal["recipe", "node", "shorthand", "parameter"]


class Step(Struct, frozen=True, kw_only=True):
    """The defaults describe a step that computes a new number from all its operands."""

    text: str  # as a formula writes it
    shape: Shape
    where: Where
    operands: tuple[int, ...] = ()  # the numbers of earlier steps

    kind: ClassVar[str]
    arity: ClassVar[int | None] = None  # how many operands it takes; None for one or more
    traced: ClassVar[Mapping[str, str]] = {}  # the fields needed to run it again, by their keys in a trace
    needs_data: ClassVar[bool] = False  # its number depends on the company or period, and not only on its operands
    foldable: ClassVar[bool] = False  # the compiler may work it out if its operands are constants
    dated: ClassVar[bool] = False  # it stands for a figure, so a trace gives its company and period

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        """`values` holds the value of every earlier step."""
        raise NotImplementedError

    def applied_to(self, operands: Sequence[Value]) -> Value:
        """Evaluates a foldable step on its operands alone."""
        return replace(self, operands=tuple(range(len(operands)))).evaluate(operands, {})

    @property
    def op(self) -> str:
        """What a trace calls it."""
        return self.kind

    @property
    def passed_on(self) -> Sequence[int]:
        """The operands whose number may come out unchanged. A test is never among them."""
        return ()

    @property
    def unguarded(self) -> Sequence[int]:
        """The operands that make the number: all but a guard's test, which only decides whether there is one."""
        return self.operands

    @property
    def is_like_a_sum(self) -> bool:
        """Whether it keeps its operands' unit and is zero when they all are, so that `or_zero` may enclose it."""
        return bool(self.passed_on) or not self.operands

    def decisive(self, values: Sequence[Value]) -> Sequence[int]:
        """The operands that the outcome rests on. A branch not taken is not among them."""
        return self.operands

    def explained(self, values: Sequence[Value]) -> Sequence[int]:
        """The operands that an explanation shows under it."""
        return self.decisive(values)

    @property
    def wheres(self) -> Sequence[Where]:
        """The spots that it looks at."""
        return (self.where,)

    def inputs(self, own: Value) -> Sequence[Input]:
        """The figures that this step read in giving `own`."""
        return ()

    def noted(self, own: Value) -> Sequence[Remark]:
        """The notes that arise at this step."""
        return () if self.operands else own.notes

    def as_filed(self, own: Value, values: Sequence[Value], spots: Located) -> Value:
        """Its value without saved adjustments. `values` holds that of every earlier step."""
        return self.evaluate(values, spots) if self.operands else own

    def assumed(self, own: Value, values: Sequence[Value]) -> Sequence[Remark]:
        """What this step assumed in giving `own`, leaving out what it only passed on."""
        return () if any(own is values[operand] for operand in self.operands) else own.assumptions

    def trace_fields(self, spots: Located) -> dict[str, Any]:
        """What its row of a trace holds besides the fields that all rows have."""
        return {key: getattr(self, field) for key, field in self.traced.items()}


class Constant(Step, frozen=True, kw_only=True):
    value: Value

    kind, arity, foldable = "constant", 0, True

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        return self.value


class Read(Step, frozen=True, kw_only=True):
    leaf: Leaf

    kind, arity = "read", 0
    needs_data = dated = True

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        reader, period = spots[self.where]
        return missing(period.why) if isinstance(period, NoPeriod) else reader.read(self.leaf, period)

    def inputs(self, own: Value) -> Sequence[Input]:
        return (own.input,) if own.input else ()


class PerYear(Step, frozen=True, kw_only=True):
    """How many periods of this length make a year: 1, 2 or 4."""

    kind, arity, needs_data = "periods_per_year", 0, True

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        period = spots[self.where].period
        return missing(period.why) if isinstance(period, NoPeriod) else Value(Decimal(period.span.per_year))


class Apply(Step, frozen=True, kw_only=True):
    """An arithmetic operation."""

    operation: Operation
    operand_texts: tuple[str, ...]

    kind, foldable = "apply", True

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        numbers, currency, clash = [], None, None
        for index in self.operands:
            operand = values[index]
            if operand.number is None:
                return spread([values[index] for index in self.operands])
            numbers.append(operand.number)
            if operand.currency and operand.currency != currency:
                currency, clash = operand.currency, clash or currency
        if clash:
            return not_meaningful(StepRemark.CURRENCIES_MIXED(subject=self.text, one=clash, other=currency))
        try:
            return Value(self.operation.compute(*numbers), currency if self.shape.dimension.money else None)
        except Undefined as undefined:
            return not_meaningful(undefined.why(subject=self.operand_texts[undefined.operand]))
        except DecimalException:
            return not_meaningful(StepRemark.TOO_LARGE_TO_COMPUTE(subject=self.text))

    @property
    def op(self) -> str:
        return self.operation.name

    @property
    def is_like_a_sum(self) -> bool:
        return self.op in ("add", "subtract", "negate", "abs", "min", "max", "average")


class _Wrapper(Step, frozen=True, kw_only=True):
    """A step whose number, when it has one, is normally that of its first operand."""

    arity = 1

    @property
    def passed_on(self) -> Sequence[int]:
        return self.operands[:1]


class Named(_Wrapper, frozen=True, kw_only=True):
    """Passes its operand on, and keeps the author's word for it for explanations."""

    name: str
    role: NameRole
    tool: str = ""  # for shorthand, the tool that was called, such as "annualized"

    kind, traced = "named", {"name": "name", "role": "role"}
    foldable = dated = True

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        return values[self.operands[0]]

    def assumed(self, own: Value, values: Sequence[Value]) -> Sequence[Remark]:
        # A number of years says what was asked for, and is no assumption.
        if self.role == "parameter" and self.shape.unit is not Unit.YEARS:
            return (StepRemark.PARAMETER_VALUE(subject=self.name, value=self.text),)
        return super().assumed(own, values)


class If(Step, frozen=True, kw_only=True):
    """Operands: the test, the value if it holds, the value if not."""

    kind, arity = "if", 3

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        outcome = values[self.decisive(values)[-1]]
        return outcome if values[self.operands[0]].number is not None else _not_omitted(outcome)

    @property
    def passed_on(self) -> Sequence[int]:
        return self.operands[1:]

    def decisive(self, values: Sequence[Value]) -> Sequence[int]:
        test, then, otherwise = self.operands
        holds = values[test].number
        if holds is None:
            return (test,)
        return test, then if holds else otherwise


class FirstOf(Step, frozen=True, kw_only=True):
    """The first operand that has a number."""

    kind = "first_of"

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        chosen = [values[index] for index in self.decisive(values)]
        if chosen[0].number is not None:
            return chosen[0]
        # One way that does not suit the industry must not hide why the others failed.
        suited = [value for value in chosen if value.status is not Status.NOT_APPLICABLE]
        return spread(suited or chosen)

    @property
    def passed_on(self) -> Sequence[int]:
        return self.operands

    def decisive(self, values: Sequence[Value]) -> Sequence[int]:
        return next(((index,) for index in self.operands if values[index].number is not None), self.operands)


class StandIn(FirstOf, frozen=True, kw_only=True):
    """Operands: the figure wanted, and a different one whose use is an assumption. It computes as `first_of` does."""

    subject: str
    substitute: str

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        value = super().evaluate(values, spots)
        if value.number is None or values[self.operands[0]].number is not None:
            return value
        period = spots[self.where].period.label
        assumption = StepRemark.STANDS_IN(subject=self.subject, period=period, substitute=self.substitute)
        return replace(value, assumptions=(*value.assumptions, assumption))


class OrConstant(FirstOf, frozen=True, kw_only=True):
    """A `first_of` whose last resort is a constant. That is no figure of the company's, so its use is an assumption."""

    subject: str
    constant: str

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        value = super().evaluate(values, spots)
        if self.decisive(values) != self.operands[-1:]:
            return value
        period = spots[self.where].period.label
        assumption = StepRemark.FALLS_BACK_TO_CONSTANT(subject=self.subject, period=period, constant=self.constant)
        return replace(value, assumptions=(*value.assumptions, assumption))


class OrZero(_Wrapper, frozen=True, kw_only=True):
    """Zero for a line that the statement leaves out. A statement that is not at hand stays missing."""

    subject: str = ""

    kind = "or_zero"

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        value = values[self.operands[0]]
        if not value.omitted:
            return value
        assumption = StepRemark.TAKEN_AS_ZERO(subject=self.subject, period=spots[self.where].period.label)
        return Value(ZERO, assumptions=(assumption,))


class Require(_Wrapper, frozen=True, kw_only=True):
    """Operands: a value, and a test without which it is not meaningful."""

    otherwise: str

    kind, arity, traced = "require", 2, {"otherwise": "otherwise"}

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        value, test = values[self.operands[0]], values[self.operands[1]]
        if test.number:
            return value
        if test.number is None:
            return spread((value, test))
        if value.status in (Status.MISSING, Status.NOT_APPLICABLE):
            return _not_omitted(value)
        return not_meaningful(StepRemark.GUARD_FAILED(otherwise=self.otherwise))

    @property
    def unguarded(self) -> Sequence[int]:
        return self.passed_on

    def explained(self, values: Sequence[Value]) -> Sequence[int]:
        """The test is shown only if it did not hold."""
        return self.passed_on if values[self.operands[1]].number else self.operands


class Suits(_Wrapper, frozen=True, kw_only=True):
    """Operands: a value for companies of the given industries, and perhaps a test that admits others too."""

    industries: frozenset[Industry]

    kind, arity, traced, needs_data = "suits", None, {"industries": "industries"}, True

    def admits(self, values: Sequence[Value], spots: Located) -> bool:
        in_industry = spots[self.where].reader.industry in self.industries
        return in_industry or any(values[test].number for test in self.operands[1:])

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        reader = spots[self.where].reader
        if self.admits(values, spots):
            return values[self.operands[0]]
        if Industry.GENERAL in self.industries:
            reason = StepRemark.RECIPE_EXCLUDES_INDUSTRY(subject=self.text, industry=reader.industry.plural)
            return not_applicable(reason)
        meant = " and ".join(industry.plural for industry in sorted(self.industries))
        reason = StepRemark.RECIPE_FOR_OTHER_INDUSTRY(subject=self.text, industries=meant, company=reader.company.name)
        return not_applicable(reason)

    @property
    def unguarded(self) -> Sequence[int]:
        return self.passed_on

    def decisive(self, values: Sequence[Value]) -> Sequence[int]:
        """The test says what kind of company this is, so its lines are no inputs of the ratio."""
        return self.passed_on

    def trace_fields(self, spots: Located) -> dict[str, Any]:
        return {"industries": sorted(map(str, self.industries)), "industry": str(spots[self.where].reader.industry)}


class Convert(Step, frozen=True, kw_only=True):
    """Operands: an amount, and the cited rate that turns it from the `original` currency into another."""

    original: str
    currency: str
    citation: str = ""

    kind, arity, traced = "convert_currency", 2, {"from": "original", "to": "currency"}

    def evaluate(self, values: Sequence[Value], spots: Located) -> Value:
        amount, rate = (values[index] for index in self.operands)
        if amount.number is None or rate.number is None:
            return spread((amount, rate))
        if amount.currency not in (None, self.original):
            return not_meaningful(StepRemark.RATE_FOR_OTHER_CURRENCY(expected=self.original, found=amount.currency))
        if rate.number <= 0:
            return not_meaningful(StepRemark.RATE_NOT_POSITIVE())
        assumption = StepRemark.EXCHANGE_RATE_CITED(
            original=self.original, rate=f"{rate.number:f}", currency=self.currency, citation=self.citation
        )
        try:
            return Value(EXACT.multiply(amount.number, rate.number), self.currency, assumptions=(assumption,))
        except DecimalException:
            return not_meaningful(StepRemark.TOO_LARGE_TO_COMPUTE(subject=self.text))


# By the `op` of a trace's row. `Apply` and `Aggregate` are not here: they go by the name of what they compute.
STEP_KINDS: Mapping[str, type[Step]] = {
    step.kind: step for step in (Constant, Read, PerYear, Named, If, FirstOf, OrZero, Require, Suits, Convert)
}


class Plan(Struct, frozen=True, kw_only=True, eq=False, weakref=True, dict=True):
    """The last step is the result. A plan holds no data, so one serves every company and period."""

    name: str
    title: str
    request: str | None = None  # of a named formula, the text that plans it again
    variant: str | None = None
    parameters: dict[str, str] = {}
    unit: Unit
    formula: str
    fingerprint: str
    steps: tuple[Step, ...]
    wheres: tuple[Where, ...]
    # Which periods it asks of which companies; None stands for those of the request.
    anchors: tuple[tuple[str | None, PeriodSpec | None], ...]
    alternatives: Mapping[Industry, Sequence[str]]  # what to suggest when it does not apply
    has_peers: bool = False  # whether a step takes a statistic over other companies

    @classmethod
    def of(cls, steps: tuple[Step, ...], formula: str, unit: Unit) -> "Plan":
        """Its name and title are its formula."""
        reading = [step.where for step in steps if step.needs_data] or [HERE]
        anchors = tuple(dict.fromkeys((where.company, where.period) for where in reading))
        looked_at = (where for step in steps for where in step.wheres)
        wheres = dict.fromkeys(where for where in looked_at if (where.company, where.period) in anchors)
        return cls(
            name=formula,
            title=formula,
            unit=unit,
            formula=formula,
            fingerprint="",
            steps=steps,
            wheres=tuple(wheres) or (HERE,),
            anchors=anchors,
            alternatives={},
            has_peers=any(step.kind == "aggregate" for step in steps),
        )

    @cached_property
    def reads(self) -> Sequence[Read]:
        return tuple(step for step in self.steps if isinstance(step, Read))

    @cached_property
    def leaf_names(self) -> frozenset[str]:
        return frozenset(read.leaf.name for read in self.reads)

    @cached_property
    def compared_reads(self) -> Sequence[tuple[Read, bool]]:
        """Each with whether it is inside a growth rate or a change."""
        steps = self.steps
        calls = (n for n, step in enumerate(steps) if isinstance(step, Named) and step.tool in COMPARING_PERIODS)
        inside = set(reach(calls, lambda index: steps[index].operands))
        return tuple((step, n in inside) for n, step in enumerate(steps) if isinstance(step, Read))


def reach(starts: Iterable[int], below: Callable[[int], Iterable[int]]) -> list[int]:
    """These steps and all that `below` leads to, in the order of evaluation.

    Every request walks its steps, and importing networkx for that would slow start-up.
    """
    pending, found = list(starts), set[int]()
    while pending:
        index = pending.pop()
        if index not in found:
            found.add(index)
            pending += below(index)
    return sorted(found)


def _not_omitted(absent: Value) -> Value:
    """The same absence, but one that `or_zero` may not take as zero."""
    return Value(None, status=absent.status, reasons=absent.reasons)
