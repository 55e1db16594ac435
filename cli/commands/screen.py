"""`recipe screen`."""

from pathlib import Path
from typing import Annotated

from ...engine.core.errors import RequestError
from .. import options, output
from ..parameters import Exit, Option


def command(
    where: Annotated[
        str | None, Option("--where", metavar="TEST", help='Such as "roic > 15% and revenue_growth > 0".')
    ] = None,
    show: Annotated[str, Option("--show", metavar="NAMES", help="Recipes, metrics, families or formulas.")] = "",
    period: Annotated[
        str, Option("--period", metavar="PERIODS", help="FY2023, CY2023, CAL2023, TTM, a range, or latest.")
    ] = "latest",
    sort: Annotated[str | None, Option("--sort", metavar="NAME", help="Rank by this, the highest first.")] = None,
    ascending: Annotated[bool, Option("--ascending", help="Rank the lowest first.")] = False,
    limit: Annotated[int | None, Option("--limit", metavar="N", help="Rows for each period and date.")] = None,
    industry: Annotated[
        str | None,
        Option("--industry", metavar="LIST", help="general, bank, insurer, reit, utility, or SIC codes or prefixes."),
    ] = None,
    companies: Annotated[str | None, Option("--companies", metavar="LIST", help="Only these, with commas.")] = None,
    peers: Annotated[
        str | None,
        Option("--peers", metavar="GROUP", help="Add percentiles and medians within all, industry, sic, sic3 or sic2."),
    ] = None,
    as_of: options.AsOf = None,
    on: options.On = None,
    dates: Annotated[
        str | None,
        Option("--dates", metavar="LIST", help="A panel, valued on each date: a list, FIRST..LAST or that:quarterly."),
    ] = None,
    keep_stale: Annotated[bool, Option("--keep-stale", help="Keep companies whose latest report is old.")] = False,
    param: options.Params = None,
    change: options.Changes = None,
    flow: options.Flow = False,
    scenario: options.ScenarioName = None,
    no_adjustments: options.NoAdjustments = False,
    as_json: options.Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    save: Annotated[Path | None, Option("--save", metavar="FILE", help="Write the rows to .csv or .parquet.")] = None,
    jobs: options.Jobs = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Filter and rank every stored SEC filer.

    Companies from spreadsheets are not covered. Says how many companies could not be judged, and why.
    Exits with 1 when none could be.

    Examples:
      recipe screen --where "roic > 15% and debt_to_equity < 1" --show roic,net_margin --period FY2023
      recipe screen --sort net_margin --limit 10 --industry 53 --period CY2023 --peers all
      recipe screen --show roe --period TTM --dates 2023-06-30,2024-06-30 --save panel.parquet
      recipe screen --show P/E --period TTM --dates 2021-03-31..2022-12-31:quarterly
    """
    from ...book.screens.screen import screen

    if as_json + as_csv > 1:
        raise RequestError("--json and --csv both print the screen; choose one")
    if save and save.suffix.lower() not in (".csv", ".parquet"):
        raise RequestError(f"cannot tell what kind of file {save.name} should be; end its name in .csv or .parquet")
    with output.progress("Reading companies") as progress:
        rows = screen(
            options.open_book(home, recipes).workspace,
            where,
            show,
            period,
            as_of=as_of,
            on=on,
            dates=dates,
            companies=companies,
            industry=industry,
            sort=sort,
            ascending=ascending,
            limit=limit,
            peers=peers,
            keep_stale=keep_stale,
            params=options.pairs(param),
            jobs=jobs,
            progress=progress,
            set=change,
            flow=flow,
            scenario=scenario,
            no_adjustments=no_adjustments,
        )
    if save:
        (rows.to_csv if save.suffix.lower() == ".csv" else rows.to_parquet)(save)
        output.note(f"saved {len(rows):,} rows in {save}")
    if as_json:
        output.print_json(rows.to_dicts())
    elif as_csv:
        output.print_file(rows.to_csv())
    elif rows and not save:
        (header, *lines), left = rows.grid()
        output.grid(header, lines, left)
        output.say()
    if as_json or as_csv:
        for line in (rows.summary, *(f"{label}: {text}" for label, text in rows.remarks())):
            output.note(line)
    else:
        output.say(rows.summary)
        output.labelled(rows.remarks())
    raise Exit(0 if rows.considered > sum(map(len, rows.left_out.values())) else 1)
