"""`recipe table`."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

from ...book.render.layout import Layout
from ...engine.core.errors import RequestError
from .. import options, output
from ..parameters import Exit, Option


def command(
    names: options.Names,
    companies: options.Companies,
    periods: options.Periods = None,
    variant: options.Variant = None,
    as_of: options.AsOf = None,
    on: options.On = None,
    param: options.Params = None,
    change: options.Changes = None,
    flow: options.Flow = False,
    scenario: options.ScenarioNames = None,
    no_adjustments: options.NoAdjustments = False,
    price: options.Price = None,
    as_json: options.Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV, one row a figure.")] = False,
    plot: Annotated[
        Path | None, Option("--plot", metavar="FILE", help="Also save a chart: .png, .svg or .pdf.")
    ] = None,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Several figures, by company and period.

    Each company's figures are as its report for the last period asked printed them. Exits with 1 when no cell
    has a value.

    Examples:
      recipe table liquidity AAPL FY2021..FY2023
      recipe table ROE,roic,net_margin WMT,TGT,COST FY2023
      recipe table revenue,gross_margin NVDA Q1 FY2024..Q4 FY2025 --plot nvda.png
      recipe table P/E,P/B AAPL,MSFT --on 2023-08-17 --price AAPL=174,MSFT=316.88
      recipe table debt_to_ebitda,interest_coverage TGT FY2023 --set revenue=-2% --flow
      recipe table margins AAPL,MSFT FY-4..FY0 --csv > margins.csv
    """
    if as_json and as_csv:
        raise RequestError("--json and --csv both print the table; choose one")
    book = options.open_book(home, recipes, source)
    asked, params = options.period_text(periods), options.pairs(param)
    what_if = change, flow, scenario, no_adjustments
    table = book.table(names, companies, asked, variant, as_of, params, None, options.price_text(price), on, *what_if)
    answered = any(result.value is not None for result in table)
    if plot and answered:
        table.plot(plot)
    if as_json:
        output.print_json(table.to_dicts())
    elif as_csv:
        output.print_file(table.to_csv())
    else:
        _print(Layout(table))
    if as_json or as_csv:
        for warning in table.warnings:
            output.warn(warning)
    if plot:
        output.note(f"saved {plot}" if answered else f"{plot} was not saved: no cell has a value")
    raise Exit(0 if answered else 1)


def _print(layout: Layout) -> None:
    for heading, body in layout.blocks(shutil.get_terminal_size().columns if sys.stdout.isatty() else None):
        for line in heading:
            output.say(output.bold(line))
        output.say("\n".join(body), "\n")
    output.labelled([*layout.footnotes, *(("Warning", warning) for warning in layout.warnings)])
