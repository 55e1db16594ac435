"""Calendar years for a company of any fiscal year, from the periods that it reported."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal, localcontext
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ..engine.core.ledger import Leaf, Ledger, Overlay, Source, Wanted
from ..engine.core.periods import LATEST, AsOf, Move, NoPeriod, Period, PeriodSpec, Span, add_months
from ..engine.core.remarks import Remark, Wording
from ..engine.core.units import Unit
from ..engine.core.values import EXACT, OriginCode, Value, missing, spread
from ..engine.language.definitions import Kind
from .overlay import statements_of

_DAY = timedelta(1)
_FINEST_FIRST = (Span.QUARTER, Span.HALF, Span.YEAR)


class CalendarYearRemark(Wording):
    CALENDAR_YEAR_NOT_COVERED = (
        "the periods that {company} had reported{by} do not cover {start} to {end}{extent}; "
        "CY{year} is the fiscal year that overlaps it most"
    )
    CALENDAR_YEAR_SUMMED = "{subject} for {period} is derived, from its quarters"
    CALENDAR_YEAR_ESTIMATED = "{subject} for {period} is an estimate, weighted by days from the {parts} around it"
    CALENDAR_YEAR_CURRENCIES = "{subject} is reported in more than one currency during {period}"


class CalendarYear(Period, frozen=True):
    """Twelve months to the end of a calendar quarter, which is 31 December unless a time tool moved it."""

    @classmethod
    def ending(cls, year: int, months_back: int = 0) -> "CalendarYear":
        end = add_months(date(year, 12, 31), -months_back)
        label = f"CAL{end.year}" if end.month == 12 else f"the twelve months to {end}"
        return cls(label, Span.YEAR, add_months(end, -12) + _DAY, end, end.year)


class _Share(Struct, frozen=True):
    """A reported period, whose figure counts for so many days out of so many."""

    period: Period
    days: int = 1
    out_of: int = 1

    def __str__(self) -> str:
        return self.period.label if self.days == self.out_of else f"{self.period.label} x {self.days}/{self.out_of}"


class CalendarYearSource:
    """Any source, with calendar years among its periods."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def open(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> Ledger:
        if not any(asked.calendarized for asked in periods):
            return self._source.open(company, periods, as_of)
        return CalendarYearLedger(self._source.open(company, self.fiscal(company, periods, as_of), as_of))

    def fiscal(self, company: str, periods: Sequence[PeriodSpec], as_of: AsOf) -> list[PeriodSpec]:
        """With the reported periods in place of each calendar year, so that the last of them sets the vantage."""
        ledger = CalendarYearLedger(self._source.open(company, [LATEST], as_of or "latest"))
        found: list[PeriodSpec] = []
        for asked in periods:
            if asked.calendarized and asked.year:
                found += (PeriodSpec(part.span, end=part.end) for part in ledger.cover(CalendarYear.ending(asked.year)))
            else:
                found.append(asked)
        return found


class CalendarYearLedger(Overlay):
    def __init__(self, below: Ledger) -> None:
        super().__init__(below)
        statements = statements_of(below)
        self._calendar, self._rules = statements.calendar, statements.history.rulebook.rules
        self.cover = cache(self._cover)

    def period(self, asked: PeriodSpec) -> Period | NoPeriod:
        if not (asked.calendarized and asked.year):
            return self.below.period(asked)
        year = CalendarYear.ending(asked.year)
        return year if self.cover(year) else NoPeriod(year.label, self._not_covered(year))

    def move(self, period: Period, move: Move) -> Period | NoPeriod:
        if not isinstance(period, CalendarYear):
            return self.below.move(period, move)
        months = move.count * {"ttm": 0, "quarters_back": 3}.get(move.to, 12)
        return CalendarYear.ending(period.year, 12 - period.end.month + months)

    def read(self, leaf: Leaf, period: Period) -> Value:
        if not isinstance(period, CalendarYear):
            return self.below.read(leaf, period)
        # Together, since a recast may lie between its quarters.
        return self.read_together([(leaf, period)], [])[leaf, period]

    def read_together(self, wanted: Collection[Wanted], compared: Collection[Wanted]) -> dict[Wanted, Value]:
        shares = {each: self._shares(*each) for each in wanted}

        def reported(reads: Iterable[Wanted]) -> Mapping[Wanted, None]:
            return {(leaf, share.period): None for leaf, period in reads for share in shares[leaf, period]}

        # Periods on different bases can no more be added up than compared.
        added = [each for each, own in shares.items() if len(own) > 1 and self._kind(*each) is not Kind.BALANCE]
        read = super().read_together(reported(wanted), reported([*compared, *added]))
        return {
            (leaf, period): self._combined(leaf, period, own, [read[leaf, share.period] for share in own])
            for (leaf, period), own in shares.items()
        }

    def suggest(self, leaf: Leaf, period: Period) -> Remark | None:
        return None if isinstance(period, CalendarYear) else super().suggest(leaf, period)

    def _cover(self, year: Period) -> list[Period]:
        """The shortest reported periods that hold every day of the year between them, or none."""
        for span in _FINEST_FIRST:
            parts = [part for part in self._calendar.periods(span) if _shared_days(part, year)]
            if sum(_shared_days(part, year) for part in parts) == _days(year):
                return parts
        return []

    def _shares(self, leaf: Leaf, period: Period) -> list[_Share]:
        """What a figure is made of. There is nothing if the company has not reported enough."""
        if not isinstance(period, CalendarYear):
            return [_Share(period)]
        if (kind := self._kind(leaf, period)) is Kind.BALANCE:
            return self._around(period.end)
        if whole := self._reported_whole(period):
            return [_Share(whole)]
        return [
            _Share(part, _shared_days(part, period), _days(period if kind is Kind.AVERAGE else part))
            for part in self.cover(period)
        ]

    def _kind(self, leaf: Leaf, year: Period) -> Kind:
        if leaf.tool in ("metric", "segment"):
            return self._rules[leaf.name].metric.kind
        # A raw concept or a printed line shows what it is only once it has been read.
        figures = (self.below.read(leaf, part).input for part in self.cover(year) or self._holding(year.end))
        if (figure := next(filter(None, figures), None)) and figure.start is None:
            return Kind.BALANCE
        return Kind.FLOW if leaf.unit in (Unit.MONEY, Unit.MONEY_PER_SHARE) else Kind.AVERAGE

    def _reported_whole(self, year: Period) -> Period | None:
        periods = (period for span in (Span.YEAR, Span.TTM) for period in self._calendar.periods(span))
        return next((period for period in periods if (period.start, period.end) == (year.start, year.end)), None)

    def _holding(self, day: date) -> list[Period]:
        """The reported periods that include the day, the shortest first."""
        periods = (period for span in _FINEST_FIRST for period in self._calendar.periods(span))
        return [period for period in periods if period.start and period.start <= day <= period.end]

    def _around(self, day: date) -> list[_Share]:
        """The balance sheet of that day, or else those before and after it, the nearer counting for more."""
        holding = self._holding(day)
        if ending := [period for period in holding if period.end == day]:
            return [_Share(ending[-1] if ending[-1].span is Span.YEAR else ending[0])]
        for period in holding or self._holding(day + _DAY):
            if isinstance(before := self.below.move(period, Move("opening")), Period):
                length, passed = _days(period), (day - before.end).days
                shares = [_Share(before, length - passed, length), _Share(period, passed, length)]
                return [share for share in shares if share.days]
        return []

    def _combined(self, leaf: Leaf, period: Period, shares: Sequence[_Share], values: Sequence[Value]) -> Value:
        if not shares:
            return missing(self._not_covered(period))
        if len(shares) == 1:
            return values[0]
        parts = tuple(value.input for value in values if value.input)
        if len(parts) < len(values):
            return spread(values)
        if len({part.currency for part in parts}) > 1:
            return missing(CalendarYearRemark.CALENDAR_YEAR_CURRENCIES(subject=leaf, period=period.label))
        with localcontext(EXACT):
            total = sum((part.value * s.days / s.out_of for part, s in zip(parts, shares, strict=True)), Decimal(0))
        figure = replace(
            parts[-1],
            start=parts[-1].start and period.start,
            end=period.end,
            value=_rounded(total, leaf),
            concepts=tuple(dict.fromkeys(concept for part in parts for concept in part.concepts)),
            derivation=" + ".join(map(str, shares)),
            parts=parts,
            origin_code=OriginCode.DERIVED_FROM_PERIODS,
            label=None,
        )
        about = {"subject": str(leaf), "period": period.label}
        if all(share.days == share.out_of for share in shares):
            note = CalendarYearRemark.CALENDAR_YEAR_SUMMED(**about)
        else:
            spans = {Span.QUARTER: "quarters", Span.HALF: "halves", Span.YEAR: "fiscal years"}[shares[-1].period.span]
            note = CalendarYearRemark.CALENDAR_YEAR_ESTIMATED(**about, parts=spans)
        notes = dict.fromkeys([note, *(note for value in values for note in value.notes)])
        assumptions = dict.fromkeys(assumption for value in values for assumption in value.assumptions)
        return Value(figure.value, figure.currency, figure, tuple(notes), tuple(assumptions))

    def _not_covered(self, year: Period) -> Remark:
        ends = [period.end for span in _FINEST_FIRST for period in self._calendar.periods(span)]
        return CalendarYearRemark.CALENDAR_YEAR_NOT_COVERED(
            company=self.company.name,
            by=f" by {self.vantage}" if self.vantage else "",
            start=year.start,
            end=year.end,
            extent=f" (the last ends on {max(ends)})" if ends and max(ends) < year.end else "",
            year=year.year,
        )


def reported_periods(ledger: Ledger, period: Period) -> list[Period]:
    """Those whose reports a period's figures come from."""
    if isinstance(ledger, CalendarYearLedger) and isinstance(period, CalendarYear):
        return ledger.cover(period)
    return [period]


def _days(period: Period) -> int:
    return _shared_days(period, period)


def _shared_days(one: Period, other: Period) -> int:
    start = max(one.start or one.end, other.start or other.end)
    return max((min(one.end, other.end) - start).days + 1, 0)


def _rounded(number: Decimal, leaf: Leaf) -> Decimal:
    """Weighting by days leaves digits that mean nothing."""
    return EXACT.quantize(number, Decimal(1 if leaf.unit in (Unit.MONEY, Unit.SHARES) else "0.000001"))
