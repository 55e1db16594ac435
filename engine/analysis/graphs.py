"""Recipes as graphs: drawings of one, and which ones rest on a given name."""

import json
from collections.abc import Iterator
from typing import Literal

import networkx
from msgspec import Struct

from ..compiler.aggregate import Aggregate, aggregates_in
from ..compiler.catalogue import Catalogue, Parameters
from ..compiler.steps import Named, Plan, Read, Step, reach
from ..text.printable import printable
from .variables import general_plan, label_of, name_of, without_arguments

Notation = Literal["mermaid", "dot"]

_MERMAID_SHAPES = {"recipe": '["{}"]', "node": '("{}")', "line item": '(["{}"])', "parameter": '{{{{"{}"}}}}'}
_DOT_SHAPES = {"recipe": "box", "node": "box, style=rounded", "line item": "ellipse", "parameter": "hexagon"}


class Dependent(Struct, frozen=True):
    name: str
    variants: list[str]  # those that depend on it; empty when the default does
    through: list[str]  # the recipes in between, nearest this one first

    def __str__(self) -> str:
        through = f", through {' → '.join(self.through)}" if self.through else ""
        return self.name + (f" (only as {', '.join(self.variants)})" if self.variants else "") + through


def graph_of(plan: Plan) -> networkx.DiGraph:
    """Edges run from an input to what uses it. `guard` marks one that only a guard reads."""
    steps, graph = plan.steps, networkx.DiGraph()
    last = len(steps) - 1
    drawn = {index for index, step in enumerate(steps) if _role(step)} | {last}
    for index in sorted(drawn):
        step = steps[index]
        role, name = _role(step) or "recipe", name_of(step) if _role(step) else plan.name
        formula = step.text if role in ("recipe", "node") and step.text != name else ""
        graph.add_node(index, name=name, role=role, label=label_of(step) if _role(step) else name, formula=formula)
        making = reach(step.unguarded, lambda below: () if below in drawn else steps[below].unguarded)
        read = reach(step.operands, lambda below: () if below in drawn else steps[below].operands)
        graph.add_edges_from((below, index, {"guard": below not in making}) for below in read if below in drawn)
    return networkx.DiGraph(networkx.convert_node_labels_to_integers(graph))


def draw(
    catalogue: Catalogue,
    name: str,
    notation: Notation = "mermaid",
    variant: str | None = None,
    params: Parameters | None = None,
) -> str:
    graph = graph_of(general_plan(catalogue, name, variant, params)[0])
    return "\n".join(_dot(graph) if notation == "dot" else _mermaid(graph))


def dependents(catalogue: Catalogue, name: str) -> list[Dependent]:
    """The recipes that read this metric or recipe, in any period, guard or variant. Direct users come first."""
    wanted, found = catalogue.get(name).name, []
    for recipe in catalogue.recipes.values():
        if recipe.name == wanted:
            continue
        routes = {v: _route(catalogue, recipe.name, v, wanted) for v in (None, *recipe.variants)}
        reading = {variant: route for variant, route in routes.items() if route is not None}
        if reading:
            variants = [] if None in reading else [str(variant) for variant in reading]
            found.append(Dependent(recipe.name, variants, next(iter(reading.values()))))
    return sorted(found, key=lambda dependent: (len(dependent.through), dependent.name))


def _role(step: Step) -> str | None:
    if isinstance(step, Named) and step.role != "shorthand":
        return step.role
    return "line item" if isinstance(step, Read | Aggregate) else None


def _mermaid(graph: networkx.DiGraph) -> Iterator[str]:
    yield "flowchart BT"
    for node, about in graph.nodes.items():
        label = "<br>".join(_entities(text) for text in (about["label"], about["formula"]) if text)
        yield f"  n{node}{_MERMAID_SHAPES[about['role']].format(label)}"
    for (source, user), about in graph.edges.items():
        yield f"  n{source} {'-. guard .->' if about['guard'] else '-->'} n{user}"


def _entities(text: str) -> str:
    """Mermaid reads HTML, Markdown and its own directives inside labels, so only plain characters stay."""
    return "".join(c if c.isalnum() or c in " _.,()/+-=" else f"#{ord(printable(c))};" for c in text)


def _dot(graph: networkx.DiGraph) -> Iterator[str]:
    yield "digraph {\n  rankdir=BT"
    for node, about in graph.nodes.items():
        lines = (printable(about[key]) for key in ("label", "formula"))
        label = json.dumps("\n".join(filter(None, lines)).replace("&", "&amp;"), ensure_ascii=False)
        yield f"  n{node} [label={label}, shape={_DOT_SHAPES[about['role']]}]"
    for (source, user), about in graph.edges.items():
        style = " [style=dashed, label=guard]" if about["guard"] else ""
        yield f"  n{source} -> n{user}{style}"
    yield "}"


def _route(catalogue: Catalogue, recipe: str, variant: str | None, wanted: str) -> list[str] | None:
    """The recipes on the shortest way down to the name. It follows the plan, since a variant reads other names."""
    plan = general_plan(catalogue, recipe, variant)[0]
    sought = {name_of(step) for step in plan.steps if _definition(catalogue, step) == wanted}
    sought |= {step.text for step in aggregates_in([plan]) if _asks_peers(catalogue, step, wanted)}
    if not sought:
        return None
    graph = graph_of(plan)
    paths = networkx.single_source_shortest_path(graph.reverse(), len(graph) - 1)
    routes = (
        [graph.nodes[node]["name"] for node in path[1:-1] if graph.nodes[node]["role"] == "recipe"]
        for end, path in paths.items()
        if graph.nodes[end]["name"] in sought
    )
    return min(routes, key=len)


def _asks_peers(catalogue: Catalogue, step: Aggregate, wanted: str) -> bool:
    return any(_definition(catalogue, inner) == wanted for inner in step.subject.steps)


def _definition(catalogue: Catalogue, step: Step) -> str | None:
    if isinstance(step, Read):
        return step.leaf.name if step.leaf.tool in ("metric", "segment") else None
    found = catalogue.find(without_arguments(step.name)) if isinstance(step, Named) and step.role == "recipe" else None
    return found.name if found else None
