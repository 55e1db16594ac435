"""Turns a question's meaning into a plan. What was not understood gets no headline."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import RequestError
from ...engine.core.periods import LATEST, PeriodSpec, Span, parse_period
from ...engine.language.syntax import call
from ..question.meaning import Combination, Matchup, Meaning, Ranking, Side, Threshold
from ..question.measures import Measure, MeasureVocabulary, lowered
from ..question.periods import ending_with
from ..runtime.plan import Calculation, Level, QuestionPlan, Search
from .rows import Row, rows_for

MAX_CALCULATIONS = 40
_TITLES = {
    "subtract": "{} less {}",
    "divide": "{} divided by {}",
    "percentage": "{} as a share of {}",
    "excess": "{}, in percent above {}",
    "shortfall": "{}, in percent below {}",
}

# For each of the companies, the newest fiscal year that can be set beside those of the others.
LikeYears = Callable[[Sequence[Company]], dict[Company, PeriodSpec]]


def plan_for(
    meaning: Meaning, question: str, vocabulary: MeasureVocabulary, like_years: LikeYears, default: Sequence[str] = ()
) -> QuestionPlan:
    """Raises a `RequestError` that asks for what is lacking or unclear."""
    year = max((each.end.year if each.end else each.year or 0 for each in meaning.when.periods), default=0) or None
    searches = tuple(Search(question, key, year) for key in [each.key for each in meaning.companies[:2]] or [None])
    plan = QuestionPlan(searches=searches, readings=(*meaning.gaps, *meaning.remarks))
    if meaning.doubt or not meaning.sides:
        unnamed = f"the question names no measure; {Action.LIST_RECIPES(what='what there is')}"
        why = meaning.doubt or unnamed if meaning.companies else "name a company; a description needs a model"
        return replace(plan, decline=why)
    sides, remarks = _dated(meaning, like_years, default)
    rows = [(side.company, rows_for(side, meaning, vocabulary)) for side in sides]
    answering = [(company, own[-1]) for company, own in rows]
    comparison = None if meaning.gaps else meaning.comparison
    # A comparison shows only what it compares. One figure's test against a limit also shows how the figure came about.
    with_workings = not comparison or (isinstance(comparison, Threshold) and len(sides) == 1)
    shown = [(company, row) for company, own in rows for row in own] if with_workings else answering
    calculations = [_calculation(company, row) for company, row in shown]
    headline = None
    if isinstance(comparison, Combination):
        calculations.append(_combined(comparison, answering, sides[0].when.periods))
        headline = len(calculations) - 1
    elif isinstance(comparison, Ranking | Matchup):
        if not meaning.field:
            _check_rivals(answering)
    elif len(sides) == 1 and not meaning.gaps and (len(answering[0][1].periods) == 1 or sides[0].when.is_single):
        headline = len(calculations) - 1
    if isinstance(comparison, Ranking | Matchup) and sides[0].measure.over_time == "growth":
        remarks.append('movements are compared in percent; add "in dollars" for the amounts')
    if len(calculations) > MAX_CALCULATIONS:
        raise RequestError("the question asks for too many figures at once", f"use {Action.USE_TABLE()}")
    return replace(
        plan,
        level=_level(calculations, vocabulary),
        calculations=tuple(calculations),
        headline=headline,
        rank=("highest" if comparison.sign > 0 else "lowest") if isinstance(comparison, Ranking) else None,
        style=meaning.style,
        readings=tuple(dict.fromkeys((*plan.readings, *remarks))),
    )


def _dated(meaning: Meaning, like_years: LikeYears, default: Sequence[str]) -> tuple[list[Side], list[str]]:
    """The sides, each with periods. "The latest" is made a year where it must match another company's, or a range's."""
    sides, remarks = [], []
    for side in meaning.sides:
        periods = side.when.periods or tuple(map(parse_period, default)) or (LATEST,)
        if default and not side.when.periods:
            remarks.append("no period was named, so the default was used")
        elif LATEST in periods:
            several = len(meaning.companies) > 1
            remarks.append(f"the latest annual {'reports for like years were' if several else 'report was'} used")
        if LATEST in periods and (len(periods) > 1 or len(meaning.companies) > 1):
            latest = like_years(meaning.companies)[side.company]
            periods = tuple(dict.fromkeys(latest if each == LATEST else each for each in periods))
            if side.when.spanning and len(periods) == 2 and latest.year and periods[0].year:  # "since 2020"
                periods = tuple(ending_with(latest, latest.year - periods[0].year + 1)) or periods
        quarterly = any(each.span is Span.QUARTER for each in periods)
        if quarterly and side.measure.over_time in ("growth", "change") and not side.when.spanning:
            remarks.append("a quarter's movement is from the same quarter of the year before")
        sides.append(replace(side, when=replace(side.when, periods=periods)))
    return sides, remarks


def _calculation(company: Company, row: Row) -> Calculation:
    measure, periods = row
    title = None if measure.name.isidentifier() or measure.title == measure.name else measure.title
    return Calculation(measure.name, company.key, tuple(map(str, periods)), title)


def _check_rivals(rows: Sequence[tuple[Company, Row]]) -> None:
    """Rivals are companies, measures or periods. With two of these at once there is more than one question."""
    companies, measures = len({company for company, _ in rows}), len({row.measure.name for _, row in rows})
    periods = max(len(row.periods) for _, row in rows)
    if len(rows) * periods < 2:
        raise RequestError("the question compares a figure with nothing; name the other company, year or measure")
    if (len(rows) > 1 and periods > 1) or len(rows) > max(companies, measures):
        raise RequestError("the question holds several comparisons; ask for one measure and period, or for an average")


def _combined(how: Combination, rows: Sequence[tuple[Company, Row]], written: Sequence[PeriodSpec]) -> Calculation:
    """One formula over all the figures, computed for the company and period of the first."""
    _check_rivals(rows)
    terms = [(company, measure, period) for company, (measure, periods) in rows for period in periods]
    if len(rows) == 1:
        terms.sort(key=lambda term: written.index(term[2]) if term[2] in written else len(written))
    if how.function in _TITLES and len(terms) > 2:
        raise RequestError("it is not clear which figures to combine; ask for one step at a time, or give a formula")
    first, _, period = terms[0]
    operands = [
        m.expression if (c, p) == (first, period) else call("at", m.expression, company=c.key, period=str(p))
        for c, m, p in terms
    ]
    if how.function in ("excess", "shortfall"):
        base = call("require", operands[1], call("greater", operands[1], 0), "the base is zero or negative")
        formula = call("percentage", call("subtract", *operands[:: 1 if how.function == "excess" else -1]), base)
    else:
        formula = call(how.function, *operands)
    names = [f"{c.ticker or c.name} {p} {lowered(m.title)}" for c, m, p in terms]
    total = f"{'Sum' if how.function == 'add' else 'Average'} of {' and '.join(names)}"
    title = _TITLES[how.function].format(*names) if how.function in _TITLES else total
    return _calculation(first, Row(Measure(formula, title, None), [period]))


def _level(calculations: Sequence[Calculation], vocabulary: MeasureVocabulary) -> Level:
    if len({(each.company, period) for each in calculations for period in each.periods}) > 1:
        return Level.SEVERAL_COMPANIES_OR_YEARS
    derived = sum(each.formula not in vocabulary.catalogue.metrics for each in calculations)
    return Level(min(1 + derived, Level.SEVERAL_CALCULATIONS))
