"""Turns expressions into steps, checking names, units and timing on the way. Calls of tools are left to calls.py.

A part with a problem compiles to None, and so does all that is built on it: every fault is reported
once, and none hides another.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from ..core.actions import Action
from ..core.company import Industry
from ..core.errors import Misuse, Place, Problem, did_you_mean
from ..core.ledger import Leaf
from ..core.units import PLAIN, Unit
from ..core.values import Value
from ..language import shapes
from ..language.definitions import RESULT, Metric, Recipe
from ..language.functions import TOOLS
from ..language.printer import write
from ..language.shapes import Operand, Shape, Timing
from ..language.syntax import NOWHERE, Call, Expression, Name, Number, Text
from .builder import MAX_STEPS, Abandoned, Builder
from .calls import Use, compile_call, metric_shape
from .scope import Namespace, Scope, argument_for, open_scope
from .steps import HERE, Constant, Require, Suits, Where

MAX_DEPTH = 120
_FROM_SPREADSHEETS = {
    "sum": "a + b, or sum_over(a, years=3) for several years",
    **dict.fromkeys(("avg", "mean"), "average(a, b), mean_over(a, years=3), or average_balance(a) within the period"),
    **dict.fromkeys(("iferror", "ifna", "coalesce"), "first_of(a, b), or or_zero(a)"),
    **dict.fromkeys(("lag", "previous"), "prior(a)"),
    "yoy": "growth(a)",
    "ln": "log(a)",
    "sqrt": "a ^ 0.5",
    "round": "the formula without it; only what is shown is rounded",
}
TOO_LARGE = f"the graph is too large or too deep: the limits are {MAX_STEPS:,} steps and {MAX_DEPTH} levels"


class Compiler:
    """`requested` are the request's parameters. Each goes to any recipe in use that has it and is not given it."""

    def __init__(self, names: Namespace, requested: Mapping[str, str] | None = None) -> None:
        self._requested, self.passed_down = requested or {}, dict[str, Expression]()
        self.names, self.builder = names, Builder()
        self.problems: set[Problem] = set()
        # Keyed by identity, and holding the expression so that its identity stays unique.
        self._compiled: dict[tuple[int, Scope, Where], tuple[Expression, int | None]] = {}
        self._scopes: dict[tuple[str, str | None], Scope] = {}  # shared by uses of a recipe that give no parameters
        self._open: list[tuple[str, str]] = []  # the nodes being compiled, to notice a cycle
        self._depth = 0

    def compile(self, expression: Expression, scope: Scope, where: Where, place: Place = NOWHERE) -> int | None:
        """The number of the expression's step. `place` is for expressions that shorthand made, which have none."""
        key = (id(expression), scope, where)
        if key in self._compiled:
            return self._compiled[key][1]
        place = place if expression.place is NOWHERE else expression.place
        if len(self._compiled) > 2 * MAX_STEPS or self._depth > MAX_DEPTH:
            if not any(problem.code == "limit" for problem in self.problems):
                self.problems.add(Problem(place, "limit", TOO_LARGE, "simplify it"))
            return None
        self._depth += 1
        try:
            index = self._dispatch(expression, scope, where, place)
        except Misuse as misuse:
            self.problems.add(misuse.at(place))
            index = None
        except Abandoned:
            index = None
        self._depth -= 1
        self._compiled[key] = (expression, index)
        return index

    def recipe(self, scope: Scope, where: Where, label: str | None = None) -> int | None:
        """The recipe's result, wrapped in a step for each guard, one for its industries, and one for its name."""
        recipe = scope.recipe
        assert recipe
        index = self._node(RESULT, scope, where)
        self._open.append((recipe.name, RESULT))
        tests = [self.compile(test, scope, where) for test in recipe.tests]
        self._open.pop()
        if index is None:
            return None
        shape = self._declared(recipe, self.builder.shape(index))
        compiled = [test for test in tests if test is not None]
        if len(compiled) < len(tests):
            return None
        for written, test in zip(recipe.tests, compiled, strict=True):
            self._check_test(written.place, Operand(self.builder.shape(test), self.builder.text(written)))
        for guard, test in zip(recipe.guards, compiled, strict=False):
            text = self.builder.text(guard.test)
            self.builder.definitions_used.add(f"{recipe.name} if {write(guard.test)}")
            step = Require(text=text, shape=shape, where=where, operands=(index, test), otherwise=guard.otherwise)
            index = self.builder.add(step)
        self.builder.definitions_used.add(f"{recipe.name} in {recipe.unit} for {' '.join(sorted(recipe.industries))}")
        if recipe.also_when:
            self.builder.definitions_used.add(f"{recipe.name} also when {write(recipe.also_when)}")
        if len(recipe.industries) < len(Industry):
            industries, operands = frozenset(recipe.industries), (index, *compiled[len(recipe.guards) :])
            step = Suits(text=recipe.name, shape=shape, where=where, operands=operands, industries=industries)
            index = self.builder.add(step)
        text = self.builder.text(scope.nodes[RESULT].expression)
        name = label or (f'{recipe.name}(variant="{scope.variant}")' if scope.variant else recipe.name)
        return self.builder.name(index, name, "recipe", text, shape, where)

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
                tool, text = TOOLS[name], self.builder.text(expression)
                use = Use(
                    self.builder, self.names, self.compile, tool, tool.bind(expression), text, scope, where, place
                )
                return compile_call(use)
            case _:
                return self._definition(expression, scope, where)

    def _constant(self, number: Number, unit: Unit | None) -> int:
        if unit:
            shape = Shape(unit.dimension, Timing.CONSTANT, unit)
        else:
            shape = Shape(PLAIN, Timing.CONSTANT, literal=number.value)
        value = Value(number.value, number.currency)
        return self.builder.add(Constant(text=number.written, shape=shape, where=HERE, value=value))

    def _node(self, name: str, scope: Scope, where: Where) -> int | None:
        assert scope.recipe
        node, key = scope.nodes[name], (scope.recipe.name, name)
        if key in self._open:
            raise Misuse("cycle", f'"{name}" of {scope.recipe.name} depends on itself', "break the circle")
        self._open.append(key)
        index = self.compile(node.expression, scope, where, node.place)
        self._open.pop()
        self.builder.definitions_used.add(f"{scope.recipe.name}.{name} = {write(node.expression)}")
        if index is None or name == RESULT:
            return index
        text, shape = self.builder.text(node.expression), self.builder.shape(index)
        return self.builder.name(index, name, "node", text, shape, where)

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
        shape, text = self.builder.shape(index), self.builder.text(expression)
        if shape.dimension != unit.dimension:
            raise Misuse("unit-clash", f'"{name}" is in {unit}, but is given {Operand(shape, text)}', f"give it {unit}")
        if not isinstance(expression, Number):
            return index
        return self.builder.name(index, name, "parameter", text, replace(shape, reads_as=unit), where)

    def _definition(self, use: Name | Call, scope: Scope, where: Where) -> int | None:
        found = self.names.find(use.name)
        if found is None:
            raise self._unknown(use, scope)
        given = dict(use.keywords) if isinstance(use, Call) else {}
        if isinstance(use, Call) and (use.arguments or (given and isinstance(found, Metric))):
            remedy = f'write at({found.name}, company="…", period="…") for another company or period'
            raise Misuse("arguments", f"{found.name} takes no arguments like these", remedy)
        if isinstance(found, Metric):
            return self.builder.read(Leaf("metric", found.name, found.unit), metric_shape(found), where, found)
        variant = scope.word(given.pop("variant")) if "variant" in given else None
        if not given and (found.name, variant) in self._scopes:
            return self.recipe(self._scopes[found.name, variant], where)
        left_open = (name for name in found.parameters if name in self._requested and name not in given)
        passed = {name: argument_for(name, found.parameters[name], self._requested[name]) for name in left_open}
        self.passed_down |= passed
        inner = open_scope(found, variant, {name: (value, scope) for name, value in (given | passed).items()})
        if not given:
            self._scopes[found.name, variant] = inner
        return self.recipe(inner, where, self.builder.text(use) if isinstance(use, Call) else None)

    def _unknown(self, use: Name | Call, scope: Scope) -> Misuse:
        if use.name in TOOLS:
            return Misuse("arguments", f'"{use.name}" is a tool', f"call it: {TOOLS[use.name].signature}")
        if isinstance(use, Call) and (meant := _FROM_SPREADSHEETS.get(use.name.lower())):
            return Misuse("unknown-name", f'unknown tool "{use.name}"', f"write {meant}")
        if isinstance(use, Call):
            kind, known = "tool", [*TOOLS, *self.names.recipes]
        else:
            kind, known = "name", [*scope.nodes, *scope.arguments, *self.names.metrics, *self.names.recipes]
        remedy = did_you_mean(use.name, known) or Action.LIST_NAMES()
        return Misuse("unknown-name", f'unknown {kind} "{use.name}"', remedy)

    def _check_test(self, place: Place, test: Operand) -> None:
        try:
            shapes.plain(test)
        except Misuse as misuse:
            self.problems.add(misuse.at(place))

    def _declared(self, recipe: Recipe, shape: Shape) -> Shape:
        """The shape in the unit that the recipe declares. It is a problem if the recipe computes another."""
        if shape.dimension != recipe.unit.dimension:
            fitting = Unit.of(shape.dimension)
            message = f"{recipe.name} declares {recipe.unit} but computes {shape.dimension}"
            remedy = f'declare "unit: {fitting}", or change the formula' if fitting else "change the formula"
            self.problems.add(Problem(recipe.unit_place, "wrong-unit", message, remedy))
        return Shape(recipe.unit.dimension, shape.timing, recipe.unit)
