"""What can be told about a figure only once it is known what the company reports."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.periods import Span, parse_period
from ...engine.language.shapes import Timing
from ..question.vocabulary import WORDS
from ..runtime.figures import Figure, has_value
from ..runtime.gateway import Gateway
from ..runtime.plan import Calculation, QuestionPlan
from .run import Run, calculate

_DEFINITIONS = "the wording allows several definitions, so those that give another figure are shown too"


def with_alternatives(run: Run, catalogue: Catalogue, gateway: Gateway, as_of: str | None, *, loose: bool) -> Run:
    """Balances are read at a date that ends only a quarter. A `loose` request also gets the variants that differ."""

    def row_of(calculation: Calculation) -> tuple[Figure, ...]:
        return calculate(QuestionPlan(calculations=(calculation,)), gateway, as_of).rows[0]

    plan, shown, others = run.plan, [], {}
    for asked, row in zip(plan.calculations, run.rows, strict=True):
        dated = _at_quarter_end(asked, row, catalogue)
        shown.append((dated, quarter) if dated and any(map(has_value, quarter := row_of(dated))) else (asked, row))
        for variant in WORDS.also_meant.get(asked.formula, ()) if loose else ():
            found = row_of(other := replace(asked, variant=variant))
            if any(map(has_value, found)) and _displays(found) != _displays(row):
                others.setdefault(_displays(found), (other, found))
    calculations, rows = zip(*shown, *others.values(), strict=True)
    readings = (*plan.readings, _DEFINITIONS) if others else plan.readings
    return replace(run, plan=replace(plan, calculations=calculations, readings=readings), rows=rows)


def _at_quarter_end(asked: Calculation, row: Sequence[Figure], catalogue: Catalogue) -> Calculation | None:
    """If a date ends no fiscal year, a measure of balances alone can be read at the quarter that ends on it."""
    periods = list(map(parse_period, asked.periods))
    if all(figure["period"]["end"] for figure in row) or not all(p.span is Span.YEAR and p.end for p in periods):
        return None
    if any(read.shape.timing is not Timing.BALANCE or read.where.moves for read in catalogue.plan(asked.formula).reads):
        return None
    return replace(asked, periods=tuple(str(replace(period, span=Span.QUARTER)) for period in periods))


def _displays(row: Sequence[Figure]) -> tuple[str, ...]:
    return tuple(figure["display"] for figure in row)
