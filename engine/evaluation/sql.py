"""Plans as DuckDB queries over a table of leaves, giving the same statuses as exact evaluation.

The table has a row for each company and period. Its columns are `industry` (a bit for each of `INDUSTRIES`) and, for
leaf N, `vN` (the number, or NULL) and `sN` (its flags). Each plan gives two columns: its number and its flags. A NULL
that is neither missing nor not applicable is not meaningful. The SQL holds only numbers, never a user's text.

A result flagged `IN_DOUBT` must go to the exact evaluator. So must a row whose currencies differ, or that has a
fraction in a column that `is_whole`. A leaf flagged `BLURRED` has more digits than a double can hold.
A plan with a kind of step that `_Writer` does not know has no SQL form, and is evaluated exactly.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..compiler.steps import (
    Apply,
    Constant,
    FirstOf,
    If,
    Named,
    OrZero,
    PerYear,
    Plan,
    Read,
    Require,
    Step,
    Suits,
    Where,
)
from ..core.company import Industry
from ..core.ledger import Leaf
from ..core.periods import Span
from ..core.remarks import Remark, Wording
from ..core.units import Unit
from ..core.values import Status, Value
from . import error_bounds
from .error_bounds import BoundedNumber
from .sql_query import SqlQuery

# The flags. Those of operands are joined by OR; if both absences are set, NOT_APPLICABLE wins.
MISSING, NOT_APPLICABLE, OMITTED, IN_DOUBT, BLURRED = 1, 2, 4, 8, 16
ABSENT = MISSING | NOT_APPLICABLE
INDUSTRIES = {industry: 1 << place for place, industry in enumerate(Industry)}
MAX_STEPS = 1000  # a larger plan takes longer to prepare than to evaluate exactly
MAX_DEPTH = 80
_COLUMNS_PER_QUERY = 56  # DuckDB prepares a query on one thread, and a wide one slowly


class ColumnRemark(Wording):
    COLUMN_MISSING = "{subject} is missing"
    EARLIER_COLUMN_MISSING = "{subject} is missing for an earlier period"


class SqlColumn(Struct, frozen=True, cache_hash=True):
    """A leaf at a place in the calendar. With no leaf, it is how many such periods make a year."""

    leaf: Leaf | None
    where: Where

    def __str__(self) -> str:
        moves = (f" {move.to} {move.count}" for move in self.where.moves)
        return f"{self.leaf or 'periods per year'}{''.join(moves)}"

    @property
    def lacking(self) -> Remark:
        """Why it has no number, in words that are the same for every company."""
        earlier = any(move.to != "ttm" for move in self.where.moves)
        wording = ColumnRemark.EARLIER_COLUMN_MISSING if earlier else ColumnRemark.COLUMN_MISSING
        return wording(subject=self.leaf or "the period")

    @property
    def is_whole(self) -> bool:
        """Whether its numbers are expected to be whole, which lets SQL add them with no rounding."""
        return self.leaf is None or self.leaf.unit is Unit.MONEY


class Output(Struct, frozen=True):
    place: int  # its number is in this column of the result, and its flags in the next
    reads: dict[int, int]  # by step, the leaf that it reads
    currency: str | None  # that of its constants, which rows must share


class Program(Struct, frozen=True):
    queries: tuple[str, ...]  # each selects from `leaves`; side by side, their results are the whole
    columns: tuple[SqlColumn, ...]
    outputs: tuple[Output | None, ...]  # None for a plan with no SQL form


def flags_of(value: Value) -> int:
    absent = {Status.MISSING: MISSING, Status.NOT_APPLICABLE: NOT_APPLICABLE}.get(value.status, 0)
    return absent | OMITTED if value.omitted else absent


def compile_plans(plans: Sequence[Plan], tabulated: Callable[[Leaf], bool]) -> Program:
    """`tabulated` says which leaves the table can hold."""
    writer, outputs, selected = _Writer(), list[Output | None](), list[str]()
    for plan in plans:
        currencies = {step.value.currency for step in plan.steps if isinstance(step, Constant)} - {None}
        term = writer.plan(plan) if len(currencies) < 2 and _has_form(plan, tabulated) else None
        if term is None:
            outputs.append(None)
            continue
        reads = {n: writer.places[column] for n, step in enumerate(plan.steps) if (column := _column_of(step))}
        outputs.append(Output(len(selected), reads, next(iter(currencies), None)))
        doubts = [writer.doubt(doubt) for doubt in term.number.doubts | term.number.imprecise]
        selected += (term.number.sql, f"CAST({_any_bits([writer.absence(term), *doubts])} AS TINYINT)")
    batches = (selected[at : at + _COLUMNS_PER_QUERY] for at in range(0, len(selected), _COLUMNS_PER_QUERY))
    return Program(
        tuple(writer.query.select(each, "leaves") for each in batches), tuple(writer.columns), tuple(outputs)
    )


def _column_of(step: Step) -> SqlColumn | None:
    if isinstance(step, Read):
        return SqlColumn(step.leaf, step.where)
    return SqlColumn(None, step.where) if isinstance(step, PerYear) else None


def _has_form(plan: Plan, tabulated: Callable[[Leaf], bool]) -> bool:
    depths: list[int] = []
    for step in plan.steps:
        below = max((depths[index] for index in step.operands), default=0)
        depths.append(below if isinstance(step, Named) else below + 1)
    small = len(plan.steps) <= MAX_STEPS and depths[-1] <= MAX_DEPTH
    own_figures_only = plan.anchors == ((None, None),)
    return small and own_figures_only and all(tabulated(read.leaf) for read in plan.reads)


class _Term(Struct, frozen=True):
    """One step as SQL."""

    number: BoundedNumber
    absences: frozenset[str] = frozenset()  # flags, to be joined by OR
    omitted: str = "FALSE"  # the condition that or_zero may take it as zero
    known: Value | None = None  # its value, if it needs no data


_Terms: TypeAlias = Sequence[_Term]


class _Writer:
    def __init__(self) -> None:
        self.query = SqlQuery()
        self.let = self.query.let
        self.columns: dict[SqlColumn, _Term] = {}
        self.places: dict[SqlColumn, int] = {}  # the N of `vN` and `sN`

    def plan(self, plan: Plan) -> _Term | None:
        terms: list[_Term] = []
        for step in plan.steps:
            if (term := self._step(step, [terms[index] for index in step.operands])) is None:
                return None
            terms.append(term)
        return terms[-1]

    def absence(self, term: _Term) -> str:
        return self.let(f"({_any_bits(term.absences)} & {ABSENT})")

    def doubt(self, condition: str) -> str:
        return self.let(f"(CASE WHEN {condition} THEN {IN_DOUBT} ELSE 0 END)")

    def _step(self, step: Step, operands: _Terms) -> _Term | None:
        if column := _column_of(step):
            return self._column(column)
        match step:
            case Constant():
                return _known(step.value)
            case Named():
                return operands[0]
            case Apply():
                return self._apply(step, operands)
            case If():
                return self._if(*operands)
            case FirstOf():
                return self._first_of(operands)
            case OrZero():
                return self._or_zero(*operands)
            case Require():
                return self._require(*operands)
            case Suits():
                return self._suits(step.industries, *operands)
            case _:
                return None

    def _column(self, column: SqlColumn) -> _Term:
        if column not in self.columns:
            value, flags = (self.query.column(f"{letter}{len(self.columns)}") for letter in "vs")
            size = error_bounds.LARGEST_WHOLE if column.leaf else Span.QUARTER.per_year
            number = BoundedNumber(value, size=size) if column.is_whole else BoundedNumber(value, roundings=1)
            number = replace(number, blurred=f"({flags} & {BLURRED}) <> 0")
            self.columns[column] = _Term(number, frozenset([flags]), self.let(f"(({flags} & {OMITTED}) <> 0)"))
            self.places[column] = len(self.places)
        return self.columns[column]

    def _apply(self, step: Apply, operands: _Terms) -> _Term | None:
        known = [operand.known for operand in operands if operand.known]
        if len(known) == len(operands):
            return _known(step.applied_to(known))
        numbers = [operand.number for operand in operands]
        sql = self.let(step.operation.sql(*(number.sql for number in numbers)))
        number = error_bounds.applied(step.op, sql, numbers, self.let)
        absences = frozenset[str]().union(*(operand.absences for operand in operands))
        return number and _Term(number, absences, self._all(operand.omitted for operand in operands))

    def _if(self, test: _Term, then: _Term, otherwise: _Term) -> _Term:
        def choice(first: str, second: str, neither: str) -> str:
            holds = test.number.sql
            return self.let(f"(CASE WHEN {holds} <> 0 THEN {first} WHEN {holds} = 0 THEN {second} ELSE {neither} END)")

        one, other = then.number, otherwise.number
        drift = (one.drift or other.drift) and choice(one.drift or "0", other.drift or "0", "NULL")
        doubts = test.number.doubts | test.number.near_zero
        number = error_bounds.one_of(choice(one.sql, other.sql, "NULL"), [one, other], drift, doubts)
        absence = choice(self.absence(then), self.absence(otherwise), self.absence(test))
        return _Term(number, frozenset([absence]), choice(then.omitted, otherwise.omitted, "FALSE"))

    def _first_of(self, ways: _Terms) -> _Term:
        numbers, absences = [way.number for way in ways], [self.absence(way) for way in ways]
        sql = self.let(f"COALESCE({', '.join(number.sql for number in numbers)})")
        drifts = " ".join(f"WHEN {number.sql} IS NOT NULL THEN {number.drift or 0}" for number in numbers)
        drift = self.let(f"(CASE {drifts} END)") if any(number.drift for number in numbers) else None
        # Ways that do not suit the industry count only if none does.
        unsuited = [self.let(f"({absence} >= {NOT_APPLICABLE})") for absence in absences]
        lacking = " OR ".join(f"{absence} = {MISSING}" for absence in absences)
        absence = self.let(
            f"(CASE WHEN {sql} IS NOT NULL THEN 0 WHEN {lacking} THEN {MISSING} "
            f"WHEN {self._all(unsuited)} THEN {NOT_APPLICABLE} ELSE 0 END)"
        )
        suited_omitted = self._all(f"({way.omitted} OR {no})" for way, no in zip(ways, unsuited, strict=True))
        all_omitted = self._all(way.omitted for way in ways)
        omitted = self.let(f"(CASE WHEN {self._all(unsuited)} THEN {all_omitted} ELSE {suited_omitted} END)")
        return _Term(error_bounds.one_of(sql, numbers, drift), frozenset([absence]), omitted)

    def _or_zero(self, term: _Term) -> _Term:
        def zeroed(sql: str) -> str:
            return self.let(f"(CASE WHEN {term.omitted} THEN 0 ELSE {sql} END)")

        number = term.number
        number = replace(number, sql=zeroed(number.sql), drift=number.drift and zeroed(number.drift))
        return _Term(number, frozenset([zeroed(_any_bits(term.absences))]))

    def _require(self, term: _Term, test: _Term) -> _Term:
        holds = self.let(f"({test.number.sql} <> 0)")
        sql = self.let(f"(CASE WHEN {holds} THEN {term.number.sql} END)")
        number = replace(term.number, sql=sql, doubts=term.number.doubts | test.number.doubts | test.number.near_zero)
        return _Term(
            number, term.absences | test.absences, self._all([term.omitted, f"COALESCE({holds}, {test.omitted})"])
        )

    def _suits(self, industries: frozenset[Industry], term: _Term) -> _Term:
        suited = self.let(f"(({self.query.column('industry')} & {sum(map(INDUSTRIES.__getitem__, industries))}) <> 0)")
        number = replace(term.number, sql=self.let(f"(CASE WHEN {suited} THEN {term.number.sql} END)"))
        absence = self.let(f"(CASE WHEN {suited} THEN 0 ELSE {NOT_APPLICABLE} END)")
        return _Term(number, term.absences | {absence}, self._all([suited, term.omitted]))

    def _all(self, conditions: Iterable[str]) -> str:
        listed = list(conditions)
        return "FALSE" if "FALSE" in listed else self.let(f"({' AND '.join(listed)})")


def _known(value: Value) -> _Term | None:
    if value.number is None:
        return _Term(BoundedNumber("CAST(NULL AS DOUBLE)", size=0), frozenset([str(flags_of(value))]))
    number = error_bounds.constant(value.number)
    return number and _Term(number, known=value)


def _any_bits(flags: Iterable[str]) -> str:
    """Bracketed as a balanced tree, since SQL limits how deep an expression may be."""
    listed = sorted(flags)
    if len(listed) < 2:
        return listed[0] if listed else "0"
    return f"({_any_bits(listed[: len(listed) // 2])} | {_any_bits(listed[len(listed) // 2 :])})"
