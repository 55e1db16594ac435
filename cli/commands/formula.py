"""`recipe formula`."""

from typing import Annotated

from ...book import analysis
from ...engine.text.printable import printable
from .. import options, output
from ..parameters import Option


def command(
    name: options.Name,
    variant: options.Variant = None,
    param: options.Params = None,
    latex: Annotated[bool, Option("--latex", help="Print LaTeX and nothing else.")] = False,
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
