"""Finds every problem in a set of recipes. Each check is a small function that yields problems."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import networkx

from ..compiler.catalogue import Catalogue, spelling
from ..compiler.compiler import TOO_LARGE, Compiler
from ..compiler.planner import scope_for
from ..compiler.steps import HERE
from ..core.errors import Misuse, Problem, RequestError
from ..language.definitions import RESULT, Metric, Node, Recipe
from ..language.functions import TOOLS
from ..language.syntax import Call, Name, names_in
from .examples import check_example
from .loader import UNPARSED


def validate(recipes: Sequence[Recipe], metrics: Iterable[Metric], trusted: Sequence[Recipe] = ()) -> list[Problem]:
    """Check `recipes`, which may build on the `trusted` ones."""
    catalogue = Catalogue([*trusted, *recipes], metrics)
    problems = {*_clashing_names(recipes, trusted, catalogue), *_cycles(recipes, catalogue)}
    faults: set[Problem] = set()
    if any(recipe.overrides for recipe in recipes):  # replacing a recipe can break those that are built on it
        faults.update(*(_compile_problems(recipe, catalogue) for recipe in catalogue.recipes.values()))
    too_large: dict[str, Recipe] = {}
    for recipe in recipes:
        own_faults = _compile_problems(recipe, catalogue)
        if any(fault.message == TOO_LARGE for fault in own_faults):
            too_large[recipe.name] = recipe
        faults |= {fault for fault in own_faults if fault.message != TOO_LARGE}
        problems.update(_hiding_names(recipe, catalogue), _unused(recipe))
        if not own_faults and catalogue.recipes[recipe.name] is recipe:
            problems.update(filter(None, (check_example(catalogue, recipe, example) for example in recipe.examples)))
    problems.update(_first_too_large(too_large, catalogue))
    # The compiler also stumbles on cycles and on formulas that did not parse, which are reported better already.
    problems.update(fault for fault in faults if fault.code != "cycle")
    return sorted(problem for problem in problems if UNPARSED not in problem.message)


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
    tests = recipe.tests if name == RESULT else []
    return [used for expression in (nodes[name].expression, *tests) for used in names_in(expression)]


def _dependencies(catalogue: Catalogue) -> networkx.DiGraph:
    """An edge from each recipe to each that it uses."""
    between = networkx.DiGraph()
    for recipe in catalogue.recipes.values():
        between.add_node(recipe.name)
        for variant in (None, *recipe.variants):
            nodes = recipe.nodes_of(variant)
            outside = [used for name in nodes for used in _uses(recipe, nodes, name) if used not in nodes]
            found = (catalogue.find(used) for used in outside if used not in TOOLS and used not in recipe.parameters)
            between.add_edges_from((recipe.name, other.name) for other in found if isinstance(other, Recipe))
    return between


def _first_too_large(too_large: Mapping[str, Recipe], catalogue: Catalogue) -> Iterator[Problem]:
    """The compiler gives up deep inside a recipe that is sound. The fault is in the first one to pass the limit."""
    if not too_large:
        return
    uses = _dependencies(catalogue).subgraph(too_large)
    groups = networkx.condensation(uses)  # recipes in a cycle are one node
    for group in (group for group in groups if not groups.out_degree(group)):
        name = min(groups.nodes[group]["members"])
        built_on_it = len(networkx.ancestors(uses, name))
        others = f", and so do {built_on_it:,} recipes that are built on it" if built_on_it else ""
        remedy = "build it on a shorter chain of recipes and nodes, or on fewer periods"
        yield Problem(too_large[name].place, "limit", f"{name} passes a limit{others}; {TOO_LARGE}", remedy)


def _cycles(recipes: Sequence[Recipe], catalogue: Catalogue) -> Iterator[Problem]:
    for path in _one_cycle_each(_dependencies(catalogue)):
        place = next((recipe.place for recipe in recipes if recipe.name in path), catalogue.recipes[path[0]].place)
        yield Problem(place, "cycle", f"recipes depend on each other: {' → '.join(path)}", "remove one of these uses")
    for recipe in recipes:
        for variant in (None, *recipe.variants):
            nodes = recipe.nodes_of(variant)
            edges = [
                (name, used) for name, node in nodes.items() for used in names_in(node.expression) if used in nodes
            ]
            for path in _one_cycle_each(networkx.DiGraph(edges)):
                message = f"nodes depend on each other: {' → '.join(path)}"
                yield Problem(nodes[path[0]].place, "cycle", message, "remove one of these uses")


def _one_cycle_each(graph: networkx.DiGraph) -> Iterator[list[str]]:
    """One cycle from each group of names that all depend on each other. A group can hold too many to list."""
    for group in networkx.strongly_connected_components(graph):
        first = min(group)
        if len(group) > 1 or graph.has_edge(first, first):
            edges = networkx.find_cycle(networkx.DiGraph(sorted(graph.subgraph(group).edges)), first)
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
            return {Problem(recipe.place, "arguments", str(error.cause), error.remedy or "")}
        except Misuse as misuse:
            return {misuse.at(recipe.place)}
        for node in scope.nodes.values():
            compiler.compile(node.expression, scope, HERE)
        if variant is None:
            for identity in recipe.identities:
                compiler.compile(identity, scope, HERE)
    return compiler.problems | {
        Problem(identity.place, "identity", "an identity is an equation", "write it as result == a * b")
        for identity in recipe.identities
        if not isinstance(identity, Call) or identity.name != "equal"
    }
