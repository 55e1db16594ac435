"""What to show beside the figures asked for, once it is known what the company reports. Never in their place."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.periods import Span, parse_period
from ...engine.core.units import Unit
from ...engine.language.definitions import Recipe
from ...engine.language.parser import parse_formula
from ...engine.language.printer import write
from ...engine.language.shapes import Timing
from ...engine.language.syntax import Expression, Name, names_in, substituted
from ..question.measures import MeasureVocabulary, lowered, plain_expression, vocabulary_of
from ..question.vocabulary import WORDS
from ..runtime.figures import Figure, has_value
from ..runtime.gateway import Gateway
from ..runtime.plan import Calculation, QuestionPlan
from .run import Run, calculate

_DEFINITIONS = "the wording allows several definitions, so those that give another figure are shown too"
_NEAREST = "a measure that has no value is followed by the nearest ones that have"

Row = Sequence[Figure]


def with_alternatives(run: Run, catalogue: Catalogue, gateway: Gateway, as_of: str | None, *, loose: bool) -> Run:
    plan, vocabulary = run.plan, vocabulary_of(catalogue)
    if run.problems:
        return run

    def row_of(calculation: Calculation) -> Row:
        return calculate(QuestionPlan(calculations=(calculation,)), gateway, as_of).rows[0]

    shown: dict[Calculation, Row] = {}
    readings, headline = list(plan.readings), None
    for position, (asked, row) in enumerate(zip(plan.calculations, run.rows, strict=True)):
        if (dated := _at_quarter_end(asked, row, catalogue)) and _has_value(quarter := row_of(dated)):
            asked, row = dated, quarter
        if position == plan.headline:
            headline = len(shown)
        shown[asked], seen = row, [_displays(row)]
        variants = (replace(asked, variant=each) for each in WORDS.also_meant.get(asked.formula, ()) if loose)
        for other in variants if _has_value(row) else _nearest(asked, row, vocabulary):
            if other not in plan.calculations and _has_value(found := row_of(other)) and _displays(found) not in seen:
                shown[other] = found
                seen.append(_displays(found))
        if len(seen) > 1:
            readings.append(_DEFINITIONS if _has_value(row) else _NEAREST)
    plan = replace(plan, calculations=tuple(shown), headline=headline, readings=tuple(dict.fromkeys(readings)))
    return replace(run, plan=plan, rows=tuple(map(tuple, shown.values())))


def _at_quarter_end(asked: Calculation, row: Row, catalogue: Catalogue) -> Calculation | None:
    """If a date ends no fiscal year, a measure of balances alone can be read at the quarter that ends on it."""
    periods = list(map(parse_period, asked.periods))
    if all(figure["period"]["end"] for figure in row) or not all(p.span is Span.YEAR and p.end for p in periods):
        return None
    if any(read.shape.timing is not Timing.BALANCE or read.where.moves for read in catalogue.plan(asked.formula).reads):
        return None
    return replace(asked, periods=tuple(str(replace(period, span=Span.QUARTER)) for period in periods))


def _nearest(asked: Calculation, row: Row, vocabulary: MeasureVocabulary) -> Iterator[Calculation]:
    """The recipe's other variants, and the same formula over the nearest lines to those that are lacking."""
    catalogue = vocabulary.catalogue
    if asked.variant or any(figure["status"] == "not_meaningful" or not figure["period"]["end"] for figure in row):
        return
    recipe = catalogue.recipes.get(asked.formula)
    if recipe:
        yield from (replace(asked, variant=variant) for variant in recipe.variants)
    found = {item["metric"] for figure in row for item in figure["inputs"]}
    names = names_in(_expression(asked, recipe))
    if "add" in names or "subtract" in names:
        return  # the nearest line may already include one of the other terms
    for name in names:
        if name in catalogue.metrics and name not in found:
            yield from (_swapped(asked, name, other, vocabulary) for other in catalogue.metrics[name].nearest)


def _swapped(asked: Calculation, name: str, other: str, vocabulary: MeasureVocabulary) -> Calculation:
    catalogue = vocabulary.catalogue
    expression = substituted(_expression(asked, catalogue.recipes.get(asked.formula)), {name: Name(other)})
    old, new = catalogue.metrics[name].title, catalogue.metrics[other].title
    title = asked.title or catalogue.get(asked.formula).title
    # A recipe's title is its author's free text, so the line can be found in it only by its words.
    retitled = title.replace(old, new).replace(lowered(old), lowered(new))
    measure = vocabulary.composed(expression, retitled if retitled != title else write(expression))
    return replace(asked, formula=measure.name, title=None if measure.name.isidentifier() else measure.title)


def _expression(asked: Calculation, recipe: Recipe | None) -> Expression:
    """Only a recipe for a percentage is opened up. Others have guards that a formula would leave behind."""
    return (recipe and recipe.unit is Unit.PERCENT and plain_expression(recipe)) or parse_formula(asked.formula)


def _has_value(row: Row) -> bool:
    return any(map(has_value, row))


def _displays(row: Row) -> list[str]:
    return [figure["display"] for figure in row]
