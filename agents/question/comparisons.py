"""The grammar's rules for comparisons. Each takes its terms from the clause, or leaves them all and gives None."""

from decimal import Decimal

from msgspec.structs import replace

from ...engine.core.units import Unit
from .clause import Clause
from .meaning import Combination, Comparing, Matchup, Quantifier, Ranking, StatedNumber, Threshold
from .measures import Measure
from .patterns import Term

_ZERO = StatedNumber(Decimal(0), "plain", "zero")
_LEAST_AMOUNT = 10_000  # a smaller limit for a company's money or shares has lost its "million" or "billion"
_DEGREES = "MORE|LESS|EXTREME|RANK"
_SUPERLATIVES = "MOST|LEAST|best|worst|strongest|weakest|fastest|slowest"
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
    if len(limits := clause.terms.values("NUMBER")) != 1 or len(words) != 1 or clause.has("RANK"):
        return None
    (limit,), (word,) = limits, words
    of_another = clause.has("NUMBER of? COMPANY") and len(clause.companies) > 1
    if of_another or clause.has("NUMBER of PERIOD") or (limit.written.endswith("x") and clause.has("NUMBER PERIOD")):
        return None  # "above 50% of Apple's" and "2x last year's" are no limits in themselves
    if not _sign(clause, word) or not all(_is_in(side.measure, limit) for side in clause.sides):
        return None
    if _quantifier(clause) == "unsaid" and any(side.measure.fits("FLOW") for side in clause.sides):
        return None  # "over $50 billion from 2021 to 2023" may be in all, or in each year
    word.taken = bool(clause.terms.take("NUMBER"))
    if clause.negated or clause.direction < 0:
        limit = replace(limit, value=-limit.value, written=f"minus {limit.written}")
    return Threshold(_sign(clause, word), limit, word.is_("AT_LEAST|AT_MOST"), _quantifier(clause))


def _degree(clause: Clause) -> Comparing | None:
    """Which was highest? Was it higher than the other? How much higher?"""
    has, words = clause.has, clause.terms.unread(_DEGREES)
    signs = [_sign(clause, each) for each in words.of("!RANK") or words]
    if not (clause.sides and signs and signs[0]) or (len(set(signs)) > 1 and not has("RANK")):
        return None
    if has("NUMBER") or (has("CHANGE") and not clause.direction):  # what "changed most" may have gone either way
        return None
    if len(clause.sides) == 1 and not (clause.has_years or clause.field or has("STRANGER")):
        return _against_the_year_before(clause, words[0], signs[0])
    chooses = has("RANK|WHICH") or (has("OR") and not has("than"))
    if has("HOW_MUCH|PERCENT|HOW_MANY_TIMES") and not (chooses or has(_SUPERLATIVES) or clause.yes_or_no):
        return _lead(clause, signs[0])
    rule = _matchup if (clause.yes_or_no or has("than")) and not chooses else _ranking
    if comparison := rule(clause, words[0], signs[0]):
        clause.terms.take(_DEGREES)
        if not has("IN_MONEY"):  # companies differ in size, so their movements are compared in percent
            clause.turn("change", "growth")
    return comparison


def _against_the_year_before(clause: Clause, word: Term, sign: int) -> None:
    """With no rival, "was it higher in 2023" asks whether it rose. "Did it beat" and "was it highest" do not."""
    comparative = word.is_("more|less|worse") or (word.text.lower().endswith("er") and word.is_("!under"))
    if comparative and (clause.yes_or_no or clause.has("HOW_MUCH")) and not (clause.direction or clause.has("than")):
        clause.direction = sign if clause.yes_or_no and not clause.has("RANK|OR") else 0
        clause.terms.take(_DEGREES)
        _over_time(clause)


def _lead(clause: Clause, sign: int) -> Combination | None:
    """How much higher was it than the other, or than in an earlier year?"""
    measure, over_years = clause.sides[0].measure, len(clause.sides) == 1 and not clause.has("STRANGER|HOW_MANY_TIMES")
    if over_years and measure.over_time:
        return None
    clause.terms.take(_DEGREES)
    if over_years:
        clause.direction = 0
        return _over_time(clause)
    if measure.is_amount and not measure.over_time and clause.terms.take("PERCENT"):
        return Combination("excess" if sign > 0 else "shortfall")
    if measure.unit is Unit.PERCENT:
        clause.terms.take("POINTS")
    clause.sides = clause.sides[::sign]
    return Combination("divide" if clause.has("HOW_MANY_TIMES") else "subtract")


def _matchup(clause: Clause, word: Term, sign: int) -> Matchup | None:
    """One company is set against all the rest. To be above "Apple or Intel" may be to be above one of them."""
    subjects = {term.value for term in clause.terms.of("COMPANY") if clause.opener.start < term.start < word.start}
    unnamed = not subjects and len(clause.companies) > 1 and clause.has(_SUPERLATIVES)
    return None if len(subjects) > 1 or unnamed or clause.has("OR") else Matchup(sign)


def _ranking(clause: Clause, word: Term, sign: int) -> Ranking | None:
    """There is one winner. "Which are higher than Apple" and "who beat Apple" may have many."""
    if clause.has("WHICH") and (clause.has("than") or clause.has("MORE|LESS|BETTER|WORSE COMPANY !JOINER")):
        return None
    places = [] if clause.direction or clause.negated else clause.terms.take(f"[PLACE] {word.sense}")
    return Ranking(sign, places[0].text.lower() if places else "")


def _combination(clause: Clause) -> Combination | None:
    """The difference, sum, average or ratio of several companies' figures, or of one company's over time."""
    slots, years, alone = list(filter(clause.terms.unread, _COMBINING)), clause.has_years, len(clause.companies) == 1
    if len(slots) != 1 or not clause.sides or clause.yes_or_no:
        return None
    word = clause.terms.unread(slots[0])[0]
    # "What share of Target's revenue is Costco's" has its sides the other way round.
    inverted = word.is_("PERCENT_OF") and word.start < clause.terms.of("MEASURE")[0].start
    if word.is_("total") and len(clause.sides) == 1 and not years and clause.sides[0].measure.fits("FLOW"):
        word.taken = True  # one year's flow is already a total
        return None
    if word.is_("SUM") and not alone and not all(_adds_up(side.measure) for side in clause.sides):
        return None  # two companies' combined margin is not the sum of their margins
    if (word.is_("AVERAGE") and (years or alone)) or (word.is_("SUM") and years and alone):
        clause.apply(clause.terms.take(word.sense)[0].sense.lower())
    elif years and len(clause.sides) == 1 and clause.terms.take("DIFFERENCE"):
        _over_time(clause)
    elif (len(clause.sides) > 1) != years and not (clause.has("PERCENT") or inverted):
        clause.terms.take(slots[0])
        return _COMBINING[slots[0]]
    return None


def _adds_up(measure: Measure) -> bool:
    return measure.unit is Unit.MONEY and measure.over_time in ("", "change")


def _whether(clause: Clause) -> Threshold | None:
    """Did it rise? Whose was negative? Did it make a loss? Does it have any debt?"""
    if not (clause.yes_or_no or clause.has("WHICH")) or clause.has("COMPARE|RANK"):
        return None
    if not (clause.yes_or_no or len(clause.sides) > 1 or clause.has_years):
        if clause.direction or clause.negated:
            clause.doubt = "there is nothing to choose among; name the companies or a range of years"
        return None
    signs = {1 if term.is_("POSITIVE") else -1 for term in clause.terms.take("POSITIVE|NEGATIVE")}
    if clause.has("or") and len(clause.sides) == 1 and not clause.has_years:
        return None  # "a profit or a loss" is answered by the figure, and not by yes or no
    # "Does Apple have debt" asks whether there is any. "Did Apple's debt hold" asks something else.
    owned = any(term.text.endswith("'s") for term in clause.terms.of("COMPANY"))
    has_any = (clause.yes_or_no or clause.has("OR") or clause.has("which of")) and not (
        owned or clause.has("MOVEMENT|VERSUS")
    )
    has_any = has_any and all(side.measure.is_amount for side in clause.sides)
    sign = sum(signs) if signs else clause.direction or (-1 if clause.negated else int(has_any))
    if clause.yes_or_no and owned and not (sign or clause.has("MOVEMENT|VERSUS|DEGREE|NUMBER")):
        clause.doubt = "the question asks yes or no, but sets no test; say what the figure should be above or below"
    if sign:
        clause.turn("growth", "change")  # a rise from a loss has no growth rate, but is a rise
    return Threshold(sign, _ZERO, of=_quantifier(clause)) if sign else None


def _sign(clause: Clause, word: Term) -> int:
    """1 if the word asks for the higher figure. A bigger fall and a bigger loss are lower figures."""
    sign = -1 if word.is_("DOWNWARD") else 1
    if word.is_("BETTER|WORSE"):
        # The "worst" decline is the steepest. The "strongest" or "weakest" may be the steepest or the mildest.
        unclear = clause.direction * clause.polarity < 0 and word.is_("!worse|worst")
        return 0 if unclear else sign * clause.polarity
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


def _quantifier(clause: Clause) -> Quantifier:
    if clause.has("WHICH|OR|any"):
        return "which" if clause.has("WHICH") else "any"
    ranges = any(side.when.is_range and not side.measure.over_time for side in clause.sides)
    return "unsaid" if ranges and not (clause.yearly or clause.has("YEARLY")) else "all"


def _over_time(clause: Clause) -> None:
    for side in clause.sides:
        side.when = replace(side.when, spanning=True)
    clause.apply("growth" if clause.has("PERCENT") else "change")
