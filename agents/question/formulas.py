"""Measures that a question builds from others: "SG&A as a % of sales", "(revenue - COGS) / assets".

Each rule makes one measure of a run of terms, or gives None where its words may mean something else. The rules are
tried from the top until none applies, so their order is that of precedence.
"""

from msgspec.structs import replace

from ...engine.core.errors import RequestError
from ...engine.core.periods import Span
from ...engine.core.units import Unit
from ...engine.language.parser import MAX_DEPTH, parse_formula
from ...engine.language.printer import write
from ...engine.language.syntax import Name, call
from .measures import Measure, MeasureVocabulary, lowered
from .patterns import NOTHING, Term, Terms
from .periods import Timeframe

_SUMS = {"PLUS": "add", "MINUS": "subtract", "LESS": "subtract", "AND": "add", "COMMA": "add"}
_PRODUCTS = {"TIMES": "multiply", "PERCENT_OF": "percentage", "PERCENT": "percentage"}
_IN_TIME = {"AVERAGE": "average_balance", "CHANGE": "change", "OPENING": "opening"}
_PRODUCT, _TOOL = "TIMES|DIVIDED|TO|OVER|PERCENT_OF|relative", "|".join(_IN_TIME)


def build_measures(terms: Terms, vocabulary: MeasureVocabulary, year: int | None = None) -> None:
    """A definition has the `year` that its own years count back from. A question's periods belong to the clause."""
    rule = _Rules(terms, vocabulary, year)
    defining = [
        ("NUMBER", _operand),
        (f"PERIOD? {_TOOL}? PERIOD? MEASURE PERIOD?", rule.in_time),
        ("SUM [MEASURE] [AND|COMMA] [MEASURE]", rule.arithmetic),
        ("SUM MEASURE", lambda _, total: total.value),
    ]
    rules = [
        ("MEASURE PER_SHARE", rule.per_share),
        ("MEASURE PERCENT? MARGIN", rule.of_revenue),
        ("[MEASURE] [PERCENT] !MEASURE", rule.of_revenue),
        *(defining if year is not None else []),
        # A leading "average" or "change" is about the whole measure, and is the clause's.
        (f"MEASURE {_PRODUCT}|PLUS|MINUS [{_TOOL}] [MEASURE]", rule.in_time),
        ("MEASURE OPEN MEASURE CLOSE", lambda a, _, b, __: a.value == b.value and a.value),  # "return on assets (ROA)"
        ("OPEN MEASURE CLOSE", lambda _, inner, __: inner.value),
        ("!MEASURE [PERCENT_OF] [MEASURE] [TO?] [MEASURE]", lambda _, a, __, b: vocabulary.share(b.value, a.value)),
        (f"!TIMES|DIVIDED [MEASURE] [{_PRODUCT}|PERCENT] [MEASURE|NUMBER]", rule.arithmetic),
        ("[MEASURE] [PLUS|MINUS|LESS] [MEASURE] !TIMES|DIVIDED", rule.arithmetic),
        ("MEASURE MEASURE RATIO", lambda a, b, ratio: rule.arithmetic(a, replace(ratio, sense="TO"), b)),
        ("MEASURE RATIO", lambda a, _: rule.ratio(a.value)),
        ("RATIO MEASURE", lambda _, a: not a.value.is_amount and a.value),
    ]
    if len(terms.of("MEASURE|NUMBER|OPEN")) > MAX_DEPTH:
        raise RequestError("the formula is too long; write it as a recipe")
    passing = "LINK|FROM|DOES|YEARLY" + ("|COMPANY|PERIOD" if year is None else "")
    while any(terms.reduce(pattern, build, passing) for pattern, build in rules):
        pass
    # To be "above 10% of revenue" or "over 3 times EBITDA" is for a ratio to pass that number.
    if len(terms.of("COMPANY")) < 2 and len(terms.of("PERIOD")) < 2:
        terms.reduce("[MEASURE] DEGREE|OVER VERSUS? NUMBER TIMES? [MEASURE]", rule.multiple, passing)


def _operand(term: Term) -> Measure:
    if term.sense == "MEASURE":
        return term.value
    number = f"{term.value.value:f}"
    days = " days" if number in ("360", "365") or "day" in term.text else ""
    return Measure(parse_formula(number + days + " USD" * (term.value.unit == "money")), term.text, None)


class _Rules:
    def __init__(self, terms: Terms, vocabulary: MeasureVocabulary, year: int | None) -> None:
        self.terms, self.vocabulary, self.year = terms, vocabulary, year

    def per_share(self, term: Term, _: Term) -> Measure | None:
        measure: Measure = term.value
        if measure.unit is not Unit.MONEY:
            return measure if measure.unit is Unit.MONEY_PER_SHARE else None
        shares = Name("shares_outstanding" if measure.fits("BALANCE *debt") else "shares_diluted")
        each = self.vocabulary.composed(call("divide", measure.expression, shares), f"{measure.title} per share")
        name = {"net_income": "eps_diluted", "dividends_paid": "dividends_per_share"}.get(measure.name)
        return replace(self.vocabulary.named(name) if name else each, over_time=measure.over_time)

    def of_revenue(self, term: Term, percent: Term, margin: Term = NOTHING) -> Measure | None:
        """Reads "R&D margin" and "R&D %", but not "R&D on margins" or "R&D % change"."""
        measure, touches = term.value, (percent or margin).start <= term.end + 1
        is_part = measure.unit is Unit.MONEY and measure.fits("FLOW") and not measure.fits("revenue")
        moves = measure.over_time or (not margin and self.terms.of("MOVEMENT|DEGREE|GROWTH"))
        return self.vocabulary.share(measure) if touches and is_part and not moves else None

    def ratio(self, measure: Measure) -> Measure | None:
        return self.vocabulary.share(measure) if measure.fits("COST") else None if measure.is_amount else measure

    def multiple(self, first: Term, second: Term) -> Measure | None:
        left, right = first.value, second.value
        number = next(term for term in self.terms.of("NUMBER") if term.start > first.start)
        times = number.text.lower().endswith("x") or self.terms.take("NUMBER [TIMES]")
        alike = left.is_amount and left.unit is right.unit and not left.over_time
        function = "divide" if times else "percentage" if number.value.unit == "percent" else None
        return self._applied(function, left, right) if alike and function else None

    def arithmetic(self, first: Term, operator: Term, second: Term) -> Measure | None:
        left, right = first.value, _operand(second)
        function = _SUMS.get(operator.sense) or _PRODUCTS.get(operator.sense, "divide")
        if self.year is not None:
            return self._applied(function, left, right)
        # Between two companies' or years' figures, the operator is the clause's.
        for mentions in map(self.terms.of, ("COMPANY", "PERIOD")):
            if any(operator.start < each.start < second.end and each.value != mentions[0].value for each in mentions):
                return None
        if operator.is_("TIMES|DIVIDED"):  # in "GP/GM" the slash means "and"
            joins = right.unit is None or left.is_amount == right.is_amount
        elif operator.is_("TO|OVER|VERSUS"):
            compares = operator.is_("to") and self.terms.of("COMPARE") and not self.terms.of("MEASURE RATIO")
            compares = compares or (operator.is_("VERSUS") and (right.over_time or self.terms.of("GROWTH|GROW")))
            joins = left.is_amount and right.is_amount and not compares
        else:
            joins = left.unit is right.unit and (left.is_amount or operator.sense in _SUMS)
        return self._applied(function, left, right) if joins and left.name != right.name else None

    def _applied(self, function: str, left: Measure, right: Measure) -> Measure:
        is_part = left.unit is right.unit and not (left.metric and left.metric.whole) and self.year is None
        of_income = left.metric and left.metric.statement == "income" and right.fits("*income *profit")
        of_whole = of_income or (right.metric and right.metric.whole)
        if function == "percentage" or (function == "divide" and is_part and of_whole and not left.over_time):
            return self.vocabulary.share(left, right)
        operands = [call(m.over_time, m.expression) if m.over_time else m.expression for m in (left, right)]
        expression = call(function, *operands)
        title = f"{left.title} to {lowered(right.title)}" if function == "divide" else write(expression)
        return self.vocabulary.composed(expression, title) if self.year is None else Measure(expression, title, None)

    def in_time(self, *run: Term) -> Measure | None:
        """Reads "average inventory between FY2021 and FY2022" as a formula that holds for other years too."""
        (measure,), dates = Terms(run).values("MEASURE"), Terms(run).values("PERIOD")
        tool, when = next((term.sense for term in Terms(run).of(_TOOL)), ""), dates[0] if dates else Timeframe()
        of, years = measure.expression, [each.year for each in when.periods if each.year and each.span is Span.YEAR]
        several = len(years) > 1 or when.count
        if not (tool or dates) or len(dates) > 1 or len(years) < len(when.periods) or when.part:
            return None
        apart = when.count - (tool == "AVERAGE") if when.count else max(years) - min(years) if several else 1
        if several and tool in ("", "OPENING"):
            return None
        if tool == "AVERAGE" and several and (apart > 1 or not measure.fits("BALANCE")):
            of = call("mean_over", of, years=apart + 1)
        elif tool:
            of = call(_IN_TIME[tool], of) if apart == 1 else call("change", of, years=apart)
        back = (self.year or 0) - max(years) if years else when.earlier
        of = call("at", of, period=f"FY{max(years)}") if back < 0 else call("prior", of, years=back) if back else of
        return Measure(of, f"{tool.capitalize()} {lowered(measure.title)}" if tool else measure.title, measure.unit)
