"""From a request (a name or a formula, a variant, parameters) to its plan. Needs no data."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..core.company import Industry
from ..core.errors import FormulaError, Misuse, Problem, RequestError, UnknownNameError
from ..core.units import Unit
from ..core.values import missing
from ..language.definitions import Metric, Recipe
from ..language.printer import write, write_recipe
from ..language.shapes import Shape, Timing
from ..language.syntax import NOWHERE, Expression, Name, Text
from ..text.hashing import sha256
from .compiler import Compiler
from .scope import Namespace, Scope, argument_for, open_scope
from .steps import HERE, Constant, Plan, Step, StepRemark

Alternatives = Mapping[Industry, Sequence[str]]


def plan_recipe(
    recipe: Recipe, variant: str | None, given: Mapping[str, str], names: Namespace, alternatives: Alternatives
) -> Plan:
    """A parameter that the recipe does not declare goes to the recipes inside it. The plan lists those taken."""
    lacking = [name for name, item in recipe.parameters.items() if item.default is None and name not in given]
    scope = scope_for(recipe, variant, {name: given[name] for name in given if name in recipe.parameters})
    compiler = Compiler(names, {name: given[name] for name in given if name not in recipe.parameters})
    steps = _steps(compiler, compiler.recipe(scope, HERE))
    if lacking:
        needs = ", ".join(f"{name} ({recipe.parameters[name].unit or 'text'})" for name in lacking)
        absent = missing(StepRemark.PARAMETERS_LACKING(subject=recipe.name, parameters=needs))
        shape = Shape(recipe.unit.dimension, Timing.CONSTANT)
        steps = (Constant(text=recipe.name, shape=shape, where=HERE, value=absent),)
    parameters = {name: _written(argument) for name, (argument, _) in scope.arguments.items() if name not in lacking}
    plan = _plan(compiler, steps, recipe.unit, write_recipe(scope.nodes), alternatives)
    return replace(
        plan, name=recipe.name, title=recipe.title, variant=scope.variant, parameters=parameters | plan.parameters
    )


def plan_formula(
    expression: Expression, names: Namespace, alternatives: Alternatives, given: Mapping[str, str] | None = None
) -> Plan:
    compiler = Compiler(names, given)
    steps = _steps(compiler, compiler.compile(expression, Scope(), HERE))
    shape, formula = steps[-1].shape, write(expression)
    if shape.unit is None:
        remedy = "a result is a plain number, money, money per share, shares or days"
        raise FormulaError(Problem(NOWHERE, "wrong-unit", f"the formula gives {shape.dimension}", remedy))
    compiler.builder.definitions_used.add(formula)
    plan = _plan(compiler, steps, shape.unit, formula, alternatives)
    metric = names.find(expression.name) if isinstance(expression, Name) else None
    return replace(plan, name=metric.name, title=metric.title) if isinstance(metric, Metric) else plan


def scope_for(recipe: Recipe, variant: str | None, given: Mapping[str, str]) -> Scope:
    """A parameter with no value gets a stand-in, so that the rest of the recipe can still be checked."""
    arguments: dict[str, Expression] = {}
    for name, parameter in recipe.parameters.items():
        if name in given:
            arguments[name] = argument_for(name, parameter, given[name])
        elif parameter.default is None:
            stand_in = "1%" if parameter.unit is Unit.PERCENT else "1"
            arguments[name] = argument_for(name, parameter, stand_in if parameter.unit else name)
    unknown = {name: Text(value) for name, value in given.items() if name not in arguments}
    try:
        return open_scope(recipe, variant, {name: (value, Scope()) for name, value in (arguments | unknown).items()})
    except Misuse as misuse:
        error = UnknownNameError if misuse.code == "unknown-name" else RequestError
        raise error(misuse.message, misuse.remedy) from None


def _written(argument: Expression) -> str:
    return argument.value if isinstance(argument, Text) else write(argument)


def _steps(compiler: Compiler, result: int | None) -> tuple[Step, ...]:
    if compiler.problems or result is None:
        raise FormulaError(*sorted(compiler.problems))
    return compiler.builder.leading_to(result)


def _plan(compiler: Compiler, steps: tuple[Step, ...], unit: Unit, formula: str, alternatives: Alternatives) -> Plan:
    return replace(
        Plan.of(steps, formula, unit),
        parameters={name: _written(argument) for name, argument in compiler.passed_down.items()},
        fingerprint=sha256("\n".join(sorted(compiler.builder.definitions_used)).encode()).hexdigest()[:12],
        alternatives=alternatives,
    )
