"""The grammar's rules for comparisons. Each takes its terms from the clause, or leaves them all and gives None."""

from decimal import Decimal
from typing import Literal

from msgspec.structs import replace

from ...engine.core.units import Unit
from .clause import Clause
from .meaning import ANYONE, Combination, Comparing, Contest, Ranking, StatedNumber, Threshold
from .measures import Measure
from .tokens import DEGREES, DOWNWARD, Lexeme, Sense, having, lacking

_ZERO = StatedNumber(Decimal(0), "plain", "zero")
_LEAST_AMOUNT = 10_000  # a smaller limit for a company's money or shares has lost its "million" or "billion"
_INCLUSIVE = (Sense.AT_LEAST, Sense.AT_MOST)
_COMBINING = {
    **dict.fromkeys((Sense.DIFFERENCE, Sense.MINUS), Combination("subtract")),
    **dict.fromkeys((Sense.SUM, Sense.PLUS), Combination("add")),
    **dict.fromkeys((Sense.RATIO, Sense.DIVIDED), Combination("divide")),
    Sense.AVERAGE: Combination("average"),
    Sense.PERCENT_OF: Combination("percentage"),
}


def comparison_in(clause: Clause) -> Comparing | None:
    if clause.yes_or_no or clause.has(*DEGREES):  # what is compared may itself be an average or a sum over time
        for total in clause.take(Sense.AVERAGE, *[Sense.SUM] * (len(clause.sides) == 1 or _has_years(clause))):
            clause.apply(total.sense)
    return _threshold(clause) or _degree(clause) or _combination(clause) or _whether(clause)


def polarity(clause: Clause) -> int:
    """1 if more of every measure is better, -1 if less is, and otherwise 0."""
    ways = {side.measure.better for side in clause.sides}
    return ways.pop() if len(ways) == 1 else 0


def _threshold(clause: Clause) -> Threshold | None:
    """Was it above 20%? Did it fall by $2 billion or more?"""
    terms, numbers = lacking(clause.terms, Sense.VERSUS, Sense.LINK), having(clause.unread, Sense.NUMBER)
    if len(numbers) != 1:
        return None
    at, limit = terms.index(numbers[0]), numbers[0].value
    words = having(terms[max(at - 1, 0) : at], *DEGREES, Sense.OVER) + having(terms[at + 1 : at + 2], *_INCLUSIVE)
    if len(words) != 1 or not _sign(clause, words[0]) or not all(_is_in(s.measure, limit) for s in clause.sides):
        return None
    clause.unread = [term for term in clause.unread if term not in (*numbers, *words)]
    if clause.negated or clause.direction < 0:
        limit = replace(limit, value=-limit.value, written=f"minus {limit.written}")
    return Threshold(_sign(clause, words[0]), limit, words[0].sense in _INCLUSIVE, _quantifier(clause))


def _degree(clause: Clause) -> Comparing | None:
    """Which was highest? Was it higher than the other? How much higher?"""
    words = lacking(having(clause.unread, *DEGREES), *_INCLUSIVE)
    signs = [_sign(clause, each) for each in lacking(words, Sense.RANK) or words]
    ranks, extreme = clause.has(Sense.RANK), clause.has(Sense.MOST, Sense.LEAST)
    rivals = len(clause.sides) > 1 or _has_years(clause) or clause.has(Sense.STRANGER)
    rivals |= any(side.company == ANYONE for side in clause.sides)
    unclear = (
        (len(set(signs)) > 1 and not ranks)
        or clause.has(Sense.NUMBER)
        or (clause.has(Sense.CHANGE) and not clause.direction)  # what "changed most" may have gone either way
        or (clause.has(Sense.WHICH) and clause.says("than"))  # "which are higher than Apple" may have many answers
        or (not rivals and (extreme or clause.direction or not (clause.yes_or_no or clause.has(Sense.HOW_MUCH))))
    )
    if not signs or not signs[0] or unclear or not clause.sides:
        return None
    sign, first = signs[0], clause.sides[0]
    chooses = ranks or clause.has(Sense.WHICH) or (clause.has(Sense.OR) and not clause.says("than"))
    by_how_much = clause.has(Sense.HOW_MUCH, Sense.PERCENT) and not (chooses or extreme or clause.yes_or_no)
    contest = (clause.yes_or_no or clause.says("than")) and not (chooses or by_how_much)
    subjects = {t.value for t in having(clause.terms, Sense.COMPANY) if _opens(clause) < t.start < words[0].start}
    if (contest and len(subjects) > 1) or (first.measure.over_time and by_how_much and len(clause.sides) == 1):
        return None
    clause.unread = [term for term in clause.unread if term not in words]
    if not rivals or (by_how_much and len(clause.sides) == 1 and not clause.has(Sense.STRANGER)):
        _over_time(clause)  # "how much higher in 2023 than in 2022", or just "was it higher in 2023"
        clause.direction = sign if contest else 0
        return None
    if clause.has(Sense.HOW_MANY_TIMES) or by_how_much:
        if first.measure.is_amount and not first.measure.over_time and clause.take(Sense.PERCENT):
            return Combination("excess" if sign > 0 else "shortfall")
        clause.sides = clause.sides[::sign]
        return Combination("divide" if clause.has(Sense.HOW_MANY_TIMES) else "subtract")
    if not clause.has(Sense.IN_MONEY):  # companies differ in size, so their movements are compared in percent
        clause.turn(Sense.CHANGE, Sense.GROWTH)
    if contest:
        return Contest(sign)
    places = having(clause.unread, Sense.PLACE)
    placed = (
        len(places) == 1 and clause.beside(places[0], 1) is words[0].sense and not (clause.direction or clause.negated)
    )
    return Ranking(sign, clause.take(Sense.PLACE)[0].text.lower() if placed else "")


def _combination(clause: Clause) -> Combination | None:
    """The difference, sum, average or ratio of several companies' figures, or of one company's over time."""
    words = having(clause.unread, *_COMBINING)
    if len({_COMBINING[term.sense] for term in words}) != 1 or not clause.sides or clause.yes_or_no:
        return None
    sense, years, one_company = words[0].sense, _has_years(clause), len({s.company for s in clause.sides}) == 1
    # "What share of Target's revenue is Costco's" has its sides the other way round.
    inverted = sense is Sense.PERCENT_OF and words[0].start < having(clause.terms, Sense.MEASURE)[0].start
    if (sense is Sense.AVERAGE and (years or one_company)) or (sense is Sense.SUM and years and one_company):
        clause.apply(clause.take(sense)[0].sense)
    elif sense is Sense.DIFFERENCE and years and len(clause.sides) == 1:
        clause.take(sense)
        _over_time(clause)
    elif (len(clause.sides) > 1) != years and not (clause.has(Sense.PERCENT) or inverted):
        return _COMBINING[clause.take(*_COMBINING)[0].sense]
    return None


def _whether(clause: Clause) -> Threshold | None:
    """Did it rise? Whose was negative? Did it make a loss? Does it have any debt?"""
    if not (clause.yes_or_no or clause.has(Sense.WHICH)) or clause.has(Sense.COMPARE, Sense.RANK):
        return None
    if not (clause.yes_or_no or len(clause.sides) > 1 or _has_years(clause)):
        if clause.direction or clause.negated:
            clause.doubt = "there is nothing to choose among; name the companies or a range of years"
        return None
    signs = {1 if term.sense is Sense.POSITIVE else -1 for term in clause.take(Sense.POSITIVE, Sense.NEGATIVE)}
    has_any = (clause.yes_or_no or clause.has(Sense.OR)) and not clause.has(
        Sense.CHANGE, Sense.RISE, Sense.GROW, Sense.FALL, Sense.VERSUS
    )
    has_any = has_any and all(side.measure.is_amount for side in clause.sides)
    sign = sum(signs) if signs else clause.direction or (-1 if clause.negated else int(has_any))
    if sign:
        clause.turn(Sense.GROWTH, Sense.CHANGE)  # a rise from a loss has no growth rate, but is a rise
    return Threshold(sign, _ZERO, of=_quantifier(clause)) if sign else None


def _sign(clause: Clause, word: Lexeme) -> int:
    """1 if the word asks for the higher figure. A bigger fall and a bigger loss are lower figures."""
    sign = -1 if word.sense in DOWNWARD else 1
    if word.sense in (Sense.BETTER, Sense.WORSE):
        return sign * polarity(clause)
    return -sign if clause.negated or clause.direction < 0 else sign


def _is_in(measure: Measure, limit: StatedNumber) -> bool:
    """Whether the measure can be held against the limit. A margin that "rose 5%" may have risen by points."""
    if not limit.value:
        return True
    if measure.over_time in (Sense.GROWTH, Sense.CAGR) and measure.is_amount:
        return limit.unit == "percent"
    if measure.unit is Unit.PERCENT:
        return limit.unit == ("points" if measure.over_time is Sense.CHANGE else "percent")
    if measure.is_amount:
        whole = measure.unit is Unit.MONEY_PER_SHARE or abs(limit.value) >= _LEAST_AMOUNT
        return limit.unit in ("money", "plain") and whole
    return limit.unit == "plain" or (limit.unit == "percent" and not measure.over_time)


def _quantifier(clause: Clause) -> Literal["all", "any", "which"]:
    return "which" if clause.has(Sense.WHICH) else "any" if clause.has(Sense.OR) or clause.says("any") else "all"


def _has_years(clause: Clause) -> bool:
    return any(len(side.when.periods) > 1 or side.when.count or side.when.earlier for side in clause.sides)


def _opens(clause: Clause) -> int:
    return clause.opener.start if clause.opener else -1


def _over_time(clause: Clause) -> None:
    clause.sides = [replace(side, when=replace(side.when, spanning=True)) for side in clause.sides]
    clause.apply(Sense.GROWTH if clause.has(Sense.PERCENT) else Sense.CHANGE)
