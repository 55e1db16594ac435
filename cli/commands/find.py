"""`recipe find`."""

from typing import Annotated

from ...book.find import LIMIT
from ...engine.text.printable import printable
from .. import options, output
from ..parameters import Argument, Exit, Option


def command(
    text: Annotated[str, Argument(metavar="TEXT", help="Words of a label, a concept, or a metric's name.")],
    company: options.CompanyName,
    period: options.PeriodWords = None,
    limit: Annotated[int, Option("--limit", metavar="N", help="The most matches to list.")] = LIMIT,
    as_of: options.AsOf = None,
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Printed lines and tagged facts, each with the formula that reads it.

    Searches the statements and notes of the period's filing, figures by segment included. With company facts
    alone, searches its concepts. Exits with 1 when nothing matches.

    Examples:
      recipe find inventory AAPL FY2023
      recipe find "operating income" walmart Q3 FY2024 --json
    """
    book = options.open_book(home, recipes, source)
    found = book.find(text, company, options.period_text(period), as_of=as_of, limit=limit)
    if as_json:
        output.print_json(found.to_dict())
    else:
        output.line(found.heading)
        for fact in found:
            output.say("\n", printable(fact.heading), ": ", output.bold(fact.result.display))
            output.say("  ", output.dim(fact.place))
            output.line(f"  {fact.formula}")
        more = "Others match too; add a word, or raise --limit" if found.more else None
        closing = [("Reason", found.reason), *(("Note", note) for note in (more, *found.notes))]
        if closing := [(label, said) for label, said in closing if said]:
            output.say()
            output.labelled(closing)
    raise Exit(0 if found else 1)
