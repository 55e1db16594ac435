"""Finds the periods that a question names, in the many ways that people write them."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.errors import PeriodError
from ...engine.core.periods import LATEST, PeriodSpec, Span, parse_period, parse_periods
from ...engine.text.dates import DAY_SUFFIX, MONTH, ORDINALS, parse_day
from .patterns import Term

MAX_COLUMNS = 40
COUNTS = {word: at for at, word in enumerate("zero one two three four five six seven eight nine ten".split())}
PLACES = ORDINALS | {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_SPANS = {"quarter": Span.QUARTER, "three months": Span.QUARTER, "six months": Span.HALF, "twelve months": Span.TTM}

_COUNT = rf"(?P<count>[1-9][0-9]?|a(?= )|(?!zero)(?:{'|'.join(COUNTS)}))"
_YEARS = r"(?:(?:full|fiscal|financial|reporting|consecutive)[ -])*(?:years?|yrs?\b\.?|fys?|periods)"
_FULL = r"(?:19[89][0-9]|20[0-9][0-9])"
_FISCAL = r"(?:(?:fiscal|financial|calendar)(?: (?:years?|yrs?\.?))? ?|[fc]ye? ?)"
_YEAR = rf"(?:{_FISCAL}'?(?:{_FULL}|[0-9]{{2}})|{_FULL}|'[0-9]{{2}})"
_PART = rf"(?:f?q[0-9]|h[12]|[1-4]q|[12]h|(?:{'|'.join(PLACES)})[ -](?:fiscal )?(?:quarter|half))"
_ONE = rf"(?:{_PART}(?: of| in|,)?[ -]?{_YEAR}|{_PART} ?[0-9]{{2}}|{_YEAR}[ -]?{_PART}(?! ?{_YEAR})|{_YEAR})"
_DAY = rf"[0-9]{{1,2}}{DAY_SUFFIX}"
_ENDED = rf"(?:(?P<span>{'|'.join(_SPANS)}) (?:that )?end(?:ed|ing) (?:on )?)?"
_TTM = r"(?:ttm|ltm|(?:trailing|last|past)[ -](?:twelve|12)[ -]months?)"
_NEWEST = r"(?:latest|most recent|last|current|this|past)"
_PRIOR = r"(?:same (?:quarter|period) (?:of |in )?(?:the )?)?(?:prior|previous|preceding|earlier)[ -]"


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


_Reader = Callable[[re.Match[str]], Timeframe]


def find_periods(text: str, today: date) -> tuple[list[Term], str]:
    """With the text in which they are struck out, so that nothing else reads them."""
    terms = []
    for pattern, read in _forms(today):
        terms += [Term("PERIOD", *match.span(), match[0], read(match)) for match in pattern.finditer(text)]
        text = pattern.sub(lambda match: "#" * len(match[0]), text)
    return terms, text


@lru_cache(4)
def _forms(today: date) -> list[tuple[re.Pattern[str], _Reader]]:
    """Each is read only where the earlier ones have left the text."""
    forms: dict[str, _Reader] = {
        rf"{_ENDED}(?P<day>{_FULL}-[01][0-9]-[0-3][0-9]|{_DAY}/{_DAY}/(?:{_FULL}|[0-9]{{2}}))": _day,
        rf"{_ENDED}(?P<day>(?:{MONTH}\.? {_DAY} ?|{_DAY} {MONTH}),? {_FULL})": _day,
        rf"{_TTM} (?:to |as of |ending |through )?({_ONE})": lambda m: Timeframe((_one(m[1], trailing=True),)),
        _TTM: lambda _: Timeframe((PeriodSpec(Span.TTM),)),
        rf"between ({_ONE}) (?:and|&) ({_ONE})": _range,
        rf"({_ONE})(?: ?(?:-|\.\.|→) ?| (?:to|through|thru|until) )({_ONE}|[0-3][0-9](?![ -]?y))": _range,
        r"([12][0-9])[-→]([12][0-9])(?![ -]?(?:%|y|d|m))": _range,
        rf"since ({_YEAR})": lambda m: Timeframe((_one(m[1]), LATEST), True),
        rf"({_YEAR})/([0-3][0-9])": lambda m: Timeframe((_one(m[1]), _one(m[2]))),
        rf"(?:last|final) quarter of ({_YEAR})": lambda m: Timeframe((_one(f"Q4 {m[1]}"),)),
        rf"({_PART}) and ({_YEAR})(?! ?{_PART})": lambda m: Timeframe((_one(f"{m[1]} {m[2]}"), _one(m[2]))),
        _ONE: lambda m: Timeframe((_one(m[0]),)),
        _PART: lambda m: Timeframe(part=_one(f"{m[0]} 2000")),
        rf"(?:(?<=than |from |with )|(?<=to |vs |on )){_COUNT} {_YEARS} ago": _earlier,
        rf"{_COUNT} {_YEARS} ago": lambda m: Timeframe((PeriodSpec(year=today.year - _count(m)),)),
        rf"(?:(?<!the ){_COUNT} {_YEARS}|(?:the )?(?:fiscal )?year) (?:before|earlier|prior)": _earlier,
        rf"{_PRIOR}(?:{_COUNT}[ -]?)?(?(count){_YEARS}|(?:fiscal )?(?:year|yr|fy))": lambda m: _earlier(m, every=True),
        rf"(?:{_NEWEST} )?(?!a ){_COUNT}[ -]?(?:{_YEARS}|y)": lambda m: Timeframe(count=_count(m)),
        rf"{_NEWEST} (?:{_COUNT} )?(?:fiscal |reported )?quarter(?:s|ly)?": _quarters,
        r"(?:(?<=to |vs )|(?<=and )|(?<=than |with ))(?:now|today|(?:the )?present)": lambda _: Timeframe((LATEST,)),
        rf"{_NEWEST} (?:(?:full|fiscal|financial|reported) )*(?:year|yr|fy)": lambda _: Timeframe((LATEST,)),
    }
    alone = r"(?ai)(?<![\w$])(?<![0-9][.,](?=[0-9]{3}\b))(?:FORM)(?![\w%]|\.[0-9])"
    return [(re.compile(alone.replace("FORM", form)), read) for form, read in forms.items()]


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
    if last.year:
        return [replace(last, year=last.year - back) for back in reversed(range(count))]
    return [replace(last, back=last.back + n * last.span.numbers) for n in reversed(range(1 if last.end else count))]


def part_before(period: PeriodSpec) -> PeriodSpec | None:
    """The quarter before a quarter, or the half before a half."""
    if period.span.per_year == 1 or period.end:
        return None
    year, number = period.span.counted_back(period.year or 0, period.number, 1)
    return replace(period, year=year, number=number) if period.year else replace(period, back=period.back + 1)


def in_time(period: PeriodSpec) -> int:
    """When it ends, in months. Those that are counted back from the latest come after all that have a year."""
    months = period.end.month if period.end else (period.number - period.back) * 12 // period.span.numbers
    return (period.end.year if period.end else period.year or 9999) * 12 + months


def _one(written: str, *, trailing: bool = False) -> PeriodSpec:
    text = re.sub(r"\b(?:fiscal|financial|fye?(?![a-z])|years?|yrs?|of|in)\b|fye?|[,.']", " ", written.lower())
    text = re.sub(r"(\w+)[ -]+(quarter|half)", lambda m: f"{m[2][0]}{PLACES[m[1]]}", text)
    period = parse_period(text.replace("calendar", "cy"))
    if trailing:
        return replace(period, span=Span.TTM, number=period.number * 4 // period.span.numbers)
    return parse_period(f"CAL{period.year}") if "calendar" in written.lower() and period.span is Span.YEAR else period


def _range(match: re.Match[str]) -> Timeframe:
    first, last = map(_one, match.groups())
    alike = replace(last, calendar=first.calendar, calendarized=first.calendarized)
    return Timeframe(tuple(parse_periods(f"{first}..{alike}")) if first.span is last.span else (first, last), True)


def _day(match: re.Match[str]) -> Timeframe:
    written = re.sub(r"(?<=[0-9])[a-z]{2}", "", match["day"])
    if not (end := parse_day(written) or parse_day(written, day_first=True)):
        raise PeriodError(f'"{match[0]}" is not a date')
    return Timeframe((PeriodSpec(_SPANS.get((match["span"] or "").lower(), Span.YEAR), end=end),))


def _count(match: re.Match[str]) -> int:
    written = (match["count"] or "a").lower()
    return int(written) if written.isdigit() else COUNTS.get(written, 1)


def _earlier(match: re.Match[str], *, every: bool = False) -> Timeframe:
    return Timeframe(earlier=_count(match), spanning=_count(match) > 1 and not every)


def _quarters(match: re.Match[str]) -> Timeframe:
    return Timeframe(tuple(PeriodSpec(Span.QUARTER, back=back) for back in range(_count(match))))
