"""`recipe list`."""

from itertools import groupby
from typing import Annotated

from ...book.catalogue.describe import summary
from ...engine.compiler.search import group_of, matching
from .. import options, output
from ..parameters import Argument, Exit, Option


def command(
    words: Annotated[
        list[str] | None, Argument(metavar="WORD", help="A family, or words to look for in names.")
    ] = None,
    metrics: Annotated[bool, Option("--metrics", help="List line items instead of recipes.")] = False,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """The recipes by family, or the metrics by statement.

    Examples:
      recipe list
      recipe list liquidity
      recipe list --metrics debt
    """
    catalogue, wanted = options.open_book(home, recipes).catalogue, " ".join(words or ())
    found = matching(catalogue.metrics.values(), wanted) if metrics else matching(catalogue.recipes.values(), wanted)
    items = sorted(found, key=lambda item: (group_of(item), item.name))
    if as_json:
        output.print_json([summary(item) for item in items])
    elif items:
        width = max(len(item.name) for item in items)
        for group, members in groupby(items, group_of):
            output.say(output.bold(group))
            output.labelled([(item.name, item.title) for item in members], width)
            output.say()
        output.say(output.dim(f"{len(items)} listed. `recipe show NAME` describes one."))
    if not items:
        kind, other = ("metric", "without") if metrics else ("recipe", "with")
        output.note(f'no {kind} matches "{wanted[:60]}"; try fewer words, or {other} --metrics')
        raise Exit(1)
