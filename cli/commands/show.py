"""`recipe show`."""

from collections.abc import Iterator
from typing import Annotated, Any

from ...book.catalogue.describe import describe_metric, describe_recipe
from ...engine.core.company import Industry
from ...engine.language.definitions import Recipe
from .. import options, output
from ..parameters import Argument

Rows = Iterator[tuple[str, str]]


def command(
    name: Annotated[list[str], Argument(metavar="NAME", help="A recipe, a metric or an alias.")],
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """How a recipe is defined, or how a metric is found.

    Examples:
      recipe show roic
      recipe show total_debt --json
    """
    library = options.open_book(home, recipes).workspace.library
    item = library.catalogue.get(" ".join(name))
    if isinstance(item, Recipe):
        fields = describe_recipe(item, library.catalogue)
    else:
        exceptions = library.rulebook.exceptions.items()
        fields = describe_metric(library.rulebook.rules[item.name])
        fields["overridden_for"] = [company for company, rules in exceptions if item.name in rules]
    if as_json:
        output.print_json(fields)
        return
    output.say(output.bold(item.title), f" ({item.name})")
    output.say("\n".join(output.wrapped(item.description)), "\n" if item.description else "")
    rows = [row for row in (_recipe(fields) if isinstance(item, Recipe) else _metric(fields)) if row[1]]
    output.labelled(("" if n and label == rows[n - 1][0] else label, text) for n, (label, text) in enumerate(rows))


def _recipe(fields: dict[str, Any]) -> Rows:
    yield "Formula", fields["formula"].partition(", where ")[0]
    yield from (("Nodes", f"{name} = {text}") for name, text in fields["nodes"].items() if len(fields["nodes"]) > 1)
    yield from (("Guards", f"{guard['test']}; otherwise {guard['otherwise']}") for guard in fields["guards"])
    for variant, nodes in fields["changes"].items():
        yield "Variants", f"{variant}: {'; '.join(f'{name} = {text}' for name, text in nodes.items())}"
    for name, parameter in fields["parameters"].items():
        default = "required" if parameter["default"] is None else f"default {parameter['default']}"
        yield "Parameters", f"{name} ({parameter['unit']}, {default}) {parameter['description']}".rstrip()
    yield from (("Identities", identity) for identity in fields["identities"])
    yield "Inputs", ", ".join(fields["inputs"])
    yield "Unit", fields["unit"] + (f"; {fields['favourable']} is favourable" if fields["favourable"] else "")
    yield "Family", fields["family"]
    yield "Not for", ", ".join(industry.plural for industry in Industry if industry not in fields["industries"])
    yield "Unless", fields["also_when"] or ""
    yield "Aliases", ", ".join(fields["aliases"])
    yield from (("Examples", _example(example)) for example in fields["examples"])
    yield "Reference", fields["reference"]
    yield "File", fields["file"]


def _example(example: dict[str, Any]) -> str:
    given = [
        f"{name}{'' if year == 'FY' else f' [{year}]'} = {number}"
        for name, years in example["given"].items()
        for year, number in years.items()
    ]
    given += [f"{name} = {value}" for name, value in example["parameters"].items()]
    given += [f"{choice} {example[choice]}" for choice in ("variant", "industry") if example[choice]]
    return f"{example['expect']} from {', '.join(given) or 'nothing'}"


def _metric(fields: dict[str, Any]) -> Rows:
    yield "Statement", fields["statement"]
    yield "Kind", fields["kind"]
    yield "Unit", fields["unit"] + {"cost": "; a cost or outflow is positive"}.get(fields["sign"], "")
    yield "Not for", ", ".join(Industry(industry).plural for industry in fields["not_for"])
    yield "Aliases", ", ".join(fields["aliases"])
    for label, ways in (("Concepts", fields["concepts"]), ("Derived as", fields["derivations"])):
        for way in ways:
            unless = f", unless there is {' or '.join(way['unless'])}" if way["unless"] else ""
            yield label, way["use"] + unless + (f" ({way['note']})" if way["note"] else "")
    if any("?" in way["use"] for way in fields["concepts"] + fields["derivations"]):
        yield "Key", "a term that ends in ? may be absent"
    yield "Overridden for", ", ".join(fields["overridden_for"])
