"""A company's fiscal years, halves and quarters, worked out from the dates of what it reported."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ...engine.core.periods import Move, NoPeriod, Period, PeriodSpec, Span, period_label
from ...engine.core.remarks import Remark
from ..remarks import CalendarRemark
from .table import ANNUAL_FORMS, Column, Filing

YEAR_DAYS = range(350, 379)
QUARTER_DAYS = range(80, 121)  # 12 to 17 weeks
_HALF_DAYS = range(160, 205)
DAYS_PER_QUARTER = 91.3
_NEAR = 6  # how many days a date that someone asks for may be from the period's end
_YEAR_SLACK, _QUARTER_SLACK = 15, 35  # how many days a year or a quarter may be from where it is expected
_SHORTEST_QUARTER = 75  # days; a date that is nearer to either end of a year divides no quarters
_OFF_QUARTER = 0.3  # of a quarter; a date that is further from a whole number of quarters divides none
_OWN_END_VOTES = 10
_OWN_YEAR_RANKS = dict.fromkeys(ANNUAL_FORMS, 0) | {"10-KT": 2}
_RECENT_REPORTS = 20
# By how many reports the tags for one way of naming years must outnumber those for the other:
_CREDIBLE_LEAD = 3  # to be used without a warning
_DECISIVE_LEAD = 8  # to be used without reading the text


class Naming(NamedTuple):
    by_start: bool  # a year that ends in January or February carries the previous year's number, as at Target
    note: Remark | None = None


class _Year(NamedTuple):
    start: int
    end: int  # expected, for a year that is under way
    reported: bool


def base_name(end: int) -> tuple[int, bool]:
    """The year that a period ending then is named after, and whether companies differ about that."""
    day = date.fromordinal(end - 10)  # 52-week years spill into January
    return day.year, day.month <= 2


def naming(filings: Sequence[Filing], spans: Sequence[Column], wording: Callable[[], bool | None]) -> Naming:
    """Filers mis-tag the year, at times for several reports running. So a slim majority yields to their own words.

    `wording` tells whether the text of the reports names years by their start, where that is known.
    """
    years, votes = _years(filings, spans), []  # a vote is True for naming by the start
    for filing in filings:
        year = next((year for year in years if year.start <= filing.end <= year.end + _NEAR), None)
        if year and filing.fiscal_year and base_name(year.end)[1]:
            votes.append(filing.fiscal_year == base_name(year.end)[0] - 1)
    recent = votes[-_RECENT_REPORTS:]
    lead = recent.count(True) - recent.count(False)
    tagged = lead > 0
    early = [year.end for year in years if base_name(year.end)[1]]
    if not early or abs(lead) >= _DECISIVE_LEAD:
        return Naming(tagged)
    worded, name = wording(), base_name(early[-1])[0]
    month = f"{date.fromordinal(early[-1]):%B %Y}"
    by_tags, otherwise = (name - 1, name) if tagged else (name, name - 1)
    if worded is None and abs(lead) < _CREDIBLE_LEAD:
        return Naming(tagged, CalendarRemark.YEAR_NAME_IN_DOUBT(month=month, name=by_tags, other=otherwise))
    if worded is None or worded == tagged or not lead:
        return Naming(tagged if worded is None else worded)
    return Naming(worded, CalendarRemark.YEAR_NAMED_BY_TEXT(month=month, name=otherwise, other=by_tags))


class Calendar:
    def __init__(
        self, filings: Sequence[Filing], spans: Sequence[Column], by_start: bool, names: Mapping[int, int] | None = None
    ) -> None:
        """`names` gives the fiscal year by end date, where a source states it."""
        self._named: dict[tuple[Span, int, int], Period] = {}
        self._by_end: dict[Span, dict[date, Period]] = {span: {} for span in Span}
        self._year_starts: dict[date, tuple[int, int]] = {}
        self.boundaries: set[int] = set()  # the last day of every quarter, and the day before every year
        self._moved: dict[tuple[Period, Move], Period | NoPeriod] = {}
        votes = _boundary_votes(filings, spans)
        previous: dict[int, int] = {}
        name = 0
        for year in _years(filings, spans):
            base, varies = base_name(year.end)
            name = (names or {}).get(year.end) or max(base - 1 if varies and by_start else base, name + 1)
            boundaries = _boundaries(year, votes)
            self._add_year(name, year, boundaries, previous if previous.get(4) == year.start - 1 else {})
            self.boundaries.update(boundaries.values())
            previous = boundaries
        self._add_unnamed(filings, spans)
        self._ends = {span: sorted(periods) for span, periods in self._by_end.items()}

    def _add_year(self, name: int, year: _Year, boundaries: dict[int, int], previous: dict[int, int]) -> None:
        def add(span: Span, number: int, after: int | None, end: int | None, lengths: range) -> None:
            if after is not None and end is not None and end - after in lengths:
                start, last = date.fromordinal(after + 1), date.fromordinal(end)
                period = Period(period_label(span, name, number), span, start, last, name, number)
                self._named[span, name, number] = self._by_end[span][last] = period
                self._year_starts[last] = (year.start, year.end)

        add(Span.YEAR, 1, boundaries[0], boundaries.get(4), YEAR_DAYS)
        for half in (1, 2):
            add(Span.HALF, half, boundaries.get(2 * half - 2), boundaries.get(2 * half), _HALF_DAYS)
        for quarter in (1, 2, 3, 4):
            end = boundaries.get(quarter)
            add(Span.QUARTER, quarter, boundaries.get(quarter - 1), end, QUARTER_DAYS)
            add(Span.TTM, quarter, boundaries[0] if quarter == 4 else previous.get(quarter), end, YEAR_DAYS)

    def _add_unnamed(self, filings: Sequence[Filing], spans: Iterable[Column]) -> None:
        """Around a changed year-end, some reported periods belong to no fiscal year. Their end date finds them."""
        for column in spans:
            length, end = _days(column.start, column.end), date.fromordinal(column.end)
            yearly = length in YEAR_DAYS and filings[column.filing].base_form != "10-Q"
            span = Span.YEAR if yearly else Span.QUARTER
            if (yearly or length in QUARTER_DAYS) and end not in self._by_end[span]:
                self._by_end[span][end] = Period(f"{span}@{end}", span, date.fromordinal(column.start), end)

    def periods(self, span: Span) -> list[Period]:
        """The named periods of one span, oldest first."""
        return [period for period in self._named.values() if period.span is span]

    def year_around(self, period: Period) -> tuple[int, int]:
        """The first and last day of the fiscal year in which the period ends, as ordinals."""
        return self._year_starts.get(period.end) or (period.end.toordinal() - 364, period.end.toordinal())

    def find(self, asked: PeriodSpec) -> Period | None:
        if asked.calendarized:  # no period of the company's own
            return None
        if asked.end is not None:
            return self._ending_near(asked.span, asked.end, _NEAR)
        if asked.year is None:
            return self._counted_back(asked)
        if not asked.calendar:
            return self._named.get((asked.span, asked.year, asked.number))
        # The fiscal period that overlaps the calendar one most is the one that ends nearest to it.
        end = date(asked.year, 1, 1) + timedelta(round(365 * asked.number / asked.span.numbers) - 1)
        found = self._ending_near(asked.span, end - timedelta(1), 183 // asked.span.numbers)
        return found if found and found.year else None

    def _counted_back(self, asked: PeriodSpec) -> Period | None:
        if not (periods := self.periods(asked.span)):
            return None
        latest, size = periods[-1], asked.span.numbers
        year, position = divmod(latest.year * size + latest.number - 1 - asked.back, size)
        return self._named.get((asked.span, year, position + 1))

    def _ending_near(self, span: Span, day: date, slack: int) -> Period | None:
        ends = self._ends[span]
        position = bisect_left(ends, day)
        nearest = min(ends[max(position - 1, 0) : position + 1], key=lambda end: abs(end - day), default=None)
        return self._by_end[span][nearest] if nearest and abs(nearest - day).days <= slack else None

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        if (period, move) not in self._moved:
            self._moved[period, move] = self._move(period, move)
        return self._moved[period, move]

    def _move(self, period: Period, move: Move) -> Period | NoPeriod:
        if move.to == "opening":
            return self._opening(period, move.count)
        if move.to == "ttm":
            found = period if period.span is Span.YEAR else self._by_end[Span.TTM].get(period.end)
            label = f"the twelve months to {period.end}"
        elif move.to == "years_back":
            found = self._ending_near(period.span, period.end - timedelta(round(365.25 * move.count)), _YEAR_SLACK)
            named = period_label(period.span, period.year - move.count, period.number)
            label = named if period.year else f"the like period {move.count} year(s) before {period.end}"
        else:
            span = Span.TTM if period.span is Span.YEAR else period.span
            found = self._ending_near(
                span, period.end - timedelta(round(DAYS_PER_QUARTER * move.count)), _QUARTER_SLACK
            )
            label = f"the period {move.count} quarter(s) before {period.label}"
        return found or NoPeriod(label, CalendarRemark.PERIOD_OUT_OF_LINE(period=label, other=period.label))

    def _opening(self, period: Period, count: int) -> Period | NoPeriod:
        """The period that ends the day before, `count` times over. If it was not reported, only its end is known."""
        for _ in range(count):
            if period.start is None:
                return NoPeriod(f"before {period.label}", CalendarRemark.PERIOD_START_UNKNOWN(end=period.end))
            end = period.start - timedelta(1)
            period = self._by_end[period.span].get(end) or Period(
                f"the start of {period.label}", period.span, None, end
            )
        return period


def _boundary_votes(filings: Sequence[Filing], spans: Iterable[Column]) -> Counter[int]:
    """Days on which a reported quarter, half or nine months ends or is preceded. A report's own end counts most."""
    votes: Counter[int] = Counter()
    for column in spans:
        if QUARTER_DAYS.start <= _days(column.start, column.end) < YEAR_DAYS.start:
            votes[column.end] += _OWN_END_VOTES if column.end == filings[column.filing].end else 1
            votes[column.start - 1] += 1
    return votes


def _boundaries(year: _Year, votes: Counter[int]) -> dict[int, int]:
    """The last day of each quarter that is known, by its number; 0 is the day before the year."""
    boundaries = {0: year.start - 1} | ({4: year.end} if year.reported else {})
    inside = [day for day in votes if year.start + _SHORTEST_QUARTER <= day <= year.end - _SHORTEST_QUARTER]
    for day in sorted(inside, key=lambda day: (-votes[day], day)):
        quarters = _days(year.start, day) / DAYS_PER_QUARTER
        if abs(quarters - round(quarters)) < _OFF_QUARTER:
            boundaries.setdefault(round(quarters), day)
    return boundaries


def _years(filings: Sequence[Filing], spans: Sequence[Column]) -> list[_Year]:
    """The fiscal years. Of spans that overlap, the one with the lowest rank is taken.

    An annual report's own year has rank 0, a comparative 1, a transition report's own 2, and a year under way 3.
    """
    ranked: list[tuple[int, int, int, _Year]] = []
    for column in spans:
        filing, length = filings[column.filing], _days(column.start, column.end)
        own, form = column.end == filing.end, filing.base_form
        if length in YEAR_DAYS and form not in ("10-Q", "10-QT"):
            rank = _OWN_YEAR_RANKS.get(form, 1) if own else 1
            ranked.append((rank, column.filing, -column.end, _Year(column.start, column.end, True)))
        elif length < YEAR_DAYS.start and (own or not form) and form in ("10-Q", "6-K", ""):
            ranked.append((3, -length, -column.end, _Year(column.start, column.start + 364, False)))
    transitions = [
        column.end
        for column in spans
        if filings[column.filing].base_form in ("10-KT", "10-QT") and column.end == filings[column.filing].end
    ]
    years: list[_Year] = []
    for *_, year in sorted(set(ranked)):
        cut_short = not year.reported and any(year.start < end < year.end - _YEAR_SLACK for end in transitions)
        overlaps = (min(year.end, other.end) - max(year.start, other.start) for other in years)
        if not cut_short and all(days < _YEAR_SLACK for days in overlaps):
            years.append(year)
    return sorted(years)


def _days(start: int, end: int) -> int:
    return end - start + 1
