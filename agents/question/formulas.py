"""The grammar of measures: those of the catalogue, and those that a question builds from them.

    measure = PERCENT_OF operand [TO] operand              what share of assets is inventory
            | [RATIO] sum [[MEASURE] RATIO]                the ratio of debt to cash, the debt cash ratio
    sum     = product {(PLUS | MINUS) product}
    product = operand {(TIMES | DIVIDED | TO | PERCENT_OF) operand}
    operand = [PERIOD] [AVERAGE | CHANGE | OPENING] atom [PER_SHARE | MARGIN | PERCENT] [PERIOD]
    atom    = MEASURE | NUMBER | "(" sum ")" | SUM atom {AND atom}

Periods take part only in a definition. In a question they, like companies, belong to the clause.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError
from ...engine.core.periods import Span
from ...engine.core.units import Unit
from ...engine.language.parser import MAX_DEPTH, parse_formula
from ...engine.language.printer import write
from ...engine.language.syntax import Expression, Name, call
from .measures import Measure, MeasureVocabulary, lowered
from .periods import Timeframe
from .tokens import DEGREES, MOVEMENTS, Lexeme, Sense, having, lacking, sense_at

_SUMS = {Sense.PLUS: "add", Sense.MINUS: "subtract", Sense.LESS: "subtract"}
_PRODUCTS = {Sense.TIMES: "multiply", Sense.PERCENT_OF: "percentage", Sense.PERCENT: "percentage"}
_PRODUCTS |= dict.fromkeys((Sense.DIVIDED, Sense.TO, Sense.OVER), "divide")
_IN_TIME = {Sense.AVERAGE: "average_balance", Sense.CHANGE: "change", Sense.OPENING: "opening"}
_PASSED_OVER = (Sense.LINK, Sense.FROM, Sense.DOES, Sense.FILLER, Sense.SOURCE, Sense.YEARLY)


def with_built_measures(terms: Sequence[Lexeme], vocabulary: MeasureVocabulary, text: str) -> list[Lexeme]:
    """The terms, with each run that builds a measure replaced by that measure."""
    parser = _Parser(lacking(terms, *_PASSED_OVER, Sense.COMPANY, Sense.PERIOD), vocabulary, terms)
    kept = having(terms, *_PASSED_OVER, Sense.COMPANY, Sense.PERIOD)
    while parser.at < len(parser.terms):
        first, parser.operands = parser.terms[parser.at], 0
        if measure := parser.attempt(parser.measure):
            end = parser.terms[parser.at - 1].end
            if first.sense is not Sense.OPEN or not kept or kept[-1].value != measure:  # "return on assets (ROA)"
                kept.append(Lexeme(Sense.MEASURE, first.start, end, text[first.start : end], measure))
        else:
            kept.append(first)
            parser.at += 1
    return sorted(kept, key=lambda term: term.start)


def read_formula(text: str, terms: Sequence[Lexeme], vocabulary: MeasureVocabulary, year: int | None) -> Expression:
    """Years in the formula count back from the `year` asked, so that it can be applied to other periods too."""
    parser = _Parser(lacking(terms, *_PASSED_OVER, Sense.STOP, Sense.RATIO), vocabulary)
    years = (period.year or 0 for term in having(terms, Sense.PERIOD) for period in term.value.periods)
    parser.year = year or max(years, default=0)
    measure = parser.sum()
    if measure is None or parser.at < len(parser.terms):
        where = f'"{parser.terms[parser.at].text}"' if parser.at < len(parser.terms) else "the end"
        remedy = f"write it with + - * / and the names that {Action.LIST_RECIPES(what='')}".rstrip()
        raise RequestError(f'the formula "{text[:200]}" cannot be read at {where}', remedy)
    return measure.expression


class _Parser:
    """A method for each rule, which gives None where its rule does not apply. A definition has no `question`."""

    def __init__(self, terms: Sequence[Lexeme], vocabulary: MeasureVocabulary, question: Sequence[Lexeme] = ()) -> None:
        self.terms, self.vocabulary, self.question = terms, vocabulary, question
        self.at = self.operands = self.year = 0

    def take(self, *senses: Sense) -> Lexeme | None:
        if sense_at(self.terms, self.at) not in senses:
            return None
        self.at += 1
        return self.terms[self.at - 1]

    def attempt(self, rule: Callable[[], Measure | None]) -> Measure | None:
        start, measure = self.at, rule()
        self.at = self.at if measure else start
        return measure

    def measure(self) -> Measure | None:
        if self.take(Sense.PERCENT_OF):
            whole, _, part = self.operand(), self.take(Sense.TO), self.operand()
            return whole and part and self.vocabulary.share(part, whole)
        start, ratio = self.at, self.take(Sense.RATIO)
        if sense_at(self.terms, self.at) not in (Sense.MEASURE, Sense.OPEN):
            return None  # a leading "average" or "change" is about the whole measure, and is the clause's
        measure = self.sum()
        if not measure or not having(self.terms[start : self.at], Sense.MEASURE) or (ratio and measure.is_amount):
            return None
        if [each.sense for each in self.terms[self.at : self.at + 2]] == [Sense.MEASURE, Sense.RATIO]:
            below = self.terms[self.at]
            if self.joins(measure, replace(below, sense=Sense.TO), below.value):
                measure, self.at = self.applied("divide", measure, below.value), self.at + 1
        measure = self.against_a_multiple(measure)
        is_ratio = measure.fits("COST RATIO") and self.take(Sense.RATIO)
        return self.vocabulary.share(measure) if is_ratio and measure.is_amount else measure

    def against_a_multiple(self, measure: Measure) -> Measure:
        """To be "above 10% of revenue" or "over 3 times EBITDA" is for a ratio to pass that number."""
        several = any(len(having(self.question, sense)) > 1 for sense in (Sense.COMPANY, Sense.PERIOD))
        ahead = lacking(self.terms[self.at :], Sense.VERSUS, Sense.TIMES)[:3]
        if [each.sense for each in ahead[1:]] != [Sense.NUMBER, Sense.MEASURE] or several:
            return measure
        degree, number, base = ahead
        multiple = number.text.lower().endswith("x") or sense_at(self.terms, self.terms.index(base) - 1) is Sense.TIMES
        alike = measure.is_amount and measure.unit is base.value.unit and not measure.over_time
        if degree.sense not in (*DEGREES, Sense.OVER) or not alike or not (multiple or number.value.unit == "percent"):
            return measure
        self.terms = [*self.terms[: self.terms.index(number) + 1], *self.terms[self.terms.index(base) + 1 :]]
        return self.applied("divide" if multiple else "percentage", measure, base.value)

    def sum(self) -> Measure | None:
        return self.chain(_SUMS, lambda: self.chain(_PRODUCTS, self.operand))

    def chain(self, operators: dict[Sense, str], rule: Callable[[], Measure | None]) -> Measure | None:
        left = rule()
        while left and (operator := self.take(*operators)):
            start, right = self.at - 1, rule()
            if not right or (self.question and not self.joins(left, operator, right)):
                self.at = start
                break
            left = self.applied(operators[operator.sense], left, right)
        return left

    def joins(self, left: Measure, operator: Lexeme, right: Measure) -> bool:
        """Whether the operator builds a measure. Between two companies' or years' figures it is the clause's."""
        for sense in (Sense.COMPANY, Sense.PERIOD):
            mentions, end = having(self.question, sense), self.terms[self.at - 1].end
            if any(operator.start < each.start < end and each.value != mentions[0].value for each in mentions):
                return False
        if operator.sense in _SUMS:
            return left.unit is right.unit and left.name != right.name
        if operator.sense in (Sense.TIMES, Sense.DIVIDED):  # in "GP/GM" the slash means "and"
            return left.name != right.name and (right.unit is None or left.is_amount == right.is_amount)
        if operator.sense in (Sense.PERCENT, Sense.PERCENT_OF) and left.unit is not right.unit:
            return False
        compares = operator.sense is Sense.TO and having(self.question, Sense.COMPARE)
        compares = compares and sense_at(self.terms, self.at) is not Sense.RATIO
        return left.is_amount and right.is_amount and left.name != right.name and not compares

    def applied(self, function: str, left: Measure, right: Measure) -> Measure:
        is_part = left.unit is right.unit and not (left.metric and left.metric.whole) and self.question
        of_whole = (right.metric and right.metric.whole) or (
            left.metric and left.metric.statement == "income" and right.fits("*income *profit")
        )
        if function == "percentage" or (function == "divide" and is_part and of_whole and not left.over_time):
            return self.vocabulary.share(left, right)
        operands = [call(m.over_time, m.expression) if m.over_time else m.expression for m in (left, right)]
        expression = call(function, *operands)
        title = f"{left.title} to {lowered(right.title)}" if function == "divide" else write(expression)
        return self.vocabulary.composed(expression, title) if self.question else Measure(expression, title, None)

    def operand(self) -> Measure | None:
        before, tool = self.take(Sense.PERIOD), self.take(*_IN_TIME)
        before, measure = before or self.take(Sense.PERIOD), self.atom()
        if measure and self.take(Sense.PER_SHARE):
            measure = self.per_share(measure)
        if (
            measure
            and measure.unit is Unit.MONEY
            and measure.fits("FLOW")
            and not (measure.fits("revenue") or measure.over_time)
        ):
            measure = self.vocabulary.share(measure) if self.of_revenue() else measure
        when = before or self.take(Sense.PERIOD)
        if not measure or not (tool or when):
            return measure
        expression = self.in_time(measure, tool and tool.sense, when.value if when else Timeframe())
        title = f"{tool.sense.capitalize()} {lowered(measure.title)}" if tool else measure.title
        return expression and Measure(expression, title, measure.unit)

    def of_revenue(self) -> bool:
        """Takes the end of "R&D margin" or "R&D %", but not that of "R&D on margins" or "R&D % change"."""
        sense, moves = sense_at(self.terms, self.at), having(self.question, *MOVEMENTS, *DEGREES, Sense.GROWTH)
        percent = sense is Sense.PERCENT and sense_at(self.terms, self.at + 1) is not Sense.MEASURE and not moves
        percent |= [each.sense for each in self.terms[self.at : self.at + 2]] == [Sense.PERCENT, Sense.MARGIN]
        if not (percent or sense is Sense.MARGIN) or self.terms[self.at].start > self.terms[self.at - 1].end + 1:
            return False
        return any([self.take(Sense.PERCENT), self.take(Sense.MARGIN)])

    def atom(self) -> Measure | None:
        self.operands += 1
        if self.operands > MAX_DEPTH:
            raise RequestError("the formula is too long; write it as a recipe")
        if term := self.take(Sense.MEASURE):
            return term.value
        if term := self.take(Sense.NUMBER):
            number = f"{term.value.value:f}"
            days = " days" if number in ("360", "365") or "day" in term.text else ""
            return Measure(parse_formula(number + days + " USD" * (term.value.unit == "money")), term.text, None)
        if self.take(Sense.SUM):
            total = self.operand()
            while total and self.take(Sense.AND, Sense.COMMA):
                total = (more := self.operand()) and self.applied("add", total, more)
            return total
        inner = self.sum() if self.take(Sense.OPEN) else None
        return inner if inner and self.take(Sense.CLOSE) else None

    def per_share(self, measure: Measure) -> Measure | None:
        if measure.unit is not Unit.MONEY:
            return measure if measure.unit is Unit.MONEY_PER_SHARE else None
        if name := {"net_income": "eps_diluted", "dividends_paid": "dividends_per_share"}.get(measure.name):
            return self.vocabulary.named(name)
        shares = Name("shares_outstanding" if measure.fits("BALANCE *debt") else "shares_diluted")
        return self.vocabulary.composed(call("divide", measure.expression, shares), f"{measure.title} per share")

    def in_time(self, measure: Measure, tool: Sense | None, when: Timeframe) -> Expression | None:
        of, years = measure.expression, [each.year for each in when.periods if each.year and each.span is Span.YEAR]
        several = len(years) > 1 or when.count
        if len(years) < len(when.periods) or when.part or (several and tool in (None, Sense.OPENING)):
            return None
        apart = when.count - (tool is Sense.AVERAGE) if when.count else max(years) - min(years) if several else 1
        if tool is Sense.AVERAGE and several and (apart > 1 or not measure.fits("BALANCE")):
            of = call("mean_over", of, years=apart + 1)
        elif tool:
            of = call(_IN_TIME[tool], of) if apart == 1 else call("change", of, years=apart)
        back = self.year - max(years) if years else when.earlier
        if back < 0:
            return call("at", of, period=f"FY{max(years)}")
        return call("prior", of, years=back) if back else of
