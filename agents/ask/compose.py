"""Builds measures out of others: "X margin", "X as a % of Y", "X to Y", "X less Y", "growth in X"."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.company import Company
from ...engine.core.errors import RequestError
from ...engine.core.units import Unit
from ...engine.language.printer import write
from ...engine.language.syntax import Name, call
from ..question.definitions import read_formula
from ..question.measures import PROFITS, Measure, MeasureVocabulary, lowered
from ..question.periods import Dates, ending_with, named_periods
from ..question.reader import QuestionReading
from ..question.tokens import MODIFIERS, PhrasePart, Role, phrase, roles
from ..question.topics import in_context
from ..runtime.plan import Calculation, QuestionPlan
from .columns import Columns, QuestionRow, in_points, rows_for

_SEGMENT_WORDS = ("segment", "business", "division", "region")
_BY_SEGMENT = {
    "revenue": lambda member: call("segment", Name("revenue"), member),
    "operating_income": lambda member: call("segment", Name("operating_income"), member),
    "operating_margin": lambda member: call("segment_operating_margin", member=member),
}
_NARROWING = ("of", "from", "in", "per", "by", "at")
_TOTAL_COSTS = ("operating_expenses", "total_costs_and_expenses")
_OVER_TIME = "kgcasd"

Rule = Callable[[Sequence[PhrasePart]], Sequence[Measure] | None]


class Composer:
    """Rewrites a question's parts by patterns over their roles, for which see `Role`."""

    def __init__(self, reading: QuestionReading, vocabulary: MeasureVocabulary) -> None:
        self._reading, self._vocabulary = reading, vocabulary
        self.parts = in_context(reading, vocabulary)

    def compose(self) -> list[PhrasePart]:
        self._rewrite(r"\?{1,3}_?M|M[ol]\?{1,3}_?", self._segment)
        self._disown_narrowed()
        self._rewrite(r"Mh", self._per_share)
        self._rewrite(r"\(*[ab]?M\)*(?:[-+*/]\(*(?:[ab]?M|N%?)\)*)+", self._arithmetic)
        self._rewrite(r"M(?:&+M)*[r_]?\(?%[ol]?M\)?", self._shares)
        self._rewrite(r"%o[CP]*M[_lCP]+M", lambda parts: self._shares(parts[::-1]))
        self._rewrite(r"(?:r[ol])?M[t/]a?Mr?|MMr|r[ol]M&M", self._ratio)
        self._rewrite(r"M(?:&+M)*%?m|M[r%](?![cgd])", self._of_revenue)
        self._rewrite(r"M(?:&+M)+", self._like_the_last)
        self._attach_time()
        return self.parts

    def _rewrite(self, pattern: str, rule: Rule) -> None:
        for match in reversed(list(re.finditer(pattern, roles(self.parts)))):
            parts = self.parts[match.start() : match.end()]
            if measures := rule(parts):
                kept = [part for part in parts if part.role in (Role.COMPANY, Role.PERIOD)]
                start, end = parts[0].start, parts[-1].end
                made = [
                    each
                    for m in measures
                    for each in (PhrasePart(Role.AND, start, start), PhrasePart(Role.MEASURE, start, end, m))
                ]
                self.parts[match.start() : match.end()] = made[1:] + kept

    def _segment(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        """ "iPhone revenue". The engine gives a value only if the filing has a segment of that name."""
        (measure,) = _measures(parts)
        words = [self._reading.written(part) for part in parts if part.role in (Role.UNKNOWN, Role.ASIDE)]
        said = words[-1].lower() in _SEGMENT_WORDS
        words = words[:-1] if said else words
        named = parts[0].start > 0 and all(not word.islower() for word in words) and Role.ASIDE not in roles(parts)
        if measure.name not in _BY_SEGMENT or not words or not (said or named) or Role.COMPANY not in roles(self.parts):
            return None
        member = " ".join(words)
        if member.endswith("'s"):
            return None  # another company's
        expression = _BY_SEGMENT[measure.name](member)
        return [replace(measure, expression=expression, title=f"{measure.title} of {member}", metric=None)]

    def _disown_narrowed(self) -> None:
        """ "Trading revenue" is not revenue, nor "tax credits" tax."""
        pattern, written = roles(self.parts), [*map(self._reading.written, self.parts), ""]
        for at in (match.start() for match in re.finditer("M", pattern)):
            part, after = self.parts[at], pattern[at + 1 : at + 3]
            everyday = part.value.metric and written[at].isalpha() and not written[at].isupper()
            followed = (after[:1] == "?" and everyday) or (after[1:] == "?" and written[at + 1].lower() in _NARROWING)
            before = "" if pattern[:at].endswith("C") else written[at - 1]
            beside = [before, written[at + 1] if self._reading.direct else ""] if part.value.metric else []
            if followed or pattern[:at].endswith(("?", "x")) or MODIFIERS & {*phrase(" ".join(beside))}:
                self.parts[at] = PhrasePart(Role.UNKNOWN, part.start, part.end)

    def _per_share(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        measure: Measure = parts[0].value
        if measure.unit is not Unit.MONEY:
            return [measure] if measure.unit is Unit.MONEY_PER_SHARE else None
        if measure.name == "net_income":
            return [self._vocabulary.named("eps_diluted")]
        shares = Name("shares_outstanding" if measure.is_balance else "shares_diluted")
        return [self._vocabulary.composed(call("divide", measure.expression, shares), f"{measure.title} per share")]

    def _arithmetic(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        pattern, units = roles(parts), {measure.unit for measure in _measures(parts)}
        dash = pattern == "M-M" and self._reading.written(parts[1]) == "-" and not self._reading.direct
        if (
            pattern == "M/M"
            or dash
            or pattern.count("(") != pattern.count(")")
            or (len(units) > 1 and "/" not in pattern and "*" not in pattern)
        ):
            return None
        expression = read_formula(self._reading.text, parts, None)
        return [self._vocabulary.composed(expression, write(expression))]

    def _shares(self, parts: Sequence[PhrasePart]) -> list[Measure]:
        *tops, whole = _measures(parts)
        return [self._vocabulary.share(each, whole) if each.unit is whole.unit else each for each in tops]

    def _ratio(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        top, bottom = _measures(parts)
        if not (top.is_amount and bottom.is_amount):
            return None
        tight = roles(parts) == "M/M" and parts[0].end == parts[1].start
        if tight and not self._reading.direct and _are_listed(top, bottom):
            return [top, bottom]
        if Role.AVERAGE in roles(parts):
            bottom = Measure(
                call("average_balance", bottom.expression), f"Average {lowered(bottom.title)}", bottom.unit
            )
        is_whole = bottom.metric is not None and bottom.metric.whole
        is_part = top.is_cost or (bottom.name in PROFITS and top.is_income_line and top.name not in PROFITS)
        if top.unit is bottom.unit and (is_whole or (is_part and parts[0].role is not Role.RATIO)):
            return [self._vocabulary.share(top, bottom)]
        title = f"{top.title} to {lowered(bottom.title)}"
        return [self._vocabulary.composed(call("divide", top.expression, bottom.expression), title)]

    def _of_revenue(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        *others, last = _measures(parts)
        if last.unit in (Unit.PERCENT, Unit.RATIO, Unit.DAYS):
            return [*others, last]
        if last.unit is not Unit.MONEY or last.is_balance or last.name == "revenue" or last.over_time:
            return None
        if parts[-1].role is Role.RATIO and not last.is_cost:
            return None
        revenue = self._vocabulary.named("revenue")
        return [
            *(self._vocabulary.share(each, revenue) if each.is_cost and last.is_cost else each for each in others),
            self._vocabulary.share(last, revenue),
        ]

    def _like_the_last(self, parts: Sequence[PhrasePart]) -> list[Measure] | None:
        """In "SG&A and R&D % of sales" both are shares, and in "EPS and revenue growth" both grow."""
        *others, last = _measures(parts)
        if last.over_time:
            return [*(replace(each, over_time=last.over_time) if each.is_amount else each for each in others), last]
        if not last.name.endswith("_to_revenue"):
            return None
        revenue = self._vocabulary.named("revenue")
        return [*(self._vocabulary.share(each, revenue) if each.is_cost else each for each in others), last]

    def _attach_time(self) -> None:
        """A word such as "growth" goes with the measures beside it or, if there are none, with every amount."""
        for role in map(Role, _OVER_TIME):
            pattern, attached = roles(self.parts), set[int]()
            if role is Role.DIFFERENCE and not self._reading.direct and pattern.count("M") > 1:
                continue  # it lies between the measures, not between years
            for match in re.finditer(rf"M(?:[&v]+M)*[%gwP]?{role}|{role}[%gc]?[olCP]*M(?:[&v]+M)*", pattern):
                attached |= set(range(*match.span()))
            # In a loose remark, "growth" is as likely to be the company's prospects as a calculation.
            ratios = Role.MARGIN in pattern or not all(each.is_amount for each in _measures(self.parts))
            loose = role in pattern and not attached and (self._reading.direct or not ratios)
            for at, part in enumerate(self.parts):
                if part.role is Role.MEASURE and (at in attached or loose):
                    self.parts[at] = replace(part, value=_with_time(part.value, role))


def _measures(parts: Sequence[PhrasePart]) -> list[Measure]:
    return [part.value for part in parts if part.role is Role.MEASURE]


def _are_listed(first: Measure, second: Measure) -> bool:
    """In "COGS/SG&A" and "revenue/profit" the stroke means "and", as neither is the other's total."""
    if first.name == "revenue":
        return second.name in PROFITS
    return first.is_cost and second.is_cost and second.name not in _TOTAL_COSTS


def _with_time(measure: Measure, role: Role) -> Measure:
    if role is Role.AVERAGE and measure.over_time is Role.GROWTH:
        return Measure(call("growth", measure.expression), f"{measure.title} growth", Unit.PERCENT, over_time=role)
    return measure if measure.over_time else replace(measure, over_time=role)


# MERGED Who a question is about, and how it sets companies, years or measures against one another.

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
