"""`recipe sensitivity`."""

from ...book import analysis
from .. import options, output
from ..parameters import Exit


def command(
    name: options.Name,
    company: options.CompanyName,
    period: options.PeriodWords = None,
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
    """How a figure responds to each input: its derivative and elasticity.

    Examples:
      recipe sensitivity roic AAPL FY2023
    """
    book, asked, params = options.open_book(home, recipes, source), options.period_text(period), options.pairs(param)
    slopes = analysis.sensitivities(
        book, name, company, asked, variant, as_of, params, on=on, no_adjustments=no_adjustments
    )
    if as_json:
        output.print_json(slopes.to_dict())
    else:
        output.print_result(slopes.result)
        if slopes.inputs:
            output.say()
            output.grid(slopes.HEADINGS, slopes.rows())
    raise Exit(0 if slopes.result.value is not None else 1)
