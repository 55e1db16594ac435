"""Turns what was read in a question into a plan. What it does not understand, it does not answer."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import takewhile

from msgspec.structs import replace

from ...book.book import Book
from ...engine.core.errors import RequestError, UnknownCompanyError
from ...engine.core.periods import Span
from ...engine.core.units import Unit
from ..question.companies import directory_of
from ..question.measures import Measure, MeasureVocabulary, lowered, vocabulary_of
from ..question.periods import Dates, named_periods
from ..question.reader import QuestionReading, read
from ..question.tokens import PhrasePart, Role, roles
from ..question.topics import measures_to_show
from ..runtime.plan import Calculation, Level, QuestionPlan, Search
from .columns import Columns, QuestionRow, choose_columns, rows_for
from .compose import Composer, Subject, compared, subjects_in

# MERGED Questions whose every word is known, but which ask for something other than the measure that they name.

_PAID = r"\b(?:pay|paid)\b"
_SPENT = r"\b(?:spen[dt]|spending)\b"
_FLOWS = {
    "income_tax": (_PAID, "income_taxes_paid"),
    "interest_expense": (_PAID, "interest_paid"),
    "ppe_net": (_SPENT, "capex"),
}
_FLOWED = r"\b(?:generated?|raise|reduce|incur(?:red)?|earn(?:ed)?|expenses?|consumed|absorbed|converted|contributed)\b"
_MOVED = re.compile(f"{_PAID}|{_SPENT}|{_FLOWED}", re.I)
_DOUBTS = {
    r"\bnet cash\b": "ask for net debt, or for operating, investing or financing cash flow",
    r"\b(?:quarter[ -](?:over|on|to)[ -]quarter|(?:per|a) (?:quarter|unit))\b": "name each period, or give a formula",
    r"\bunit (?=cost|rev|sale|mm)|(?<=[a-z] )estimates?(?=\W*$| for| in)": "only reported totals are known here",
    r"(?<=\d) dollars\b": "amounts are as reported, not restated in another year's money",
    r"\bdue (?:in|by|within|during)\b": "`recipe list` shows the lines for debt by year due",
}
_WHAT_IF = re.compile(r"N%M?c[ol]?M?|Mc[ol]N%")
_SUPPOSING = re.compile(r"\b(?:sensitiv\w+|if|scenario|hypothetical|assuming|(?:of|to|from) an? \d)", re.IGNORECASE)


def refuse_what_if(reading: QuestionReading) -> None:
    if _WHAT_IF.search(roles(reading.parts)) and _SUPPOSING.search(reading.text):
        raise RequestError("the question supposes a change; `recipe compute --set` gives what-if figures")


def as_meant(reading: QuestionReading, parts: Sequence[PhrasePart], vocabulary: MeasureVocabulary) -> list[PhrasePart]:
    """The parts of a direct question, with "tax paid" as the cash flow. Raises a `RequestError` if in doubt."""
    text = reading.text  # with longer names masked by "m", since their words are accounted for
    for part in parts:
        if part.role is Role.COMPANY or (part.role is Role.MEASURE and " " in reading.written(part)):
            text = f"{text[: part.start]}{'m' * (part.end - part.start)}{text[part.end :]}"
    for pattern, remedy in _DOUBTS.items():
        if match := re.search(pattern, text, re.IGNORECASE):
            raise RequestError(f'it is not clear what "{match[0].strip()}" asks for; {remedy}')
    _check_periods(reading, parts)
    return [
        replace(part, value=_flow(part.value, text, text[part.end :], vocabulary))
        if part.role is Role.MEASURE
        else part
        for part in parts
    ]


def _flow(measure: Measure, text: str, following: str, vocabulary: MeasureVocabulary) -> Measure:
    verb, flow = _FLOWS.get(measure.name, (None, None))
    if verb and flow and re.search(verb, text, re.IGNORECASE):
        return replace(vocabulary.named(flow), over_time=measure.over_time)
    if measure.is_balance and (moved := _MOVED.search(text)):
        raise RequestError(
            f'{lowered(measure.title)} is a balance, and "{moved[0]}" asks for a flow; '
            "ask for its change, or for a line of the cash flow statement"
        )
    if measure.unit is Unit.MONEY and not measure.over_time and re.match(r" rates?\b", following, re.IGNORECASE):
        raise RequestError(f"{lowered(measure.title)} is an amount, not a rate; say what to divide it by")
    return measure


def _check_periods(reading: QuestionReading, parts: Sequence[PhrasePart]) -> None:
    pattern, as_read = roles(parts), roles(reading.parts)
    dates: list[Dates] = [part.value for part in parts if part.role is Role.PERIOD]
    measures: list[Measure] = [part.value for part in parts if part.role is Role.MEASURE]
    compares = re.search("[v&gckdasHL]", pattern) or any(each.over_time for each in measures)
    if any(each.earlier for each in dates) and not compares and pattern.count("C") < 2:
        raise RequestError('it is not clear which earlier year is meant; name it, as in "FY2022"')
    if re.search(r"P.*M[r_]?%[ol]C?PM", as_read) and len(named_periods(dates)) > 1:
        raise RequestError("the question divides one period's figure by another's; ask for growth, or give a formula")
    changed = re.search(r"c[ol][CP]*(M)(g?)", as_read)
    if changed and (changed[2] or reading.parts[changed.start(1)].value.over_time):
        raise RequestError("a change in growth takes two steps; ask for the growth in each year")
    if re.search(r"\bquarters?\b", reading.text, re.IGNORECASE) and all(
        period.span is Span.YEAR for period in named_periods(dates)
    ):
        raise RequestError('it is not clear which quarter is meant; write it as "Q3 FY2024"')


MAX_CALCULATIONS = 40


def plan_by_rules(question: str, book: Book, today: date, default_periods: tuple[str, ...] = ()) -> QuestionPlan:
    """Raises a `RequestError` that asks for what is lacking or unclear."""
    vocabulary = vocabulary_of(book.catalogue)
    reading = read(question, vocabulary, directory_of(book.workspace), today)
    parts = Composer(reading, vocabulary).compose()
    subjects = subjects_in(parts)
    if not subjects:
        return QuestionPlan(
            searches=(Search(question, None, _year(part.value for part in parts if part.role is Role.PERIOD)),),
            decline="no company that is known here was named; give its name or ticker (a description needs a model)",
        )
    _check_owners(reading, parts)
    refuse_what_if(reading)
    unread = _unread(reading, parts)
    if reading.direct and not unread:
        parts = as_meant(reading, parts, vocabulary)
    searches = tuple(Search(question, each.key, _year(each.dates)) for each in subjects[:2])
    measures = measures_to_show(reading, parts, vocabulary)
    if not measures or (unread and reading.direct):
        about = f"no recipe or line item answers to {unread}" if unread else "the question names no measure"
        return QuestionPlan(searches=searches, decline=f"{about}; `recipe list` shows what there is")
    readings = [*reading.remarks, *([f"nothing here covers {unread}"] if unread else [])]
    pattern = roles(parts)
    # A remark about a year's figure, as opposed to a request for it, needs the report's other columns beside it.
    remark = re.search(r"_.*_|[gc]", pattern) or (Role.ASIDE in pattern and not measures[0].is_amount)
    trend = Role.TREND in pattern or (not reading.direct and bool(remark))
    columns = [choose_columns(each.dates, default_periods, trend=trend, direct=reading.direct) for each in subjects]
    readings += dict.fromkeys(each.remark for each in columns if each.remark)
    plan = compared(reading, parts, subjects, columns, measures, vocabulary) or _side_by_side(
        reading, pattern, subjects, columns, measures, vocabulary
    )
    if len(plan.calculations) > MAX_CALCULATIONS:
        raise RequestError("the question asks for too many figures at once; use `recipe table`")
    level = _level(plan.calculations, book)
    return replace(plan, level=level, searches=searches, style=reading.style, readings=tuple(readings))


def _check_owners(reading: QuestionReading, parts: Sequence[PhrasePart]) -> None:
    """A capitalised possessive that was not recognised ends the name of some other company."""
    for at, part in enumerate(parts):
        labelled = roles(parts[at + 1 : at + 3]) == "(C" or roles(parts[at + 1 : at + 2]) == "C"
        if part.role is Role.UNKNOWN and not labelled and re.fullmatch(r"[A-Z]\S*'s", reading.written(part)):
            words = reading.text[: part.end - 2].split()
            name = reversed(list(takewhile(lambda word: word[0].isupper() and word[-1] not in ":?", words[::-1])))
            raise UnknownCompanyError(f'no company matches "{" ".join(name)}"; give its ticker or its full name')


def _side_by_side(
    reading: QuestionReading,
    pattern: str,
    subjects: Sequence[Subject],
    columns: Sequence[Columns],
    measures: Sequence[Measure],
    vocabulary: MeasureVocabulary,
) -> QuestionPlan:
    percent = reading.style.percent or Role.PERCENT in pattern
    named = [part.value for part in reading.parts if part.role is Role.MEASURE]
    only_amounts = all(each.is_amount for each in named) and all(each.unit is not Unit.PERCENT for each in measures)
    calculations: list[Calculation] = []
    for subject, own in zip(subjects, columns, strict=True):
        for measure in measures:
            rows = rows_for(measure, own, vocabulary, percent=percent, direct=reading.direct)
            if not reading.direct and only_amounts:
                rows = _for_a_topic(rows, vocabulary)
            calculations += (subject.calculation(row) for row in rows)
    calculations = list(dict.fromkeys(calculations))
    if len(subjects) > 1 or len(measures) > 1:
        return QuestionPlan(calculations=tuple(calculations))
    return QuestionPlan(
        calculations=tuple(calculations), headline=len(calculations) - 1 if measures[0].over_time else 0
    )


def _for_a_topic(rows: list[QuestionRow], vocabulary: MeasureVocabulary) -> list[QuestionRow]:
    """Where no ratio was asked for, an amount over several years is read by its growth."""
    measure, periods = rows[0].measure, rows[0].periods
    if len(rows) > 1 or len(periods) < 2 or not measure.is_amount or len({period.span for period in periods}) > 1:
        return rows
    if len({period.year is None for period in periods}) > 1:
        return rows
    grown = rows_for(
        replace(measure, over_time=Role.GROWTH), Columns(list(periods)), vocabulary, percent=True, direct=False
    )
    return [rows[0], grown[1]]


def _unread(reading: QuestionReading, parts: Sequence[PhrasePart]) -> str:
    """The words that may change what is meant and were not understood, quoted."""
    runs = re.finditer(r"x[ol_]*[?M]*|[?Nhb]+", roles(parts))
    written = (reading.text[parts[run.start()].start : parts[run.end() - 1].end] for run in runs)
    return ", ".join(f'"{words}"' for words in dict.fromkeys(written))


def _year(dates: Iterable[Dates]) -> int | None:
    years = (period.end.year if period.end else period.year for period in named_periods(list(dates)))
    return max(filter(None, years), default=None)


def _level(calculations: Sequence[Calculation], book: Book) -> Level:
    if len({(each.company, period) for each in calculations for period in each.periods}) > 1:
        return Level.SEVERAL_COMPANIES_OR_YEARS
    derived = sum(each.formula not in book.catalogue.metrics for each in calculations)
    return Level(min(1 + derived, Level.SEVERAL_CALCULATIONS))
