"""`recipe get`."""

from typing import Annotated

from ...book.statements import get, over_periods, topic_of
from .. import options, output
from ..parameters import Argument, Exit, Option
from ..statements import Csv, Save, Scale, check_outputs, export, print_all


def command(
    tool: Annotated[str, Argument(metavar="TOOL", help="A retrieval tool, with or without get_.")],
    company: options.CompanyName,
    period: options.Periods = None,
    scale: Scale = None,
    csv: Csv = False,
    save: Save = None,
    start: Annotated[str | None, Option("--start-date", metavar="DATE", help="For acquisitions.")] = None,
    end: Annotated[str | None, Option("--end-date", metavar="DATE", help="For acquisitions.")] = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Segments, capital structure, pensions, acquisitions or a transcript.

    TOOL is business_segments, geographic_segments, product_segments, capital_structure, pension_plan,
    operating_metrics, acquisitions or transcript, or one of the statements. Exits with 1 when there is nothing,
    and says why.

    Examples:
      recipe get capital_structure AAPL FY2023
      recipe get product_segments AAPL FY2021..FY2023 --scale billions
      recipe get acquisitions AMZN --start-date 2022-01-01 --end-date 2022-12-31
    """
    check_outputs(as_json, csv, save)
    workspace, asked = options.open_book(home, recipes, source).workspace, options.period_text(period)
    found = get(workspace, tool, company, asked, scale=scale or 0, as_of=as_of, start_date=start, end_date=end)
    if as_json:
        output.print_json(found.to_dict())
    elif not csv:
        print_all([found], scaled=bool(scale))
    if csv or save:
        export(over_periods(workspace, [topic_of(tool)], company, asked, as_of=as_of), csv, save)
    raise Exit(1 if found.reason else 0)
