"""`recipe explain`."""

import sys
from typing import Annotated, Any

from ...engine.evaluation.explanation import ExplanationLine
from ...engine.evaluation.result import input_to_dict
from ...engine.text.printable import printable
from .. import options, output
from ..parameters import Exit, Option

# A branch, the last branch, and the trunk that passes a branch by.
_DRAWN, _TYPED = ("├─ ", "└─ ", "│  "), ("|- ", "`- ", "|  ")


def command(
    name: options.Name,
    company: options.CompanyName,
    period: options.PeriodWords = None,
    variant: options.Variant = None,
    as_of: options.AsOf = None,
    on: options.On = None,
    param: options.Params = None,
    change: options.Changes = None,
    flow: options.Flow = False,
    scenario: options.ScenarioName = None,
    no_adjustments: options.NoAdjustments = False,
    price: options.Price = None,
    depth: Annotated[int | None, Option("--depth", min=0, metavar="N", help="Levels to unfold.")] = None,
    as_json: options.Json = False,
    source: options.Source = None,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """A figure's calculation as a tree, down to the filings.

    Examples:
      recipe explain return_on_equity AAPL FY2023
      recipe explain roic MSFT TTM Q2 FY2025 --depth 2
      recipe explain P/E AAPL FY2023 --price 171.21
    """
    book = options.open_book(home, recipes, source)
    result = options.result_of(
        book, name, company, period, variant, as_of, param, change, price, on, flow, scenario, no_adjustments
    )
    if as_json:
        output.print_json(result.to_dict(trace=True) | {"tree": _as_dict(result.explain(), depth)})
    else:
        output.print_result(result)
        output.say()
        _print(result.explain(), depth, _DRAWN if "utf" in (sys.stdout.encoding or "utf").lower() else _TYPED)
    raise Exit(0 if result.value is not None else 1)


def _print(
    line: ExplanationLine, depth: int | None, strokes: tuple[str, str, str], lead: str = "", indent: str = ""
) -> None:
    branch, last_branch, trunk = strokes
    children = line.children if depth != 0 else []
    output.say(output.dim(lead), printable(str(line)))
    for detail in line.details():
        output.say(output.dim(indent + (trunk if children else "   ") + detail))
    for child in children:
        own, below = (last_branch, "   ") if child is children[-1] else (branch, trunk)
        _print(child, depth and depth - 1, strokes, indent + own, indent + below)


def _as_dict(line: ExplanationLine, depth: int | None) -> dict[str, Any]:
    return {
        "label": line.label,
        "period": line.period or None,
        "display": line.shown,
        "status": line.status.value,
        "formula": line.formula or None,
        "remarks": line.remarks,
        "input": input_to_dict(line.input) if line.input else None,
        "children": [_as_dict(child, depth and depth - 1) for child in line.children if depth != 0],
    }
