"""`recipe comps`."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from ...book.peers.comparables import Comparables
from ...book.render.text import aligned, width_of
from ...engine.core.errors import RequestError
from ...engine.text.printable import printable
from .. import options, output
from ..parameters import Argument, Exit, Option

_SAVED_AS = (".xlsx", ".csv")


def command(
    companies: Annotated[
        str, Argument(metavar="COMPANIES", help="Tickers, names, CIKs or saved peer groups, with commas.")
    ],
    show: Annotated[
        list[str] | None,
        Option("--show", metavar="NAMES", help="Recipes, metrics, families or formulas, with commas."),
    ] = None,
    period: Annotated[
        str, Option("--period", metavar="PERIOD", help="TTM, CAL2023, FY2023, or latest: TTM with --on.")
    ] = "latest",
    on: options.On = None,
    as_of: options.AsOf = None,
    price: options.Price = None,
    variant: options.Variant = None,
    param: options.Params = None,
    no_adjustments: options.NoAdjustments = False,
    save: Annotated[
        Path | None, Option("--save", metavar="FILE", help="Also save a workbook (.xlsx) or CSV (.csv).")
    ] = None,
    as_json: options.Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV, one row a company.")] = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Comparables: companies in rows, then median and quartiles.

    A company with no value is left out of that column's statistics, with the reason. In the workbook, ratios and
    statistics are live formulas. Exits with 1 when no cell has a value.

    Examples:
      recipe comps WMT,TGT,COST --show operating_margin,roic --period CAL2023
      recipe comps AAPL,MSFT --show P/E,P/B --on 2023-08-17 --price AAPL=174,MSFT=316.88 --save comps.xlsx
    """
    if not show:
        raise RequestError("say which ratios to compare", "add --show P/E,operating_margin, for example")
    if as_json and as_csv:
        raise RequestError("--json and --csv both print the table; choose one")
    if save and save.suffix.lower() not in _SAVED_AS:
        raise RequestError(f'"{save.name}" is not the name of a workbook or of CSV', "end it in .xlsx or .csv")
    comps = options.open_book(home, recipes, source).comps(
        companies,
        ",".join(show),
        period,
        on=on,
        as_of=as_of,
        price=options.price_text(price),
        variant=variant,
        params=options.pairs(param),
        no_adjustments=no_adjustments,
    )
    if save:
        (comps.to_csv if save.suffix.lower() == ".csv" else comps.to_xlsx)(save)
    if as_json:
        output.print_json(comps.to_dict())
    elif as_csv:
        output.print_file(comps.to_csv())
        for warning in comps.warnings:
            output.warn(warning)
    else:
        _print(comps)
    if save:
        output.note(f"saved {save}")
    raise Exit(0 if any(column.counted for column in comps.columns) else 1)


def _print(comps: Comparables) -> None:
    cells, left = comps.grid()
    size, width = len(comps.rows), shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    output.line(comps.title)
    for names, units, *lines in _blocks([list(map(printable, row)) for row in cells], left, width):
        for heading in filter(None, (names, units)):
            output.say(output.bold(heading))
        output.say("\n".join(lines[:size]), "\n")
        output.say(output.bold(lines[size]))
        output.say("\n".join(lines[size + 1 :]), "\n")
    output.labelled(comps.remarks())


def _blocks(rows: list[list[str]], left: int, width: int) -> Iterator[list[str]]:
    """Columns that do not fit in `width` continue in another block, beside the companies' names."""

    def lines(count: int) -> list[str]:
        return aligned([row[:count] for row in rows], left)

    while len(rows[0]) > left:
        fitting = (count for count in range(left + 1, len(rows[0]) + 1) if max(map(width_of, lines(count))) <= width)
        count = max(fitting, default=left + 1)
        yield lines(count)
        rows, left = [[row[0], *row[count:]] for row in rows], 1
