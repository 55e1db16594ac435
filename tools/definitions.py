"""What a recipe or metric means, for a reader who has not seen its file."""

from typing import Any

from ..engine.core.company import Industry
from ..engine.language.definitions import Metric, Parameter, Recipe
from ..engine.language.printer import write, write_recipe
from ..engine.language.syntax import Text


def summarise(item: Recipe | Metric) -> dict[str, Any]:
    """Enough to choose an item and call it."""
    fields: dict[str, Any] = {"name": item.name, "title": item.title, "unit": item.unit.value}
    if isinstance(item, Metric):
        return fields | {"kind": "metric", "description": item.description}
    fields |= {"kind": "recipe", "family": item.family, "formula": write_recipe(item.nodes)}
    return fields | _present(variants=list(item.variants), params=list(item.parameters))


def define(item: Recipe | Metric) -> dict[str, Any]:
    fields = summarise(item) | _present(description=item.description, aliases=list(item.aliases))
    if isinstance(item, Metric):
        return fields | _present(statement=item.statement, not_for=[industry.value for industry in item.not_for])
    return fields | _present(
        variants={variant: write_recipe(item.nodes_of(variant)) for variant in item.variants},
        params={name: describe_parameter(parameter) for name, parameter in item.parameters.items()},
        meaningful_when=[write(guard.test) for guard in item.guards],
        not_for=[industry.value for industry in Industry if industry not in item.industries],
        also_when=item.also_when and write(item.also_when),
        favourable=item.favourable,
        reference=item.reference,
    )


def definition_text(item: Recipe | Metric) -> str:
    lines = []
    for label, value in define(item).items():
        if isinstance(value, dict):
            lines += [f"{label}:", *(f"  {name}: {text}" for name, text in value.items())]
        elif value:
            lines.append(f"{label}: {', '.join(value) if isinstance(value, list) else value}")
    return "\n".join(lines)


def describe_parameter(parameter: Parameter) -> str:
    default, given = parameter.default, "must be given"
    if default is not None:
        given = f"default {default.value if isinstance(default, Text) else default.written}"
    unit = "a percentage such as 8%" if parameter.unit == "percent" else parameter.unit or "text"
    return f"{parameter.description} ({unit}; {given})".lstrip()


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
