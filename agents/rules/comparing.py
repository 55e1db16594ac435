"""Who a question is about, and how it sets companies, years or measures against one another."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...engine.company import Company
from ...engine.errors import RequestError
from ...engine.printing import write
from ...engine.syntax import call
from ..plan import Calculation, QuestionPlan
from .columns import Columns, QuestionRow, in_points, rows_for
from .measures import Measure, MeasureVocabulary, lowered
from .periods import Dates, ending_with, named_periods
from .phrases import PhrasePart, roles
from .reading import QuestionReading
from .words import Role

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
_ACROSS = (Role.DIFFERENCE, Role.AVERAGE, Role.SUM)


class Subject(Struct, frozen=True):
    company: Company
    dates: tuple[Dates, ...]

    @property
    def key(self) -> str:
        return self.company.key

    def calculation(self, row: QuestionRow) -> Calculation:
        measure = row.measure
        title = None if measure.name.isidentifier() else measure.title
        return Calculation(measure.name, self.key, tuple(map(str, row.periods)), title)


def subjects_in(parts: Sequence[PhrasePart]) -> list[Subject]:
    """Companies share the periods, unless each is written with its own."""
    companies = list({part.value.key: part.value for part in parts if part.role is Role.COMPANY}.values())
    dates = [part.value for part in parts if part.role is Role.PERIOD]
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
    rank = "highest" if Role.HIGHEST in pattern else "lowest" if Role.LOWEST in pattern else None
    by_how_much = rank and re.search(r"\bhow much\b", reading.text, re.IGNORECASE)
    role = Role.DIFFERENCE if by_how_much else _combination(reading, parts, several=len(subjects) > 1)
    if not reading.direct and (len(subjects) == 1 or len(measures) > 1):
        return None
    one_each = all(len(each.periods) == 1 for each in columns)
    if len(subjects) == len(measures) == 1 and role in _ACROSS:
        role = None if measures[0].over_time else role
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
    tool, words = _COMBINATIONS[role]
    if (len(terms) > 2 and tool not in ("add", "average")) or (len(subjects) > 1 and len(measures) > 1):
        raise RequestError("it is not clear which figures to combine; ask for one step at a time, or give a formula")
    if by_how_much and rank == "lowest":
        terms.reverse()
    first, _, period = terms[0]
    operands = (
        m.expression if (s, p) == (first, period) else call("at", m.expression, company=s.key, period=str(p))
        for s, m, p in terms
    )
    labels = (
        f"{s.company.ticker or s.company.name} {p}" if len(measures) == 1 else lowered(m.title) for s, m, p in terms
    )
    joiner = {"subtract": " less ", "divide": " to "}.get(tool, " and ")
    title = (
        f"{words} {lowered(terms[0][1].title)} ({joiner.join(labels)})"
        if len(measures) == 1
        else f"{words} {joiner.join(labels)}"
    )
    points = in_points(terms[0][1]) if tool == "subtract" else ""
    combined = Calculation(write(call(tool, *operands)), first.key, (str(period),), title + points)
    return QuestionPlan(calculations=(*calculations, combined), headline=len(calculations))


def _combination(reading: QuestionReading, parts: Sequence[PhrasePart], *, several: bool) -> Role | None:
    """Signs count only between two things, since a dash or a stroke is often mere punctuation."""
    pattern = roles(parts)
    if len(re.findall(r"[*/+]", pattern)) and len(re.findall(r"[*/+dasc]", pattern)) > 1 and reading.direct:
        raise RequestError("the question has several steps; ask for one at a time, give a formula, or set a model")
    for at, part in enumerate(parts):
        spelled = reading.written(part)[:1].isalpha()
        if part.role in _ACROSS or (part.role in _COMBINATIONS and part.role is not Role.RATIO and spelled):
            return part.role
        if part.role is Role.RATIO and pattern[at + 1 : at + 2] in ("o", "l") and (several or Role.TO in pattern):
            return part.role
    return None
