"""A meaning while the rules read it, and the figures that its companies, measures and periods name."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from ...engine.core.periods import LATEST, Span
from ...engine.core.units import Unit
from ...engine.language.syntax import call
from .meaning import Meaning, Side
from .measures import Measure
from .patterns import Term, Terms
from .periods import Timeframe, in_time, quarter_before, together

_MENTIONS = ("COMPANY", "MEASURE", "PERIOD")


class Clause(Meaning, kw_only=True):
    terms: Terms
    opener: Term  # the word that makes it a question, if there is one
    negated: bool = False  # its measure is a loss, of which more is less

    @property
    def yes_or_no(self) -> bool:
        return self.opener.is_("DOES")

    @property
    def has_years(self) -> bool:
        return any(len(side.when.periods) > 1 or side.when.count or side.when.earlier for side in self.sides)

    @property
    def polarity(self) -> int:
        """1 if more of every measure is better, -1 if less is, and otherwise 0."""
        ways = {side.measure.better for side in self.sides}
        return ways.pop() if len(ways) == 1 else 0

    def has(self, pattern: str) -> bool:
        return bool(self.terms.of(pattern))

    def apply(self, operation: str) -> None:
        """Takes the measures over time. The change or average of a growth rate is that of the rate itself."""
        for side in self.sides:
            measure = side.measure
            if measure.over_time == "growth" and operation in ("change", "average"):
                rate = call("growth", measure.expression)
                measure = Measure(rate, f"{measure.title} growth", Unit.PERCENT, better=measure.better)
            side.measure = replace(measure, over_time=measure.over_time or operation)

    def turn(self, old: str, new: str) -> None:
        """Changes how the movement of amounts is measured."""
        for side in self.sides:
            if side.measure.over_time == old and side.measure.is_amount:
                side.measure = replace(side.measure, over_time=new)

    def bind(self) -> None:
        """Every company with every measure, unless they are written in pairs: "Apple in 2023 and Target in 2022"."""
        mentions = [self.terms.of(sense) for sense in _MENTIONS]
        # What follows "than" or the like, with nothing between but what both sides share, is the standard.
        shared = {each[0].sense for each in mentions if len(_distinct(each)) == 1 and not self.has("STRANGER")}
        standards = Terms()
        for sense in _MENTIONS:
            standards += self.terms.of(f"VERSUS [{sense}]", "|".join({"PREPOSITION", "DOES", *shared} - {sense}))
        if len(mentions[-1]) > 1:  # "did it fall below its 2019 level in 2023"
            standards += self.terms.of("MORE|LESS|BETTER|WORSE [PERIOD]")
        for each in mentions if self.has("DEGREE") else ():  # what is asked about comes first
            each.sort(key=lambda term: (term in standards, self.yes_or_no and term.start < self.opener.start))
        companies, measures, periods = map(_distinct, mentions)
        own = dict(_paired(companies, periods) or _paired(measures, periods))
        for company, measure in _paired(companies, measures) or product(companies, measures):
            period = own.get(company) or own.get(measure)
            when = self._timeframe([period] if period else periods, standards)
            self.sides.append(Side(company.value, measure.value, when))

    def _timeframe(self, periods: Sequence[Term], standards: Terms) -> Timeframe:
        mentions, moves = [term.value for term in periods], self.has("MOVEMENT|GROWTH")
        bases = [term for term in periods if term in standards or (moves and term in self.terms.of("FROM [PERIOD]"))]
        for at, term in enumerate(periods):
            if term.value.periods == (LATEST,) and (at or term in bases):
                mentions[at] = Timeframe(earlier=1)  # "than last year"
            elif term in bases and len(self.terms.of("PERIOD")) == len(term.value.periods) == 1:
                mentions[at] = Timeframe((LATEST, *term.value.periods))  # "than in 2020"
        when = together(mentions)
        relative = any(p.span is Span.QUARTER and not (p.year or p.end) for term in bases for p in term.value.periods)
        if relative or (when.earlier and not (moves or self.has("VERSUS|AND|COMPARE|DEGREE"))):
            self.doubt = 'it is not clear which earlier period is meant; name it, as in "FY2022" or "Q1 FY2023"'
        # "From Q4 to Q1 2023" must be written oldest first, and "up in 2023 against 2022" newest first.
        in_order = list(when.periods) == sorted(when.periods, key=in_time)
        against = self.yes_or_no and self.has("RISE|FALL") and len(periods) == len(when.periods) > 1
        if (self.has("FROM PERIOD TO PERIOD") and not in_order) or (against and in_order and periods[-1] in standards):
            self.doubt = 'the movement runs back in time; write it as "from FY2021 to FY2023"'
        if moves and self.has("SEQUENTIAL") and when.is_single and (before := quarter_before(when.periods[0])):
            self.terms.take("SEQUENTIAL")
            return Timeframe((before, *when.periods), spanning=True)
        if self.has("QUARTERLY") and when.periods and all(p.year or p.span is Span.QUARTER for p in when.periods):
            self.terms.take("QUARTERLY")
            numbered = ((p, n) for p in when.periods for n in (range(1, 5) if p.span is Span.YEAR else [p.number]))
            return Timeframe(tuple(replace(p, span=Span.QUARTER, number=n) for p, n in numbered))
        # "Faster in 2023 than in 2022" sets one year against another, where "up in 2023 against 2021" spans them.
        rivals = self.has("DEGREE") and not self.has("NUMBER") and len(self.companies) == 1
        spans = (bases or self.has("between|COMPARE|TO|OVER")) and not rivals and len(when.periods) > 1
        return replace(when, spanning=when.spanning or bool(spans))


def _distinct(terms: Terms) -> list[Term]:
    def key(term: Term) -> object:
        if term.sense == "MEASURE":
            return term.value.name, term.value.over_time
        return term.value.key if term.sense == "COMPANY" else term.text

    return [term for at, term in enumerate(terms) if key(term) not in map(key, terms[:at])]


def _paired(some: Sequence[Term], others: Sequence[Term]) -> list[tuple[Term, Term]]:
    written = sorted([*some, *others], key=lambda term: term.start)
    pairs = [(a, b) if a in some else (b, a) for a, b in zip(written[::2], written[1::2], strict=False)]
    if len(some) < 2 or len(some) != len(others) or any(a.sense == b.sense for a, b in pairs):
        return []
    return sorted(pairs, key=lambda pair: some.index(pair[0]))
