"""Finds the periods that a question names, in the many ways that people write them."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import PeriodError
from ...engine.core.periods import LATEST, PeriodSpec, Span, parse_period, parse_periods
from ...engine.text.dates import DAY_SUFFIX, MONTH, ORDINALS, parse_day
from .patterns import Term

MAX_COLUMNS = 40
COUNTS: Sequence[str] = "zero one two three four five six seven eight nine ten".split()
PLACES = ORDINALS | {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4}


class Timeframe(Struct, frozen=True):
    """What one mention of time says, or several together."""

    periods: tuple[PeriodSpec, ...] = ()  # in a comparison, the one that is asked about comes first
    spanning: bool = False  # they run from the first to the last, where others are only listed
    count: int = 0  # "three years", without saying which
    earlier: int = 0  # years before those named, as in "the prior two years"; if `spanning`, only the first
    part: PeriodSpec | None = None  # a quarter or half whose year is written elsewhere

    @property
    def is_range(self) -> bool:
        return (self.spanning and not self.earlier) or self.count > 1

    @property
    def is_single(self) -> bool:
        """It is about one period, even if earlier ones are shown as its setting."""
        return len(self.periods) == 1 and not self.count


_SPANS = {"quarter": Span.QUARTER, "three months": Span.QUARTER, "six months": Span.HALF, "twelve months": Span.TTM}

_COUNT = rf"(?P<count>[1-9][0-9]?|{'|'.join(COUNTS[1:])})"
_YEARS = r"(?:(?:full|fiscal|financial|reporting|consecutive)[ -])*(?:years?|yrs?\b\.?|fys?|periods)"
_FISCAL = r"(?:(?:fiscal|financial|calendar)(?: (?:years?|yrs?\.?))? ?|[fc]ye? ?)"
_FULL = r"(?:19[89][0-9]|20[0-9][0-9])"
_YEAR = rf"(?:{_FISCAL}'?(?:{_FULL}|[0-9]{{2}})|{_FULL}|'[0-9]{{2}})"
_PART = rf"(?:f?q[0-9]|h[12]|[1-4]q|[12]h|(?:{'|'.join(PLACES)})[ -](?:fiscal )?(?:quarter|half))"
_ONE = rf"(?:{_PART}(?: of| in|,)?[ -]?{_YEAR}|{_PART} ?[0-9]{{2}}|{_YEAR}[ -]?{_PART}(?! ?{_YEAR})|{_YEAR})"
_DAY = rf"[0-9]{{1,2}}{DAY_SUFFIX}"
_ENDED = rf"(?:(?P<span>{'|'.join(_SPANS)}) (?:that )?end(?:ed|ing) (?:on )?)?"


def find_periods(text: str, today: date) -> list[Term]:
    terms: list[Term] = []
    for pattern, read in _FORMS:
        terms += [Term("PERIOD", *m.span(), m[0], read(m, today)) for m in pattern.finditer(hidden(text, terms))]
    return terms


def hidden(text: str, terms: Sequence[Term]) -> str:
    """The text with these terms struck out, so that nothing else reads them."""
    return "".join("#" if any(t.start <= at < t.end for t in terms) else each for at, each in enumerate(text))


def together(mentions: Sequence[Timeframe]) -> Timeframe:
    """A quarter that stands alone takes the year that is written elsewhere."""
    periods = [period for each in mentions for period in each.periods]
    if any(each.part for each in mentions):
        if not (years := [period.year for period in periods if period.year]):
            raise PeriodError('the question names a quarter or half but no year; write it as "Q3 FY2024"')
        dated = ([replace(each.part, year=year) for year in years] if each.part else each.periods for each in mentions)
        periods = [period for each in dated for period in each if period.span is not Span.YEAR]
    count, earlier = max((m.count for m in mentions), default=0), max((m.earlier for m in mentions), default=0)
    return Timeframe(tuple(dict.fromkeys(periods)), any(each.spanning for each in mentions), count, earlier)


def ending_with(last: PeriodSpec, count: int) -> list[PeriodSpec]:
    """The same period in each of `count` years."""
    if count > MAX_COLUMNS:
        raise PeriodError("the question covers too many periods", f"use {Action.USE_TABLE()}")
    if last.end:
        return [last]
    if last.year:
        return [replace(last, year=last.year - back) for back in reversed(range(count))]
    return [replace(last, back=last.back + back * last.span.numbers) for back in reversed(range(count))]


def quarter_before(period: PeriodSpec) -> PeriodSpec | None:
    if period.span is not Span.QUARTER or period.end:
        return None
    if period.year is None:
        return replace(period, back=period.back + 1)
    year, number = period.span.counted_back(period.year, period.number, 1)
    return replace(period, year=year, number=number)


def in_time(period: PeriodSpec) -> tuple[int, int, str]:
    """A key that sorts the oldest first."""
    if period.end:
        return period.end.year, period.end.month, str(period)
    return period.year or 9999, period.number * 12 // period.span.numbers - period.back, str(period)


def _one(written: str) -> PeriodSpec:
    text = re.sub(r"\b(?:fiscal|financial|fye?(?![a-z])|years?|yrs?|of|in)\b|fye?|[,.']", " ", written.lower())
    text = re.sub(r"(\w+)[ -]+(quarter|half)", lambda m: f"{m[2][0]}{PLACES[m[1]]}", text)
    period = parse_period(text.replace("calendar", "cy"))
    return parse_period(f"CAL{period.year}") if "calendar" in written.lower() and period.span is Span.YEAR else period


def _range(match: re.Match[str], _: date) -> Timeframe:
    first, last = _one(match["first"]), _one(match["last"])
    if first.span is not last.span:
        return Timeframe((first, last), True)
    periods = parse_periods(f"{first}..{replace(last, calendar=first.calendar, calendarized=first.calendarized)}")
    if len(periods) > MAX_COLUMNS:
        raise PeriodError(f'"{match[0]}" covers too many periods', f"use {Action.USE_TABLE()}")
    return Timeframe(tuple(periods), True)


def _day(match: re.Match[str], _: date) -> Timeframe:
    written = re.sub(r"(?<=[0-9])[a-z]{2}", "", match["day"])
    if not (end := parse_day(written) or parse_day(written, day_first=True)):
        raise PeriodError(f'"{match[0]}" is not a date')
    return Timeframe((PeriodSpec(_SPANS.get((match["span"] or "").lower(), Span.YEAR), end=end),))


def _twelve_months_to(match: re.Match[str], _: date) -> Timeframe:
    end = _one(match["end"])
    return Timeframe((replace(end, span=Span.TTM, number=end.number * 4 // end.span.numbers),))


def _count(match: re.Match[str]) -> int:
    written = (match["count"] or "one").lower()
    return int(written) if written.isdigit() else COUNTS.index(written)


def _years_earlier(match: re.Match[str], _: date) -> Timeframe:
    return Timeframe(earlier=_count(match), spanning=_count(match) > 1)


def _quarters(match: re.Match[str], _: date) -> Timeframe:
    return Timeframe(tuple(PeriodSpec(Span.QUARTER, back=back) for back in range(_count(match))), _count(match) > 1)


_TTM = r"(?:ttm|ltm|(?:trailing|last|past)[ -](?:twelve|12)[ -]months?)"
_COMPARED = r"(?:(?<=than |from |with )|(?<=to |vs |on ))"  # then "ago" counts from the period asked about
_NEWEST = r"(?:latest|most recent|last|current|this|past)"
# Tried in this order. Text that one form has read is hidden from the later ones.
_READERS: dict[str, Callable[[re.Match[str], date], Timeframe]] = {
    rf"{_ENDED}(?P<day>{_FULL}-[01][0-9]-[0-3][0-9]|{_DAY}/{_DAY}/(?:{_FULL}|[0-9]{{2}}))": _day,
    rf"{_ENDED}(?P<day>(?:{MONTH}\.? {_DAY} ?|{_DAY} {MONTH}),? {_FULL})": _day,
    rf"{_TTM} (?:to |as of |ending |through )?(?P<end>{_ONE})": _twelve_months_to,
    _TTM: lambda *_: Timeframe((PeriodSpec(Span.TTM),)),
    rf"between (?P<first>{_ONE}) (?:and|&) (?P<last>{_ONE})": _range,
    rf"(?P<first>{_ONE})(?: ?(?:-|\.\.|→) ?| (?:to|through|thru|until) )(?P<last>{_ONE}|[0-3][0-9](?![ -]?y))": _range,
    r"(?P<first>[12][0-9])[-→](?P<last>[12][0-9])(?![ -]?(?:%|y|d|m))": _range,
    rf"since (?P<first>{_YEAR})": lambda m, _: Timeframe((_one(m["first"]), LATEST), True),
    rf"(?P<first>{_YEAR})/(?P<last>[0-3][0-9])": lambda m, _: Timeframe((_one(m["first"]), _one(m["last"]))),
    rf"(?:last|final) quarter of (?P<first>{_YEAR})": lambda m, _: Timeframe((_one(f"Q4 {m['first']}"),)),
    _ONE: lambda m, _: Timeframe((_one(m[0]),)),
    _PART: lambda m, _: Timeframe(part=_one(f"{m[0]} 2000")),
    rf"{_COMPARED}(?:{_COUNT}|a) {_YEARS} ago": _years_earlier,
    rf"(?:{_COUNT}|a) {_YEARS} ago": lambda m, today: Timeframe((PeriodSpec(year=today.year - _count(m)),)),
    rf"(?:(?<!the ){_COUNT} {_YEARS}|(?:a |the )?(?:fiscal )?year) (?:before|earlier|prior)": _years_earlier,
    rf"(?:same (?:quarter|period) (?:of |in )?(?:the )?)?(?:prior|previous|preceding|earlier)[ -]"
    rf"(?:{_COUNT}[ -]?)?(?(count){_YEARS}|(?:fiscal )?(?:year|yr|fy))": (lambda m, _: Timeframe(earlier=_count(m))),
    rf"(?:{_NEWEST} )?{_COUNT}[ -]?(?:{_YEARS}|y)": lambda m, _: Timeframe(count=_count(m)),
    rf"{_NEWEST} (?:{_COUNT} )?(?:fiscal |reported )?quarter(?:s|ly)?": _quarters,
    rf"{_NEWEST} (?:(?:full|fiscal|financial|reported) )*(?:year|yr|fy)": lambda *_: Timeframe((LATEST,)),
}
_FORMS = [
    (re.compile(rf"(?<![\w$])(?<![0-9][.,](?=[0-9]{{3}}\b))(?:{form})(?![\w%]|\.[0-9])", re.I | re.A), read)
    for form, read in _READERS.items()
]
