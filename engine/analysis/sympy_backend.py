"""All that sympy does. It runs in a child process, so each public function takes and returns plain data.

Expressions are built from terms, object by object: no text is ever parsed.
"""

import pickle
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from math import comb, prod
from typing import Any

import sympy
from sympy.core.relational import Relational
from sympy.polys.polyerrors import BasePolynomialError
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from ..core.child_process import serve
from ..core.errors import LimitError
from ..core.values import EXACT
from ..language.operations import OPERATIONS
from .terms import PlanTerm

MAX_DEGREE = 1_000
MAX_EXPANDED_TERMS = 100_000

_LATEX_ESCAPES = str.maketrans(
    {character: rf"\{character}" for character in "&%$#{}"}
    | {"_": " ", "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "\n": " "}
)
_QUOTED_OR_OPERATOR = re.compile(r'"(?:[^"\\]|\\.)*"|\*\*|[*/]')
_SPACED = {"**": "^", "*": " * ", "/": " / "}
# How sympy says that it has no method, or that a comparison is not between real numbers.
_GIVING_UP = (NotImplementedError, BasePolynomialError, TypeError, ValueError, ArithmeticError, RecursionError)
_DIGITS = 40  # kept of an irrational number, before it is rounded like any other


def closed_forms(terms: Sequence[PlanTerm], wanted: Sequence[int]) -> list[tuple[str, str, list[str]]]:
    """For each step wanted: its text, its LaTeX and the names of its symbols."""
    forms = [_tidied(form) for form in map(_builder(terms, _as_written), wanted)]
    names = {term.content for term in terms if term.kind == "symbol"}
    return [(_as_text(form), _as_latex(form), sorted(names & {s.name for s in form.free_symbols})) for form in forms]


def are_equal(terms: Sequence[PlanTerm], left: int, right: int) -> bool:
    build = _builder(terms)
    difference = sympy.together(_within_degree(build(left) - build(right)))
    return sympy.expand(_expandable(sympy.numer(difference))) == 0 or sympy.simplify(difference) == 0


def derivatives(terms: Sequence[PlanTerm], point: Mapping[str, Decimal]) -> dict[str, Decimal | None]:
    """The last term's slope in each symbol. None where it is not a finite real number."""
    form = _builder(terms)(len(terms) - 1)
    at = {_variable(name): _exact(value) for name, value in point.items()}
    return {unknown.name: _decimal(form.diff(unknown).xreplace(at)) for unknown in at}


def candidates(terms: Sequence[PlanTerm], name: str, target: Decimal) -> tuple[list[Decimal], list[Decimal], bool]:
    """Returns the values at which some branch of the last term equals the target, the values at which branches meet,
    and whether some branch equals the target for every value.

    Whether a branch is in force at such a value is left to the caller, who evaluates each candidate anyway.
    """
    unknown = _variable(name)
    form: Any = sympy.piecewise_fold(_builder(terms)(len(terms) - 1).rewrite(sympy.Piecewise))
    branches = [pair.expr for pair in form.args] if form.is_Piecewise else [form]
    gaps = [branch - _exact(target) for branch in branches]
    roots = {root for gap in gaps for root in _roots(gap, unknown)}
    edges = {root for test in form.atoms(Relational) for root in _roots(test.lhs - test.rhs, unknown)}
    return sorted(roots), sorted(edges), 0 in map(sympy.together, gaps)


def _roots(gap: Any, unknown: Any) -> list[Decimal]:
    if gap.free_symbols != {unknown} or gap.has(sympy.zoo, sympy.nan):
        return []
    shift, varying = gap.as_independent(unknown, as_Add=True)
    scale, core = varying.as_independent(unknown, as_Add=False)
    if core.is_Pow and not core.exp.is_Integer and core.exp.is_number:
        # A root is undone directly: the general solver would make a polynomial of the degree of its denominator.
        level = (-shift / scale).evalf(_DIGITS)
        return _roots(core.base - sympy.Rational(level ** (1 / core.exp)), unknown) if level >= 0 else []
    if len(powers := [power for power in gap.atoms(sympy.exp) if power.has(unknown)]) == 1:
        # Also undone directly: an exponential that holds every use of the unknown, as a logistic does.
        whole = sympy.Dummy(real=True)
        if not (outer := gap.xreplace({powers[0]: whole})).has(unknown):
            logarithms = (_exact(size.ln(EXACT)) for size in _roots(outer, whole) if size > 0)
            return [root for logarithm in logarithms for root in _roots(powers[0].exp - logarithm, unknown)]
    numerator = sympy.numer(sympy.together(_within_degree(gap)))
    polynomial = sympy.Poly(numerator, unknown) if numerator.is_polynomial(unknown) else None
    if polynomial is not None and polynomial.domain in (sympy.ZZ, sympy.QQ):
        found: Any = polynomial.real_roots()
    else:
        found = sympy.solve(gap, unknown, check=False, simplify=False)
    return [root for root in map(_decimal, found) if root is not None]


def _within_degree(form: Any) -> Any:
    if _degree(form) > MAX_DEGREE:
        raise LimitError(f"the equation's degree is more than the limit of {MAX_DEGREE:,}", "use smaller powers")
    return form


def _expandable(form: Any) -> Any:
    if _expanded_terms(_within_degree(form)) > MAX_EXPANDED_TERMS:
        cause = f"multiplied out, the equation has more than the limit of {MAX_EXPANDED_TERMS:,} terms"
        raise LimitError(cause, "use smaller powers, or fewer factors")
    return form


def _degree(form: Any) -> int:
    """The most that it can be, found without multiplying anything out."""
    if form.is_Pow and form.exp.is_Rational:
        return _degree(form.base) * max(int(abs(form.exp)), 1)
    degrees = map(_degree, form.args)
    return sum(degrees) if form.is_Mul else max(degrees, default=int(form.is_Symbol))


def _expanded_terms(form: Any) -> int:
    """The most that there can be: the products of the terms, but no more than the symbols and the degree allow."""
    if form.is_Pow and form.exp.is_Rational:
        power = max(int(abs(form.exp)), 1)
        terms = comb(_expanded_terms(form.base) + power - 1, power)
    elif form.is_Add or form.is_Mul:
        terms = (sum if form.is_Add else prod)(map(_expanded_terms, form.args))
    else:
        return 1
    symbols = len(form.free_symbols)
    return min(terms, comb(symbols + _degree(form), symbols))


def _exact(value: Decimal) -> Any:
    return sympy.Rational(*value.as_integer_ratio())


def _as_written(value: Decimal) -> Any:
    """A published weight stays 1.2, and does not become 6/5."""
    if value == value.to_integral_value():
        return _exact(value)
    return (-1 if value < 0 else 1) * sympy.Symbol(f"{value.copy_abs().normalize(EXACT):f}", positive=True)


def _decimal(value: Any) -> Decimal | None:
    rounded = value.evalf(_DIGITS, chop=False)
    return EXACT.create_decimal(str(rounded)).normalize(EXACT) if rounded.is_real and rounded.is_Number else None


def _variable(name: str) -> Any:
    return sympy.Symbol(name, real=True)


def _builder(terms: Sequence[PlanTerm], constant: Callable[[Decimal], Any] = _exact) -> Callable[[int], Any]:
    @cache
    def build(index: int) -> Any:
        kind, operands, content = terms[index]
        parts = [build(operand) for operand in operands]
        match kind:
            case "symbol":
                return _variable(content)
            case "constant":
                return constant(Decimal(content))
            case "same":
                return parts[0]
            case "if":
                return sympy.Piecewise((parts[1], sympy.Ne(parts[0], 0)), (parts[2], True))
            case "first_of" | "or_zero":
                # Which way these go depends on what was reported, so nothing is assumed about them.
                function: Any = sympy.Function(kind, real=True)
                return function(*parts)
            case _:
                return OPERATIONS[kind].sympy(sympy, *parts)

    return build


def _tidied(form: Any) -> Any:
    """a / (b/2 + c/2) becomes 2a / (b + c)."""
    return form.replace(lambda part: part.is_Pow and part.base.is_Add and part.exp == -1, _without_halves)


def _without_halves(reciprocal: Any) -> Any:
    factor, rest = reciprocal.base.primitive()
    return 1 / rest / factor


class _Text(StrPrinter):
    """Writes an expression as a formula would."""

    def _call(self, name: str, *arguments: Any) -> str:
        return f"{name}({self.stringify(arguments, ', ')})"

    def _print_Piecewise(self, choice: Any) -> str:
        *branches, last = choice.args
        if [pair.expr for pair in choice.args] == [1, 0]:
            return f"({self._print(branches[0].cond)})"
        text = self._print(last.expr)
        for pair in reversed(branches):
            text = f"if({self._print(pair.cond)}, {self._print(pair.expr)}, {text})"
        return text

    def _print_Relational(self, expr: Any) -> str:
        return f"{self._print(expr.lhs)} {expr.rel_op} {self._print(expr.rhs)}"

    def _print_And(self, expr: Any) -> str:
        return f"({self.stringify(expr.args, ' and ')})"

    def _print_Or(self, expr: Any) -> str:
        return f"({self.stringify(expr.args, ' or ')})"

    def _print_Not(self, expr: Any) -> str:
        return f"(not {self._print(expr.args[0])})"

    def _print_Min(self, expr: Any) -> str:
        return self._call(type(expr).__name__.lower(), *expr.args)

    _print_Max = _print_Abs = _print_Min

    def _print_Exp1(self, expr: Any) -> Any:
        return "exp(1)"

    def _print_ITE(self, expr: Any) -> str:
        return self._call("if", *expr.args)


class _Latex(LatexPrinter):
    def _print_Symbol(self, expr: Any, style: str = "plain") -> str:
        return expr.name if expr.name[0].isdigit() else rf"\text{{{expr.name.translate(_LATEX_ESCAPES)}}}"

    def _hprint_Function(self, func: str) -> str:
        return r"\operatorname{" + func.replace("_", r"\,") + "}"


def _as_text(expression: Any) -> str:
    return _QUOTED_OR_OPERATOR.sub(lambda match: _SPACED.get(match[0], match[0]), _Text().doprint(expression))


def _as_latex(expression: Any) -> str:
    return _Latex({"mul_symbol": "dot"}).doprint(expression)


def _answer(request: bytes) -> bytes:
    function, arguments = pickle.loads(request)
    try:
        return pickle.dumps(globals()[function](*arguments))
    except LimitError as refusal:
        return pickle.dumps(refusal)
    except _GIVING_UP:
        return pickle.dumps(LimitError("the formula is beyond what the algebra can do", "try a smaller part of it"))


if __name__ == "__main__":
    serve(_answer)
