"""A question's terms while the rules take them, and the figures that its companies, measures and periods name."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from ...engine.core.periods import LATEST, Span
from ...engine.core.units import Unit
from ...engine.language.syntax import call
from .meaning import Side
from .measures import Measure
from .periods import Timeframe, together
from .tokens import DEGREES, JOINERS, LINKS, MOVEMENTS, Lexeme, Sense, having, lacking, sense_at

ASKING = (Sense.WHAT, Sense.WHICH, Sense.HOW_MUCH, Sense.HOW_MANY_TIMES)
_MENTIONS = (Sense.COMPANY, Sense.MEASURE, Sense.PERIOD)
_ONLY_JOINING = (*LINKS, *JOINERS, Sense.OPEN, Sense.CLOSE, Sense.STOP, Sense.DOES, Sense.COMPARE)


class Clause:
    def __init__(self, terms: list[Lexeme], opener: Lexeme | None, *, negated: bool) -> None:
        self.terms, self.opener, self.negated = terms, opener, negated
        self.yes_or_no = opener is not None and opener.sense is Sense.DOES
        # A dash or a slash that built no measure is punctuation.
        unread = lacking(terms, *_MENTIONS, *ASKING, *_ONLY_JOINING, Sense.STRANGER)
        self.unread = [term for term in unread if term.text not in ("-", "/")]
        self.direction = 0
        self.of_losses = False
        self.doubt: str | None = None
        self.sides = self._bound()

    def has(self, *senses: Sense) -> bool:
        return bool(having(self.terms, *senses))

    def says(self, word: str) -> bool:
        return any(word in term.text.lower().split() for term in self.terms)

    def take(self, *senses: Sense) -> list[Lexeme]:
        taken, self.unread = having(self.unread, *senses), lacking(self.unread, *senses)
        return taken

    def beside(self, term: Lexeme, step: int, *passing: Sense) -> Sense | None:
        terms = [each for each in self.terms if each is term or each.sense not in passing]
        return sense_at(terms, terms.index(term) + step)

    def apply(self, operation: Sense | None, near: Sequence[Measure] = ()) -> None:
        """Takes the measures over time. A word `near` an amount is not about the ratios, nor the reverse."""
        for at, side in enumerate(self.sides):
            measure = side.measure
            if measure.over_time is Sense.GROWTH and operation in (Sense.CHANGE, Sense.AVERAGE):
                measure = Measure(
                    call("growth", measure.expression), f"{measure.title} growth", Unit.PERCENT, better=measure.better
                )
            if not near or any(each.is_amount == side.measure.is_amount for each in near):
                self.sides[at] = replace(side, measure=replace(measure, over_time=measure.over_time or operation))

    def turn(self, old: Sense, new: Sense) -> None:
        """Changes how the movement of amounts is measured."""
        for at, side in enumerate(self.sides):
            if side.measure.over_time is old and side.measure.is_amount:
                self.sides[at] = replace(side, measure=replace(side.measure, over_time=new))

    def _bound(self) -> list[Side]:
        """Every company with every measure, unless they are written in pairs: "Apple in 2023 and Target in 2022"."""
        companies, measures, periods = map(self._mentions, _MENTIONS)
        own = dict(_paired(companies, periods) or _paired(measures, periods))
        sides = []
        for company, measure in _paired(companies, measures) or product(companies, measures):
            period = own.get(company) or own.get(measure)
            sides.append(Side(company.value, measure.value, self._timeframe([period] if period else periods)))
        return sides

    def _mentions(self, sense: Sense) -> list[Lexeme]:
        """Each once. In a comparison, what is asked about comes first and what it is set against comes last."""
        terms, opens = having(self.terms, sense), self.opener.start if self.opener else 0
        if self.has(*DEGREES):
            terms.sort(key=lambda term: (self._is_standard(term), term.start < opens))
        return _distinct(terms)

    def _is_standard(self, term: Lexeme) -> bool:
        """Whether it follows "than" or the like, with nothing between but what both sides share."""
        shared = (sense for sense in _MENTIONS if len(_distinct(having(self.terms, sense))) == 1)
        return self.beside(term, -1, *LINKS, *(() if self.has(Sense.STRANGER) else shared), Sense.DOES) is Sense.VERSUS

    def _timeframe(self, periods: Sequence[Lexeme]) -> Timeframe:
        mentions, moves = [term.value for term in periods], self.has(*MOVEMENTS, Sense.GROWTH)
        bases = [t for t in periods if self._is_standard(t) or (moves and self.beside(t, -1) is Sense.FROM)]
        for at, term in enumerate(periods):
            if term.value.periods == (LATEST,) and (at or term in bases):
                mentions[at] = Timeframe(earlier=1)  # "than last year"
            elif term in bases and len(having(self.terms, Sense.PERIOD)) == len(term.value.periods) == 1:
                mentions[at] = Timeframe((LATEST, *term.value.periods))  # "than in 2020"
        when = together(mentions)
        if when.earlier and not (moves or self.has(Sense.VERSUS, Sense.AND, Sense.COMPARE, *DEGREES)):
            self.doubt = 'it is not clear which earlier year is meant; name it, as in "FY2022"'
        if self.has(Sense.QUARTERLY) and when.periods and all(p.year or p.span is Span.QUARTER for p in when.periods):
            self.take(Sense.QUARTERLY)
            numbered = ((p, n) for p in when.periods for n in (range(1, 5) if p.span is Span.YEAR else [p.number]))
            return Timeframe(tuple(replace(p, span=Span.QUARTER, number=n) for p, n in numbered))
        # "Faster in 2023 than in 2022" sets one year against another, where "up in 2023 against 2021" spans them.
        rivals = self.has(*DEGREES) and not self.has(Sense.NUMBER) and len(self._mentions(Sense.COMPANY)) == 1
        spans = bases or self.says("between") or self.has(Sense.COMPARE, Sense.TO, Sense.OVER)
        return replace(when, spanning=when.spanning or bool(spans and not rivals and len(when.periods) > 1))


def _distinct(terms: Sequence[Lexeme]) -> list[Lexeme]:
    def key(term: Lexeme) -> object:
        if term.sense is Sense.MEASURE:
            return term.value.name, term.value.over_time
        return term.value.key if term.sense is Sense.COMPANY else term.text

    return [term for at, term in enumerate(terms) if key(term) not in map(key, terms[:at])]


def _paired(some: Sequence[Lexeme], others: Sequence[Lexeme]) -> list[tuple[Lexeme, Lexeme]]:
    written = sorted([*some, *others], key=lambda term: term.start)
    pairs = [(a, b) if a in some else (b, a) for a, b in zip(written[::2], written[1::2], strict=False)]
    if len(some) < 2 or len(some) != len(others) or any(a.sense is b.sense for a, b in pairs):
        return []
    return sorted(pairs, key=lambda pair: some.index(pair[0]))
