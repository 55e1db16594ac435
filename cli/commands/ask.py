"""`recipe ask`."""

from pathlib import Path
from typing import Annotated

from .. import options, output
from ..parameters import Argument, Exit, Option

_EXIT_CODES = {"answered": 0, "passages": 0, "no_value": 1, "declined": 2}


def command(
    question: Annotated[list[str], Argument(metavar="QUESTION", help="In plain words, naming the company.")],
    as_of: options.AsOf = None,
    default_period: Annotated[
        str | None, Option("--default-period", metavar="PERIOD", help="For a question that names no period.")
    ] = None,
    samples: Annotated[int, Option("--samples", help="With a model: how many plans to draw and compare.")] = 1,
    servers: Annotated[
        Path | None, Option("--servers", metavar="FILE", help="An mcpServers file whose tools are to be used.")
    ] = None,
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Answer a question in plain words.

    Rules read the question, or a language model if RATIOBOOK_MODEL names one; the engine does all the arithmetic.
    Exits with 1 when there is no value, and with 2 when the question is declined.

    Examples:
      recipe ask "What was Apple's current ratio in FY2023?"
      recipe ask "GPM 2023 COST vs 21-22"
      recipe ask "Which had the higher ROE in 2023, Walmart or Target?" --json
    """
    from ...agents.ask.ask import ask

    book = options.open_book(home, recipes, source)
    answer = ask(" ".join(question), book, as_of, default_period=default_period, samples=samples, servers=servers)
    if as_json:
        output.print_json(answer.to_dict())
    else:
        # The opening paragraph says how the question was read, and ends with the answer if there is one.
        opening, *others = answer.text.split("\n\n")
        *reading, last = opening.split("\n")
        settled = answer.headline or answer.holds is not None
        lines = (*(f"{line}\n" for line in reading), output.bold(last) if settled else last)
        output.say(*lines, *(f"\n\n{paragraph}" for paragraph in others))
    raise Exit(_EXIT_CODES[answer.outcome])
