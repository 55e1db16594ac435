"""`recipe new`."""

from pathlib import Path
from typing import Annotated

from .. import options, output
from ..parameters import Argument, Option
from ..templates import start_file

DEFAULT_FOLDER = Path("my-recipes")


def command(
    name: Annotated[str, Argument(metavar="NAME", help="Lower-case letters, digits and underscores.")],
    folder: Annotated[
        Path | None, Argument(metavar="FOLDER", help=f"By default your recipes folder, or {DEFAULT_FOLDER}.")
    ] = None,
    metrics: Annotated[bool, Option("--metrics", help="Start a metric instead of a recipe.")] = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Start a recipe of your own from a working example.

    A JSON Schema is saved beside it, which gives editors completion without a network.

    Examples:
      recipe new covenant_leverage
      recipe new cash_taxes team/recipes --metrics
    """
    own = options.open_book(home, recipes).workspace.folders
    folder = folder or next((path for path in own if not path.is_file()), DEFAULT_FOLDER)
    path = start_file(name, folder, "metrics" if metrics else "recipe", own)
    quoted = f'"{folder}"' if " " in str(folder) else folder
    output.say(f"Wrote {path}. Edit it, then:")
    output.say(f"  recipe validate {quoted}\n  recipe compute {name} AAPL --recipes {quoted}")
