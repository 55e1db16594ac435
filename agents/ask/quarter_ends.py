"""A date that ends no fiscal year may end a quarter, which will do for a measure of balances alone."""

from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.language.shapes import Timing
from ..runtime.figures import has_value
from ..runtime.gateway import Gateway
from .run import Run, calculate


def at_quarter_ends(run: Run, catalogue: Catalogue, gateway: Gateway, as_of: str | None) -> Run:
    asked = run.plan.calculations
    if run.problems or all(figure["period"]["end"] for figure in run.figures):
        return run
    reads = [read for each in asked for read in catalogue.plan(each.formula).reads]
    if any(read.shape.timing is not Timing.BALANCE or read.where.moves for read in reads):
        return run
    dated = tuple(
        replace(each, periods=tuple(period.replace("FY@", "Q@") for period in each.periods)) for each in asked
    )
    other = calculate(replace(run.plan, calculations=dated), gateway, as_of)
    return other if sum(map(has_value, other.figures)) > sum(map(has_value, run.figures)) else run
