"""Finds every problem in a set of recipes. Each check is a small function that yields problems."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal

import networkx
from msgspec import Struct

from ..compiler.catalogue import Catalogue, spelling
from ..compiler.compiler import Compiler
from ..compiler.planner import scope_for
from ..compiler.steps import HERE, Named, Read
from ..core.company import Company, Industry
from ..core.display import fixed
from ..core.errors import Misuse, Problem, RequestError, did_you_mean
from ..core.ledger import Leaf
from ..core.periods import LATEST, Move, Period, PeriodSpec, Span
from ..core.units import Unit
from ..core.values import EXACT, Status, Value, missing
from ..evaluation.exact import evaluate
from ..evaluation.result import Result
from ..language.definitions import RESULT, Example, Metric, Node, Recipe
from ..language.functions import TOOLS
from ..language.syntax import Call, Expression, Name, Number, names_in
from .loader import UNPARSED

# MERGED Runs a recipe's own examples: its plan, on the figures given and nothing else.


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
        return missing(f"{leaf} is not given for {period.label}", omitted=True)


def _year(back: int) -> Period:
    return Period(f"FY-{back}" if back else "FY", Span.YEAR, date.min, date.max, -back)


def run_example(catalogue: Catalogue, recipe: Recipe, example: Example) -> Result:
    plan = catalogue.plan(recipe.name, example.variant, example.parameters)
    ledger = _BlankLedger(example.industry or next(iter(recipe.industries), Industry.GENERAL))
    ledgers = dict.fromkeys([None, *(company for company, _ in plan.anchors)], ledger)
    spots = evaluate(plan, ledgers, LATEST).trace.spots
    names, overrides = set(), {}
    for index, step in enumerate(plan.steps[:-1]):
        if isinstance(step, Read) or (isinstance(step, Named) and step.role == "recipe"):
            name = step.text if isinstance(step, Read) else step.name
            names.add(name)
            period = spots[step.where][1] if step.where in spots else None
            number = example.given.get(name, {}).get(-period.year if isinstance(period, Period) else 0)
            if number:
                overrides[index] = _instead(number)
    for name in sorted(example.given.keys() - names):
        raise RequestError(
            f'it gives "{name}", which the recipe does not read; {did_you_mean(name, names) or "remove it"}'
        )
    return evaluate(plan, ledgers, LATEST, overrides)


def _instead(number: Number) -> Callable[[Value], Value]:
    return lambda _: Value(number.value, number.currency)


def check_example(catalogue: Catalogue, recipe: Recipe, example: Example) -> Problem | None:
    try:
        result = run_example(catalogue, recipe, example)
    except RequestError as error:
        message, _, remedy = str(error).partition("; ")
        return Problem(example.place, "failing-example", f"the example cannot run: {message}", remedy or "correct it")
    expect = example.expect
    if isinstance(expect, Status):
        passed = result.status is expect
    else:
        passed = result.value is not None and EXACT.subtract(result.value, expect.value).copy_abs() <= _slack(expect)
    if passed:
        return None
    message = f"expected {expect if isinstance(expect, Status) else expect.written}, got {_precisely(result)}"
    return Problem(example.place, "failing-example", message, "correct the formula or the example")


def _slack(expect: Number) -> Decimal:
    """Half a unit of the last digit written."""
    return Decimal(5).scaleb(int(expect.value.as_tuple().exponent) - 1, EXACT)


def _precisely(result: Result) -> str:
    if result.value is None:
        return f"{result.status} ({result.reason})"
    percent = result.unit is Unit.PERCENT
    return fixed(result.value.scaleb(2 * percent, EXACT), 6).rstrip("0").rstrip(".") + "%" * percent


def validate(recipes: Sequence[Recipe], metrics: Iterable[Metric], trusted: Sequence[Recipe] = ()) -> list[Problem]:
    """Check `recipes`, which may build on the `trusted` ones."""
    catalogue = Catalogue([*trusted, *recipes], metrics)
    problems = {*_clashing_names(recipes, trusted, catalogue), *_cycles(recipes, catalogue)}
    # Replacing a recipe can break the ones that are built on it.
    for recipe in catalogue.recipes.values() if any(recipe.overrides for recipe in recipes) else ():
        problems.update(_compile_problems(recipe, catalogue))
    for recipe in recipes:
        faults = _compile_problems(recipe, catalogue)
        problems.update(faults, _hiding_names(recipe, catalogue), _unused(recipe))
        if not faults and catalogue.recipes[recipe.name] is recipe:
            problems.update(filter(None, (check_example(catalogue, recipe, example) for example in recipe.examples)))
    # The compiler also stumbles on these, but they have been reported better already.
    return sorted(p for p in problems if UNPARSED not in p.message and not (p.code == "cycle" and "→" not in p.message))


def _clashing_names(recipes: Sequence[Recipe], trusted: Sequence[Recipe], catalogue: Catalogue) -> Iterator[Problem]:
    replaced = {recipe.name for recipe in recipes if recipe.overrides}
    kept = [*catalogue.metrics.values(), *(recipe for recipe in trusted if recipe.name not in replaced)]
    owners = {spelling(word): item for item in kept for word in (*item.aliases, item.name)}
    for recipe in recipes:
        if recipe.name in TOOLS:
            yield Problem(recipe.place, "duplicate-name", f'"{recipe.name}" is the name of a tool', "rename the recipe")
        for word in (recipe.name, *recipe.aliases):
            owner = owners.setdefault(spelling(word), recipe)
            if owner is recipe:
                continue
            built_in = owner.name == word and any(owner is other for other in trusted)
            where = f"the metric {owner.name}" if isinstance(owner, Metric) else f"{owner.name} ({owner.place.file})"
            remedy = 'rename it, or add "overrides: true" to replace the built-in recipe' if built_in else "rename one"
            yield Problem(recipe.place, "duplicate-name", f'"{word}" already names {where}', remedy)


def _hiding_names(recipe: Recipe, catalogue: Catalogue) -> Iterator[Problem]:
    local = [*recipe.nodes.items(), *(item for nodes in recipe.variants.values() for item in nodes.items())]
    for name, item in [*local, *recipe.parameters.items()]:
        if name in catalogue.metrics or name in catalogue.recipes:
            hidden = "metric" if name in catalogue.metrics else "recipe"
        elif isinstance(item, Node) and name in recipe.parameters:
            hidden = "parameter"
        else:
            continue
        yield Problem(item.place, "duplicate-name", f'"{name}" hides the {hidden} of that name', "rename it")


def _uses(recipe: Recipe, nodes: Mapping[str, Node], name: str) -> list[str]:
    tests = [guard.test for guard in recipe.guards] if name == RESULT else []
    return [used for expression in (nodes[name].expression, *tests) for used in names_in(expression)]


def _cycles(recipes: Sequence[Recipe], catalogue: Catalogue) -> Iterator[Problem]:
    between = networkx.DiGraph()
    for recipe in catalogue.recipes.values():
        for variant in (None, *recipe.variants):
            nodes = recipe.nodes_of(variant)
            outside = [used for name in nodes for used in _uses(recipe, nodes, name) if used not in nodes]
            found = (catalogue.find(used) for used in outside if used not in TOOLS and used not in recipe.parameters)
            between.add_edges_from((recipe.name, other.name) for other in found if isinstance(other, Recipe))
    for path in _circles(between):
        place = next((recipe.place for recipe in recipes if recipe.name in path), catalogue.recipes[path[0]].place)
        yield Problem(place, "cycle", f"recipes depend on each other: {' → '.join(path)}", "remove one of these uses")
    for recipe in recipes:
        for variant in (None, *recipe.variants):
            nodes = recipe.nodes_of(variant)
            edges = [
                (name, used) for name, node in nodes.items() for used in names_in(node.expression) if used in nodes
            ]
            for path in _circles(networkx.DiGraph(edges)):
                message = f"nodes depend on each other: {' → '.join(path)}"
                yield Problem(nodes[path[0]].place, "cycle", message, "remove one of these uses")


def _circles(graph: networkx.DiGraph) -> Iterator[list[str]]:
    """One path round each knot, since a knot can hold too many to list."""
    for knot in networkx.strongly_connected_components(graph):
        first = min(knot)
        if len(knot) > 1 or graph.has_edge(first, first):
            edges = networkx.find_cycle(networkx.DiGraph(sorted(graph.subgraph(knot).edges)), first)
            yield [edges[0][0], *(edge[1] for edge in edges)]


def _unused(recipe: Recipe) -> Iterator[Problem]:
    used: dict[str | None, set[str]] = {}
    for variant in (None, *recipe.variants):
        nodes = recipe.nodes_of(variant)
        graph = networkx.DiGraph([(name, other) for name in nodes for other in _uses(recipe, nodes, name)])
        graph.add_node(RESULT)
        used[variant] = {RESULT, *networkx.descendants(graph, RESULT)}
    anywhere = set[str]().union(*used.values())
    if Name(UNPARSED) in (node.expression for node in recipe.nodes.values()):
        return  # a node is missing or has no readable form, so there is no telling what it would use
    for name, item in [*recipe.nodes.items(), *recipe.parameters.items()]:
        if name not in anywhere:
            yield Problem(item.place, "unused-node", f'"{name}" does not lead to the result', "use it or remove it")
    for variant, nodes in recipe.variants.items():
        for name in nodes.keys() - used[variant]:
            message = f'"{name}" of the variant {variant} does not lead to the result'
            yield Problem(nodes[name].place, "unused-node", message, f"replace one of {', '.join(recipe.nodes)}")


def _compile_problems(recipe: Recipe, catalogue: Catalogue) -> set[Problem]:
    compiler = Compiler(catalogue)
    for variant in (None, *recipe.variants):
        try:
            scope = scope_for(recipe, variant, {})
            compiler.recipe(scope, HERE)
        except RequestError as error:
            message, _, remedy = str(error).partition("; ")
            return {Problem(recipe.place, "arguments", message, remedy)}
        except Misuse as misuse:
            return {misuse.at(recipe.place)}
        for node in scope.nodes.values():
            compiler.compile(node.expression, scope, HERE)
        for identity in recipe.identities if variant is None else ():
            compiler.compile(identity, scope, HERE)
    return compiler.problems | {
        _not_an_equation(e) for e in recipe.identities if not isinstance(e, Call) or e.name != "equal"
    }


def _not_an_equation(identity: Expression) -> Problem:
    return Problem(identity.place, "identity", "an identity is an equation", "write it as result == a * b")
