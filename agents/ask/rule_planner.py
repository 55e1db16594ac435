"""Turns a question's meaning into a plan. What was not understood gets no headline."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import RequestError
from ...engine.core.periods import LATEST, PeriodSpec, parse_period
from ...engine.language.syntax import call
from ..question.meaning import Comparison, Meaning, Side
from ..question.measures import Measure, MeasureVocabulary, lowered
from ..question.periods import ending_with
from ..runtime.plan import Calculation, Level, QuestionPlan, Search
from .rows import Row, rows_for

MAX_CALCULATIONS = 40
_JOINED_BY = {"subtract": " less ", "divide": " divided by ", "percentage": " as a share of ", "add": " plus "}

# For each of the companies, the newest fiscal year that can be set beside those of the others.
LikeYears = Callable[[Sequence[Company]], dict[Company, PeriodSpec]]


def plan_for(
    meaning: Meaning, question: str, vocabulary: MeasureVocabulary, like_years: LikeYears, default: Sequence[str] = ()
) -> QuestionPlan:
    """Raises a `RequestError` that asks for what is lacking or unclear."""
    year = max((each.end.year if each.end else each.year or 0 for each in meaning.when.periods), default=0) or None
    searches = tuple(Search(question, key, year) for key in [each.key for each in meaning.companies[:2]] or [None])
    remarks = [*meaning.gaps, *meaning.remarks]
    if meaning.doubt or not meaning.sides:
        unnamed = f"the question names no measure; {Action.LIST_RECIPES(what='what there is')}"
        why = meaning.doubt or unnamed if meaning.companies else "name a company; a description needs a model"
        return QuestionPlan(searches=searches, readings=tuple(remarks), decline=why)
    sides = [_dated(side, meaning, like_years, default, remarks) for side in meaning.sides]
    rows = [rows_for(side, meaning, vocabulary) for side in sides]
    answering, asked, when = [own[-1] for own in rows], None if meaning.gaps else meaning.comparison, sides[0].when
    # A comparison shows only what it compares. One figure's test against a limit also shows how the figure came about.
    shown = [row for own in rows for row in own] if not asked or (asked.limit and len(sides) == 1) else answering
    is_single = len(answering[0].periods) == 1 or (len(when.periods) == 1 and not when.count)
    has_headline = len(sides) == 1 and is_single and not meaning.gaps
    if asked and not asked.limit:
        _check_rivals(answering, meaning.leaders)
        has_headline = asked.kind not in ("rank", "matchup")
        if has_headline:
            shown = [*shown, _combined(asked, answering, when.periods)]
        elif sides[0].measure.over_time == "growth":
            remarks.append('movements are compared in percent; add "in dollars" for the amounts')
    if len(shown) > MAX_CALCULATIONS:
        raise RequestError("the question asks for too many figures at once", f"use {Action.USE_TABLE()}")
    return QuestionPlan(
        level=_level(shown),
        calculations=tuple(map(_calculation, shown)),
        headline=len(shown) - 1 if has_headline else None,
        searches=searches,
        rank=("highest" if asked.sign > 0 else "lowest") if asked and asked.kind == "rank" else None,
        style=meaning.style,
        readings=tuple(dict.fromkeys(remarks)),
    )


def _dated(side: Side, meaning: Meaning, like_years: LikeYears, default: Sequence[str], remarks: list[str]) -> Side:
    """The side with periods. "The latest" is made a year where it must match another company's, or a range's."""
    periods, several = side.when.periods or tuple(map(parse_period, default)) or (LATEST,), len(meaning.companies) > 1
    if default and not side.when.periods:
        remarks.append("no period was named, so the default was used")
    elif LATEST in periods:
        remarks.append(f"the latest annual {'reports for like years were' if several else 'report was'} used")
    if LATEST in periods and (len(periods) > 1 or several):
        latest = like_years(meaning.companies)[side.company]
        periods = tuple(dict.fromkeys(latest if each == LATEST else each for each in periods))
        named = [each.year for each in side.when.periods if each.year]
        if side.when.spanning and len(periods) == 2 and latest.year and named:  # "since 2020"
            periods = tuple(ending_with(latest, latest.year - named[0] + 1)) or periods
    in_parts = any(each.span.per_year > 1 for each in periods)
    if in_parts and side.measure.fits("GROWTH CHANGE") and (meaning.yearly or not side.when.spanning):
        remarks.append("the movement is from the same period of the year before")
    return replace(side, when=replace(side.when, periods=periods))


def _calculation(row: Row) -> Calculation:
    name, title = row.measure.name, row.measure.title
    periods = tuple(map(str, row.periods))
    return Calculation(name, row.company.key, periods, None if name.isidentifier() or title == name else title)


def _level(rows: Sequence[Row]) -> Level:
    if len({(row.company, period) for row in rows for period in row.periods}) > 1:
        return Level.SEVERAL_COMPANIES_OR_YEARS
    return Level(min(1 + sum(not row.measure.metric for row in rows), Level.SEVERAL_CALCULATIONS))


def _check_rivals(rows: Sequence[Row], leaders: int) -> None:
    """Rivals are companies, measures or periods. With two of these at once there is more than one question."""
    companies, measures = len({row.company for row in rows}), len({row.measure.name for row in rows})
    count, periods = leaders or len(rows), max(len(row.periods) for row in rows)
    if count * periods < 2:
        raise RequestError("the question compares a figure with nothing; name the other company, year or measure")
    if (count > 1 and periods > 1) or len(rows) > max(companies, measures):
        raise RequestError("the question holds several comparisons; ask for one measure and period, or for an average")


def _combined(how: Comparison, rows: Sequence[Row], written: Sequence[PeriodSpec]) -> Row:
    """One formula over all the figures, computed for the company and period of the first."""
    terms = [(company, measure, period) for company, measure, periods in rows for period in periods]
    if len(rows) == 1:
        terms.sort(key=lambda term: [*written, term[2]].index(term[2]))
    if len(terms) > 2 and how.kind not in ("add", "average"):
        raise RequestError("it is not clear which figures to combine; ask for one step at a time, or give a formula")
    first, _, period = terms[0]
    operands = [
        m.expression if (c, p) == (first, period) else call("at", m.expression, company=c.key, period=str(p))
        for c, m, p in terms
    ]
    names = [f"{c.ticker or c.name} {p} {lowered(m.title)}" for c, m, p in terms]
    if how.kind == "excess":
        base = call("require", operands[1], call("greater", operands[1], 0), "the base is zero or negative")
        formula = call("percentage", call("subtract", *operands[:: how.sign]), base)
        title = f", in percent {'above' if how.sign > 0 else 'below'} ".join(names)
    else:  # "how much less" is the other's figure less this one
        formula = call(how.kind, *operands[:: how.sign])
        title = _JOINED_BY.get(how.kind, " averaged with ").join(names[:: how.sign])
    return Row(first, Measure(formula, title, None), [period])
