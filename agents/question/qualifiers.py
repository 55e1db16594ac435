"""Words that stand for a measure or narrow one: "tax paid", "iPhone revenue", "liquidity". Each becomes a measure.

Verbs that stand for a comparison, such as "cover" and "double", become the grammar's plainer terms.
"""

from decimal import Decimal

from msgspec.structs import replace

from ...engine.core.units import Unit
from ...engine.language.syntax import call
from .meaning import StatedNumber
from .measures import Measure, MeasureVocabulary, lowered
from .patterns import Term, Terms
from .tokens import phrase
from .vocabulary import WORDS

_SUBJECTS = {phrase(words): each for each in WORDS.subjects for words in each.words.split(", ")}
_SEGMENTS = (
    "NAME SEGMENT? MEASURE",
    "UNKNOWN SEGMENT MEASURE",
    "[MEASURE] LINK|FROM [NAME] [SEGMENT?] !MEASURE",
    "[MEASURE] LINK|FROM [UNKNOWN] [SEGMENT] !MEASURE",
)
_MULTIPLES = {
    "DOUBLE": ("GROW", StatedNumber(Decimal(1), "percent", "a doubling")),
    "TRIPLE": ("GROW", StatedNumber(Decimal(2), "percent", "a tripling")),
    "HALVE": ("FALL", StatedNumber(Decimal("0.5"), "percent", "half")),
}


def apply_qualifiers(terms: Terms, vocabulary: MeasureVocabulary) -> bool:
    """Applies each to the nearest measure that it suits, and says whether that is now a loss."""
    negated, timed = False, terms.of("DURATION|FASTER|SLOWER|GROWTH")
    # The vocabulary's order decides which word stands for the measure, and those that change it go before the rest.
    for word in sorted(terms.of("QUALIFIER"), key=lambda t: (not t.value.gives, WORDS.qualifiers.index(t.value))):
        qualifier = word.value
        suited = [t for t in terms.of("MEASURE") if t.value.name in qualifier.gives or t.value.fits(qualifier.fits)]
        stands_alone = qualifier.alone and not terms.of("MEASURE|SUBJECT|MARGIN")
        if not (suited or stands_alone) or (qualifier.timed and not timed):
            continue
        negated |= qualifier.negated
        if suited:
            term = min(suited, key=lambda term: abs(term.start - word.start))
            if given := qualifier.gives.get(term.value.name):
                term.value = replace(vocabulary.named(given), over_time=term.value.over_time)
            terms.drop(word)
        else:
            word.sense, word.value = "MEASURE", vocabulary.named(qualifier.alone)
    for pattern in _SEGMENTS:
        terms.reduce(pattern, _segment)
    return negated


def _segment(*run: Term) -> Measure | None:
    """A name beside revenue or profit is a segment's. The engine gives a value only if the filing has that segment."""
    (name,), (whole,) = Terms(run).of("UNKNOWN"), Terms(run).values("MEASURE")
    part = replace(whole, expression=call("segment", whole.expression, name.text), metric=None)
    opens = name.start == 0 and not Terms(run).of("SEGMENT")  # any word has a capital there
    fits = whole.fits("revenue operating_income") and not opens
    return replace(part, title=f"{whole.title} of {name.text}") if fits else None


def reword_verbs(terms: Terms, opener: Term) -> None:
    """Each verb is reworded only where it can mean one thing. Elsewhere it stays, and is reported as left out."""
    measures, alone = terms.values("MEASURE"), len({each.key for each in terms.values("COMPANY")}) == 1
    in_days = bool(measures) and all(each.unit is Unit.DAYS for each in measures)
    if in_days:
        terms.drop(*terms.of("DURATION"))
    # Said of days, "faster" is fewer. Said of a turnover it is more, and of anything else it is about growth.
    if measures and (in_days or all(each.fits("*_turnover") for each in measures)) and not terms.of("MOVEMENT"):
        terms.drop(*terms.of("GROWTH").of("how"))
        terms.retag("FASTER", "LESS" if in_days else "MORE")
        terms.retag("SLOWER", "MORE" if in_days else "LESS")
    if terms.of("GROWTH") or any(each.over_time for each in measures):
        terms.retag("ACCELERATE", "RISE")
        terms.retag("DECELERATE", "FALL")
    elif alone and opener.is_("DOES|HOW_MANY_TIMES") and [each.unit for each in measures] == [Unit.MONEY] * 2:
        # One amount covers another if it is more, and is covered by it if it is less.
        terms.drop(*terms.of("[enough] MEASURE TO COVER"))
        terms.retag("MEASURE TO? [COVER] by MEASURE", "LESS")
        terms.retag("MEASURE TO? [COVER] MEASURE", "MORE")
    elif len(measures) == 1 and measures[0].is_amount:
        # "Is it double" compares two things, where "did it double" and "whose doubled" are growth.
        if alone and opener.is_("did|has|have"):
            _reword_multiples(terms, "DOUBLE|TRIPLE|HALVE")
        elif opener.is_("which|whose"):
            _reword_multiples(terms, "doubled|tripled|halved")


def _reword_multiples(terms: Terms, verbs: str) -> None:
    """To double is to grow by at least 100%."""
    for more, than, verb in terms.runs(f"more? than? {verbs}"):
        if verb.sense in _MULTIPLES:
            at, (verb.sense, limit) = terms.index(verb), _MULTIPLES[verb.sense]
            degree = replace(verb, sense="MORE" if more else "AT_LEAST")
            terms[at + 1 : at + 1] = [degree, replace(verb, sense="NUMBER", value=limit)]
            terms.drop(more, than)


def expand_subjects(terms: Terms, vocabulary: MeasureVocabulary, opener: Term) -> list[str]:
    """Gives remarks on how they were taken. In a pointed comparison, a subject stands for one measure, not several."""
    # A lone "margin" is a subject. So is "profit margins", although the singular is one measure's name.
    for term in terms.of("MARGIN|margins|ratios"):
        if subject := _SUBJECTS.get(phrase(term.text)):
            term.sense, term.value = "SUBJECT", subject
    measures, subjects, remarks = terms.of("MEASURE"), terms.of("SUBJECT"), []
    if not measures and not subjects and (grows := terms.of("GROW|GROWTH|FASTER")):
        terms.append(replace(grows[0], sense="MEASURE", value=vocabulary.named("revenue")))
        return ["growth was taken as that of revenue"]
    compares = bool(opener and terms.of("DEGREE|MOVEMENT"))
    discussed = not opener and all(term.value.is_amount for term in measures)
    if measures and measures[-1].value.fits("*_to_revenue percentage(*revenue)"):
        for term in measures:  # in "SG&A and R&D as a % of sales" both are shares
            if term.value.fits("COST") and not term.value.over_time:
                term.value = vocabulary.share(term.value)
    for term in subjects:
        subject, at = term.value, terms.index(term)
        if any(each.fits(f"{subject.fits} percentage*") for each in terms.values("MEASURE")):
            terms.drop(term)
        elif not measures or discussed or term in terms.of("MEASURE AND [SUBJECT]"):
            whether = opener.is_("DOES|WHICH") and not compares and subject.whether
            names = [whether] if whether else subject.shows[:1] if compares else subject.shows
            shown = list(map(vocabulary.named, names))
            if len(shown) == 1:
                remarks.append(f'"{term.text}" was taken as {lowered(shown[0].title)}')
            terms[at : at + 1] = [replace(term, sense="MEASURE", value=each) for each in shown]
    return remarks
