"""Gives every column its first and last day, from all that a company's headings and titles say together."""

from calendar import month_name, monthrange
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from msgspec import Struct

from ....engine.core.remarks import Remark
from ..remarks import SheetNote
from ..words.headings import Heading, parse_heading
from .tables import SheetColumn, SheetTable

_DAY = timedelta(1)
_SPILL_DAYS = 10  # a year of 52 or 53 weeks may end this far into the month after its own
_SHORTEST_MONTH = 28
_SURE_VOTE = 1000  # a column of known length outweighs any number whose length is guessed
_SETTLE = "say which period it is under headings in a mapping file"


class Dated(Struct, frozen=True):
    start: date
    end: date
    year: tuple[int, date, date]  # the fiscal year that it falls in: its name, first day and last day
    notes: tuple[Remark, ...]
    no_flows: str | None  # why only balances can be taken from it
    forecast: bool


class _Draft(Struct):
    """What a column's own table says of its period."""

    table: SheetTable
    at: int
    column: SheetColumn
    months: int | None
    end: date | None
    guessed: bool = False  # its length is taken to be a year for want of any other sign


def _month_of(day: date) -> int:
    """The month that a period ending on this day closes, counted from year 0."""
    day -= timedelta(_SPILL_DAYS)
    return day.year * 12 + day.month - 1


def _last_day(month: int) -> date:
    year, number = month // 12, month % 12 + 1
    return date(year, number, monthrange(year, number)[1])


def _leave_unread(table: SheetTable, column: SheetColumn, why: str) -> None:
    table.unread.append((column.cell, f'has the heading "{column.text}", {why}'))


class Dating:
    def __init__(self, tables: Sequence[SheetTable], year_end: str | None) -> None:
        """`year_end` is from a mapping file. Columns that cannot be dated join their table's `unread`."""
        self._drafts: list[_Draft] = []
        orders: dict[str, set[str]] = {}
        for table in tables:
            found = orders.setdefault(table.sheet.file, set())
            found.update(column.heading.order for column in table.columns.values() if column.heading.order)
        for table in tables:
            found = orders[table.sheet.file]
            given = table.mapping.date_order
            self._draft(table, given or (min(found) if len(found) == 1 else None), settled=bool(given))
        self._ends = {_month_of(draft.end): draft.end for draft in reversed(self._drafts) if draft.end}
        self._shift = 0  # 1 where the year that ends early in 2024 is called 2023
        self._fixed_day: int | None = None  # where years end within a month, as on 5 April
        self._assumed = False  # nothing shows the year-end
        self._year_end = self._find_year_end(parse_heading(year_end) if year_end else None, tables)
        self.columns: dict[tuple[SheetTable, int], Dated] = {}
        for draft in sorted(self._drafts, key=lambda draft: (-(draft.months or 0), -self._end_month(draft))):
            self._date(draft)

    def _draft(self, table: SheetTable, order: str | None, *, settled: bool) -> None:
        drafts, title = [], table.period
        whole_dates = [column.heading.ends for column in table.columns.values() if column.heading.ends]
        all_firsts = not settled and all(any(day.day == 1 for day in days) for days in whole_dates)
        for at, column in table.columns.items():
            heading, ends, why = column.heading, column.heading.ends, None
            end = ends[-1 if order == "mdy" else 0] if ends else None
            if heading.rolling:
                why = "which is not a fiscal period"
            elif len(ends) > 1 and not order:
                readings = " or ".join(f"{day.day} {day:%B %Y}" for day in ends)
                why = f"which is ambiguous: {readings}; set date_order (dmy or mdy) in a mapping file"
            elif end and all_firsts and end.day == 1 and not (heading.year or heading.months):
                why = f"which is ambiguous: the first of a month could start the period or end it; {_SETTLE}"
            if why:
                _leave_unread(table, column, why)
                continue
            if heading.end_year and heading.month and not end:
                end = _last_day(heading.end_year * 12 + heading.month - 1)
            months = heading.months
            if not months and (end or title.ends or title.month):
                months = title.months
            if not (months or end):
                months = 12
            drafts.append(_Draft(table, at, column, months, end))
        self._infer_lengths(table, drafts)
        self._drafts += drafts

    def _infer_lengths(self, table: SheetTable, drafts: list[_Draft]) -> None:
        """A column headed only by a date takes its length from the distance between such columns, if that is even."""
        bare = [draft for draft in drafts if draft.end and not draft.column.heading.months]
        months = sorted({_month_of(draft.end) for draft in bare if draft.end})
        steps = {later - earlier for earlier, later in pairwise(months)}
        for draft in bare:
            if 1 in steps:
                table.unread.append((draft.column.cell, f'has the heading "{draft.column.text}": months are not read'))
                drafts.remove(draft)
            elif steps in ({3}, {6}) and len(months) > 2 and draft.months in (None, 12):
                draft.months = min(steps)
            elif all(step % 12 == 0 for step in steps):
                draft.months, draft.guessed = draft.months or 12, not draft.months
            elif draft.months == 12:
                draft.months = None

    def _find_year_end(self, given: Heading | None, tables: Sequence[SheetTable]) -> int:
        """The month in which fiscal years end, from 0 for January. It also learns how the years are named."""
        votes: Counter[int] = Counter()
        for draft in sorted(self._drafts, key=lambda draft: draft.end or date.min, reverse=True):
            heading = draft.column.heading
            if draft.end and draft.months and (draft.months == 12 or heading.part):
                closes = _month_of(draft.end) + 12 - draft.months * (heading.part or 1)
                votes[closes % 12] += 1 if draft.guessed else _SURE_VOTE
                if heading.year and abs(closes // 12 - heading.year) <= 1:
                    self._shift = closes // 12 - heading.year
        titles = (table.period for table in tables)
        said = given or next((title for title in titles if title.months == 12 and (title.ends or title.month)), None)
        if said and (given or max(votes.values(), default=0) < _SURE_VOTE):
            month, day = (said.ends[0].month, said.ends[0].day) if said.ends else (said.month or 12, said.day)
            if day and day < _SHORTEST_MONTH:
                self._fixed_day = day
            if said.ends:
                self._ends.setdefault(_month_of(said.ends[0]), said.ends[0])
                named = max((draft.column.heading.year or 0 for draft in self._drafts), default=0)
                self._shift = int(month <= 2 and named == _month_of(said.ends[0]) // 12 - 1)
            return (month - 1 - (day is not None and day <= _SPILL_DAYS)) % 12
        self._assumed = not votes
        return votes.most_common(1)[0][0] if votes else 11

    def _end_month(self, draft: _Draft) -> int:
        if draft.end:
            return _month_of(draft.end)
        heading = draft.column.heading
        opens = ((heading.year or 0) + self._shift - 1) * 12 + self._year_end
        return opens + (draft.months or 12) * (heading.part or 1)

    def _boundary(self, month: int, known: int | None = None) -> date:
        """The day on which a month's periods end. Next to a year counted in weeks, it is whole weeks away."""
        if month not in self._ends:
            near = self._ends.get(known or 0)
            if self._fixed_day and month % 12 == self._year_end:
                self._ends[month] = _last_day(month + (self._fixed_day <= _SPILL_DAYS)).replace(day=self._fixed_day)
            elif known and near and near != _last_day(known) and not self._fixed_day:
                self._ends[month] = near + timedelta(weeks=13 * (month - known) // 3)
            else:
                self._ends[month] = _last_day(month)
        return self._ends[month]

    def _date(self, draft: _Draft) -> None:
        month, column, months, no_flows = self._end_month(draft), draft.column, draft.months, None
        into_year = (month - self._year_end - 1) % 12 + 1
        if not months or (draft.guessed and into_year != 12):
            months = 12 if into_year == 12 else 3
            why = f"which is ambiguous: it does not show how long the period is; {_SETTLE}"
            no_flows = f'is under "{column.text}", {why}'
        if months != 12 and into_year % 3:
            why = f"which ends no quarter of a year to {month_name[self._year_end + 1]}; set year_end in a mapping file"
            _leave_unread(draft.table, column, why)
            return
        if not (draft.end or column.heading.months or months == 12):
            why = f"which is ambiguous: the title speaks of {months} months; {_SETTLE}"
            _leave_unread(draft.table, column, why)
            return
        closes = month if months == 12 else month + 12 - into_year
        end, start = self._boundary(month), self._boundary(month - months, month) + _DAY
        year = (closes // 12 - self._shift, self._boundary(closes - 12, month) + _DAY, self._boundary(closes, month))
        notes = []
        if self._assumed:
            notes.append(SheetNote.SHEET_YEAR_END_ASSUMED())
        if draft.guessed and len(draft.table.columns) == 1:
            notes.append(SheetNote.SHEET_WHOLE_YEAR_ASSUMED(heading=column.text))
        forecast = bool(column.heading.forecast)
        if forecast:
            notes.append(SheetNote.SHEET_FORECAST(heading=column.text))
        self.columns[draft.table, draft.at] = Dated(start, end, year, tuple(notes), no_flows, forecast)
