"""A company's fiscal years, halves and quarters, worked out from the dates of what it reported."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from ...engine.core.periods import Move, NoPeriod, Period, PeriodSpec, Span, period_label
from ...engine.core.remarks import Remark
from ..remarks import CalendarRemark
from .table import ANNUAL_FORMS, Column, Dates, Filing

YEAR_DAYS = range(350, 379)
QUARTER_DAYS = range(80, 121)  # 12 to 17 weeks
_HALF_DAYS = range(160, 205)
_LENGTHS = {Span.QUARTER: QUARTER_DAYS, Span.HALF: _HALF_DAYS}
_SPANS = (Span.YEAR, Span.QUARTER, Span.TTM, Span.HALF)
_YEARS_KEPT = 1024  # one company's calendars at different dates have most of their years in common
DAYS_PER_QUARTER = 91.3
_NINE_MONTHS = 290  # days; twelve months that end within a year may need this much more of the year before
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


# The day before a year and the last day of each of its quarters, where they are known.
_Boundaries: TypeAlias = tuple[int | None, ...]
_NO_BOUNDARIES = (None,) * 5


def base_name(end: int) -> tuple[int, bool]:
    """The year that a period ending then is named after, and whether companies differ about that."""
    day = date.fromordinal(end - 10)  # 52-week years spill into January
    return day.year, day.month <= 2


def naming(filings: Sequence[Filing], spans: "ReportedSpans", wording: Callable[[], bool | None]) -> Naming:
    """Filers mis-tag the year, at times for several reports running. So a slim majority yields to their own words.

    `wording` tells whether the text of the reports names years by their start, where that is known.
    """
    years, votes = spans.years(len(filings)), []  # a vote is True for naming by the start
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


class ReportedSpans:
    """What the dates of a company's reports say of its calendar, sorted once for any number of filings `known`."""

    def __init__(self, filings: Sequence[Filing], spans: Sequence[Column]) -> None:
        self.filings = len(filings)
        self._claims: list[tuple[tuple[int, int, int], _Year, int]] = []  # a rank, a year and the filing that shows it
        self._transitions: list[Column] = []
        self._votes: dict[int, list[tuple[int, int]]] = {}  # by day, filings and their weights
        self._shown: dict[Span, dict[int, list[Column]]] = {span: {} for span in Span}  # by last day
        for column in spans:
            self._add(column, filings[column.filing])
        self._claims.sort()
        self._days_voted, self._ends = sorted(self._votes), {span: sorted(ends) for span, ends in self._shown.items()}

    def _add(self, column: Column, filing: Filing) -> None:
        """An annual report's own year has rank 0, a comparative 1, a transition report's own 2, a year under way 3.

        A day gets votes where a quarter, half or nine months ends or is preceded. A report's own end counts most.
        """
        number, start, end = column.filing, column.start, column.end
        length, own, form = _days(start, end), end == filing.end, filing.base_form
        if length in YEAR_DAYS and form not in ("10-Q", "10-QT"):
            rank = _OWN_YEAR_RANKS.get(form, 1) if own else 1
            self._claims.append(((rank, number, -end), _Year(start, end, True), number))
        elif length < YEAR_DAYS.start and (own or not form) and form in ("10-Q", "6-K", ""):
            self._claims.append(((3, -length, -end), _Year(start, start + 364, False), number))
        if own and form in ("10-KT", "10-QT"):
            self._transitions.append(column)
        if QUARTER_DAYS.start <= length < YEAR_DAYS.start:
            self._votes.setdefault(end, []).append((number, _OWN_END_VOTES if own else 1))
            self._votes.setdefault(start - 1, []).append((number, 1))
        if length in QUARTER_DAYS or (length in YEAR_DAYS and form != "10-Q"):
            self._shown[Span.YEAR if length in YEAR_DAYS else Span.QUARTER].setdefault(end, []).append(column)

    def years(self, known: int) -> list[_Year]:
        """The fiscal years, in order. Of spans that overlap, the one with the lowest rank is taken."""
        transitions, years = [column.end for column in self._transitions if column.filing < known], list[_Year]()
        for year in dict.fromkeys([year for _, year, filing in self._claims if filing < known]):
            start, end, reported = year
            place = bisect_left(years, year)
            overlaps_earlier = place > 0 and years[place - 1].end - start >= _YEAR_SLACK
            if overlaps_earlier or (place < len(years) and end - years[place].start >= _YEAR_SLACK):
                continue
            if reported or not any(start < cut < end - _YEAR_SLACK for cut in transitions):
                years.insert(place, year)
        return years

    def boundaries(self, year: _Year, known: int) -> _Boundaries:
        found = {0: year.start - 1} | ({4: year.end} if year.reported else {})
        inside = _within(self._days_voted, year.start + _SHORTEST_QUARTER, year.end - _SHORTEST_QUARTER)
        against = [(-sum([weight for filing, weight in self._votes[day] if filing < known]), day) for day in inside]
        for votes, day in sorted(against):
            quarters = _days(year.start, day) / DAYS_PER_QUARTER
            if votes and abs(quarters - round(quarters)) < _OFF_QUARTER:
                found.setdefault(round(quarters), day)
        return tuple(map(found.get, range(5)))

    def ending(self, span: Span, first: int, last: int, known: int) -> Iterator[Column]:
        """The first year or quarter to be shown as ending on each of those days."""
        for end in _within(self._ends[span], first, last):
            yield from [column for column in self._shown[span][end] if column.filing < known][:1]


class Calendar:
    """A request seldom needs more than a few years, so each is divided into its periods only when it is asked for."""

    def __init__(
        self, spans: ReportedSpans, by_start: bool, names: Mapping[int, int] | None = None, known: int | None = None
    ) -> None:
        """As the first `known` filings show it. `names` gives the fiscal year by end date, where a source states it."""
        self._spans, self._known = spans, spans.filings if known is None else known
        self._years, self._names, name = spans.years(self._known), list[int](), 0
        for year in self._years:
            base, varies = base_name(year.end)
            name = (names or {}).get(year.end) or max(base - 1 if varies and by_start else base, name + 1)
            self._names.append(name)
        self._starts, self._ends = [year.start for year in self._years], [year.end for year in self._years]
        self._divided: dict[int, _Boundaries] = {}
        self._around: dict[Period, list[Dates]] = {}
        self._found: dict[PeriodSpec, Period] = {}
        self._moved: dict[tuple[Period, Move], Period | NoPeriod] = {}

    def _boundaries(self, place: int) -> _Boundaries:
        if place not in self._divided:
            self._divided[place] = self._spans.boundaries(self._years[place], self._known)
        return self._divided[place]

    def _periods(self, place: int, span: Span) -> Sequence[Period]:
        """Those that end in one of the years."""
        follows = span is Span.TTM and place > 0 and self._ends[place - 1] == self._starts[place] - 1
        previous = self._boundaries(place - 1) if follows and self._years[place - 1].reported else _NO_BOUNDARIES
        return _periods_of(span, self._names[place], self._boundaries(place), previous)

    def _places(self, first: int, last: int) -> range:
        """Of the years that hold any of those days."""
        return range(bisect_left(self._ends, first), bisect_right(self._starts, last))

    def periods(self, span: Span) -> list[Period]:
        """The named periods of one span, oldest first."""
        periods = (period for place in range(len(self._years)) for period in self._periods(place, span))
        return list({period.label: period for period in periods}.values())

    def boundaries(self, first: int, last: int) -> list[int]:
        """Those of the days that end a quarter or precede a year, in order."""
        days = {day for place in self._places(first, last + 1) for day in self._boundaries(place)}
        return sorted(day for day in days if day and first <= day <= last)

    def year_around(self, period: Period) -> tuple[int, int]:
        """The first and last day of the fiscal year in which the period ends, as ordinals."""
        end = period.end.toordinal()
        for place in reversed(self._places(end, end)):
            if any(each.end == period.end for span in _SPANS for each in self._periods(place, span)):
                return self._starts[place], self._ends[place]
        return end - 364, end

    def spans_around(self, period: Period) -> list[Dates]:
        """Those near the period that run from one boundary of a quarter to another, so that they may add up to it."""
        if (spans := self._around.get(period)) is None:
            first, last = self.year_around(period)
            first = min(first, (period.start or period.end).toordinal())
            first -= _NINE_MONTHS if period.span is Span.TTM and period.number < 4 else 0
            pairs = combinations(self.boundaries(first - 1, last), 2)
            spans = self._around[period] = [(before + 1, end) for before, end in pairs]
        return spans

    def find(self, asked: PeriodSpec) -> Period | None:
        if (found := self._found.get(asked)) is None and (found := self._find(asked)):
            self._found[asked] = found
        return found

    def _find(self, asked: PeriodSpec) -> Period | None:
        if asked.calendarized:  # no period of the company's own
            return None
        if asked.end is not None:
            return self._ending_near(asked.span, asked.end, _NEAR)
        if asked.year is None:
            return self._counted_back(asked)
        if not asked.calendar:
            return self._named(asked.span, asked.year, asked.number)
        # The fiscal period that overlaps the calendar one most is the one that ends nearest to it.
        end = date(asked.year, 1, 1) + timedelta(round(365 * asked.number / asked.span.numbers) - 1)
        found = self._ending_near(asked.span, end - timedelta(1), 183 // asked.span.numbers)
        return found if found and found.year else None

    def _named(self, span: Span, year: int, number: int) -> Period | None:
        places = [place for place, name in enumerate(self._names) if name == year]
        periods = (period for place in reversed(places) for period in self._periods(place, span))
        return next((period for period in periods if period.number == number), None)

    def _counted_back(self, asked: PeriodSpec) -> Period | None:
        newest_first = (self._periods(place, asked.span) for place in reversed(range(len(self._years))))
        if (periods := next(filter(None, newest_first), None)) is None:
            return None
        latest = periods[-1]
        year, number = asked.span.counted_back(latest.year, latest.number, asked.back)
        return self._named(asked.span, year, number) if asked.back else latest

    def _ending_near(self, span: Span, day: date, slack: int = 0) -> Period | None:
        """Around a changed year-end, some reported periods belong to no fiscal year. Their end date finds them."""
        first, last = day.toordinal() - slack, day.toordinal() + slack
        named = (period for place in self._places(first, last) for period in self._periods(place, span))
        near = {period.end: period for period in named if abs(period.end - day).days <= slack}
        if day in near:
            return near[day]
        for column in self._spans.ending(span, first, last, self._known):
            if (end := date.fromordinal(column.end)) not in near:
                near[end] = Period(f"{span}@{end}", span, date.fromordinal(column.start), end)
        return near[min(near, key=lambda end: (abs(end - day), end))] if near else None

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        if (moved := self._moved.get((period, move))) is None:
            moved = self._moved[period, move] = self._move(period, move)
        return moved

    def _move(self, period: Period, move: Move) -> Period | NoPeriod:
        if move.to == "opening":
            return self._opening(period, move.count)
        if move.to == "ttm":
            found = period if period.span is Span.YEAR else self._ending_near(Span.TTM, period.end)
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
            period = self._ending_near(period.span, end) or Period(
                f"the start of {period.label}", period.span, None, end
            )
        return period


@lru_cache(_YEARS_KEPT)
def _periods_of(span: Span, name: int, boundaries: _Boundaries, previous: _Boundaries) -> tuple[Period, ...]:
    """The periods of one span that end in a fiscal year. `previous` has the boundaries of the year just before it."""
    step, lengths = 4 // span.numbers, _LENGTHS.get(span, YEAR_DAYS)
    befores = (*previous[1:4], boundaries[0]) if span is Span.TTM else boundaries[:-1:step]
    periods = []
    for number, (before, end) in enumerate(zip(befores, boundaries[step::step], strict=True), 1):
        if before is not None and end is not None and end - before in lengths:
            start, last = date.fromordinal(before + 1), date.fromordinal(end)
            periods.append(Period(period_label(span, name, number), span, start, last, name, number))
    return tuple(periods)


def _within(days: list[int], first: int, last: int) -> list[int]:
    return days[bisect_left(days, first) : bisect_right(days, last)]


def _days(start: int, end: int) -> int:
    return end - start + 1
