"""What the names in a formula may refer to: the catalogue's, and those local to one use of a recipe."""

from collections.abc import Mapping
from typing import Protocol

from ..core.errors import FormulaError, Misuse, RequestError, did_you_mean
from ..core.units import Unit
from ..language.definitions import Metric, Node, Parameter, Recipe
from ..language.printer import write
from ..language.syntax import Expression, Name, Number, Text


class Namespace(Protocol):
    recipes: Mapping[str, Recipe]
    metrics: Mapping[str, Metric]

    def find(self, name: str) -> Recipe | Metric | None: ...

    def metric_holding(self, concept: str) -> Metric | None: ...


class Scope:
    """The local names of one use of a recipe. A formula on the spot has none."""

    def __init__(
        self,
        recipe: Recipe | None = None,
        variant: str | None = None,
        arguments: Mapping[str, "tuple[Expression, Scope]"] | None = None,
    ) -> None:
        self.recipe, self.variant = recipe, variant
        self.arguments = arguments or {}  # each with the scope in which it was written
        self.nodes: Mapping[str, Node] = recipe.nodes_of(variant) if recipe else {}

    def word(self, expression: Expression) -> str:
        """Text that must be known before any data is read: quoted, a text parameter, or a bare word."""
        match expression:
            case Name(name=name) if name in self.arguments:
                argument, outer = self.arguments[name]
                return outer.word(argument)
            case Text(value=word) | Name(name=word) | Number(written=word):
                return word
            case _:
                raise Misuse("arguments", f"{write(expression)} is not text", "put the text in quotes")


def argument_for(name: str, parameter: Parameter, written: str) -> Number | Text:
    """A parameter's value, as a request gives it."""
    from ..language.parser import parse_formula  # recipes are cached as parsed

    if parameter.unit is None:
        return Text(written)
    try:
        parsed = parse_formula(written)
    except FormulaError:
        parsed = None
    if not isinstance(parsed, Number):
        raise RequestError(f'{name} must be a number such as 3, 8% or 2.5 billion USD, not "{written[:60]}"')
    return parsed


def open_scope(recipe: Recipe, variant: str | None, given: Mapping[str, tuple[Expression, Scope]]) -> Scope:
    """Binds a recipe's variant and parameters, with defaults for those not given."""
    variant = None if variant == "default" else variant
    if variant is not None and variant not in recipe.variants:
        listed = f"it has {', '.join(recipe.variants) or 'only the default'}"
        remedy = did_you_mean(variant, recipe.variants) or listed
        raise Misuse("unknown-name", f'{recipe.name} has no variant "{variant}"', remedy)
    for name in given:
        if name not in recipe.parameters:
            remedy = did_you_mean(name, recipe.parameters) or f"it takes {', '.join(recipe.parameters) or 'none'}"
            raise Misuse("unknown-name", f'{recipe.name} has no parameter "{name}"', remedy)
    arguments = {}
    for name, parameter in recipe.parameters.items():
        if name in given:
            arguments[name] = given[name]
        elif parameter.default is not None:
            arguments[name] = (parameter.default, Scope())
        else:
            raise Misuse("arguments", f'{recipe.name} needs the parameter "{name}"', f"write {recipe.name}({name}=…)")
        _check_rate(recipe, name, arguments[name][0])
    return Scope(recipe, variant, arguments)


def _check_rate(recipe: Recipe, name: str, argument: Expression) -> None:
    """Refuses a percentage written as a bare 8, which would silently mean 800%."""
    if not isinstance(argument, Number) or argument.unit or recipe.parameters[name].unit is not Unit.PERCENT:
        return
    if argument.value.copy_abs() >= 1:
        written = argument.written
        raise Misuse("arguments", f"{name} = {written} is ambiguous", f"write {written}% for a percentage")
