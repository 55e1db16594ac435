"""A date that ends no fiscal year may end a quarter, which will do for a measure of balances alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.periods import Span, parse_period
from ...engine.language.shapes import Timing
from ..runtime.figures import Figure, has_value
from ..runtime.gateway import Gateway
from ..runtime.plan import Calculation, QuestionPlan
from .run import Run, calculate


def at_quarter_ends(run: Run, catalogue: Catalogue, gateway: Gateway, as_of: str | None) -> Run:
    if run.problems:
        return run
    calculations, rows = list(run.plan.calculations), list(run.rows)
    for at, (asked, row) in enumerate(zip(run.plan.calculations, run.rows, strict=True)):
        if dated := _at_quarter_end(asked, row, catalogue):
            (quarters,) = calculate(QuestionPlan(calculations=(dated,)), gateway, as_of).rows
            if any(map(has_value, quarters)):
                calculations[at], rows[at] = dated, quarters
    return replace(run, plan=replace(run.plan, calculations=tuple(calculations)), rows=tuple(rows))


def _at_quarter_end(asked: Calculation, row: Sequence[Figure], catalogue: Catalogue) -> Calculation | None:
    periods = list(map(parse_period, asked.periods))
    if all(figure["period"]["end"] for figure in row) or not all(p.span is Span.YEAR and p.end for p in periods):
        return None
    if any(read.shape.timing is not Timing.BALANCE or read.where.moves for read in catalogue.plan(asked.formula).reads):
        return None
    return replace(asked, periods=tuple(str(replace(period, span=Span.QUARTER)) for period in periods))
