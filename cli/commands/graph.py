"""`recipe graph`."""

from typing import Annotated

from ...book import analysis
from ...engine.core.errors import RequestError
from .. import options, output
from ..parameters import Option


def command(
    name: options.Name,
    notation: Annotated[str, Option("--format", metavar="mermaid|dot", help="How to write it.")] = "mermaid",
    dependents: Annotated[
        bool, Option("--dependents", help="List the recipes that depend on this metric or recipe instead.")
    ] = False,
    variant: options.Variant = None,
    param: options.Params = None,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """A recipe's graph in Mermaid or DOT, or the recipes that depend on a name.

    Examples:
      recipe graph roic --format dot
      recipe graph total_debt --dependents
    """
    book = options.open_book(home, recipes)
    if not dependents:
        drawing = analysis.graph(book, name, notation, variant, options.pairs(param))
        if as_json:
            output.print_json({"format": notation, "graph": drawing})
        else:
            output.print_file(f"{drawing}\n")
        return
    if variant or param:
        raise RequestError("--dependents covers every variant and parameter; leave out --variant and --param")
    found = analysis.dependents(book, name)
    if as_json:
        output.print_json(found)
    elif found:
        output.say("\n".join(map(str, found)))
    else:
        output.note(f"no recipe depends on {name}")
