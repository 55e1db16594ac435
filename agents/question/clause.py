"""A meaning while the rules read it, and the figures that its companies, measures and periods name."""

from itertools import product

from msgspec.structs import replace

from ...engine.core.periods import LATEST, Span
from .meaning import Meaning, Side
from .patterns import Term, Terms
from .periods import Timeframe, in_time, part_before, together

_MENTIONS = ("COMPANY", "MEASURE", "PERIOD")


class Clause(Meaning, kw_only=True):
    terms: Terms
    opener: Term  # the word that makes it a question, if there is one

    @property
    def pointed(self) -> bool:
        """A particular figure is asked for by "what" and "did". "How", or no such word, may only raise a subject."""
        return bool(self.opener) and self.opener.text.lower() != "how"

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

    def measures_are(self, *kinds: str) -> bool:
        return all(side.measure.fits(kind) for side in self.sides for kind in kinds)

    def bind(self) -> None:
        """Every company with every measure, unless they are written in pairs: "Apple in 2023 and Target in 2022"."""
        companies, measures, periods = mentions = [_distinct(self.terms.of(sense)) for sense in _MENTIONS]
        standards = self._standards({each[0].sense for each in mentions if len(each) == 1})
        # What is asked about comes first. In "among A and B, was B highest" that is the one after the opener.
        asked = [term.value for term in self.terms if term.start > self.opener.start or self.opener.is_("!DOES")]
        for each in mentions if self.has("DEGREE") else ():
            each.sort(key=lambda term: term in standards or term.value not in asked)
        own = dict(self._paired(companies, periods) or self._paired(measures, periods))
        for company, measure in self._paired(companies, measures) or product(companies, measures):
            period = own.get(company) or own.get(measure)
            when = self._timeframe([period] if period else periods, standards)
            self.sides.append(Side(company.value, measure.value, self._in_quarters(when)))

    def _standards(self, shared: set[str]) -> Terms:
        """The mentions that follow "than" or the like, with nothing between but those that all sides share."""
        standards = self.terms.of("DEGREE [COMPANY] DOES COMPANY")  # "how far behind Apple was Intel"
        if len(self.terms.of("PERIOD")) > 1 and not self.has("VERSUS"):  # "did it fall below its 2019 level in 2023"
            standards += self.terms.of("MORE|LESS|BETTER|WORSE [PERIOD]")
        for sense in _MENTIONS:
            passing = {"PREPOSITION", "DOES", *(() if self.has("STRANGER") else shared)} - {sense}
            standards += self.terms.of(f"VERSUS [{sense}]", "|".join(passing))
        return standards

    def _paired(self, some: list[Term], others: list[Term]) -> list[tuple[Term, Term]]:
        written = sorted(some + others, key=lambda term: term.start)
        pairs = list(zip(written[::2], written[1::2], strict=False))
        parted = any(a.start < term.start < b.start for a, b in pairs for term in self.terms.of("AND|OR|VERSUS"))
        if parted or len(some) < 2 or len(some) != len(others) or any(a.sense == b.sense for a, b in pairs):
            return []
        return sorted(((a, b) if a in some else (b, a) for a, b in pairs), key=lambda pair: some.index(pair[0]))

    def _timeframe(self, periods: list[Term], standards: Terms) -> Timeframe:
        """The periods keep their order, in which the one that is asked about comes before its base."""
        mentions = [term.value for term in periods]
        moves = self.has("MOVEMENT|GROWTH|CAGR") or any(each.over_time for each in self.terms.values("MEASURE"))
        bases = [term for term in periods if term in standards or (moves and term in self.terms.of("FROM [PERIOD]"))]
        for at, term in enumerate(periods):
            if term.value.periods == (LATEST,) and term.is_("last|past") and (at or term in bases):
                mentions[at] = Timeframe(earlier=1)  # "than last year"
            elif term in bases and len(self.terms.of("PERIOD")) == len(term.value.periods) == 1:
                mentions[at] = Timeframe((LATEST, *term.value.periods))  # "than in 2020"
        when = together(mentions)
        if self._is_unclear(when, periods, bases):
            self.doubt = 'it is not clear which periods are meant; name each, as in "FY2022" or "Q1 FY2023"'
        # "From Q4 to Q1 2023" must be written oldest first, and "up in 2023 against 2022" newest first.
        in_order = list(when.periods) == sorted(when.periods, key=in_time)
        against = self.has("RISE|FALL") and len(when.periods) > 1 and periods[-1] in standards
        if (self.has("FROM PERIOD TO PERIOD") and not in_order) or (against and in_order and self.opener):
            self.doubt = 'the movement runs back in time; write it as "from FY2021 to FY2023"'
        # "Faster in 2023 than in 2022" sets one year against another, where "up in 2023 against 2021" spans them.
        rivals = self.has("DEGREE") and not self.has("NUMBER") and len(self.companies) == 1
        spans = (bases or self.has("between|COMPARE|DIFFERENCE|TO|OVER")) and not (rivals or self.has("quarters"))
        return replace(when, spanning=when.spanning or bool(spans and when.periods[1:]))

    def _is_unclear(self, when: Timeframe, periods: list[Term], bases: list[Term]) -> bool:
        beside = bases + self.terms.of("AND|FROM|TO|OVER|with [PERIOD]")
        unanchored = any(term.value.earlier and term not in beside for term in periods)  # "in the year before"
        # "Up from last quarter" and "up in Q1 2024 from Q4" do not say of which year that quarter is.
        undated = any(p.span is Span.QUARTER and not (p.year or p.end) for term in bases for p in term.value.periods)
        undated |= any(term.value.part and term.is_("q4|fourth") for term in bases)
        # "Three years from 2019" and "through Q3 2024" name only one end.
        is_start = when.count and (self.has("since") or (self.has("FROM PERIOD") and not when.spanning))
        is_end = [p.span for p in when.periods] == [Span.QUARTER] and self.has("through|by|TO PERIOD") and not bases
        return bool(unanchored or undated or is_start or is_end)

    def _in_quarters(self, when: Timeframe) -> Timeframe:
        before = len(when.periods) == 1 and self.has("MOVEMENT|GROWTH") and part_before(when.periods[0])
        balances = all(each.fits("BALANCE *debt *working_capital") for each in self.terms.values("MEASURE"))
        if before and (self.has("SEQUENTIAL") or (balances and self.has("during|over PERIOD"))):
            self.terms.take("SEQUENTIAL")
            return Timeframe((before, *when.periods), spanning=True)
        if when.periods and all(p.year and p.span is Span.YEAR for p in when.periods) and self.has("QUARTERLY"):
            self.terms.take("QUARTERLY")
            return Timeframe(tuple(replace(p, span=Span.QUARTER, number=n) for p in when.periods for n in (1, 2, 3, 4)))
        return when


def _distinct(terms: Terms) -> list[Term]:
    keys = [(t.value.name, t.value.over_time) if t.is_("MEASURE") else getattr(t.value, "key", t.text) for t in terms]
    return [term for at, term in enumerate(terms) if keys.index(keys[at]) == at]
