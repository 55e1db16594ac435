"""Turns expressions into steps, checking names, units and timing on the way.

A part with a problem compiles to None, and so does all that is built on it: every fault is reported
once, and none hides another.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Protocol

from msgspec.structs import replace

from ..core.actions import Action
from ..core.company import Industry
from ..core.errors import Misuse, Place, Problem, did_you_mean
from ..core.ledger import Leaf
from ..core.units import PLAIN, Unit, scale_of
from ..core.values import Value
from ..language import shapes
from ..language.definitions import RESULT, Metric, Node, Recipe
from ..language.functions import COUNTS, TOOLS, WORDS, Function
from ..language.operations import OPERATIONS
from ..language.printer import write
from ..language.shapes import Operand, Shape, Timing
from ..language.syntax import NOWHERE, Call, Expression, Name, Number, Text, call
from .builder import MAX_STEPS, Builder
from .special_forms import FORMS, Use, check_timing, metric_shape
from .steps import Apply, Constant, Named, Read, Require, Step, Suits, Where

MAX_DEPTH = 120
MAX_TEXT = 300
_TOO_LARGE = f"the graph is too large or too deep: the limits are {MAX_STEPS:,} steps and {MAX_DEPTH} levels"


class Namespace(Protocol):
    """What a formula's names may refer to."""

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
        self.recipe, self.variant, self.arguments = recipe, variant, arguments or {}
        self.nodes: Mapping[str, Node] = recipe.nodes_of(variant) if recipe else {}


class Compiler:
    def __init__(self, names: Namespace) -> None:
        self.names = names
        self.builder = Builder()
        self.problems: set[Problem] = set()
        self.definitions_used: set[str] = set()
        # Keyed by identity, and holding the expression so that its identity stays unique.
        self._compiled: dict[tuple[int, Scope, Where], tuple[Expression, int | None]] = {}
        self._texts: dict[int, tuple[Expression, str]] = {}
        self._scopes: dict[tuple[str, str | None], Scope] = {}
        self._open: list[tuple[str, str]] = []
        self._depth = 0

    def compile(self, expression: Expression, scope: Scope, where: Where, place: Place = NOWHERE) -> int | None:
        """`place` stands in for expressions that shorthand made, which have none of their own."""
        key = (id(expression), scope, where)
        if key in self._compiled:
            return self._compiled[key][1]
        place = place if expression.place is NOWHERE else expression.place
        if len(self._compiled) > 2 * MAX_STEPS or self._depth > MAX_DEPTH:
            if not any(problem.code == "limit" for problem in self.problems):
                self.problems.add(Problem(place, "limit", _TOO_LARGE, "simplify it"))
            return None
        self._depth += 1
        try:
            index = self._dispatch(expression, scope, where, place)
        except Misuse as misuse:
            self.problems.add(misuse.at(place))
            index = None
        self._depth -= 1
        self._compiled[key] = (expression, index)
        return index

    def text(self, expression: Expression) -> str:
        if id(expression) not in self._texts:
            text = write(expression)
            self._texts[id(expression)] = (expression, text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}…")
        return self._texts[id(expression)][1]

    def add(self, step: Step) -> int:
        return self.builder.add(step)

    def shape(self, index: int) -> Shape:
        return self.builder.steps[index].shape

    def _dispatch(self, expression: Expression, scope: Scope, where: Where, place: Place) -> int | None:
        match expression:
            case Number():
                return self._constant(expression, expression.unit)
            case Text():
                raise Misuse("arguments", f"{write(expression)} is text where a number belongs", "drop the quotes")
            case Name(name=name) if name in scope.nodes:
                return self._node(name, scope, where)
            case Name(name=name) if name in scope.arguments:
                return self._parameter(name, scope, where)
            case Call(name=name) if name in TOOLS:
                tool = TOOLS[name]
                use = Use(self, tool, tool.bind(expression), self.text(expression), scope, where, place)
                return self._shorthand(use) if tool.expand else FORMS.get(tool.name, self._operation)(use)
            case _:
                return self._definition(expression, scope, where)

    def _constant(self, number: Number, unit: Unit | None) -> int:
        shape = (
            Shape(unit.dimension, Timing.CONSTANT, unit) if unit else Shape(PLAIN, Timing.CONSTANT, None, number.value)
        )
        value = Value(number.value, number.currency)
        return self.add(Constant(text=number.written, shape=shape, where=Where(), value=value))

    def _operation(self, use: Use) -> int | None:
        if (indexes := use.compile_all()) is None:
            return None
        operation, texts = OPERATIONS[use.tool.name], tuple(map(self.text, use.arguments.values()))
        shape = operation.shape(*map(Operand, map(self.shape, indexes), texts))
        return use.add(Apply, shape, indexes, operation=operation, operand_texts=texts)

    def _shorthand(self, use: Use) -> int | None:
        tool, subject = use.tool, use.arguments.get("of")
        assert tool.expand
        arguments: dict[str, Any] = dict(use.arguments)
        for role in arguments.keys() & COUNTS:
            arguments[role] = use.count(role)
        for role in arguments.keys() & WORDS:
            arguments[role] = self._scale(use, role)
        expansion, gives = tool.expand(**arguments), tool.gives
        if subject is not None:
            if (first := use.compile("of")) is None:
                return None
            check_timing(tool, Operand(self.shape(first), self.text(subject)))
            if tool.name == "change" and len(arguments) == 1 and self.shape(first).timing is Timing.BALANCE:
                expansion, gives = call("subtract", subject, call("opening", subject)), Timing.FLOW
        index = self.compile(expansion, use.scope, use.where, use.place)
        if index is None or tool.group == "retrieval":
            return index
        return use.add(
            Named,
            self._shorthand_shape(tool, self.shape(index), gives),
            (index,),
            name=use.text,
            role="shorthand",
            tool=tool.name,
        )

    @staticmethod
    def _shorthand_shape(tool: Function, shape: Shape, gives: Timing | None) -> Shape:
        if tool.reads_as and shape.dimension != PLAIN:
            raise Misuse("unit-clash", f"{tool.name} gives {shape.dimension} here", "give it amounts of one unit")
        return Shape(shape.dimension, gives or shape.timing, tool.reads_as or shape.reads_as)

    def _scale(self, use: Use, role: str) -> Decimal:
        written = use.word(role)
        if (scale := scale_of(written)) is None:
            raise Misuse("arguments", f'"{written}" is not a scale', "use thousands, millions, billions or 0 to 12")
        return scale

    def _node(self, name: str, scope: Scope, where: Where) -> int | None:
        assert scope.recipe
        node, key = scope.nodes[name], (scope.recipe.name, name)
        if key in self._open:
            raise Misuse("cycle", f'"{name}" of {scope.recipe.name} depends on itself', "break the circle")
        self._open.append(key)
        index = self.compile(node.expression, scope, where, node.place)
        self._open.pop()
        self.definitions_used.add(f"{scope.recipe.name}.{name} = {write(node.expression)}")
        if index is None or name == RESULT:
            return index
        text, shape = self.text(node.expression), self.shape(index)
        return self.add(Named(text=text, shape=shape, where=where, operands=(index,), name=name, role="node"))

    def _parameter(self, name: str, scope: Scope, where: Where) -> int | None:
        assert scope.recipe
        unit, (expression, outer) = scope.recipe.parameters[name].unit, scope.arguments[name]
        if unit is None:
            raise Misuse("arguments", f'the parameter "{name}" is text', "give it a unit to calculate with it")
        if isinstance(expression, Number):
            index = self._constant(expression, expression.unit or unit)
        else:
            index = self.compile(expression, outer, where)
        if index is None:
            return None
        shape, text = self.shape(index), self.text(expression)
        if shape.dimension != unit.dimension:
            raise Misuse("unit-clash", f'"{name}" is in {unit}, but is given {Operand(shape, text)}', f"give it {unit}")
        if not isinstance(expression, Number):
            return index
        shape = replace(shape, reads_as=unit)
        return self.add(Named(text=text, shape=shape, where=where, operands=(index,), name=name, role="parameter"))

    def _definition(self, use: Name | Call, scope: Scope, where: Where) -> int | None:
        found = self.names.find(use.name)
        if found is None:
            raise self._unknown(use, scope)
        given = dict(use.keywords) if isinstance(use, Call) else {}
        if isinstance(use, Call) and (use.arguments or (given and isinstance(found, Metric))):
            remedy = f'write at({found.name}, company="…", period="…") for another company or period'
            raise Misuse("arguments", f"{found.name} takes no arguments like these", remedy)
        if isinstance(found, Metric):
            return self.read(Leaf("metric", found.name, found.unit), metric_shape(found), where, found)
        variant = self.word(given.pop("variant"), scope) if "variant" in given else None
        if not given and (found.name, variant) in self._scopes:
            return self.recipe(self._scopes[found.name, variant], where)
        inner = open_scope(found, variant, {name: (expression, scope) for name, expression in given.items()})
        if not given:
            self._scopes[found.name, variant] = inner
        return self.recipe(inner, where, self.text(use) if isinstance(use, Call) else None)

    def _unknown(self, use: Name | Call, scope: Scope) -> Misuse:
        if use.name in TOOLS:
            return Misuse("arguments", f'"{use.name}" is a tool', f"call it: {TOOLS[use.name].signature}")
        if isinstance(use, Call):
            known = [*TOOLS, *self.names.recipes]
        else:
            known = [*scope.nodes, *scope.arguments, *self.names.metrics, *self.names.recipes]
        remedy = did_you_mean(use.name, known) or Action.LIST_NAMES()
        return Misuse("unknown-name", f'unknown {"tool" if isinstance(use, Call) else "name"} "{use.name}"', remedy)

    def read(self, leaf: Leaf, shape: Shape, where: Where, metric: Metric | None = None) -> int:
        if metric:
            self.definitions_used.add(f"{metric.name}: {metric.kind} {metric.digest}")
        return self.add(Read(text=str(leaf), shape=shape, where=where, leaf=leaf))

    def recipe(self, scope: Scope, where: Where, label: str | None = None) -> int | None:
        """The recipe's result behind its guards."""
        recipe = scope.recipe
        assert recipe
        index = self._node(RESULT, scope, where)
        self._open.append((recipe.name, RESULT))
        tests = [self.compile(guard.test, scope, where) for guard in recipe.guards]
        self._open.pop()
        if index is None:
            return None
        shape = self._declared(recipe, self.shape(index))
        if None in tests:
            return None
        for guard, test in zip(recipe.guards, tests, strict=True):
            assert test is not None
            text = self.text(guard.test)
            self._check(guard.test.place, Operand(self.shape(test), text))
            self.definitions_used.add(f"{recipe.name} if {write(guard.test)}")
            step = Require(text=text, shape=shape, where=where, operands=(index, test), otherwise=guard.otherwise)
            index = self.add(step)
        self.definitions_used.add(f"{recipe.name} in {recipe.unit} for {' '.join(sorted(recipe.industries))}")
        if len(recipe.industries) < len(Industry):
            industries = frozenset(recipe.industries)
            index = self.add(
                Suits(text=recipe.name, shape=shape, where=where, operands=(index,), industries=industries)
            )
        text = self.text(scope.nodes[RESULT].expression)
        name = label or (f'{recipe.name}(variant="{scope.variant}")' if scope.variant else recipe.name)
        return self.add(Named(text=text, shape=shape, where=where, operands=(index,), name=name, role="recipe"))

    def _check(self, place: Place, test: Operand) -> None:
        try:
            shapes.plain(test)
        except Misuse as misuse:
            self.problems.add(misuse.at(place))

    def _declared(self, recipe: Recipe, shape: Shape) -> Shape:
        if shape.dimension != recipe.unit.dimension:
            fitting = Unit.of(shape.dimension)
            message = f"{recipe.name} declares {recipe.unit} but computes {shape.dimension}"
            remedy = f'declare "unit: {fitting}", or change the formula' if fitting else "change the formula"
            self.problems.add(Problem(recipe.unit_place, "wrong-unit", message, remedy))
        return Shape(recipe.unit.dimension, shape.timing, recipe.unit)

    def word(self, expression: Expression, scope: Scope) -> str:
        """Text that must be known before any data is read: quoted, a text parameter, or a bare word."""
        while isinstance(expression, Name) and expression.name in scope.arguments:
            expression, scope = scope.arguments[expression.name]
        match expression:
            case Text(value=word) | Name(name=word) | Number(written=word):
                return word
            case _:
                raise Misuse("arguments", f"{write(expression)} is not text", "put the text in quotes")


def open_scope(recipe: Recipe, variant: str | None, given: Mapping[str, tuple[Expression, Scope]]) -> Scope:
    """Binds a recipe's variant and parameters, with defaults for those not given."""
    variant = None if variant == "default" else variant
    if variant is not None and variant not in recipe.variants:
        listed = f"it has {', '.join(recipe.variants)}" if recipe.variants else "it has only the default"
        remedy = did_you_mean(variant, recipe.variants) or listed
        raise Misuse("unknown-name", f'{recipe.name} has no variant "{variant}"', remedy)
    for name in given:
        if name not in recipe.parameters:
            listed = f"it takes {', '.join(recipe.parameters)}" if recipe.parameters else "it takes none"
            remedy = did_you_mean(name, recipe.parameters) or listed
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
    """A rate of 8 would silently mean 800%."""
    if not isinstance(argument, Number) or argument.unit or recipe.parameters[name].unit is not Unit.PERCENT:
        return
    if argument.value.copy_abs() >= 1:
        written = argument.written
        raise Misuse("arguments", f"{name} = {written} is ambiguous", f"write {written}% for a percentage")
