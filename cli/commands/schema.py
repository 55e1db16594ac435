"""`recipe schema`."""

from typing import Annotated

from ...book.catalogue.schemas import schema_text
from .. import options, output
from ..parameters import Option


def command(
    metrics: Annotated[bool, Option("--metrics", help="The schema of metric files instead.")] = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """The JSON Schema of a recipe file, for editors.

    Examples:
      recipe schema > recipe.schema.json
      recipe schema --metrics > metrics.schema.json
    """
    output.print_file(schema_text("metrics" if metrics else "recipe"))
