"""`recipe statement`."""

from typing import Annotated

from ...book.statements import chosen_statements, get, over_periods
from .. import options, output
from ..parameters import Exit, Option
from ..statements import Csv, Save, Scale, check_outputs, export, print_all


def command(
    company: options.CompanyName,
    period: options.Periods = None,
    income: Annotated[bool, Option("--income", help="Only the income statement.")] = False,
    balance: Annotated[bool, Option("--balance", help="Only the balance sheet.")] = False,
    cash_flow: Annotated[bool, Option("--cash-flow", help="Only the cash flow statement.")] = False,
    standard: Annotated[bool, Option("--standard", help="Standard lines, in place of printed ones.")] = False,
    scale: Scale = None,
    csv: Csv = False,
    save: Save = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """The income statement, balance sheet and cash flow statement, with a column for each period.

    The lines are the filing's own where it is stored or can be fetched, and standard ones otherwise. Exits with 1
    when there is no statement, and says why.

    Examples:
      recipe statement AAPL FY2023
      recipe statement walmart Q3 FY2024 --balance --scale billions
      recipe statement AAPL Q1 FY2023..Q4 FY2024 --cash-flow --save apple.xlsx
      recipe statement MSFT FY2020..FY2024 --income --standard --csv
    """
    check_outputs(as_json, csv, save)
    workspace, asked = options.open_book(home, recipes, source).workspace, options.period_text(period)
    topics, size = chosen_statements(income, balance, cash_flow), scale or 0
    found = [get(workspace, topic, company, asked, scale=size, as_of=as_of, standard=standard) for topic in topics]
    if as_json:
        output.print_json([statement.to_dict() for statement in found])
    elif not csv:
        print_all(found, scaled=bool(scale))
    if csv or save:
        export(over_periods(workspace, topics, company, asked, as_of=as_of, standard=standard), csv, save)
    raise Exit(1 if all(statement.reason for statement in found) else 0)
