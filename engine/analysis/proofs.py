"""Proves the identities that recipes declare, or refutes them with figures that anyone can check."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random

from ..compiler.catalogue import Catalogue
from ..compiler.compiler import Compiler
from ..compiler.planner import scope_for
from ..compiler.steps import HERE, Step, reach
from ..core.budget import check
from ..core.errors import LimitError, Misuse, Problem, RequestError
from ..core.values import EXACT, ONE, Value, plain
from ..evaluation.exact import without_ledger
from ..language.definitions import Recipe
from ..language.printer import write
from ..language.syntax import Call, Expression
from .sympy_process import AlgebraLimitError, algebra_budget, call_sympy
from .terms import PER_YEAR, PlanTerm, always_used, same_as, terms_of
from .variables import stand_ins

TRIALS = 60  # the first half with positive figures only, which pass most guards
_FEWER_IDENTITIES = "state fewer identities, or smaller ones"
_LARGEST_FIGURE = 20
_ROUNDING_NOISE = Decimal("1e-15")


def prove_identities(recipe: Recipe, catalogue: Catalogue) -> Iterator[Problem]:
    """What is wrong with the identities of a recipe. They speak of its default variant, and share one budget."""
    faults: list[tuple[Expression, tuple[str, str] | None]] = []
    try:
        with algebra_budget(_FEWER_IDENTITIES):
            for identity in recipe.identities:
                testable = _is_testable(identity, recipe, catalogue)
                faults.append((identity, _fault(identity, recipe, catalogue) if testable else None))
    except LimitError as error:
        faults.append((recipe.identities[len(faults)], (f"cannot be proved: {error.cause}", _FEWER_IDENTITIES)))
    for identity, fault in faults:
        if fault:
            yield Problem(identity.place, "identity", f'"{write(identity)}" {fault[0]}', fault[1])


def _is_testable(identity: Expression, recipe: Recipe, catalogue: Catalogue) -> bool:
    """An equation of which both sides compile. Validation has already said what is wrong with any other."""
    if not isinstance(identity, Call) or identity.name != "equal":
        return False
    compiler = Compiler(catalogue)
    try:
        scope = scope_for(recipe, None, {})
        compiled = compiler.recipe(scope, HERE), compiler.compile(identity, scope, HERE)
    except (RequestError, Misuse):
        return False
    return None not in compiled or not compiler.problems


def _fault(identity: Expression, recipe: Recipe, catalogue: Catalogue) -> tuple[str, str] | None:
    """Why the identity is not proved, and the remedy."""
    compiler, parameters = Compiler(catalogue), stand_ins(recipe)
    scope = scope_for(recipe, None, parameters)
    guarded, equation = compiler.recipe(scope, HERE), compiler.compile(identity, scope, HERE)
    if guarded is None or equation is None:
        return "cannot be proved for every value of the parameters", "use no parameter as a count of periods"
    steps = compiler.builder.steps
    terms, (left, right) = terms_of(steps, parameters), steps[equation].operands
    if example := _counter_example(steps, terms, left, right, guarded):
        return f"is false: {example}", "correct the identity or the recipe"
    try:
        if call_sympy("are_equal", _assuming_values(terms, left, right), left, right, remedy=_FEWER_IDENTITIES):
            return None
    except AlgebraLimitError as error:
        return f"cannot be proved: {error.cause}", "state it in smaller steps, or remove it"
    remedy = "it must hold by algebra alone, whichever lines are reported; restate it or remove it"
    return "cannot be proved, though no counter-example was found", remedy


def _assuming_values(terms: Sequence[PlanTerm], left: int, right: int) -> list[PlanTerm]:
    """An identity speaks only of cases where both sides have a value, so what either side needs is present."""
    present = always_used(terms, left, right)
    return [
        same_as(term.operands[0]) if term.kind in ("or_zero", "first_of") and term.operands[0] in present else term
        for term in terms
    ]


def _counter_example(
    steps: Sequence[Step], terms: Sequence[PlanTerm], left: int, right: int, guarded: int
) -> str | None:
    """Small whole numbers that pass every guard and make the two sides differ."""
    involved = reach([left, right], lambda index: terms[index].operands)
    shown = sorted({terms[index].content for index in involved if terms[index].kind == "symbol"})
    names, random = sorted({term.content for term in terms if term.kind == "symbol"}), Random(0)
    for trial in range(TRIALS):
        lowest = 1 if trial < TRIALS / 2 else -_LARGEST_FIGURE
        figures = {name: Decimal(random.randint(lowest, _LARGEST_FIGURE)) for name in names}
        figures[PER_YEAR] = Decimal(4 if trial % 2 else 1)
        values = _evaluated(steps, terms, figures)
        one, other = values[left].number, values[right].number
        if one is None or other is None or values[guarded].number is None:
            continue
        if EXACT.subtract(one, other).copy_abs() > EXACT.multiply(_ROUNDING_NOISE, max(ONE, one.copy_abs())):
            given = ", ".join(f"{name} = {figures[name]}" for name in shown) or "any figures"
            return f"with {given}, the left side is {_short(one, other)} and the right side {_short(other, one)}"
    return None


def _evaluated(steps: Sequence[Step], terms: Sequence[PlanTerm], figures: dict[str, Decimal]) -> list[Value]:
    """An identity is about no company, so a limit to some industries is passed over."""
    check()
    values: list[Value] = []
    spots = without_ledger()
    for step, term in zip(steps, terms, strict=True):
        if term.kind in ("symbol", "constant"):
            values.append(Value(figures[term.content] if term.kind == "symbol" else Decimal(term.content)))
        else:
            values.append(values[step.operands[0]] if step.needs_data else step.evaluate(values, spots))
    return values


def _short(number: Decimal, other: Decimal) -> str:
    """Six digits, unless it takes more to tell the two apart."""
    digits = f"{number:.6g}"
    return plain((number if digits == f"{other:.6g}" else Decimal(digits)).normalize(EXACT))
