"""The value of one input at which a result meets a target. sympy proposes; exact evaluation decides."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from msgspec import Struct

from ..changes.definitions import Amount, Change, amount_for
from ..compiler.aggregate import Aggregate
from ..compiler.steps import FirstOf, OrZero
from ..core.display import display, shown_change
from ..core.errors import RequestError
from ..core.remarks import Remark, Wording, joined
from ..core.units import Unit
from ..core.values import EXACT, ONE, ZERO, Status, plain
from ..evaluation.result import Result
from ..language.syntax import Number
from .sympy_process import call_sympy
from .terms import PlanTerm, number, same_as, symbol, terms_of
from .variables import Variable, find_variable, in_use, not_read, reasons_of, text_of, variables
from .what_if import Scenario, changed

# A solution is rounded to 28 digits, so the result at it can miss the target in the last few.
TOLERANCE = Decimal("1e-18")


class SolveRemark(Wording):
    NO_SOLUTION = "no value of {subject} meets the target"
    SEVERAL_SOLUTIONS = "{count} values of {subject} meet the target"
    SOLUTIONS_IN_RANGE = "no single value: the result is at the target for {subject} {ranges}"
    SOLUTION_NEGATIVE = "it would take {subject} of {amount}, which cannot be negative"
    SOLUTION_HAS_NO_VALUE = "it would take {subject} of {amount}, at which {why}"


class Solution(Struct, frozen=True):
    value: Decimal
    headroom: Decimal  # the solution less today's value
    headroom_share: Decimal | None  # of the size of today's value
    result: Result  # the what-if at this value


class Solved(Struct, frozen=True):
    actual: Result
    unknown: Variable | None
    target: Decimal
    solutions: list[Solution] = []  # the nearest to today's value first
    reasons: Sequence[Remark] = ()  # why there is not exactly one

    @property
    def reason(self) -> str | None:
        return str(joined(self.reasons)) or None

    @property
    def status(self) -> Status:
        if self.solutions:
            return Status.OK
        return Status.NOT_MEANINGFUL if self.actual.status is Status.OK else self.actual.status

    @property
    def value(self) -> Decimal | None:
        """The solution, if there is just one."""
        return self.solutions[0].value if len(self.solutions) == 1 and not self.reason else None

    @property
    def heading(self) -> str:
        target = display(self.target, self.actual.unit, self.actual.currency)
        return f"{self.actual.heading}: {self.actual.display}, against a target of {target}"

    def details(self) -> list[tuple[str, str]]:
        basis = self.solutions[0].result if len(self.solutions) == 1 else self.actual
        reason = [("Reason" if not self.solutions else "Note", self.reason)] if self.reason else []
        solutions = [("Solution", self._described(solution)) for solution in self.solutions]
        return [*solutions, *reason, *(row for row in basis.details() if row[0] not in ("Reason", "Base"))]

    def _described(self, solution: Solution) -> str:
        unknown = self.unknown
        assert unknown
        headroom = shown_change(solution.headroom, unknown.unit, unknown.value.currency)
        if solution.headroom_share is not None and unknown.unit is not Unit.PERCENT:
            sign = "+" if solution.headroom > 0 else ""
            headroom += f" ({sign}{display(solution.headroom_share, Unit.PERCENT)})"
        today = unknown.show(unknown.value.number or ZERO)
        return f"{unknown.label} = {unknown.show(solution.value)}, which is {headroom} from the actual {today}"

    def to_dict(self) -> dict[str, Any]:
        solutions = [
            {key: text_of(getattr(solution, key)) for key in ("value", "headroom", "headroom_share")}
            | {"display": self._described(solution), "assumptions": solution.result.assumptions}
            for solution in self.solutions
        ]
        return {
            "name": self.actual.name,
            "source": self.actual.source,
            "status": self.status.value,
            "reason": self.reason,
            "for": self.unknown and self.unknown.label,
            "current": self.unknown and text_of(self.unknown.value.number),
            "target": plain(self.target),
            "value": text_of(self.value),
            "solutions": solutions,
            "actual": self.actual.to_dict(inputs=False),
        }

    def __str__(self) -> str:
        return "\n".join([self.heading, *(f"{label}: {text}" for label, text in self.details())])


def solve_for(scenario: Scenario, name: str, target: Amount) -> Solved:
    actual = scenario.actual()
    goal, known = amount_for(target, actual.name, actual.unit, actual.currency).value, variables(actual)
    if actual.value is None and (not known or actual.period.end is None):
        return Solved(actual, None, goal, reasons=reasons_of(actual))
    unknown = find_variable(actual, known, name, scenario.catalogue)
    if actual.status in (Status.MISSING, Status.NOT_APPLICABLE):
        return Solved(actual, unknown, goal, reasons=reasons_of(actual))
    if not in_use(unknown, actual):
        raise not_read(actual, known, f"{actual.name} does not use {unknown.label} for this company and period")
    if (now := unknown.value.number) is None:
        return Solved(actual, unknown, goal, reasons=unknown.value.reasons)
    roots, edges, flat = call_sympy("candidates", _in_one_unknown(actual, unknown), "x", goal)
    trial, label = _Trial(scenario, actual, unknown, goal), unknown.label
    solutions, refusals, stretches = [], [], []
    if flat:
        # A branch that stays at the target may be in force at one point only, as under a test for equality.
        roots += filter(trial.solves, edges)
        stretches = list(trial.stretches(edges))
    for root in sorted(set(roots), key=lambda root: (EXACT.subtract(root, now).copy_abs(), root)):
        needed = {"subject": label, "amount": unknown.show(root)}
        if trial.impossible(root):
            refusals.append(SolveRemark.SOLUTION_NEGATIVE(**needed))
        elif trial.hits(result := trial.at(root)):
            headroom = EXACT.subtract(root, now)
            solutions.append(Solution(root, headroom, EXACT.divide(headroom, now.copy_abs()) if now else None, result))
        elif result.value is None:
            refusals.append(SolveRemark.SOLUTION_HAS_NO_VALUE(**needed, why=joined(reasons_of(result))))
    if stretches:
        reasons = [SolveRemark.SOLUTIONS_IN_RANGE(subject=label, ranges=" and ".join(stretches))]
    elif len(solutions) > 1:
        reasons = [SolveRemark.SEVERAL_SOLUTIONS(subject=label, count=len(solutions))]
    else:
        reasons = [] if solutions else [SolveRemark.NO_SOLUTION(subject=label), *refusals]
    return Solved(actual, unknown, goal, solutions, reasons)


def _in_one_unknown(actual: Result, unknown: Variable) -> list[PlanTerm]:
    """The plan as terms in the symbol x. Every step that does not depend on x becomes its number."""
    steps, values = actual.trace.plan.steps, actual.trace.values
    terms, moving = terms_of(steps, {}), set(unknown.indexes)
    constant = set[int]()  # left as written, so that a third stays exact in an exponent
    for index, step in enumerate(steps):
        if isinstance(step, FirstOf) or (isinstance(step, OrZero) and step.operands[0] in moving):
            present = (i for i in step.operands if values[i].number is not None or i in unknown.indexes)
            terms[index] = same_as(next(present, step.operands[0]))
        if isinstance(step, Aggregate) and not moving.isdisjoint(step.unguarded):
            raise RequestError(f"{step.op} moves in steps, and cannot be solved for", "solve against peer_median")
        if index in unknown.indexes:
            terms[index] = symbol("x")
        elif terms[index].kind in ("constant", "same", "divide") and constant.issuperset(terms[index].operands):
            constant.add(index)
        elif moving.isdisjoint(terms[index].operands):
            terms[index] = symbol("absent") if (fixed := values[index].number) is None else number(fixed)
        else:
            moving.add(index)
    return terms


class _Trial(Struct, frozen=True):
    """Tries values of the unknown with the exact evaluator."""

    scenario: Scenario
    actual: Result
    unknown: Variable
    target: Decimal

    def at(self, value: Decimal) -> Result:
        return changed(self.scenario, self.actual, [(self.unknown, Change("to", Number(value, "")))])

    def impossible(self, value: Decimal) -> bool:
        return value < 0 and self.unknown.name in self.scenario.never_negative

    def hits(self, result: Result) -> bool:
        size = max(ONE, self.target.copy_abs(), (self.actual.value or ZERO).copy_abs())
        miss = None if result.value is None else EXACT.subtract(result.value, self.target).copy_abs()
        return miss is not None and miss <= EXACT.multiply(TOLERANCE, size)

    def solves(self, value: Decimal) -> bool:
        return not self.impossible(value) and self.hits(self.at(value))

    def stretches(self, edges: Sequence[Decimal]) -> Iterator[str]:
        """The ranges between branch points over which the result stays at the target."""
        show = self.unknown.show
        for low, high in pairwise([None, *edges, None]):
            if low is not None and high is not None:
                inside, words = EXACT.divide(EXACT.add(low, high), 2), f"between {show(low)} and {show(high)}"
            elif low is not None:
                inside, words = EXACT.add(low, low.copy_abs() or ONE), f"above {show(low)}"
            elif high is not None:
                inside = EXACT.divide(high, 2) if high > 0 else EXACT.fma(high, 2, -1)
                words = f"below {show(high)}"
            else:
                inside, words = self.unknown.value.number or ZERO, "of any size that the guards allow"
            if self.solves(inside):
                yield words
