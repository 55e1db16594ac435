"""The forms of a comparison. One applies only if it accounts for every word of comparison in the question."""

from decimal import Decimal

from msgspec.structs import replace

from .clause import Clause
from .meaning import Asking, Comparison, StatedNumber
from .patterns import Term

_ZERO = StatedNumber(Decimal(0), "plain", "zero")
_ONCE = StatedNumber(Decimal(1), "plain", "one")
_LEAST = {"money": 10**4, "plain": 10**6}  # a smaller limit for an amount has lost its "million" or "billion"
_COMPARATIVE = "MORE|LESS|faster|slower|better|worse|stronger|weaker|beat|behind|trail"
_SIGNALS = "DEGREE|RANK|THAN|OR|NUMBER|POSITIVE|NEGATIVE|WHICH|WHEN|HOW_MUCH|HOW_MANY_TIMES|PERCENT|OPERATOR"
# The words stand in any order. RIVALS is there if more than one figure is named.
_FORMS: dict[str, Asking] = {
    "DEGREE NUMBER DOES|WHICH? THAN? OR? RIVALS?": "all",  # Was it above 20%? Whose fell by $2 billion or more?
    "DOES|WHICH POSITIVE|NEGATIVE? RIVALS? HOW_MUCH?": "all",  # Did it rise, and by how much? Does it have debt?
    "DOES any POSITIVE|NEGATIVE?": "all",  # Did it pay any dividends?
    "DOES|WHICH RIVALS POSITIVE|NEGATIVE? OR": "all",  # Did either make a loss? Whose fell, A's or B's?
    "DOES DEGREE RIVALS THAN? HOW_MUCH?": "matchup",  # Was A's higher than B's? Did A beat B?
    f"{_COMPARATIVE} THAN RIVALS": "matchup",  # A's higher than B's?
    "DEGREE RIVALS WHICH|WHEN? OR?": "rank",  # Which is highest? When did it peak?
    "DEGREE RIVALS WHICH|DOES OR HOW_MUCH?": "rank",  # Was A's or B's higher, and by how much?
    "RANK RIVALS DEGREE? DOES|WHICH? THAN? OR?": "rank",  # Rank them, lowest first. Was it higher or lower?
    f"HOW_MUCH {_COMPARATIVE} RIVALS THAN?": "subtract",  # How much higher was A's?
    f"PERCENT {_COMPARATIVE} RIVALS HOW_MUCH? THAN?": "excess",  # By what percent was it higher?
    "HOW_MANY_TIMES MORE|covered RIVALS THAN?": "divide",  # How many times larger was it?
    "DIFFERENCE|MINUS RIVALS HOW_MUCH?": "subtract",
    "SUM|PLUS RIVALS HOW_MUCH?": "add",
    "RATIO|DIVIDED RIVALS": "divide",
    "AVERAGE RIVALS HOW_MUCH?": "average",
    "PERCENT_OF RIVALS": "percentage",
}


def comparison_in(clause: Clause) -> Comparison | None:
    """Takes the words of the form that applies. If none does, they are left out."""
    signals = clause.terms.unread(_SIGNALS)
    if clause.opener.is_("DOES"):
        signals += [clause.opener, *clause.terms.of("WHAT")]  # no form has the "what" of a second question
    if len(clause.sides) > 1 or clause.has_years or clause.leaders or clause.has("STRANGER"):
        signals.append(Term("RIVALS", 0, 0, ""))
    kind: Asking | None = next((kind for form, kind in _FORMS.items() if signals.consist_of(form)), None)
    sign, *others = [_sign(clause, word) for word in clause.terms.of("DEGREE")] or [clause.direction or 1]
    if not (kind and sign and clause.sides and _is_plain(clause, kind)) or (others and not clause.has("RANK")):
        return None
    if kind != "all":
        places = clause.terms.take("[PLACE] DEGREE") if kind == "rank" and not clause.direction else []
        comparison = Comparison(kind, sign if clause.has("DEGREE|RANK") else 1, place=places[0].text if places else "")
    elif (comparison := _test(clause, sign)) is None:
        return None
    clause.terms.take(_SIGNALS)
    return comparison


def _sign(clause: Clause, word: Term) -> int:
    """1 if the word asks for the higher figure, and 0 if that is not clear. A bigger fall is a lower figure."""
    sign = -1 if word.is_("DOWNWARD") else 1
    if word.is_("BETTER|WORSE"):
        # The "worst" decline is the steepest. The "strongest" or "weakest" may be the steepest or the mildest.
        return 0 if clause.direction * clause.polarity < 0 and word.is_("!worse|worst") else sign * clause.polarity
    if word.is_("FASTER|SLOWER") and clause.measures_are("LEVEL"):  # fewer days are faster, and so are more turns
        return -sign if clause.measures_are("DAYS") else sign if clause.measures_are("*_turnover") else 0
    if clause.direction:
        return sign * clause.direction
    return 0 if clause.has("CHANGE") else sign  # what "changed most" may go either way


def _is_plain(clause: Clause, kind: str) -> bool:
    """False for the questions that have the words of a form, and ask something else."""
    amounts = {side.measure.name for side in clause.sides if side.measure.fits("AMOUNT") and side.measure.fits("LEVEL")}
    listed = clause.terms.of("MEASURE AND|COMMA MEASURE", "COMPANY|PERIOD|LINK")
    if len(amounts) > 1 and listed and (kind == "matchup" or clause.has("NUMBER")):
        return False  # "capex and dividends" may be each of them, or their sum
    if kind == "all":  # neither "did debt rise against EBITDA" nor "negative equity and dividends" is one test of both
        signed = len(amounts) > 1 and clause.has("POSITIVE|NEGATIVE|LOSS")
        return not (signed or clause.has("AGAINST COMPANY|MEASURE"))
    if kind == "matchup":  # one company is set against the rest, so one must stand before the comparison
        opener, degree = clause.opener, clause.terms.of("DEGREE")[0]
        subjects = {term.value for term in clause.terms.of("COMPANY") if opener.start < term.start < degree.start}
        one = len(subjects) == 1 or (not subjects and (len(clause.companies) == 1 or degree.is_(_COMPARATIVE)))
        return one and opener.is_("!WHAT")
    if clause.leaders:  # "which has more" is about companies that were named before
        return kind == "rank" and not clause.has(_COMPARATIVE)
    if kind == "rank":  # there is one winner, where "who beat Apple" may have many
        return not (clause.has("WHICH") and clause.has("MORE|LESS|BETTER|WORSE AGAINST? COMPANY !JOINER"))
    if kind == "percentage":  # "what share of Target's revenue is Costco's" has its sides the other way round
        return clause.terms.of("MEASURE|PERCENT_OF")[0].is_("MEASURE")
    # Two companies' combined margin is not the sum of their margins.
    return kind != "add" or clause.measures_are("MONEY", "LEVEL CHANGE")


def _test(clause: Clause, sign: int) -> Comparison | None:
    """A test against a number or, if none is written, against zero."""
    has, limit = clause.has, _limit(clause) if clause.has("NUMBER") else _ZERO
    if has("POSITIVE|NEGATIVE"):
        sign = 0 if clause.direction else has("POSITIVE") - has("NEGATIVE")
    elif has("DOES") and has("cover|covered") and clause.measures_are("*coverage", "LEVEL") and not has("NUMBER"):
        limit = _ONCE
    elif not (has("NUMBER") or clause.direction):
        # "Does Apple have debt" asks whether there is any. "Did Apple's debt hold" asks something else.
        owned = any(term.text.endswith("'s") for term in clause.terms.of("COMPANY"))
        has_any = clause.measures_are("AMOUNT", "LEVEL GROWTH") and not has("WHICH|MOVEMENT|AGAINST|COMPARE")
        sign = int(has_any and not owned)
    if not (sign and limit and _is_in(clause, limit)) or (has("WHICH") and not (clause.sides[1:] or clause.has_years)):
        return None
    kind = "which" if has("WHICH") else "any" if has("OR|any") else "all"
    if kind == "all" and clause.measures_are("LEVEL") and clause.sides[0].when.is_range and not clause.yearly:
        clause.doubt = 'a test over several years must say "every year", "any year" or "in total"'
    return Comparison(kind, sign, limit, inclusive=has("AT_LEAST|AT_MOST"))


def _limit(clause: Clause) -> StatedNumber | None:
    """In "Apple's was above 50% of Intel's" the number is no limit in itself, since a rival follows it."""
    terms, (number, *others) = clause.terms, clause.terms.of("NUMBER")
    before = {term.sense for term in terms.of("MENTION") if term.start < number.start}
    rivals = [term for term in terms.of("MENTION") if term.start > number.start and term.sense in before]
    placed = terms.of("DEGREE NUMBER", "VERSUS|LINK") or terms.of("NUMBER AT_LEAST|AT_MOST")
    if others or rivals or terms.of("NUMBER of PERIOD") or not placed:
        return None
    limit = number.value
    return replace(limit, value=-limit.value, written=f"minus {limit.written}") if clause.direction < 0 else limit


def _is_in(clause: Clause, limit: StatedNumber) -> bool:
    """Whether the measures can be held against the limit. A margin that "rose 5%" may have risen by points."""
    are = clause.measures_are
    if limit.unit in ("percent", "points"):
        return are("RATIO", "CHANGE") if limit.unit == "points" else are("GROWTH CAGR") or are("RATIO", "LEVEL AVERAGE")
    whole = not (limit.written.endswith("x") or (clause.style.scale and limit.written[-1].isdigit()))
    whole &= are("MONEY_PER_SHARE") or abs(limit.value) >= _LEAST[limit.unit]
    plain = limit.unit == "plain" and are("RATIO") and not any(side.measure.fits("PERCENT") for side in clause.sides)
    return not limit.value or plain or (whole and are("AMOUNT", "LEVEL CHANGE SUM AVERAGE"))
