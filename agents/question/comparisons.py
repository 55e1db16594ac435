"""The grammar's rules for comparisons. Each takes its terms from the clause, or leaves them all and gives None."""

from decimal import Decimal
from typing import Literal

from msgspec.structs import replace

from ...engine.core.units import Unit
from .clause import Clause
from .meaning import Combination, Comparing, Contest, Ranking, StatedNumber, Threshold
from .measures import Measure
from .patterns import Term

_ZERO = StatedNumber(Decimal(0), "plain", "zero")
_LEAST_AMOUNT = 10_000  # a smaller limit for a company's money or shares has lost its "million" or "billion"
_COMBINING = {
    "DIFFERENCE|MINUS": Combination("subtract"),
    "SUM|PLUS": Combination("add"),
    "RATIO|DIVIDED": Combination("divide"),
    "AVERAGE": Combination("average"),
    "PERCENT_OF": Combination("percentage"),
}


def comparison_in(clause: Clause) -> Comparing | None:
    if clause.yes_or_no or clause.has("DEGREE"):  # what is compared may itself be an average or a sum over time
        for total in clause.terms.take("AVERAGE|SUM" if len(clause.sides) == 1 or clause.has_years else "AVERAGE"):
            clause.apply(total.sense.lower())
    return _threshold(clause) or _degree(clause) or _combination(clause) or _whether(clause)


def _threshold(clause: Clause) -> Threshold | None:
    """Was it above 20%? Did it fall by $2 billion or more?"""
    words = clause.terms.of("[DEGREE|OVER] NUMBER", "VERSUS|LINK") + clause.terms.of("NUMBER [AT_LEAST|AT_MOST]")
    if len(limits := clause.terms.values("NUMBER")) != 1 or len(words) != 1:
        return None
    (limit,), (word,) = limits, words
    of_another = clause.has("NUMBER of? COMPANY") and len(clause.companies) > 1
    if of_another or clause.has("NUMBER of PERIOD") or (limit.written.endswith("x") and clause.has("NUMBER PERIOD")):
        return None  # "above 50% of Apple's" and "2x last year's" are no limits in themselves
    if not _sign(clause, word) or not all(_is_in(side.measure, limit) for side in clause.sides):
        return None
    word.taken = bool(clause.terms.take("NUMBER"))
    if clause.negated or clause.direction < 0:
        limit = replace(limit, value=-limit.value, written=f"minus {limit.written}")
    return Threshold(_sign(clause, word), limit, word.is_("AT_LEAST|AT_MOST"), _quantifier(clause))


def _degree(clause: Clause) -> Comparing | None:
    """Which was highest? Was it higher than the other? How much higher?"""
    has, words, alone = clause.has, clause.terms.unread("MORE|LESS|EXTREME|RANK"), len(clause.sides) == 1
    signs = [_sign(clause, each) for each in words.of("!RANK") or words]
    rivals = not alone or clause.has_years or has("STRANGER") or clause.field
    chooses = has("RANK|WHICH") or (has("OR") and not has("than"))
    superlative = has("MOST|LEAST|best|worst|strongest|weakest|fastest|slowest")
    by_how_much = has("HOW_MUCH|PERCENT") and not (chooses or superlative or clause.yes_or_no)
    contest = (clause.yes_or_no or has("than")) and not (chooses or by_how_much)
    if not (signs and signs[0] and clause.sides):
        return None
    sign, measure = signs[0], clause.sides[0].measure
    subjects = {t.value for t in clause.terms.of("COMPANY") if clause.opener.start < t.start < words[0].start}
    if (
        (len(set(signs)) > 1 and not has("RANK"))
        or has("NUMBER")
        or (has("CHANGE") and not clause.direction)  # what "changed most" may have gone either way
        # "Which are higher than Apple" and "who beat Apple" may have many answers.
        or (has("WHICH") and (has("than") or has("MORE|LESS|BETTER|WORSE COMPANY !JOINER")))
        or (
            not rivals and (superlative or clause.direction or has("than") or not (clause.yes_or_no or has("HOW_MUCH")))
        )
        or (contest and len(subjects) > 1)
        or (by_how_much and alone and measure.over_time)
    ):
        return None
    clause.terms.take("MORE|LESS|EXTREME|RANK")
    if not rivals or (by_how_much and alone and not has("STRANGER")):
        clause.direction = sign if contest else 0
        return _over_time(clause)  # "how much higher in 2023 than in 2022", or just "was it higher in 2023"
    if has("HOW_MANY_TIMES") or by_how_much:
        if measure.is_amount and not measure.over_time and clause.terms.take("PERCENT"):
            return Combination("excess" if sign > 0 else "shortfall")
        clause.sides = clause.sides[::sign]
        return Combination("divide" if has("HOW_MANY_TIMES") else "subtract")
    if not has("IN_MONEY"):  # companies differ in size, so their movements are compared in percent
        clause.turn("change", "growth")
    if contest:
        return Contest(sign)
    places = [] if clause.direction or clause.negated else clause.terms.take(f"[PLACE] {words[0].sense}")
    return Ranking(sign, places[0].text.lower() if places else "")


def _combination(clause: Clause) -> Combination | None:
    """The difference, sum, average or ratio of several companies' figures, or of one company's over time."""
    slots, years, alone = list(filter(clause.terms.unread, _COMBINING)), clause.has_years, len(clause.companies) == 1
    if len(slots) != 1 or not clause.sides or clause.yes_or_no:
        return None
    word = clause.terms.unread(slots[0])[0]
    # "What share of Target's revenue is Costco's" has its sides the other way round.
    inverted = word.is_("PERCENT_OF") and word.start < clause.terms.of("MEASURE")[0].start
    if (word.is_("AVERAGE") and (years or alone)) or (word.is_("SUM") and years and alone):
        clause.apply(clause.terms.take(word.sense)[0].sense.lower())
    elif years and len(clause.sides) == 1 and clause.terms.take("DIFFERENCE"):
        _over_time(clause)
    elif (len(clause.sides) > 1) != years and not (clause.has("PERCENT") or inverted):
        clause.terms.take(slots[0])
        return _COMBINING[slots[0]]
    return None


def _whether(clause: Clause) -> Threshold | None:
    """Did it rise? Whose was negative? Did it make a loss? Does it have any debt?"""
    if not (clause.yes_or_no or clause.has("WHICH")) or clause.has("COMPARE|RANK"):
        return None
    if not (clause.yes_or_no or len(clause.sides) > 1 or clause.has_years):
        if clause.direction or clause.negated:
            clause.doubt = "there is nothing to choose among; name the companies or a range of years"
        return None
    signs = {1 if term.is_("POSITIVE") else -1 for term in clause.terms.take("POSITIVE|NEGATIVE")}
    has_any = (clause.yes_or_no or clause.has("OR")) and not clause.has("CHANGE|RISE|GROW|FALL|VERSUS")
    has_any = has_any and all(side.measure.is_amount for side in clause.sides)
    sign = sum(signs) if signs else clause.direction or (-1 if clause.negated else int(has_any))
    if sign:
        clause.turn("growth", "change")  # a rise from a loss has no growth rate, but is a rise
    return Threshold(sign, _ZERO, of=_quantifier(clause)) if sign else None


def _sign(clause: Clause, word: Term) -> int:
    """1 if the word asks for the higher figure. A bigger fall and a bigger loss are lower figures."""
    sign = -1 if word.is_("DOWNWARD") else 1
    if word.is_("BETTER|WORSE"):
        return sign * clause.polarity
    return -sign if clause.negated or clause.direction < 0 else sign


def _is_in(measure: Measure, limit: StatedNumber) -> bool:
    """Whether the measure can be held against the limit. A margin that "rose 5%" may have risen by points."""
    if not limit.value:
        return True
    if measure.over_time in ("growth", "cagr") and measure.is_amount:
        return limit.unit == "percent"
    if measure.unit is Unit.PERCENT:
        return limit.unit == ("points" if measure.over_time == "change" else "percent")
    if measure.is_amount:
        whole = measure.unit is Unit.MONEY_PER_SHARE or abs(limit.value) >= _LEAST_AMOUNT
        return limit.unit in ("money", "plain") and whole
    return limit.unit == "plain" or (limit.unit == "percent" and not measure.over_time)


def _quantifier(clause: Clause) -> Literal["all", "any", "which"]:
    return "which" if clause.has("WHICH") else "any" if clause.has("OR|any") else "all"


def _over_time(clause: Clause) -> None:
    for side in clause.sides:
        side.when = replace(side.when, spanning=True)
    clause.apply("growth" if clause.has("PERCENT") else "change")
