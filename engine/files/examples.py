"""Runs a recipe's own examples: its plan, on the figures given and nothing else."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal

from msgspec import Struct

from ..compiler.aggregate import Aggregate
from ..compiler.catalogue import Catalogue
from ..compiler.steps import Named, Read, Step
from ..core.company import Company, Industry
from ..core.display import fixed
from ..core.errors import Problem, RequestError, did_you_mean
from ..core.ledger import Leaf
from ..core.periods import LATEST, Move, Period, PeriodSpec, Span
from ..core.remarks import Wording
from ..core.units import Unit
from ..core.values import EXACT, Status, Value, missing
from ..evaluation.exact import evaluate
from ..evaluation.result import Result
from ..language.definitions import Example, Recipe
from ..language.syntax import Number


class ExampleRemark(Wording):
    NOT_GIVEN_IN_EXAMPLE = "{subject} is not given for {period}"


def run_example(catalogue: Catalogue, recipe: Recipe, example: Example) -> Result:
    plan = catalogue.plan(recipe.name, example.variant, example.parameters)
    ledger = _BlankLedger(example.industry or next(iter(recipe.industries), Industry.GENERAL))
    ledgers = dict.fromkeys([None, *(company for company, _ in plan.anchors)], ledger)
    spots = evaluate(plan, ledgers, LATEST).trace.spots
    names, overrides = set(), {}
    for index, step in enumerate(plan.steps[:-1]):
        if name := _given_as(step):
            names.add(name)
            period = spots[step.where].period if step.where in spots else None
            number = example.given.get(name, {}).get(-period.year if isinstance(period, Period) else 0)
            if number:
                overrides[index] = _instead(number)
    for name in sorted(example.given.keys() - names):
        remedy = did_you_mean(name, names) or "remove it"
        raise RequestError(f'it gives "{name}", which the recipe does not read', remedy)
    return evaluate(plan, ledgers, LATEST, overrides)


def _given_as(step: Step) -> str | None:
    """The name by which an example may give the step's value. It has no peers, so it gives their statistic."""
    if isinstance(step, Named):
        return step.name if step.role == "recipe" else None
    if isinstance(step, Aggregate):
        return step.op
    return step.text if isinstance(step, Read) else None


def check_example(catalogue: Catalogue, recipe: Recipe, example: Example) -> Problem | None:
    try:
        result = run_example(catalogue, recipe, example)
    except RequestError as error:
        message = f"the example cannot run: {error.cause}"
        return Problem(example.place, "failing-example", message, error.remedy or "correct it")
    expect = example.expect
    if isinstance(expect, Status):
        passed = result.status is expect
    else:
        passed = result.value is not None and EXACT.subtract(result.value, expect.value).copy_abs() <= _slack(expect)
    if passed:
        return None
    message = f"expected {expect if isinstance(expect, Status) else expect.written}, got {_precisely(result)}"
    return Problem(example.place, "failing-example", message, "correct the formula or the example")


class _BlankLedger(Struct):
    """Fiscal years without figures: an example's statements hold only the lines that it gives."""

    industry: Industry
    company: Company = Company("the example")
    source: str = "example"
    vantage: date | None = None

    def period(self, asked: PeriodSpec) -> Period:
        return _year(asked.back)

    def move(self, period: Period, move: Move) -> Period:
        years = {"ttm": 0, "quarters_back": move.count // 4}.get(move.to, move.count)
        return _year(years - period.year)

    def read(self, leaf: Leaf, period: Period) -> Value:
        return missing(ExampleRemark.NOT_GIVEN_IN_EXAMPLE(subject=leaf, period=period.label), omitted=True)


def _year(back: int) -> Period:
    return Period(f"FY-{back}" if back else "FY", Span.YEAR, date.min, date.max, -back)


def _instead(number: Number) -> Callable[[Value], Value]:
    return lambda _: Value(number.value, number.currency)


def _slack(expect: Number) -> Decimal:
    """Half a unit of the last digit written."""
    return Decimal(5).scaleb(int(expect.value.as_tuple().exponent) - 1, EXACT)


def _precisely(result: Result) -> str:
    if result.value is None:
        return f"{result.status} ({result.reason})"
    power, sign = (2, "%") if result.unit is Unit.PERCENT else (0, "")
    return fixed(result.value.scaleb(power, EXACT), 6).rstrip("0").rstrip(".") + sign
