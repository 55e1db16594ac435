"""Who a question is about, and how it sets companies, years or measures against one another."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import RequestError
from ...engine.core.periods import PeriodSpec
from ...engine.language.printer import write
from ...engine.language.syntax import call
from ..question.measures import Measure, MeasureVocabulary, lowered
from ..question.periods import Dates, ending_with, named_periods
from ..question.reader import QuestionReading
from ..question.tokens import PhrasePart, Role, roles, values_of
from ..runtime.plan import Calculation, QuestionPlan
from .columns import Columns, QuestionRow, in_points, rows_for

# The function that combines the figures, and the words that open its title.
_COMBINATIONS = {
    Role.DIFFERENCE: ("subtract", "Difference in"),
    Role.MINUS: ("subtract", "Difference in"),
    Role.AVERAGE: ("average", "Average of"),
    Role.SUM: ("add", "Sum of"),
    Role.PLUS: ("add", "Sum of"),
    Role.RATIO: ("divide", "Ratio of"),
    Role.OVER: ("divide", "Ratio of"),
    Role.TIMES: ("multiply", "Product of"),
}
_ACROSS = (Role.DIFFERENCE, Role.AVERAGE, Role.SUM)  # these may also apply to one measure over several years


class Subject(Struct, frozen=True):
    company: Company
    dates: tuple[Dates, ...]

    def calculation(self, row: QuestionRow) -> Calculation:
        measure = row.measure
        title = None if measure.name.isidentifier() else measure.title
        return Calculation(measure.name, self.company.key, tuple(map(str, row.periods)), title)


def subjects_in(parts: Sequence[PhrasePart]) -> list[Subject]:
    """Companies share the periods, unless each is written with its own."""
    companies = list({part.value.key: part.value for part in parts if part.role is Role.COMPANY}.values())
    dates = values_of(parts, Role.PERIOD)
    order = re.sub("[^CP]", "", roles(parts))
    if len(companies) < 2 or order not in ("CP" * len(companies), "PC" * len(companies)):
        return [Subject(company, tuple(dates)) for company in companies]
    for at, own in enumerate(dates[1:], 1):
        if own.earlier and own.count and (before := named_periods(dates[at - 1 : at])):
            dates[at] = Dates((ending_with(before[-1], own.count + 1)[0],))
    return [Subject(company, (own,)) for company, own in zip(companies, dates, strict=True)]


def compared(
    reading: QuestionReading,
    parts: Sequence[PhrasePart],
    subjects: Sequence[Subject],
    columns: Sequence[Columns],
    measures: Sequence[Measure],
    vocabulary: MeasureVocabulary,
) -> QuestionPlan | None:
    """The plan for a ranking, or for a difference, sum, average or ratio of several figures; else None."""
    pattern = roles(parts)
    rank = _rank(pattern)
    by_how_much = rank and re.search(r"\bhow much\b", reading.text, re.IGNORECASE)
    role = Role.DIFFERENCE if by_how_much else _combination(reading, parts, several=len(subjects) > 1)
    if not reading.direct and (len(subjects) == 1 or len(measures) > 1):
        return None
    one_each = all(len(each.periods) == 1 for each in columns)
    if len(subjects) == len(measures) == 1 and role in _ACROSS and measures[0].over_time:
        role = None
    if role is None and rank is None:
        return None
    if one_each or (role not in _ACROSS and len(subjects) == 1) or role is Role.DIFFERENCE:
        measures = [replace(each, over_time=None) if each.over_time in _ACROSS else each for each in measures]
    percent = reading.style.percent or Role.PERCENT in pattern
    cells = [
        (subject, rows_for(measure, own, vocabulary, percent=percent, direct=True)[-1])
        for subject, own in zip(subjects, columns, strict=True)
        for measure in measures
    ]
    calculations = tuple(subject.calculation(row) for subject, row in cells)
    terms = [(subject, row.measure, period) for subject, row in cells for period in row.periods]
    if len(subjects) == len(measures) == 1:
        written = [period for dates in subjects[0].dates for period in dates.periods]
        terms.sort(key=lambda term: written.index(term[2]) if term[2] in written else 0)
    if len(terms) < 2:
        if role is Role.RATIO:
            return None
        raise RequestError("the question compares a figure with nothing; name the other company, year or measure")
    if role is None:
        return QuestionPlan(calculations=calculations, rank=rank)
    takes_many = _COMBINATIONS[role][0] in ("add", "average")
    if (len(terms) > 2 and not takes_many) or (len(subjects) > 1 and len(measures) > 1):
        raise RequestError("it is not clear which figures to combine; ask for one step at a time, or give a formula")
    if by_how_much and rank == "lowest":
        terms.reverse()
    combined = _combined(role, terms, one_measure=len(measures) == 1)
    return QuestionPlan(calculations=(*calculations, combined), headline=len(calculations))


def _rank(pattern: str) -> Literal["highest", "lowest"] | None:
    if Role.HIGHEST in pattern:
        return "highest"
    return "lowest" if Role.LOWEST in pattern else None


def _combined(role: Role, terms: Sequence[tuple[Subject, Measure, PeriodSpec]], *, one_measure: bool) -> Calculation:
    """One formula over all the terms, computed for the company and period of the first."""
    function, words = _COMBINATIONS[role]
    first, measure, period = terms[0]
    operands = (
        m.expression if (s, p) == (first, period) else call("at", m.expression, company=s.company.key, period=str(p))
        for s, m, p in terms
    )
    joiner = {"subtract": " less ", "divide": " to "}.get(function, " and ")
    if one_measure:
        labels = joiner.join(f"{s.company.ticker or s.company.name} {p}" for s, _, p in terms)
        title = f"{words} {lowered(measure.title)} ({labels})"
    else:
        title = f"{words} {joiner.join(lowered(m.title) for _, m, _ in terms)}"
    points = in_points(measure) if function == "subtract" else ""
    return Calculation(write(call(function, *operands)), first.company.key, (str(period),), title + points)


def _combination(reading: QuestionReading, parts: Sequence[PhrasePart], *, several: bool) -> Role | None:
    """How the question combines figures. A symbol does not count, since a dash or a slash is often punctuation."""
    pattern = roles(parts)
    if re.search(r"[*/+]", pattern) and len(re.findall(r"[*/+dasc]", pattern)) > 1 and reading.direct:
        raise RequestError("the question has several steps; ask for one at a time, give a formula, or set a model")
    for at, part in enumerate(parts):
        spelled = reading.written(part)[:1].isalpha()
        if part.role in _ACROSS or (part.role in _COMBINATIONS and part.role is not Role.RATIO and spelled):
            return part.role
        if part.role is Role.RATIO and pattern[at + 1 : at + 2] in ("o", "l") and (several or Role.TO in pattern):
            return part.role
    return None
