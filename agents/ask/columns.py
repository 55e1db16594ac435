"""Decides which periods to show, and what "growth" or "average" then means for a measure."""

from collections.abc import Sequence

from msgspec import Struct

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ...engine.core.periods import LATEST, PeriodSpec, parse_period
from ...engine.core.units import Unit
from ...engine.language.syntax import Expression, call
from ..question.measures import Measure, MeasureVocabulary, lowered
from ..question.periods import MAX_COLUMNS, Dates, ending_with, named_periods
from ..question.tokens import Role

REPORT_COLUMNS = 3  # the years in an annual report's income statement
_DAYS_IN_QUARTER = 91.3


# The word for a title, the function over consecutive years, and the function over any other periods.
_TOTALS = {Role.AVERAGE: ("average", "mean_over", "average"), Role.SUM: ("sum", "sum_over", "add")}


class Columns(Struct, frozen=True):
    periods: list[PeriodSpec]
    count: int | None = None  # "three years", when that is all the question says of how many
    remark: str | None = None
    spanned: bool = True  # the question set the first period, so that growth is measured from there


class QuestionRow(Struct, frozen=True):
    measure: Measure
    periods: Sequence[PeriodSpec]


def choose_columns(mentions: Sequence[Dates], default: Sequence[str], *, trend: bool, direct: bool) -> Columns:
    periods, remark = named_periods(mentions), None
    counted = next((mention for mention in mentions if mention.count), None)
    if not periods:
        periods = [parse_period(period) for period in default] or [LATEST]
        if not counted or default:
            remark = f"no period was named, so {'the default' if default else 'the latest annual report'} was used"
    if len(periods) > MAX_COLUMNS:
        raise RequestError("the question covers too many periods", f"use {Action.USE_TABLE()}")
    if len(periods) > 1:
        return Columns(periods, remark=remark)
    if counted and counted.count:
        count = None if counted.earlier else counted.count
        return Columns(ending_with(periods[0], counted.count + counted.earlier), count, remark)
    vague = remark is not None and not default and not direct
    return Columns(ending_with(periods[0], REPORT_COLUMNS if trend or vague else 1), remark=remark, spanned=False)


def rows_for(
    measure: Measure, columns: Columns, vocabulary: MeasureVocabulary, *, percent: bool, direct: bool
) -> list[QuestionRow]:
    """The measure itself, then what is derived from it. The last row is the one that answers."""
    role, periods, of, title = measure.over_time, columns.periods, measure.expression, measure.title

    def derived(expression: Expression, title: str, shown: Sequence[PeriodSpec] = ()) -> QuestionRow:
        return QuestionRow(vocabulary.composed(expression, title), shown or periods[-1:])

    if role is None:
        return [QuestionRow(measure, periods)]
    if role is Role.AVERAGE and len(periods) == 1 and measure.is_balance:
        return [derived(call("average_balance", of), f"Average {lowered(title)}")]
    if role in _TOTALS:
        return [QuestionRow(measure, periods), derived(*_total(measure, role, periods))]
    if columns.count and (role is Role.CAGR or direct):
        periods = ending_with(periods[-1], columns.count + 1)
    elif len(periods) == 1:
        periods = ending_with(periods[-1], REPORT_COLUMNS if role is Role.CAGR else 2)
    quarters = _quarters_between(periods[0], periods[-1]) if columns.spanned or role is Role.CAGR else 4
    back, over = _going_back(quarters)
    rows = [QuestionRow(measure, periods)]
    if role is Role.CAGR:
        if quarters % 4:
            raise RequestError("a compound annual rate needs whole years; name the same period in two years")
        return [*rows, derived(call("cagr", of, years=quarters // 4), f"{title} CAGR{over}")]
    change = derived(call("change", of, **back), f"Change in {lowered(title)}{over}{in_points(measure)}")
    wants_growth_of_ratio = role is Role.GROWTH and percent and direct and measure.unit is not Unit.PERCENT
    if not measure.is_amount and not wants_growth_of_ratio:
        return [*rows, change]
    yearly = len(periods) > 2 and periods == ending_with(periods[-1], len(periods))
    if yearly:
        rows.append(derived(call("growth", of), f"{title} growth", periods[1:]))
    growth = rows.pop() if yearly and not over else derived(call("growth", of, **back), f"{title} growth{over}")
    if role is Role.GROWTH or percent:
        return [*rows, growth]
    return [*rows, growth, change] if role is Role.CHANGE else [*rows, change]


def in_points(measure: Measure) -> str:
    """What the title of a difference between two percentages must add."""
    return ", in points" if measure.unit is Unit.PERCENT else ""


def _total(measure: Measure, role: Role, periods: list[PeriodSpec]) -> tuple[Expression, str]:
    """The formula and title of an average or a sum over the periods."""
    word, over_years, over_terms = _TOTALS[role]
    if len(periods) == 1:
        raise RequestError(f'which years should the {word} cover? Write them as "FY2021 to FY2023"')
    if periods == ending_with(periods[-1], len(periods)) and not (role is Role.SUM and measure.is_balance):
        return call(over_years, measure.expression, years=len(periods)), f"{measure.title}, {len(periods)}-year {word}"
    terms = (call("at", measure.expression, period=str(period)) for period in periods)
    return call(over_terms, *terms), f"{measure.title}, {len(periods)}-period {word}"


def _going_back(quarters: int) -> tuple[dict[str, int], str]:
    """The argument that makes `growth` or `change` reach this far back, and a title's words. A year needs none."""
    if quarters % 4:
        return {"quarters": quarters}, " over 1 quarter" if quarters == 1 else f" over {quarters} quarters"
    return ({}, "") if quarters == 4 else ({"years": quarters // 4}, f" over {quarters // 4} years")


def _quarters_between(first: PeriodSpec, last: PeriodSpec) -> int:
    if first == last:
        return 4
    if first.end and last.end:
        return round((last.end - first.end).days / _DAYS_IN_QUARTER)
    if first.span is last.span and not (first.end or last.end) and (first.year is None) == (last.year is None):
        steps = ((last.year or 0) - (first.year or 0)) * last.span.numbers + last.number - first.number
        return (steps + first.back - last.back) * 4 // last.span.numbers
    raise RequestError(f"{first} and {last} differ in kind; name both in the same way")
