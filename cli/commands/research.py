"""`recipe research`."""

from typing import Annotated

from .. import options, output
from ..parameters import Argument, Exit, Option

_EXIT_CODES = {"written": 0, "no_evidence": 1, "declined": 2}


def command(
    question: Annotated[list[str], Argument(metavar="QUESTION", help="In plain words, naming the companies.")],
    as_of: options.AsOf = None,
    as_json: options.Json = False,
    trace: Annotated[bool, Option("--trace", help="Add the plan, and every stage and call.")] = False,
    save: Annotated[bool, Option("--save", help="Keep the brief and its trace in runs/<id>/.")] = False,
    no_fallback: Annotated[
        bool, Option("--no-fallback", help="Fail if a provider or the model does, rather than carry on.")
    ] = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Write a brief in which every claim cites its evidence.

    It draws on statements, prices, news, papers and your documents, and says which of them it lacked.
    Exits with 1 when there is no evidence, and with 2 when the question is declined.

    Examples:
      recipe research "Assess NVDA profitability and balance sheet risk" --save
      recipe research "Compare Walmart and Target on margins and debt" --json
    """
    from ...agents.research.research import research

    brief = research(" ".join(question), options.open_book(home, recipes, source), as_of, fallback=not no_fallback)
    if as_json:
        output.print_json(brief.to_dict(trace=trace))
    else:
        output.print_file(brief.text)
    if trace and not as_json:
        output.say(f"\n## Trace\n\nPlanned by {brief.planner}: {', '.join(brief.plan.specialists) or 'nothing'}\n")
        for step in brief.trace:
            call = f"  - {step.tool}({', '.join(f'{name}={value}' for name, value in step.arguments.items())})"
            outcome = f"failed: {step.error}" if step.error else f"{step.seconds * 1000:.0f} ms"
            output.say(f"{call if step.tool else f'- {step.stage}'}: {outcome}")
    if save and brief.outcome != "declined":
        output.note(f"saved in {brief.save()}")
    raise Exit(_EXIT_CODES[brief.outcome])
