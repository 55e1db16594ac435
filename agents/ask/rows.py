"""Which periods one side of a question shows, and what "growth" or "average" then means for its measure."""

from typing import NamedTuple

from ...engine.core.actions import Action
from ...engine.core.company import Company
from ...engine.core.errors import RequestError
from ...engine.core.periods import PeriodSpec, Span
from ...engine.language.syntax import Expression, call
from ..question.meaning import Meaning, Side
from ..question.measures import Measure, MeasureVocabulary, lowered
from ..question.periods import MAX_COLUMNS, ending_with, in_time

REPORT_COLUMNS = 3  # the years in an annual report's income statement
# The function over consecutive years, and the function over any other periods.
_TOTALS = {"average": ("mean_over", "average"), "sum": ("sum_over", "add")}


class Row(NamedTuple):
    company: Company
    measure: Measure
    periods: list[PeriodSpec]


def rows_for(side: Side, meaning: Meaning, vocabulary: MeasureVocabulary) -> list[Row]:
    """The measure itself, then what is derived from it. The last row is the one that answers."""
    measure, periods = side.measure, _periods(side, meaning)
    own, shown = [Row(side.company, measure, periods)], periods[-1:]
    if measure.over_time == "average" and len(periods) == 1 and measure.fits("BALANCE"):
        own, derived = [], [(call("average_balance", measure.expression), f"Average {lowered(measure.title)}")]
    elif measure.over_time in _TOTALS:
        # The first year of "average growth from 2020 to 2023" is only the base.
        has_base = side.when.spanning and measure.fits("growth(* change(*")
        derived = [_total(measure, periods[1:] if has_base else periods)]
    elif measure.fits("LEVEL") or (meaning.discussion and meaning.left_out and measure.fits("RATIO")):
        derived = []  # a ratio's years show its change
    else:
        spans = side.when.spanning or side.when.count or side.when.earlier
        any_year = meaning.yearly and meaning.comparison and meaning.comparison.kind == "any"
        stepwise = measure.over_time != "cagr" and (not spans or any_year or (meaning.yearly and len(periods) > 2))
        quarters = 4 if stepwise else _quarters_between(periods[0], periods[-1])
        derived = _movements(measure, meaning, periods[-1], quarters)
        if stepwise:  # the first period is only the base, unless it was listed or "any year" takes it in
            shown = periods if side.when.periods[1:] and (any_year or not spans) else periods[1:]
    return own + [Row(side.company, vocabulary.composed(*each), shown) for each in derived]


def _periods(side: Side, meaning: Meaning) -> list[PeriodSpec]:
    when, moves, compounds = side.when, side.measure.fits("GROWTH CHANGE CAGR"), side.measure.fits("CAGR")
    if len(periods := sorted(when.periods, key=in_time)) == 1:
        # Growth over three years has four of them in it.
        count = when.count and when.count + (compounds or (moves and not meaning.discussion))
        usual = REPORT_COLUMNS if meaning.discussion or compounds else 1 + moves
        periods = ending_with(periods[0], count or (when.earlier + 1 if when.earlier else usual))
        periods = [periods[0], periods[-1]] if when.earlier and when.spanning else periods
    if len(periods) > MAX_COLUMNS:
        raise RequestError("the question covers too many periods", f"use {Action.USE_TABLE()}")
    return periods


def _movements(measure: Measure, meaning: Meaning, last: PeriodSpec, quarters: int) -> list[tuple[Expression, str]]:
    """Formulas with their titles. An amount's movement is shown both ways, with the one that was asked for last."""
    of, title = measure.expression, measure.title
    unit, count = ("quarter", quarters) if quarters % 4 else ("year", max(quarters // 4, 1))
    over = "" if (unit, count) == ("year", 1) else f" over {count} {unit}{'s' if count > 1 else ''}"
    if measure.over_time == "cagr":
        if unit != "year":
            raise RequestError("a compound annual rate needs whole years; name the same period in two years")
        return [(call("cagr", of, years=count), f"{title} CAGR{over}")]
    # Without this argument, a balance would move from the start of its quarter and not from a year before.
    back = {f"{unit}s": count} if over or last.span is not Span.YEAR else {}
    change = call("change", of, **back), f"Change in {lowered(title)}{over}"
    growth = call("growth", of, **back), f"{title} growth{over}"
    if measure.fits("RATIO"):
        return [growth if meaning.style.percent and not measure.fits("PERCENT") else change]
    return [change, growth] if measure.over_time == "growth" else [growth, change]


def _total(measure: Measure, periods: list[PeriodSpec]) -> tuple[Expression, str]:
    """The formula and title of an average or a sum over the periods."""
    (over_years, over_terms), operation, count = _TOTALS[measure.over_time], measure.over_time, len(periods)
    if count < 2:
        raise RequestError(f'which years should the {operation} cover? Write them as "FY2021 to FY2023"')
    if periods == ending_with(periods[-1], count) and not (operation == "sum" and measure.fits("BALANCE")):
        return call(over_years, measure.expression, years=count), f"{measure.title}, {count}-year {operation}"
    terms = (call("at", measure.expression, period=str(period)) for period in periods)
    return call(over_terms, *terms), f"{measure.title}, {count}-period {operation}"


def _quarters_between(first: PeriodSpec, last: PeriodSpec) -> int:
    if len({(each.span, each.end is None, each.year is None) for each in (first, last)}) > 1:
        raise RequestError(f"{first} and {last} differ in kind; name both in the same way")
    return round((in_time(last) - in_time(first)) / 3)
