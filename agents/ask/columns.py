"""Decides which periods to show, and what "growth" or "average" then means for a measure."""

from collections.abc import Sequence

from msgspec import Struct

from ...engine.core.errors import RequestError
from ...engine.core.periods import LATEST, PeriodSpec, parse_period
from ...engine.core.units import Unit
from ...engine.language.syntax import Expression, call
from ..question.measures import Measure, MeasureVocabulary, lowered
from ..question.periods import MAX_COLUMNS, Dates, ending_with, named_periods
from ..question.tokens import Role

REPORT_COLUMNS = 3  # the years in an annual report's income statement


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
        raise RequestError("the question covers too many periods; use `recipe table`")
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
    if role in (Role.AVERAGE, Role.SUM):
        word = "average" if role is Role.AVERAGE else "sum"
        if len(periods) == 1 and role is Role.AVERAGE and measure.is_balance:
            return [derived(call("average_balance", of), f"Average {lowered(title)}")]
        if len(periods) == 1:
            raise RequestError(f'which years should the {word} cover? Write them as "FY2021 to FY2023"')
        terms = (call("at", of, period=str(period)) for period in periods)
        yearly = periods == ending_with(periods[-1], len(periods)) and not (role is Role.SUM and measure.is_balance)
        tools = {"average": ("mean_over", "average"), "sum": ("sum_over", "add")}[word]
        whole = call(tools[0], of, years=len(periods)) if yearly else call(tools[1], *terms)
        return [
            QuestionRow(measure, periods),
            derived(
                whole, f"{title}, {len(periods)}-period {word}".replace("-period", "-year" if yearly else "-period")
            ),
        ]
    if columns.count and (role is Role.CAGR or direct):
        periods = ending_with(periods[-1], columns.count + 1)
    elif len(periods) == 1:
        periods = ending_with(periods[-1], REPORT_COLUMNS if role is Role.CAGR else 2)
    back = _distance(periods[0], periods[-1]) if columns.spanned or role is Role.CAGR else {"years": 1}
    over = (
        ""
        if back == {"years": 1}
        else " over {1} {0}".format(*next(iter(back.items()))).replace("1 quarters", "1 quarter")
    )
    back = back if over else {}
    rows = [QuestionRow(measure, periods)]
    if role is Role.CAGR:
        if "quarters" in back:
            raise RequestError("a compound annual rate needs whole years; name the same period in two years")
        return [*rows, derived(call("cagr", of, years=back.get("years", 1)), f"{title} CAGR{over}")]
    change = derived(call("change", of, **back), f"Change in {lowered(title)}{over}{in_points(measure)}")
    if not measure.is_amount and not (role is Role.GROWTH and percent and direct and measure.unit is not Unit.PERCENT):
        return [*rows, change]
    if len(periods) > 2 and list(periods) == ending_with(periods[-1], len(periods)):
        rows.append(derived(call("growth", of), f"{title} growth", periods[1:]))
    growth = derived(call("growth", of, **back), f"{title} growth{over}")
    if len(rows) > 1 and not over:
        growth = rows.pop()
    if role is Role.GROWTH or percent:
        return [*rows, growth]
    return [*rows, growth, change] if role is Role.CHANGE else [*rows, change]


def in_points(measure: Measure) -> str:
    """What the title of a difference between two percentages must add."""
    return ", in points" if measure.unit is Unit.PERCENT else ""


def _distance(first: PeriodSpec, last: PeriodSpec) -> dict[str, int]:
    if first == last:
        return {"years": 1}
    if first.end and last.end:
        quarters = round((last.end - first.end).days / 91.3)
    elif first.span is last.span and not (first.end or last.end) and (first.year is None) == (last.year is None):
        steps = ((last.year or 0) - (first.year or 0)) * last.span.numbers + last.number - first.number
        quarters = (steps + first.back - last.back) * 4 // last.span.numbers
    else:
        raise RequestError(f"{first} and {last} differ in kind; name both in the same way")
    return {"quarters": quarters} if quarters % 4 else {"years": quarters // 4}
