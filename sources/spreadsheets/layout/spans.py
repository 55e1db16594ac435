"""What a table's own headings and titles say of when each column ends, and how long it is."""

import re
from calendar import monthrange
from datetime import date, timedelta
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ..words.headings import PERIOD_WORDS, Heading
from ..words.lexicon import phrases
from .tables import SheetColumn, SheetTable

SPILL_DAYS = 10  # a year of 52 or 53 weeks may end this far into the month after its own
_LONGEST = 12
_COMPARISON = phrases(PERIOD_WORDS["comparisons"])


class ColumnSpan(Struct):
    table: SheetTable
    at: int
    column: SheetColumn
    heading: Heading  # its own, completed from the titles
    months: int | None
    end: date | None
    guessed: bool = False  # nothing says that its end is a year-end
    borrowed: bool = False  # its day and month are those of another year's column


def month_of(day: date) -> int:
    """The month that a period ending on this day closes, counted from year 0."""
    day -= timedelta(SPILL_DAYS)
    return day.year * 12 + day.month - 1


def last_day(month: int) -> date:
    year, number = month // 12, month % 12 + 1
    return date(year, number, monthrange(year, number)[1])


def spans_of(table: SheetTable, order: str | None, *, settled: bool) -> list[ColumnSpan]:
    """`order` is that of day and month, and `settled` says that a mapping file gave it."""
    spans = []
    columns = dict(table.columns)
    named = [column.heading for column in columns.values() if column.heading.names_a_period]
    for at, column in columns.items():
        title = Heading() if column.mapped else table.period
        span = ColumnSpan(table, at, column, column.heading, column.heading.months, None)
        if column.heading.names_a_period:
            why = _read_own_date(span, order, settled=settled) or _complete(span, title, named, order)
        elif named and not (column.heading.to_date or column.heading.trailing or column.heading.prior):
            continue  # a total of the other columns, or a column of units
        else:
            why = _date_by_title(span, title, order)
        is_other = span.heading.actual or span.heading.forecast or _is_set_against_budget(table, column)
        if span.heading.budget or (title.budget and not is_other):
            year = span.heading.last_year or title.last_year or 2025
            why = f"which is a budget, and never answers for actuals; to use it, {column.setting(f'FY{year}E')}"
        span.heading = replace(
            span.heading, forecast=span.heading.forecast or (title.forecast and not span.heading.actual)
        )
        if why:
            table.leave_unread(column, why)
        else:
            spans.append(span)
    _infer_lengths(spans)
    _mark_forecasts(spans)
    return _with_totals(table, spans)


def _is_set_against_budget(table: SheetTable, column: SheetColumn) -> bool:
    """Under "Budget variance", a column holds actuals if the next is the budget of the same period."""
    twin = replace(column.heading, budget=True)
    has_twin = any(one is column and other.heading == twin for one, other in pairwise(table.columns.values()))
    return has_twin and any(_COMPARISON.search(cell.text) for cell in table.titles)


def _end_of(heading: Heading, order: str | None) -> date | None:
    if heading.ends:
        return (
            heading.ends[-1 if order == "mdy" else 0] if order or len(heading.ends) == 1 else _month_end(heading.ends)
        )
    return last_day(heading.end_year * 12 + heading.month - 1) if heading.end_year and heading.month else None


def _month_end(readings: tuple[date, ...]) -> date | None:
    return next((day for day in readings if (day + timedelta(1)).day == 1), None)


def _read_own_date(span: ColumnSpan, order: str | None, *, settled: bool) -> str | None:
    """Each of these functions fills in the span, and gives a reason if the column cannot be read."""
    heading, column = span.heading, span.column
    span.end = _end_of(heading, order)
    if heading.ends and not span.end:
        readings = " or ".join(f"{day.day} {day:%B %Y}" for day in heading.ends)
        return f"which is ambiguous: {readings}; set date_order (dmy or mdy) in a mapping file"
    if heading.month and not span.end:
        return f"which does not say in which calendar year that month falls; {column.setting('Apr 2023')}"
    if heading.end_year and _wraps_within_year(span.table):
        return f"though its months run on into another year; {column.setting('Jan 2025')}"
    dates = [other.heading.ends for other in span.table.columns.values() if other.heading.ends]
    all_firsts = not settled and all(any(day.day == 1 for day in days) for days in dates)
    if span.end and all_firsts and span.end.day == 1 and not (heading.year or heading.months):
        months = sorted({days[0].year * 12 + days[0].month for days in dates})
        if len(months) > 2 and months[-1] - months[0] == len(months) - 1 and len(heading.ends) == 1:
            span.end = last_day(span.end.year * 12 + span.end.month - 1)  # how a run of months is most often dated
            return None
        return f"which is ambiguous: the first of a month could start the period or end it; {column.setting()}"
    return None


def _wraps_within_year(table: SheetTable) -> bool:
    """As where "2024" stands above the months from April to March."""
    months = [(column.heading.end_year, column.heading.month) for column in table.columns.values()]
    steps = [(one[1], other[1]) for one, other in pairwise(months) if one[0] == other[0]]
    return (12, 1) in steps and (11, 12) in steps and months[0][1] != 1


def _complete(span: ColumnSpan, title: Heading, named: list[Heading], order: str | None) -> str | None:
    """Takes from the title what a heading with a date or a year leaves open."""
    heading, years = span.heading, {each.last_year for each in named}
    if title.uneven and title.last_year not in (None, *years):
        title = Heading()  # it is about some other time
    if heading.uneven and not span.end:
        return f"which is no fiscal period; {span.column.setting()}"
    if span.end or heading.months:
        if span.end and not heading.has_span:
            span.months = title.months
            span.heading = replace(heading, uneven=title.uneven, to_date=title.to_date, trailing=title.trailing)
        elif title.to_date and heading.months in (1, 3) and not any(each.to_date for each in named):
            span.heading = replace(heading, uneven=True)  # the title may mean that the columns are cumulative
        if not span.end and heading.months != _LONGEST and not heading.part:
            span.heading = replace(span.heading, part=1)  # "9M 2024" runs from the start of its year
        return (
            f"which does not say when it ends; {span.column.setting('LTM Jun 2024')}"
            if heading.trailing and not (span.end or heading.part)
            else None
        )
    is_interim = heading.to_date or (title.has_span and (title.months != _LONGEST or title.trailing))
    if is_interim:
        return _complete_interim(span, title, years, order)
    span.months = _LONGEST
    stated = _end_of(title, order)
    is_plain = not any(each.fiscal or each.forecast or each.ends or each.month for each in named)
    if stated and is_plain and not title.has_span and stated.year == max(filter(None, years)) and _month_end((stated,)):
        span.months = None
        _borrow_date(span, stated)
    return None


def _complete_interim(span: ColumnSpan, title: Heading, years: set[int | None], order: str | None) -> str | None:
    """For a column that is headed by a year alone, where the title speaks of some other span."""
    heading, stated = span.heading, _end_of(title, order)
    length = f"{title.months} months" if title.months and title.months > 1 else "a span that need not be a year"
    unclear = f"which is ambiguous: the title speaks of {length}; {span.column.setting()}"
    if title.part and not stated and not heading.fiscal:
        span.months, span.heading = title.months, replace(heading, part=title.part)
        return None
    if title.month and not stated:
        stated = last_day((heading.year or 0) * 12 + title.month - 1)
    if heading.fiscal or not stated or stated.year not in years:
        return unclear
    if (
        stated.year != heading.year
        and (heading.to_date or not title.months or title.months > _LONGEST)
        and not title.to_date
    ):
        return unclear
    span.months = title.months
    span.heading = replace(
        heading, year=None, uneven=title.uneven, to_date=title.to_date or heading.to_date, trailing=title.trailing
    )
    span.end = (
        stated if stated.year == heading.year else last_day(month_of(stated) + 12 * ((heading.year or 0) - stated.year))
    )
    return None


def _borrow_date(span: ColumnSpan, stated: date) -> None:
    back = stated.year - (span.heading.year or 0)
    span.end, span.borrowed = last_day(month_of(stated) - 12 * back), bool(back)
    span.heading = replace(span.heading, year=None)


def _date_by_title(span: ColumnSpan, title: Heading, order: str | None) -> str | None:
    """For a column such as "Total", "Year to date" or "Prior year"."""
    heading, column = span.heading, span.column
    others = [other.heading for other in span.table.columns.values() if other is not column]
    span.end = _end_of(title, order)
    if heading.trailing and not title.trailing:
        return f"which does not say when its twelve months end; {column.setting('LTM Jun 2024')}"
    if heading.part or (heading.month and not heading.has_span and not heading.day):
        return _date_within_title(span, title)
    if heading.month and title.last_year:
        span.end = last_day(title.last_year * 12 + heading.month - 1)
    if heading.to_date and not span.end:
        span.end = max(
            filter(None, (_end_of(other, order) for other in others if other.months != _LONGEST and not other.year)),
            default=None,
        )
        if len({month_of(end) % 12 for other in others if (end := _end_of(other, order))}) < 2 and not title.has_span:
            span.end = None  # beside years, nothing shows how far the current one has run
    if not (span.end or (title.year and not heading.has_span) or (title.year and heading.months == _LONGEST)):
        return f"which names no period, and nor does a title; {column.setting()}"
    if heading.to_date:
        # The title gives the length of the year to date, unless it gives that of a column beside it.
        is_taken = any(not other.to_date and other.months in (None, title.months) for other in others)
        span.months = title.into_year or (title.months if title.months == _LONGEST or not is_taken else None)
        span.months = None if span.months == 1 and not title.into_year else span.months
    elif not heading.has_span:
        span.months = title.months or (None if span.end else _LONGEST)
        span.heading = replace(heading, uneven=title.uneven, to_date=title.to_date, trailing=title.trailing)
    if not span.end:
        span.heading = replace(span.heading, year=(title.year or 0) - bool(heading.prior), part=title.part)
    if heading.prior and span.months not in (None, _LONGEST) and re.search("period|compar", column.text, re.I):
        return f"which could be the period before or that of a year earlier; {column.setting()}"
    if heading.prior and span.end:
        span.end, span.borrowed = last_day(month_of(span.end) - 12), True
    return None


def _date_within_title(span: ColumnSpan, title: Heading) -> str | None:
    """For "Q1" or "Apr", under a title that names the year."""
    heading, first = (
        span.heading,
        next(c.heading for c in span.table.columns.values() if c.heading.month or c.heading.part),
    )
    if heading.part and title.last_year and title.months in (None, _LONGEST):
        span.end, span.heading = None, replace(heading, year=title.last_year)
    elif heading.month and (span.end or (title.year and first.month == 1)):
        last = month_of(span.end) if span.end else (title.year or 0) * 12 + 11
        span.end, span.months = last_day(last - (last - heading.month + 1) % 12), 1
    else:
        return f"which does not say of which year it is; {span.column.setting(f'{span.column.text} 2024')}"
    return None


def _infer_lengths(spans: list[ColumnSpan]) -> None:
    """A column headed only by a date takes its length from the distance between such columns, if that is even."""
    bare = [span for span in spans if span.end and not (span.column.heading.has_span or span.heading.trailing)]
    bare = [span for span in bare if not span.heading.to_date]
    if any(span.column.heading.month for span in bare):  # a column of totals takes no part in their steps
        bare = [span for span in bare if span.column.heading.month or span.column.heading.names_a_period]
    months = sorted({month_of(span.end) for span in bare if span.end})
    steps = {later - earlier for earlier, later in pairwise(months)}
    for span in bare:
        if 1 in steps:
            span.months, span.heading = 1, replace(span.heading, uneven=None)
        elif steps in ({3}, {6}) and len(months) > 2 and span.months in (None, _LONGEST, min(steps) * len(months)):
            span.months, span.heading = min(steps), replace(span.heading, uneven=None)
        elif all(step % 12 == 0 for step in steps):
            span.months, span.guessed = span.months or _LONGEST, not span.months
        elif span.months == _LONGEST:
            span.months = None


def _mark_forecasts(spans: list[ColumnSpan]) -> None:
    """In "2023A, 2024A, 2025", a year that comes after those marked as actual is a forecast."""
    years = [span for span in spans if span.months == _LONGEST and not (span.heading.trailing or span.heading.to_date)]
    last = max((span.heading.last_year or 0 for span in years if span.heading.actual), default=0)
    for span in years:
        if last and (span.heading.last_year or 0) > last and not span.column.mapped:
            span.heading = replace(span.heading, forecast=True)


def _with_totals(table: SheetTable, spans: list[ColumnSpan]) -> list[ColumnSpan]:
    """A column headed "Total" after a run of months or quarters covers them all."""
    totals = [at for at, column in table.columns.items() if re.fullmatch("total|summe|gesamt", column.text, re.I)]
    run = [span for span in spans if span.end and not span.heading.to_date]
    ends = sorted(month_of(span.end) for span in run if span.end)
    lengths = {span.months for span in run} | {later - earlier for earlier, later in pairwise(ends)}
    if len(totals) != 1 or lengths not in ({1}, {3}) or any(span.at == totals[0] for span in spans):
        return spans
    months, at = len(run) * (run[0].months or 0), totals[0]
    if months % 3 or months > _LONGEST or len(run) != len(table.columns) - 1 or len(run) < 2:
        return spans
    heading = Heading(forecast=any(span.heading.forecast for span in run), trailing=months == _LONGEST)
    return [
        *spans,
        ColumnSpan(table, at, table.columns[at], heading, months, max(span.end for span in run if span.end)),
    ]
