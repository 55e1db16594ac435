"""Words that stand for a measure or narrow one: "tax paid", "iPhone revenue", "liquidity". Each becomes a measure.

Verbs that stand for a comparison, such as "cover" and "double", become the grammar's plainer terms.
"""

from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from ...engine.core.units import Unit
from ...engine.language.syntax import call
from .meaning import StatedNumber
from .measures import Measure, MeasureVocabulary, lowered
from .tokens import DEGREES, MOVEMENTS, Lexeme, Sense, having, lacking, phrase, sense_at
from .vocabulary import WORDS

_SUBJECTS = {phrase(words): each for each in WORDS.subjects for words in each.words.split(", ")}
_MULTIPLES = {
    Sense.DOUBLE: (Sense.GROW, StatedNumber(Decimal(1), "percent", "a doubling")),
    Sense.TRIPLE: (Sense.GROW, StatedNumber(Decimal(2), "percent", "a tripling")),
    Sense.HALVE: (Sense.FALL, StatedNumber(Decimal("0.5"), "percent", "half")),
}


def with_qualifiers(written: Sequence[Lexeme], vocabulary: MeasureVocabulary) -> tuple[list[Lexeme], bool]:
    """The terms with each qualifier applied to the nearest measure that it suits, and whether that is now a loss."""
    terms, negated = list(written), False
    timed = having(terms, Sense.DURATION, Sense.FASTER, Sense.SLOWER, Sense.GROWTH)
    # The vocabulary's order decides which word stands for the measure, and those that change it go before the rest.
    for word in sorted(
        having(terms, Sense.QUALIFIER), key=lambda t: (not t.value.gives, WORDS.qualifiers.index(t.value))
    ):
        qualifier, measures = word.value, having(terms, Sense.MEASURE)
        if qualifier.timed and not timed:
            continue
        suited = [t for t in measures if t.value.name in qualifier.gives or t.value.fits(qualifier.fits)]
        if suited:
            term = min(suited, key=lambda term: abs(term.start - word.start))
            if given := qualifier.gives.get(term.value.name):
                measure = replace(vocabulary.named(given), over_time=term.value.over_time)
                terms[terms.index(term)] = replace(term, value=measure)
            terms.remove(word)
        elif qualifier.alone and not measures and not having(terms, Sense.SUBJECT, Sense.MARGIN):
            terms[terms.index(word)] = replace(word, sense=Sense.MEASURE, value=vocabulary.named(qualifier.alone))
        else:
            continue
        negated |= qualifier.negated
    return terms, negated


def with_verbs(written: Sequence[Lexeme], opener: Lexeme | None) -> list[Lexeme]:
    """Each verb is rewritten only where it can mean one thing. Elsewhere it stays, and is reported as left out."""
    terms, measures = _with_pace(written), [term.value for term in having(written, Sense.MEASURE)]
    asking = opener.text.lower() if opener else ""
    alone = len({term.value.key for term in having(terms, Sense.COMPANY)}) == 1
    of_growth = having(terms, Sense.GROWTH) or any(each.over_time for each in measures)
    if of_growth:
        senses = {Sense.ACCELERATE: Sense.RISE, Sense.DECELERATE: Sense.FALL}
        return [replace(term, sense=senses.get(term.sense, term.sense)) for term in terms]
    tests = alone and opener and opener.sense in (Sense.DOES, Sense.HOW_MANY_TIMES)
    if tests and [each.unit for each in measures] == [Unit.MONEY] * 2:
        return _with_cover(terms)
    if len(measures) != 1 or not measures[0].is_amount:
        return terms
    for term in having(terms, *_MULTIPLES):  # "is it double" compares two things, where "did it double" is growth
        if (alone and asking in ("did", "has", "have")) or (asking in ("which", "whose") and term.text[-1] == "d"):
            at, (way, limit) = terms.index(term), _MULTIPLES[term.sense]
            start = at - 2 if [each.text for each in terms[at - 2 : at]] == ["more", "than"] else at
            words = [replace(term, sense=each) for each in (way, Sense.MORE if start < at else Sense.AT_LEAST)]
            terms[start : at + 1] = [*words, replace(term, sense=Sense.NUMBER, value=limit)]
    return terms


def _with_cover(terms: list[Lexeme]) -> list[Lexeme]:
    """One amount covers another if it is more, and is covered by it if it is less."""
    first, second = having(terms, Sense.MEASURE)
    for verb in having(terms, Sense.COVER):
        between = [term.text.lower() for term in terms if verb.start < term.start < second.start]
        if first.start < verb.start < second.start and between in ([], ["by"]):
            plain = replace(verb, sense=Sense.LESS if between else Sense.MORE)
            return [plain if term is verb else term for term in terms if term.text != "enough"]
    return terms


def _with_pace(terms: Sequence[Lexeme]) -> list[Lexeme]:
    """Said of days, "faster" is fewer. Said of a turnover it is more, and of anything else it is about growth."""
    measures = [term.value for term in having(terms, Sense.MEASURE)]
    in_days = all(each.unit is Unit.DAYS for each in measures)
    if not measures or not (in_days or all(each.fits("*_turnover") for each in measures)):
        return list(terms)
    terms = lacking(terms, *[Sense.DURATION] * in_days)
    if having(terms, *MOVEMENTS):
        return terms
    quick, slow = (Sense.LESS, Sense.MORE) if in_days else (Sense.MORE, Sense.LESS)
    senses = {Sense.FASTER: quick, Sense.SLOWER: slow}
    kept = (term for term in terms if not (term.sense is Sense.GROWTH and term.text.lower().startswith("how")))
    return [replace(term, sense=senses.get(term.sense, term.sense)) for term in kept]


def with_segments(written: Sequence[Lexeme]) -> list[Lexeme]:
    """A name beside revenue or profit is a segment's. The engine gives a value only if the filing has that segment."""
    terms = list(written)
    for name in having(written, Sense.UNKNOWN):
        at = terms.index(name)
        labelled = sense_at(terms, at + 1) is Sense.SEGMENT
        after = (
            sense_at(terms, at - 1) in (Sense.LINK, Sense.FROM) and sense_at(terms, at + 1 + labelled) != Sense.MEASURE
        )
        place = at - 2 if after else at + 1 + labelled
        is_name = labelled or (name.start and not name.text.islower())
        if is_name and sense_at(terms, place) is Sense.MEASURE and terms[place].value.fits("revenue operating_income"):
            whole: Measure = terms[place].value
            part = replace(whole, expression=call("segment", whole.expression, name.text), metric=None)
            terms[place] = replace(terms[place], value=replace(part, title=f"{whole.title} of {name.text}"))
            del terms[at : at + 1 + labelled]
    return terms


def with_subjects(
    written: Sequence[Lexeme], vocabulary: MeasureVocabulary, remarks: list[str], opener: Lexeme | None
) -> list[Lexeme]:
    """`opener` is that of a pointed question. If it compares, a subject stands for one measure and not for several."""
    # A lone "margin" is a subject. So is "profit margins", although the singular is one measure's name.
    plural = (t for t in written if t.sense is Sense.MARGIN or t.text.lower().endswith(("margins", "ratios")))
    found = {t.start: subject for t in plural if (subject := _SUBJECTS.get(phrase(t.text)))}
    terms = [replace(t, sense=Sense.SUBJECT, value=found[t.start]) if t.start in found else t for t in written]
    measures, subjects = having(terms, Sense.MEASURE), having(terms, Sense.SUBJECT)
    compares = bool(opener and having(terms, *DEGREES, *MOVEMENTS))
    if not measures and not subjects and (grows := having(terms, Sense.GROW, Sense.GROWTH, Sense.FASTER)):
        remarks.append("growth was taken as that of revenue")
        return [*terms, replace(grows[0], sense=Sense.MEASURE, value=vocabulary.named("revenue"))]
    # In "SG&A and R&D as a % of sales" both are shares, and so is a cost whose bearing on margins is discussed.
    ratios = [each for each in measures if each.value.fits("*_to_revenue percentage(*revenue) *margin")]
    listed_with = measures[-1:] == ratios[-1:] and not measures[-1].value.fits("*margin") if ratios else False
    if listed_with or (not opener and (ratios or any(each.value.of_revenue for each in subjects))):
        lines = [t for t in measures if t.value.fits("COST" if ratios else "COST *income *profit")]
        terms = [replace(t, value=_of_revenue(t.value, vocabulary)) if t in lines else t for t in terms]
    for term in subjects:
        subject, at, named = term.value, terms.index(term), having(terms, Sense.MEASURE)
        if any(each.value.fits(f"{subject.fits} percentage*") for each in named):
            del terms[at]
        elif (
            not measures
            or (not opener and all(each.value.is_amount for each in measures))
            or (sense_at(terms, at - 2), sense_at(terms, at - 1)) == (Sense.MEASURE, Sense.AND)
        ):
            whether = opener and opener.sense in (Sense.DOES, Sense.WHICH) and not compares and subject.whether
            shown = [vocabulary.named(n) for n in ([whether] if whether else subject.shows[: 1 if compares else None])]
            remarks += [f'"{term.text}" was taken as {lowered(shown[0].title)}'] * (len(shown) == 1)
            terms[at : at + 1] = [replace(term, sense=Sense.MEASURE, value=each) for each in shown]
    return terms


def _of_revenue(measure: Measure, vocabulary: MeasureVocabulary) -> Measure:
    if measure.name == "income_tax":  # tax follows profit, not revenue
        return vocabulary.named("effective_tax_rate")
    return measure if measure.over_time else vocabulary.share(measure)
