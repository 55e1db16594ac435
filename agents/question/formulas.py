"""Measures that a question builds from others: "SG&A as a % of sales", "(revenue - COGS) / assets".

Each rule makes one measure of a run of terms, or gives None where its words may mean something else. The rules are
tried from the top until none applies, so their order is that of precedence.
"""

from msgspec import Struct
from msgspec.structs import replace

from ...engine.core.errors import RequestError
from ...engine.core.periods import Span
from ...engine.language.parser import MAX_DEPTH, parse_formula
from ...engine.language.printer import write
from ...engine.language.syntax import Name, call
from .measures import Measure, MeasureVocabulary, lowered
from .patterns import NOTHING, Term, Terms
from .periods import together

_SUMS = {"PLUS": "add", "MINUS": "subtract", "LESS": "subtract", "AND": "add", "COMMA": "add"}
_FUNCTIONS = _SUMS | {"TIMES": "multiply", "PERCENT_OF": "percentage", "PERCENT": "percentage"}
_IN_TIME = {"AVERAGE": "average_balance", "CHANGE": "change", "OPENING": "opening"}
_PRODUCT, _TOOL = "TIMES|DIVIDED|TO|OVER|PERCENT_OF|relative", "|".join(_IN_TIME)


class Formulas(Struct):
    terms: Terms
    vocabulary: MeasureVocabulary
    year: int | None = None  # what a definition's own years count back from; a question's periods are the clause's

    def build(self) -> None:
        defining = {
            "NUMBER": _operand,
            f"PERIOD? {_TOOL}? PERIOD? MEASURE PERIOD?": self._in_time,
            "SUM [MEASURE] [AND|COMMA] [MEASURE]": self._arithmetic,
            "SUM MEASURE": lambda _, total: total.value,
        }
        rules = {
            "MEASURE PER_SHARE": self._per_share,
            "MEASURE PERCENT? MARGIN": self._of_revenue,
            "[MEASURE] [PERCENT] !MEASURE": self._of_revenue,
            **(defining if self.year is not None else {}),
            # A leading "average" or "change" is about the whole measure, and is the clause's.
            f"MEASURE {_PRODUCT}|PLUS|MINUS [{_TOOL}] [MEASURE]": self._in_time,
            "MEASURE OPEN MEASURE CLOSE": lambda a, _, b, __: a.value == b.value and a.value,  # "net margin (NPM)"
            "OPEN MEASURE CLOSE": lambda _, inner, __: inner.value,
            "!MEASURE [PERCENT_OF] [MEASURE] TO? [MEASURE]": lambda _, a, b: self.vocabulary.share(b.value, a.value),
            f"!TIMES|DIVIDED [MEASURE] [{_PRODUCT}|PERCENT] [MEASURE|NUMBER]": self._arithmetic,
            "[MEASURE] [PLUS|MINUS|less] [MEASURE] !TIMES|DIVIDED": self._arithmetic,
            "MEASURE MEASURE RATIO": lambda a, b, ratio: self._arithmetic(a, replace(ratio, sense="TO"), b),
            "MEASURE RATIO": lambda a, _: self.vocabulary.share(a.value) if a.value.fits("COST") else _ratio(a),
            "RATIO MEASURE": lambda _, a: _ratio(a),
        }
        if len(self.terms.of("MEASURE|NUMBER|OPEN")) > MAX_DEPTH:
            raise RequestError("the formula is too long; write it as a recipe")
        passing = "LINK|FROM|DOES|YEARLY" + ("|COMPANY|PERIOD" if self.year is None else "")
        while any(self.terms.reduce(pattern, rule, passing) for pattern, rule in rules.items()):
            pass
        if len(self.terms.of("COMPANY")) < 2 and len(self.terms.of("PERIOD")) < 2:
            self.terms.reduce("[MEASURE] DEGREE VERSUS? NUMBER TIMES? [MEASURE]", self._multiple, passing)

    def _multiple(self, first: Term, second: Term) -> Measure | None:
        """To be "above 10% of revenue" or "over 3 times EBITDA" is for a ratio to pass that number."""
        number = next(term for term in self.terms.of("NUMBER") if term.start > first.start)
        times = number.text.lower().endswith("x") or self.terms.take("NUMBER [TIMES]")
        alike = first.value.unit is second.value.unit and first.value.fits("LEVEL") and first.value.fits("AMOUNT")
        sense = "DIVIDED" if times else "PERCENT_OF" if number.value.unit == "percent" else None
        return self._arithmetic(first, replace(number, sense=sense), second) if alike and sense else None

    def _per_share(self, term: Term, _: Term) -> Measure | None:
        if not (measure := term.value).fits("MONEY"):
            return measure if measure.fits("MONEY_PER_SHARE") else None
        shares = Name("shares_outstanding" if measure.fits("BALANCE *debt") else "shares_diluted")
        each = self.vocabulary.composed(call("divide", measure.expression, shares), f"{measure.title} per share")
        name = {"net_income": "eps_diluted", "dividends_paid": "dividends_per_share"}.get(measure.name)
        return replace(self.vocabulary.named(name) if name else each, over_time=measure.over_time)

    def _of_revenue(self, term: Term, percent: Term, margin: Term = NOTHING) -> Measure | None:
        """Reads "R&D margin" and "R&D %", but not "R&D on margins" or "R&D % change"."""
        is_part = all(map(term.value.fits, ("MONEY", "FLOW", "LEVEL"))) and not term.value.fits("revenue")
        apart = (percent or margin).start > term.end + 1 or (not margin and self.terms.of("MOVEMENT|DEGREE|GROWTH"))
        return self.vocabulary.share(term.value) if is_part and not apart else None

    def _arithmetic(self, first: Term, operator: Term, second: Term) -> Measure | None:
        left, right, function = first.value, _operand(second), _FUNCTIONS.get(operator.sense, "divide")
        operands = (call(m.over_time, m.expression) if m.over_time else m.expression for m in (left, right))
        expression = call(function, *operands)
        if self.year is not None:
            return Measure(expression, write(expression), None)
        if left.name == right.name or not self._joins(left, operator, right, second.end):
            return None
        of_income = left.metric and left.metric.statement == "income" and right.fits("*income *profit")
        is_part = left.unit is right.unit and left.fits("LEVEL") and not left.fits("WHOLE")
        if function == "percentage" or (function == "divide" and is_part and (of_income or right.fits("WHOLE"))):
            return self.vocabulary.share(left, right)
        title = f"{left.title} to {lowered(right.title)}" if function == "divide" else write(expression)
        return self.vocabulary.composed(expression, title)

    def _joins(self, left: Measure, operator: Term, right: Measure, end: int) -> bool:
        for mentions in map(self.terms.of, ("COMPANY", "PERIOD")):
            if any(operator.start < each.start < end and each.value != mentions[0].value for each in mentions):
                return False  # between two companies' or years' figures, the operator is the clause's
        if operator.is_("TIMES|DIVIDED"):  # in "gross profit/margin" the slash means "and"
            return right.unit is None or left.fits("AMOUNT") == right.fits("AMOUNT")
        if operator.is_("TO|OVER|VERSUS"):
            compares = self.terms.of("COMPARE|GROWTH|GROW" if operator.is_("VERSUS") else "COMPARE") or right.over_time
            return left.fits("AMOUNT") and right.fits("AMOUNT") and bool(not compares or self.terms.of("MEASURE RATIO"))
        return left.unit is right.unit and (left.fits("AMOUNT") or operator.sense in _SUMS)

    def _in_time(self, *run: Term) -> Measure | None:
        """Reads "average inventory between FY2021 and FY2022" as a formula that holds for other years too."""
        (measure,), when = Terms(run).values("MEASURE"), together(Terms(run).values("PERIOD"))
        tool, of = next((term.sense for term in Terms(run).of(_TOOL)), ""), measure.expression
        years = [each.year for each in when.periods if each.year and each.span is Span.YEAR]
        apart = when.count - (tool == "AVERAGE") if when.count else max(years, default=0) - min(years, default=0)
        if not (tool or years or when.earlier) or len(years) < len(when.periods) or (apart and tool in ("", "OPENING")):
            return None
        if tool == "AVERAGE" and apart and (apart > 1 or not measure.fits("BALANCE")):
            of = call("mean_over", of, years=apart + 1)
        elif tool:
            of = call("change", of, years=apart) if apart > 1 else call(_IN_TIME[tool], of)
        back = (self.year or 0) - max(years) if years else when.earlier
        of = call("at", of, period=f"FY{max(years)}") if back < 0 else call("prior", of, years=back) if back else of
        return Measure(of, f"{tool.capitalize()} {lowered(measure.title)}" if tool else measure.title, measure.unit)


def _ratio(term: Term) -> Measure | None:
    return term.value if term.value.fits("RATIO") else None


def _operand(term: Term) -> Measure:
    if term.sense == "MEASURE":
        return term.value
    number = term.value
    unit = "USD" if number.unit == "money" else "days" if number.value in (360, 365) or "day" in term.text else ""
    return Measure(parse_formula(f"{number.value:f} {unit}"), term.text, None)
