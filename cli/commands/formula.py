"""`recipe formula`."""

from typing import Annotated

import typer

from ...book import analysis
from ...engine.text.printable import printable
from .. import options, output


def command(
    name: options.Name,
    variant: options.Variant = None,
    param: options.Params = None,
    latex: Annotated[bool, typer.Option("--latex", help="Print LaTeX and nothing else.")] = False,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """A recipe written out in line items, as text or LaTeX.

    Examples:
      recipe formula dupont_five_step
      recipe formula roic --latex
    """
    form = analysis.formula(options.open_book(home, recipes), name, variant, options.pairs(param))
    if as_json:
        output.print_json(form.to_dict())
    elif latex:
        output.print_file(f"{form.latex}\n")
    else:
        output.say(printable(form.name), " = ", output.bold(form.text))
        output.labelled(form.details())
