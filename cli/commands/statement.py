"""`recipe statement`."""

from typing import Annotated

import typer

from ...book.statements import STATEMENTS, get
from .. import options, output
from ..statements import Scale, print_retrieval


def command(
    company: options.CompanyName,
    period: options.PeriodWords = None,
    income: Annotated[bool, typer.Option("--income", help="Only the income statement.")] = False,
    balance: Annotated[bool, typer.Option("--balance", help="Only the balance sheet.")] = False,
    cash_flow: Annotated[bool, typer.Option("--cash-flow", help="Only the cash flow statement.")] = False,
    scale: Scale = None,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """The income statement, balance sheet and cash flow statement.

    The lines are the filing's own where it is stored or can be fetched, and standard ones otherwise. Exits with 1
    when there is no statement, and says why.

    Examples:
      recipe statement AAPL FY2023
      recipe statement walmart Q3 FY2024 --balance --scale billions
      recipe statement MSFT --json
    """
    workspace, asked = options.open_book(home, recipes, source).workspace, options.period_text(period)
    chosen = [topic for topic, wanted in zip(STATEMENTS, (income, balance, cash_flow), strict=True) if wanted]
    found = [get(workspace, topic, company, asked, scale=scale or 0, as_of=as_of) for topic in chosen or STATEMENTS]
    if as_json:
        output.print_json([statement.to_dict() for statement in found])
    else:
        for number, statement in enumerate(found):
            if number:
                output.say()
            print_retrieval(statement if scale else statement.in_reading_scale())
    raise typer.Exit(1 if all(statement.reason for statement in found) else 0)
