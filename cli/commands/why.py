"""`recipe why`."""

from typing import Annotated

from ...book import analysis
from .. import options, output
from ..parameters import Argument, Exit, Option


def command(
    name: options.Name,
    company: options.CompanyName,
    periods: Annotated[
        list[str] | None,
        Argument(metavar="PERIODS", help="FY2022..FY2023 or Q1 2023,Q1 2024. The default is the last two years."),
    ] = None,
    by: Annotated[
        str, Option("--by", metavar="item|factor", help="Split by line item, or by the recipe's own factors.")
    ] = "item",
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
    """Why a figure changed between two periods: each input's part of the change.

    A margin also gets a bridge: the points that each line of the income statement added or took away.

    Examples:
      recipe why operating_margin AAPL Q4 FY2022,Q4 FY2023
      recipe why return_on_equity AAPL FY2022..FY2023
      recipe why dupont_three_step WMT FY2020..FY2024 --by factor
    """
    book, ends = options.open_book(home, recipes, source), " ".join(periods or [analysis.LAST_TWO_YEARS])
    split = analysis.why(
        book, name, company, ends, by, variant, as_of, options.pairs(param), no_adjustments=no_adjustments, on=on
    )
    if as_json:
        output.print_json(split.to_dict())
    else:
        output.say(output.bold(split.heading))
        for rows, left in split.tables():
            output.say()
            output.grid(rows[0], rows[1:], left)
        if split.parts or split.bridge:
            output.say()
        output.labelled(split.details())
    raise Exit(1 if split.reason else 0)
