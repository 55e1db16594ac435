"""Turns what was read in a question into a plan. What it does not understand, it does not answer."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import takewhile

from msgspec.structs import replace

from ...book.book import Book
from ...engine.errors import RequestError, UnknownCompanyError
from ...engine.units import Unit
from ..plan import Calculation, Level, QuestionPlan, Search
from .columns import Columns, QuestionRow, choose_columns, rows_for
from .companies import directory_of
from .comparing import Subject, compared, subjects_in
from .composing import Composer
from .doubts import as_meant, refuse_what_if
from .measures import Measure, MeasureVocabulary, vocabulary_of
from .periods import Dates, named_periods
from .phrases import PhrasePart, roles
from .reading import QuestionReading, read
from .topics import measures_to_show
from .words import Role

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
