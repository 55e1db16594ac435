"""`recipe compute`."""

from typing import Annotated

from ...engine.text.printable import printable
from .. import options, output
from ..parameters import Exit, Option


def command(
    name: options.Name,
    company: options.CompanyName,
    period: options.PeriodWords = None,
    variant: options.Variant = None,
    as_of: options.AsOf = None,
    on: options.On = None,
    param: options.Params = None,
    change: options.Changes = None,
    flow: options.Flow = False,
    scenario: options.ScenarioName = None,
    no_adjustments: options.NoAdjustments = False,
    price: options.Price = None,
    as_json: options.Json = False,
    trace: Annotated[bool, Option("--trace", help="Add every step of the calculation.")] = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """One figure, with its formula, dates and filing.

    Exits with 1 when there is no value, and says why.

    Examples:
      recipe compute current_ratio AAPL FY2023
      recipe compute ROE walmart Q3 FY2024 --variant closing
      recipe compute "(ebitda - capex) / revenue" MSFT FY2024 --json
      recipe compute P/E AAPL --on 2023-08-17
      recipe compute revenue_cagr NVDA --param years=5 --as-of 2025-06-30
    """
    book = options.open_book(home, recipes, source)
    result = options.result_of(
        book, name, company, period, variant, as_of, param, change, price, on, flow, scenario, no_adjustments
    )
    if as_json:
        output.print_json(result.to_dict(trace=trace or result.base is not None))
    else:
        output.print_result(result)
        if trace:
            output.say("\n", "\n".join(map(printable, result.explain().lines())))
    raise Exit(0 if result.value is not None else 1)
