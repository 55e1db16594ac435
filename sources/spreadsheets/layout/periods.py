"""Gives every column its first and last day, from all that a company's headings and titles say together."""

from calendar import month_name
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ....engine.core.remarks import Remark
from ..remarks import SheetNote
from ..words.headings import Heading, parse_heading
from .spans import SPILL_DAYS, ColumnSpan, last_day, month_of, spans_of
from .tables import SheetTable

_DAY = timedelta(1)
_SHORTEST_MONTH = 28
_SURE_VOTE = 1000  # a column of known length outweighs any number whose length is guessed
_PART_YEARS = range(4, 12)  # lengths that are most often counted from the start of a year

NamedYear: TypeAlias = tuple[int, date, date]  # its name, first day and last day


class Dated(Struct, frozen=True):
    start: date
    end: date
    months: int
    years: tuple[NamedYear, ...]  # the fiscal years that it falls in
    quarter: tuple[date, date]  # the first and last day of the fiscal quarter that it ends in
    notes: tuple[Remark, ...]
    no_flows: str | None  # why only balances can be taken from it
    forecast: bool


class Dating:
    def __init__(self, tables: Sequence[SheetTable], year_end: str | None) -> None:
        """`year_end` is from a mapping file. Columns that cannot be dated join their table's `unread`."""
        self._spans: list[ColumnSpan] = []
        orders: dict[str, set[str]] = {}
        for table in tables:
            headings = (table.period, *(column.heading for column in table.columns.values()))
            orders.setdefault(table.sheet.file, set()).update(heading.order for heading in headings if heading.order)
        for table in tables:
            found, given = orders[table.sheet.file], table.mapping.date_order
            self._spans += spans_of(table, given or (min(found) if len(found) == 1 else None), settled=bool(given))
        self._mark_trailing()
        self._ends = {month_of(span.end): span.end for span in reversed(self._spans) if span.end}
        self._shift = 0  # 1 where the year that ends early in 2024 is called 2023
        self._fixed_day: int | None = None  # where years end within a month, as on 5 April
        self._assumed: Remark | None = None  # set if nothing states the year-end
        self._year_end = self._find_year_end(parse_heading(year_end) if year_end else None, tables)
        self.columns: dict[tuple[SheetTable, int], Dated] = {}
        for span in sorted(self._spans, key=lambda span: (-(span.months or 0), -self._end_month(span))):
            if why := self._date(span):
                span.table.leave_unread(span.column, why)

    def _mark_trailing(self) -> None:
        """The latest twelve months are no fiscal year if they overlap the one before."""
        yearly = [(month_of(span.end), span) for span in self._spans if span.end and span.months == 12]
        months = sorted({month for month, span in yearly if not (span.guessed or span.heading.trailing)})
        if len(months) > 1 and months[-1] - months[-2] < 12:
            for month, span in yearly:
                span.heading = replace(span.heading, trailing=True) if month == months[-1] else span.heading

    def _find_year_end(self, given: Heading | None, tables: Sequence[SheetTable]) -> int:
        """The month in which fiscal years end, from 0 for January. It also learns how the years are named."""
        votes = self._votes()
        titles = (table.period for table in tables if table.period.months == 12 and not table.period.trailing)
        said = given or next((title for title in titles if title.ends or title.month), None)
        if said and (given or max(votes.values(), default=0) < _SURE_VOTE):
            month, day = (said.ends[0].month, said.ends[0].day) if said.ends else (said.month or 12, said.day)
            if day and day < _SHORTEST_MONTH:
                self._fixed_day = day
            if said.ends:
                self._ends.setdefault(month_of(said.ends[0]), said.ends[0])
                named = max((span.heading.year or 0 for span in self._spans), default=0)
                self._shift = int(month <= 2 and named == month_of(said.ends[0]) // 12 - 1)
            return (month - 1 - (day is not None and day <= SPILL_DAYS)) % 12
        if votes:
            return votes.most_common(1)[0][0]
        if (likely := self._likely_year_end()) is None:
            self._assumed = SheetNote.SHEET_YEAR_END_ASSUMED()
            return 11
        self._assumed = SheetNote.SHEET_YEAR_END_INFERRED(month=month_name[likely + 1])
        return likely

    def _votes(self) -> Counter[int]:
        votes: Counter[int] = Counter()
        for span in sorted(self._spans, key=lambda span: span.end or date.min, reverse=True):
            heading = span.heading
            counts_from_start = span.months == 12 or heading.part or heading.to_date
            if span.end and span.months and counts_from_start and not (heading.trailing or self._is_interim(span)):
                closes = month_of(span.end) + 12 - span.months * (heading.part or 1)
                votes[closes % 12] += 1 if span.guessed else _SURE_VOTE
                if heading.year and abs(closes // 12 - heading.year) <= 1:
                    self._shift = closes // 12 - heading.year
        return votes

    def _is_interim(self, span: ColumnSpan) -> bool:
        """Whether a bare date is rather that of a balance sheet which comes with part of a year."""
        if not span.guessed:
            return False
        beside = [other for other in self._spans if other.end == span.end and other.months and other.months < 12]
        is_alone = len(span.table.columns) == 1
        return bool(span.heading.uneven) or any(is_alone or other.months in _PART_YEARS for other in beside)

    def _likely_year_end(self) -> int | None:
        """Part of a year most often starts with the year, and whole years of months most often end with one."""
        dated = [(month_of(span.end), span.months) for span in self._spans if span.end and span.months]
        if closes := [month - months for month, months in dated if months in _PART_YEARS]:
            return max(closes) % 12
        run = sorted({month for month, months in dated if months == 1})
        return run[-1] % 12 if run and len(run) % 12 == 0 and run[-1] - run[0] == len(run) - 1 else None

    def _end_month(self, span: ColumnSpan) -> int:
        if span.end:
            return month_of(span.end)
        heading = span.heading
        opens = ((heading.year or 0) + self._shift - 1) * 12 + self._year_end
        length = 3 if heading.trailing and heading.part else span.months or 12  # "LTM Q2" ends with that quarter
        return opens + length * (heading.part or 1)

    def _boundary(self, month: int, known: int | None = None) -> date:
        """The day on which a month's periods end. Next to a year counted in weeks, it is whole weeks away."""
        if month not in self._ends:
            near = self._ends.get(known or 0)
            if self._fixed_day and month % 12 == self._year_end:
                self._ends[month] = last_day(month + (self._fixed_day <= SPILL_DAYS)).replace(day=self._fixed_day)
            elif known and near and near != last_day(known) and not self._fixed_day:
                self._ends[month] = near + timedelta(weeks=13 * (month - known) // 3)
            else:
                self._ends[month] = last_day(month)
        return self._ends[month]

    def _date(self, span: ColumnSpan) -> str | None:
        """Gives the reason if the column is not read at all."""
        month, column, heading = self._end_month(span), span.column, span.heading
        into_year = (month - self._year_end - 1) % 12 + 1
        months, why = self._length(span, into_year)
        no_flows = why and f'is under "{column.text or column.cell.text}", {why}'
        is_year = months == 12 and not heading.trailing
        if span.borrowed and span.guessed and into_year != 12:
            return f"which could be a year before the title's date, or the last year-end; {column.setting()}"
        if months != 1 and not is_year and into_year % 3:
            length = f"covers {span.months} months and " if span.months else ""
            year = f"a year to {month_name[self._year_end + 1]}"
            return f"which {length}ends no quarter of {year}; if years end otherwise, set year_end in a mapping file"
        closes = month if is_year else month + 12 - into_year
        end, start = self._boundary(month), self._boundary(month - months, month) + _DAY
        years = [self._year(closes - 12, month)] if month - months < closes - 12 else []
        quarter = month + (-into_year) % 3
        bounds = (
            (self._boundary(quarter - 3, month) + _DAY, self._boundary(quarter, month)) if months == 1 else (start, end)
        )
        notes = [self._assumed] if self._assumed else []
        if span.guessed and len(span.table.columns) == 1:
            notes.append(SheetNote.SHEET_WHOLE_YEAR_ASSUMED(heading=column.text or column.cell.text))
        if heading.forecast:
            notes.append(SheetNote.SHEET_FORECAST(heading=column.text))
        years.append(self._year(closes, month))
        dated = Dated(start, end, months, tuple(years), bounds, tuple(notes), no_flows, bool(heading.forecast))
        self.columns[span.table, span.at] = dated
        return None

    def _length(self, span: ColumnSpan, into_year: int) -> tuple[int, str | None]:
        """Its months. If they do not serve for flows, those of the period that its balances close, and the reason."""
        months, heading = span.months, span.heading
        if heading.to_date and not months and self._knows_years():
            months = into_year
        if heading.uneven:
            why = "which speaks of a span that is not plainly a year, a half, a quarter or a month"
        elif not months or (span.guessed and into_year != 12):
            why = "which is ambiguous: it does not show how long the period is"
        elif months > 12 or (months > 1 and months % 3):
            why = f"which covers {months} months, and so is no fiscal period"
        else:
            return months, None
        is_yearly = into_year == 12 or not span.end
        return 12 if is_yearly else 3, f"{why}; {span.column.setting()}"

    def _knows_years(self) -> bool:
        """Whether the start of a year to date is stated, or at least assumed for other columns as well."""
        return not self._assumed or any(span.months == 12 and not span.end for span in self._spans)

    def _year(self, closes: int, known: int) -> NamedYear:
        return closes // 12 - self._shift, self._boundary(closes - 12, known) + _DAY, self._boundary(closes, known)
