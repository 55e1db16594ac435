"""Plans as DuckDB queries over a table of leaves, giving the same statuses as exact evaluation.

The table has a row for each company and period. Its columns are `industry` (a bit for each of `INDUSTRIES`) and, for
leaf N, `vN` (the number, or NULL) and `sN` (its flags). Each plan gives two columns: its number and its flags. A NULL
that is neither missing nor not applicable is not meaningful. The SQL holds only numbers, never a user's text.

A result flagged `IN_DOUBT` must go to the exact evaluator. So must a row whose currencies differ, or that has a
fraction in a column that `is_whole`. A leaf flagged `BLURRED` has more digits than a double can hold.
A plan with a kind of step that `_Writer` does not know has no SQL form, and is evaluated exactly.
"""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..compiler import steps
from ..compiler.steps import Plan, Step, Where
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
        currencies = {step.value.currency for step in plan.steps if isinstance(step, steps.Constant)} - {None}
        term = writer.plan(plan) if len(currencies) < 2 and _has_form(plan, tabulated) else None
        if term is None:
            outputs.append(None)
            continue
        reads = {n: writer.places[column] for n, step in enumerate(plan.steps) if (column := _column_of(step))}
        outputs.append(Output(len(selected), reads, next(iter(currencies), None)))
        selected += (term.number.sql, writer.flags(term))
    batches = (selected[at : at + _COLUMNS_PER_QUERY] for at in range(0, len(selected), _COLUMNS_PER_QUERY))
    return Program(tuple(writer.select(batch, "leaves") for batch in batches), tuple(writer.places), tuple(outputs))


def _column_of(step: Step) -> SqlColumn | None:
    if isinstance(step, steps.Read):
        return SqlColumn(step.leaf, step.where)
    return SqlColumn(None, step.where) if isinstance(step, steps.PerYear) else None


def _has_form(plan: Plan, tabulated: Callable[[Leaf], bool]) -> bool:
    depths: list[int] = []
    for step in plan.steps:
        below = max((depths[index] for index in step.operands), default=0)
        depths.append(below if isinstance(step, steps.Named) else below + 1)
    small = len(plan.steps) <= MAX_STEPS and depths[-1] <= MAX_DEPTH
    own_figures_only = plan.anchors == ((None, None),)
    return small and own_figures_only and all(tabulated(read.leaf) for read in plan.reads)


class _Term(Struct, frozen=True):
    """One step as SQL."""

    number: BoundedNumber
    absences: frozenset[str] = frozenset()  # flags, to be joined by OR
    omitted: str = "FALSE"  # the condition that or_zero may take it as zero
    known: Value | None = None  # its value, if it needs no data


class _Writer(SqlQuery):
    def __init__(self) -> None:
        super().__init__()
        self.places: dict[SqlColumn, int] = {}  # the N of `vN` and `sN`

    def plan(self, plan: Plan) -> _Term | None:
        terms: list[_Term] = []
        for step in plan.steps:
            if (term := self._step(step, [terms[index] for index in step.operands])) is None:
                return None
            terms.append(term)
        return terms[-1]

    def flags(self, result: _Term) -> str:
        doubts = [self.case((doubt, IN_DOUBT), otherwise=0) for doubt in result.number.doubts | result.number.imprecise]
        return f"CAST({_any_bits([self._absence(result), *doubts])} AS TINYINT)"

    def _step(self, step: Step, operands: Sequence[_Term]) -> _Term | None:
        if column := _column_of(step):
            return self._column(column)
        match step:
            case steps.Constant():
                return _known(step.value)
            case steps.Named():
                return operands[0]
            case steps.Apply():
                return self._apply(step, operands)
            case steps.If():
                return self._if(*operands)
            case steps.FirstOf():
                return self._first_of(operands)
            case steps.OrZero():
                return self._or_zero(*operands)
            case steps.Require():
                return self._require(*operands)
            case steps.Suits():
                return self._suits(step.industries, *operands)
            case _:
                return None

    def _column(self, column: SqlColumn) -> _Term:
        place = self.places.setdefault(column, len(self.places))
        value, flags = self.let(f"v{place}"), self.let(f"s{place}")
        size = error_bounds.LARGEST_WHOLE if column.leaf else Span.QUARTER.per_year
        number = BoundedNumber(value, size=size) if column.is_whole else BoundedNumber(value, roundings=1)
        number = replace(number, blurred=f"({flags} & {BLURRED}) <> 0")
        return _Term(number, frozenset([flags]), self.let(f"(({flags} & {OMITTED}) <> 0)"))

    def _apply(self, step: steps.Apply, operands: Sequence[_Term]) -> _Term | None:
        known = [operand.known for operand in operands if operand.known]
        if len(known) == len(operands):
            return _known(step.applied_to(known))
        numbers = [operand.number for operand in operands]
        sql = self.let(step.operation.sql(*(number.sql for number in numbers)))
        number = error_bounds.applied(step.op, sql, numbers, self.let)
        absences = frozenset(flags for operand in operands for flags in operand.absences)
        return number and _Term(number, absences, self._all(operand.omitted for operand in operands))

    def _if(self, test: _Term, then: _Term, otherwise: _Term) -> _Term:
        def choice(first: str, second: str, neither: str = "NULL") -> str:
            return self.case((f"{test.number.sql} <> 0", first), (f"{test.number.sql} = 0", second), otherwise=neither)

        one, other = then.number, otherwise.number
        drift = (one.drift or other.drift) and choice(one.drift or "0", other.drift or "0")
        doubts = test.number.doubts | test.number.near_zero
        number = error_bounds.one_of(choice(one.sql, other.sql), [one, other], drift, doubts)
        absence = choice(self._absence(then), self._absence(otherwise), self._absence(test))
        return _Term(number, frozenset([absence]), choice(then.omitted, otherwise.omitted, "FALSE"))

    def _first_of(self, ways: Sequence[_Term]) -> _Term:
        numbers, absences = [way.number for way in ways], [self._absence(way) for way in ways]
        sql = self.let(f"COALESCE({', '.join(number.sql for number in numbers)})")
        drifts = [(f"{number.sql} IS NOT NULL", number.drift or 0) for number in numbers]
        drift = self.case(*drifts) if any(number.drift for number in numbers) else None
        # Ways that do not suit the industry count only if none does.
        unsuited = [self.let(f"({absence} >= {NOT_APPLICABLE})") for absence in absences]
        none_suits, lacking = self._all(unsuited), " OR ".join(f"{absence} = {MISSING}" for absence in absences)
        absence = self.case((f"{sql} IS NOT NULL", 0), (lacking, MISSING), (none_suits, NOT_APPLICABLE), otherwise=0)
        suited_omitted = self._all(f"({way.omitted} OR {no})" for way, no in zip(ways, unsuited, strict=True))
        omitted = self.case((none_suits, self._all(way.omitted for way in ways)), otherwise=suited_omitted)
        return _Term(error_bounds.one_of(sql, numbers, drift), frozenset([absence]), omitted)

    def _or_zero(self, term: _Term) -> _Term:
        def zeroed(sql: str) -> str:
            return self.case((term.omitted, 0), otherwise=sql)

        number = term.number
        number = replace(number, sql=zeroed(number.sql), drift=number.drift and zeroed(number.drift))
        return _Term(number, frozenset([zeroed(_any_bits(term.absences))]))

    def _require(self, term: _Term, test: _Term) -> _Term:
        holds = self.let(f"({test.number.sql} <> 0)")
        doubts = term.number.doubts | test.number.doubts | test.number.near_zero
        number = replace(term.number, sql=self.case((holds, term.number.sql)), doubts=doubts)
        omitted = self._all([term.omitted, f"COALESCE({holds}, {test.omitted})"])
        return _Term(number, term.absences | test.absences, omitted)

    def _suits(self, industries: frozenset[Industry], term: _Term, test: _Term | None = None) -> _Term:
        suited = self.let(f"(({self.let('industry')} & {sum(INDUSTRIES[industry] for industry in industries)}) <> 0)")
        doubts = term.number.doubts
        if test:
            suited = self.let(f"({suited} OR COALESCE({test.number.sql} <> 0, FALSE))")
            doubts = doubts | test.number.doubts | test.number.near_zero
        number = replace(term.number, sql=self.case((suited, term.number.sql)), doubts=doubts)
        absence = self.case((suited, 0), otherwise=NOT_APPLICABLE)
        return _Term(number, term.absences | {absence}, self._all([suited, term.omitted]))

    def _absence(self, term: _Term) -> str:
        return self.let(f"({_any_bits(term.absences)} & {ABSENT})")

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
