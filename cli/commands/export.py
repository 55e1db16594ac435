"""`recipe export`."""

from pathlib import Path
from typing import Annotated

from ...engine.core.errors import RequestError
from ...sources.store.atomic import save
from .. import options, output
from ..parameters import Exit, Option


def command(
    names: options.Names,
    companies: options.Companies,
    periods: options.Periods = None,
    xlsx: Annotated[Path | None, Option("--xlsx", metavar="FILE", help="Save a workbook.")] = None,
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Save CSV, one row a figure.")] = None,
    variant: options.Variant = None,
    as_of: options.AsOf = None,
    on: options.On = None,
    param: options.Params = None,
    change: options.Changes = None,
    flow: options.Flow = False,
    scenario: options.ScenarioNames = None,
    no_adjustments: options.NoAdjustments = False,
    price: options.Price = None,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """A table as a workbook with live formulas, or as CSV.

    The workbook links each input to its filing. Change an input and the ratios follow. Exits with 1 when no cell
    has a value; the file is still saved, with the reasons.

    Examples:
      recipe export liquidity,returns AAPL FY2021..FY2024 --xlsx apple.xlsx
      recipe export margins WMT,TGT,COST FY2023 --xlsx retail.xlsx --csv retail.csv
    """
    if xlsx is None and csv is None:
        raise RequestError("say where to save the table: --xlsx FILE, --csv FILE or both")
    if xlsx and xlsx.suffix.lower() != ".xlsx":
        raise RequestError(f'Excel opens a workbook only if its name ends in .xlsx, and "{xlsx.name}" does not')
    if csv and csv.suffix.lower() == ".xlsx":
        raise RequestError(f'"{csv.name}" is the name of a workbook; use --xlsx, or a name that ends in .csv')
    book = options.open_book(home, recipes, source)
    asked, params = options.period_text(periods), options.pairs(param)
    what_if = change, flow, scenario, no_adjustments
    table = book.table(names, companies, asked, variant, as_of, params, None, options.price_text(price), on, *what_if)
    answered = sum(result.value is not None for result in table)
    if xlsx:
        from ...book.workbook.writer import workbook_bytes

        save(xlsx, workbook_bytes(table))
    if csv:
        table.to_csv(csv)
    for path in filter(None, (xlsx, csv)):
        output.line(f"Saved {path}: {answered:,} of {len(table):,} figures have a value")
    for warning in table.warnings:
        output.warn(warning)
    raise Exit(0 if answered else 1)
