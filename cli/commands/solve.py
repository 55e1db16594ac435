"""`recipe solve`."""

from typing import Annotated

from ...book import analysis
from .. import options, output
from ..parameters import Exit, Option


def command(
    name: options.Name,
    company: options.CompanyName,
    period: options.PeriodWords = None,
    *,
    unknown: Annotated[str, Option("--for", metavar="NAME", help="The line item, recipe or parameter to vary.")],
    target: Annotated[str, Option("--target", metavar="VALUE", help="Such as 3.5, 15% or 2 billion.")],
    variant: options.Variant = None,
    as_of: options.AsOf = None,
    on: options.On = None,
    param: options.Params = None,
    no_adjustments: options.NoAdjustments = False,
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """The value of one input at which a figure meets a target, and the headroom to it.

    Examples:
      recipe solve debt_to_ebitda TGT FY2023 --for ebitda --target 3.5
      recipe solve return_on_equity COST --for net_income --target 25%
    """
    book, asked, params = options.open_book(home, recipes, source), options.period_text(period), options.pairs(param)
    solved = analysis.solve(
        book, name, company, asked, unknown, target, variant, as_of, params, on=on, no_adjustments=no_adjustments
    )
    if as_json:
        output.print_json(solved.to_dict())
    else:
        output.say(output.bold(solved.heading))
        output.labelled(solved.details())
    raise Exit(0 if solved.solutions else 1)
