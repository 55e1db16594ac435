"""Turns what was read in a question into a plan. What it does not understand, it does not answer."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import takewhile

from msgspec.structs import replace

from ...book.book import Book
from ...engine.core.actions import Action
from ...engine.core.errors import RequestError, UnknownCompanyError
from ...engine.core.units import Unit
from ..question.companies import directory_of
from ..question.measures import Measure, MeasureVocabulary, vocabulary_of
from ..question.periods import Dates, named_periods
from ..question.reader import QuestionReading, read
from ..question.tokens import PhrasePart, Role, roles, values_of
from ..question.topics import measures_to_show
from ..runtime.plan import Calculation, Level, QuestionPlan, Search
from .columns import Columns, QuestionRow, choose_columns, rows_for
from .compare import Subject, compared, subjects_in
from .compose import Composer
from .doubts import as_meant, refuse_what_if

MAX_CALCULATIONS = 40


def plan_by_rules(question: str, book: Book, today: date, default_periods: tuple[str, ...] = ()) -> QuestionPlan:
    """Raises a `RequestError` that asks for what is lacking or unclear."""
    vocabulary = vocabulary_of(book.catalogue)
    reading = read(question, vocabulary, directory_of(book.workspace), today)
    parts = Composer(reading, vocabulary).compose()
    subjects = subjects_in(parts)
    if not subjects:
        return QuestionPlan(
            searches=(Search(question, None, _year(values_of(parts, Role.PERIOD))),),
            decline="no company that is known here was named; give its name or ticker (a description needs a model)",
        )
    _check_owners(reading, parts)
    refuse_what_if(reading)
    unread = _unread(reading, parts)
    if reading.direct and not unread:
        parts = as_meant(reading, parts, vocabulary)
    searches = tuple(Search(question, each.company.key, _year(each.dates)) for each in subjects[:2])
    measures = measures_to_show(reading, parts, vocabulary)
    if not measures or (unread and reading.direct):
        about = f"no recipe or line item answers to {unread}" if unread else "the question names no measure"
        return QuestionPlan(searches=searches, decline=f"{about}; {Action.LIST_RECIPES(what='what there is')}")
    readings = [*reading.remarks, f"nothing here covers {unread}"] if unread else [*reading.remarks]
    pattern = roles(parts)
    # A question that discusses a year's figure, and does not just ask for it, gets the report's other years too.
    discusses = re.search(r"_.*_|[gc]", pattern) or (Role.ASIDE in pattern and not measures[0].is_amount)
    trend = Role.TREND in pattern or (not reading.direct and bool(discusses))
    columns = [choose_columns(each.dates, default_periods, trend=trend, direct=reading.direct) for each in subjects]
    readings += dict.fromkeys(each.remark for each in columns if each.remark)
    plan = compared(reading, parts, subjects, columns, measures, vocabulary) or _side_by_side(
        reading, pattern, subjects, columns, measures, vocabulary
    )
    if len(plan.calculations) > MAX_CALCULATIONS:
        raise RequestError("the question asks for too many figures at once", f"use {Action.USE_TABLE()}")
    level = _level(plan.calculations, book)
    return replace(plan, level=level, searches=searches, style=reading.style, readings=tuple(readings))


def _check_owners(reading: QuestionReading, parts: Sequence[PhrasePart]) -> None:
    """Refuses a capitalised possessive that was not recognised, since it is probably another company's name."""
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
    named = values_of(reading.parts, Role.MEASURE)
    only_amounts = all(each.is_amount for each in named) and all(each.unit is not Unit.PERCENT for each in measures)
    calculations: list[Calculation] = []
    for subject, own in zip(subjects, columns, strict=True):
        for measure in measures:
            rows = rows_for(measure, own, vocabulary, percent=percent, direct=reading.direct)
            if not reading.direct and only_amounts:
                rows = _for_a_topic(rows, vocabulary)
            calculations += (subject.calculation(row) for row in rows)
    calculations = list(dict.fromkeys(calculations))
    headline = len(calculations) - 1 if measures[0].over_time else 0
    one_answer = len(subjects) == len(measures) == 1
    return QuestionPlan(calculations=tuple(calculations), headline=headline if one_answer else None)


def _for_a_topic(rows: list[QuestionRow], vocabulary: MeasureVocabulary) -> list[QuestionRow]:
    """Adds a row of growth to an amount that is shown over several like periods."""
    measure, periods = rows[0].measure, rows[0].periods
    if len(rows) > 1 or len(periods) < 2 or not measure.is_amount or len({period.span for period in periods}) > 1:
        return rows
    if len({period.year is None for period in periods}) > 1:
        return rows
    growth = replace(measure, over_time=Role.GROWTH)
    return [rows[0], rows_for(growth, Columns(list(periods)), vocabulary, percent=True, direct=False)[1]]


def _unread(reading: QuestionReading, parts: Sequence[PhrasePart]) -> str:
    """The words that may change what is meant and were not understood, quoted."""
    runs = re.finditer(r"x[ol_]*[?M]*|[?Nhb]+", roles(parts))
    written = (reading.text[parts[run.start()].start : parts[run.end() - 1].end] for run in runs)
    return ", ".join(f'"{words}"' for words in dict.fromkeys(written))


def _year(dates: Sequence[Dates]) -> int | None:
    years = (period.end.year if period.end else period.year for period in named_periods(dates))
    return max(filter(None, years), default=None)


def _level(calculations: Sequence[Calculation], book: Book) -> Level:
    if len({(each.company, period) for each in calculations for period in each.periods}) > 1:
        return Level.SEVERAL_COMPANIES_OR_YEARS
    derived = sum(each.formula not in book.catalogue.metrics for each in calculations)
    return Level(min(1 + derived, Level.SEVERAL_CALCULATIONS))
