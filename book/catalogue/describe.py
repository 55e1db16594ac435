"""Recipes and metrics as plain data, for listings, pages and JSON."""

from typing import Any

from ...engine.compiler.catalogue import Catalogue
from ...engine.language.definitions import Example, Metric, Parameter, Recipe
from ...engine.language.printer import write, write_recipe
from ...engine.language.syntax import Number
from ...metrics.rules.rulebook import Rule, Sum


def summary(item: Recipe | Metric) -> dict[str, Any]:
    fields = {
        "name": item.name,
        "title": item.title,
        "aliases": list(item.aliases),
        "description": item.description,
        "unit": item.unit.value,
    }
    if isinstance(item, Metric):
        return fields | {"statement": item.statement, "kind": item.kind.value}
    return fields | {
        "family": item.family,
        "formula": write_recipe(item.nodes),
        "variants": {name: write_recipe(item.nodes_of(name)) for name in item.variants},
        "parameters": {name: _parameter(parameter) for name, parameter in item.parameters.items()},
    }


def describe_recipe(recipe: Recipe, catalogue: Catalogue) -> dict[str, Any]:
    # A plan that lacks a parameter reads nothing, and any value shows what it would read.
    needed = {
        name: "1%" if parameter.unit == "percent" else "1"
        for name, parameter in recipe.parameters.items()
        if parameter.default is None
    }
    return summary(recipe) | {
        "nodes": {name: write(node.expression) for name, node in recipe.nodes.items()},
        "changes": {
            variant: {name: write(node.expression) for name, node in nodes.items()}
            for variant, nodes in recipe.variants.items()
        },
        "guards": [{"test": write(guard.test), "otherwise": guard.otherwise} for guard in recipe.guards],
        "identities": [write(identity) for identity in recipe.identities],
        "industries": [industry.value for industry in recipe.industries],
        "also_when": write(recipe.also_when) if recipe.also_when else None,
        "favourable": recipe.favourable,
        "inputs": sorted({read.text for read in catalogue.plan(recipe.name, None, needed).reads}),
        "examples": [_example(example) for example in recipe.examples],
        "reference": recipe.reference or None,
        "file": recipe.place.file,
    }


def describe_metric(rule: Rule) -> dict[str, Any]:
    return summary(rule.metric) | {
        "sign": rule.metric.sign,
        "not_for": [industry.value for industry in rule.metric.not_for],
        "concepts": [_sum(candidate) for candidate in rule.candidates],
        "derivations": [_sum(derivation) for derivation in rule.derivations],
        "labels": list(rule.labels),
    }


def _parameter(parameter: Parameter) -> dict[str, Any]:
    default = parameter.default
    return {
        "unit": str(parameter.unit or "text"),
        "default": default and (default.written if isinstance(default, Number) else default.value),
        "description": parameter.description,
    }


def _example(example: Example) -> dict[str, Any]:
    return {
        "given": {
            name: {f"FY-{back}" if back else "FY": number.written for back, number in years.items()}
            for name, years in example.given.items()
        },
        "variant": example.variant,
        "parameters": example.parameters,
        "industry": example.industry,
        "expect": example.expect.written if isinstance(example.expect, Number) else example.expect.value,
    }


def _sum(way: Sum) -> dict[str, Any]:
    """As a metric file writes it: a term that ends in ? may be absent."""
    terms = " ".join(f"{'-' if t.sign < 0 else '+'} {t.name}{'?' if t.optional else ''}" for t in way.terms)
    conditions = {"unless": list(way.unless), "beside": list(way.beside)}
    return {"use": terms.removeprefix("+ "), **conditions, "note": way.note or None}
