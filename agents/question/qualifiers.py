"""Words that stand for a measure or narrow one: "tax paid", "iPhone revenue", "liquidity". Each becomes a measure."""

from msgspec.structs import replace

from ...engine.language.syntax import call
from .measures import Measure, MeasureVocabulary, lowered
from .patterns import Term, Terms
from .terms import scan
from .words import WORDS, phrase

_SUBJECTS = {phrase(words): each for each in WORDS.subjects for words in each.words.split(", ")}
_SEGMENTS = ("NAME SEGMENT? MEASURE", "UNKNOWN SEGMENT MEASURE", "[MEASURE] LINK|FROM [UNKNOWN] [SEGMENT?] !MEASURE")


def apply_qualifiers(terms: Terms, vocabulary: MeasureVocabulary) -> None:
    """Applies each to the nearest measure that it suits, and puts what it means besides in its place."""
    # The vocabulary's order decides which word stands for the measure, and those that change it go before the rest.
    for word in sorted(terms.of("QUALIFIER"), key=lambda t: (not t.value.gives, WORDS.qualifiers.index(t.value))):
        qualifier, at = word.value, terms.index(word)
        suited = [t for t in terms.of("MEASURE") if t.value.name in qualifier.gives or t.value.fits(qualifier.fits)]
        stands_alone = qualifier.alone and not terms.of("MEASURE|SUBJECT|MARGIN")
        if not ((suited or stands_alone) and terms.of(qualifier.needs)):
            continue
        meant = [(each.sense, each.value) for each in scan(qualifier.means, vocabulary.phrases)]
        if not suited:
            meant.append(("MEASURE", vocabulary.named(qualifier.alone[0])))
        elif (term := min(suited, key=lambda term: abs(term.start - word.start))).value.name in qualifier.gives:
            term.value = replace(vocabulary.named(qualifier.gives[term.value.name]), over_time=term.value.over_time)
        terms[at : at + 1] = [replace(word, sense=sense, value=value) for sense, value in meant]
    for term in terms.of("MEASURE") if terms.of("MOVEMENT") else ():
        if term.text.lower() == "dividend":  # a dividend that is raised or cut is that of one share
            term.value = vocabulary.named("dividends_per_share")
    for pattern in _SEGMENTS:
        terms.reduce(pattern, _segment)


def _segment(*run: Term) -> Measure | None:
    """A name beside revenue or profit is a segment's. The engine gives a value only if the filing has that segment."""
    (name,), (whole,) = Terms(run).of("UNKNOWN"), Terms(run).values("MEASURE")
    # The first word always has a capital, and one with a year in it is some period, as in FY2024E.
    is_name = Terms(run).of("SEGMENT") or (name.is_("NAME") and name.start and "20" not in name.text)
    if not (is_name and whole.fits("revenue operating_income")):
        return None
    part = call("segment", whole.expression, name.text)
    return replace(whole, expression=part, title=f"{whole.title} of {name.text}", metric=None)


def expand_subjects(terms: Terms, vocabulary: MeasureVocabulary, opener: Term) -> list[str]:
    """Gives remarks on how they were taken. In a pointed comparison, a subject stands for one measure, not several."""
    # A lone "margin" is a subject. So is "profit margins", although the singular is one measure's name.
    for term in terms.of("MARGIN|margins|ratios"):
        if subject := _SUBJECTS.get(phrase(term.text)):
            term.sense, term.value = "SUBJECT", subject
    if not terms.of("MEASURE|SUBJECT") and (grows := terms.of("GROW|GROWTH")):
        terms.append(replace(grows[0], sense="MEASURE", value=vocabulary.named("revenue")))
        return ["growth was taken as that of revenue"]
    measures, remarks = terms.values("MEASURE"), []
    compares = opener and terms.of("DEGREE|RANK|MOVEMENT|POSITIVE|NEGATIVE")
    ends_in_share = measures and measures[-1].fits("*_to_revenue percentage(*revenue)")
    for term in terms.of("MEASURE"):  # in "SG&A and R&D as a % of sales" both are shares
        if ends_in_share and term.value.fits("COST") and term.value.fits("LEVEL"):
            term.value = vocabulary.share(term.value)
    discussed = not measures or (not opener and all(each.fits("AMOUNT") for each in measures))
    for term in terms.of("SUBJECT"):
        subject, at = term.value, terms.index(term)
        if any(each.fits(f"{subject.fits} percentage*") for each in terms.values("MEASURE")):
            terms.drop(term)
        elif discussed or term in terms.of("MEASURE AND [SUBJECT]"):
            whether = subject.whether if opener.is_("DOES|WHICH") and not compares else ""
            shown = list(map(vocabulary.named, [whether] if whether else subject.alone[: 1 if compares else None]))
            terms[at : at + 1] = [replace(term, sense="MEASURE", value=each) for each in shown]
            if whether:
                terms.append(replace(term, sense="POSITIVE"))
            if len(shown) == 1:
                remarks.append(f'"{term.text}" was taken as {lowered(shown[0].title)}')
    return remarks
