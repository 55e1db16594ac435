"""Which periods one side of a question shows, and what "growth" or "average" then means for its measure."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.core.errors import RequestError
from ...engine.core.periods import PeriodSpec
from ...engine.core.units import Unit
from ...engine.language.syntax import Expression, call
from ..question.meaning import Meaning, Side
from ..question.measures import Measure, MeasureVocabulary, lowered
from ..question.periods import ending_with, in_time

REPORT_COLUMNS = 3  # the years in an annual report's income statement
_DAYS_IN_QUARTER = 91.3
# The function over consecutive years, and the function over any other periods.
_TOTALS = {"average": ("mean_over", "average"), "sum": ("sum_over", "add")}


class Row(NamedTuple):
    measure: Measure
    periods: Sequence[PeriodSpec]


def rows_for(side: Side, meaning: Meaning, vocabulary: MeasureVocabulary) -> list[Row]:
    """The measure itself, then what is derived from it. The last row is the one that answers."""
    measure, when, operation = side.measure, side.when, side.measure.over_time
    periods, of, title = sorted(when.periods, key=in_time), measure.expression, measure.title
    moves = operation in ("growth", "change", "cagr")
    spanning = when.spanning or when.count or when.earlier or operation == "cagr"
    if len(periods) == 1:
        # Growth over three years has four of them in it.
        count = when.count + (moves and (operation == "cagr" or not meaning.discussion)) if when.count else 0
        usual = REPORT_COLUMNS if meaning.discussion or operation == "cagr" else 1 + moves
        periods = ending_with(periods[0], count or (when.earlier + 1 if when.earlier else usual))
        periods = [periods[0], periods[-1]] if when.earlier and when.spanning else periods

    def derived(expression: Expression, title: str, shown: Sequence[PeriodSpec] = ()) -> Row:
        return Row(vocabulary.composed(expression, title), shown or periods[-1:])

    rows = [Row(replace(measure, over_time=""), periods)]
    if operation == "average" and len(periods) == 1 and measure.fits("BALANCE"):
        return [derived(call("average_balance", of), f"Average {lowered(title)}")]
    if operation in _TOTALS:
        # The first year of "average growth from 2020 to 2023" is only the base.
        return [*rows, derived(*_total(measure, operation, periods[when.spanning and measure.fits("growth(*") :]))]
    if not moves or (meaning.discussion and meaning.left_out and not measure.is_amount):  # its years show the change
        return rows
    if operation != "cagr" and (not spanning or (meaning.yearly and len(periods) > 2)):
        back, over, shown = {}, "", periods if len(when.periods) > 1 and not spanning else periods[1:]
    else:
        (back, over), shown = _going_back(periods[0], periods[-1]), periods[-1:]
    if operation == "cagr":
        if "quarters" in back:
            raise RequestError("a compound annual rate needs whole years; name the same period in two years")
        return [*rows, derived(call("cagr", of, years=back.get("years", 1)), f"{title} CAGR{over}")]
    change = derived(call("change", of, **back), f"Change in {lowered(title)}{over}", shown)
    growth = derived(call("growth", of, **back), f"{title} growth{over}", shown)
    if not measure.is_amount:
        return [*rows, growth if meaning.style.percent and measure.unit is not Unit.PERCENT else change]
    return [*rows, change, growth] if operation == "growth" else [*rows, growth, change]


def _total(measure: Measure, operation: str, periods: list[PeriodSpec]) -> tuple[Expression, str]:
    """The formula and title of an average or a sum over the periods."""
    (over_years, over_terms), count = _TOTALS[operation], len(periods)
    if count < 2:
        raise RequestError(f'which years should the {operation} cover? Write them as "FY2021 to FY2023"')
    if periods == ending_with(periods[-1], count) and not (operation == "sum" and measure.fits("BALANCE")):
        return call(over_years, measure.expression, years=count), f"{measure.title}, {count}-year {operation}"
    terms = (call("at", measure.expression, period=str(period)) for period in periods)
    return call(over_terms, *terms), f"{measure.title}, {count}-period {operation}"


def _going_back(first: PeriodSpec, last: PeriodSpec) -> tuple[dict[str, int], str]:
    """The argument that makes `growth` or `change` reach back to `first`, and a title's words. A year needs none."""
    if first.end and last.end:
        quarters = round((last.end - first.end).days / _DAYS_IN_QUARTER)
    elif first.span is last.span and not (first.end or last.end) and (first.year is None) == (last.year is None):
        steps = ((last.year or 0) - (first.year or 0)) * last.span.numbers + last.number - first.number
        quarters = (steps + first.back - last.back) * 4 // last.span.numbers
    else:
        raise RequestError(f"{first} and {last} differ in kind; name both in the same way")
    if quarters % 4:
        return {"quarters": quarters}, " over 1 quarter" if quarters == 1 else f" over {quarters} quarters"
    return ({}, "") if quarters <= 4 else ({"years": quarters // 4}, f" over {quarters // 4} years")
