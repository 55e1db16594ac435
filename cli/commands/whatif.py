"""`recipe whatif`."""

from typing import Annotated

from ...book import analysis
from .. import options, output
from ..parameters import Exit, Option


def command(
    name: options.Name,
    company: options.CompanyName,
    period: options.PeriodWords = None,
    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=CHANGE", help="+10%, -2 billion, or a new value. May be repeated."),
    ] = None,
    flow: options.Flow = False,
    scenario: options.ScenarioName = None,
    no_adjustments: options.NoAdjustments = False,
    variant: options.Variant = None,
    as_of: options.AsOf = None,
    on: options.On = None,
    param: options.Params = None,
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """A figure with some inputs changed, each change listed as an assumption.

    Examples:
      recipe whatif debt_to_ebitda TGT FY2023 --set ebitda=-20% --set "total_debt=+2 billion"
      recipe whatif net_margin AAPL FY2023 --set "revenue=400 billion"
      recipe whatif net_margin TGT FY2023 --set revenue=-2% --set cost_of_revenue=-1% --flow
    """
    book, asked, params = options.open_book(home, recipes, source), options.period_text(period), options.pairs(param)
    result = analysis.what_if(
        book, name, company, asked, changes or [], variant, as_of, params, None, on, flow, scenario, no_adjustments
    )
    if as_json:
        output.print_json(result.to_dict(trace=True))
    else:
        output.print_result(result)
    raise Exit(0 if result.value is not None else 1)
