"""Reads a formula written in words, such as "365 * (average inventory between FY2016 and FY2017) / FY2017 COGS"."""

from collections.abc import Sequence
from typing import NoReturn

from ...engine.errors import RequestError
from ...engine.formula import MAX_DEPTH, parse_formula
from ...engine.periods import PeriodSpec, Span
from ...engine.syntax import Expression, call
from .measures import Measure
from .periods import Dates
from .phrases import PhrasePart
from .words import Role

_OPERATORS = (
    {Role.PLUS: "add", Role.MINUS: "subtract"},
    {Role.TIMES: "multiply", Role.OVER: "divide", Role.TO: "divide"},
)
_PASSED_OVER = (Role.OF, Role.LINK, Role.ASIDE, Role.STOP, Role.RATIO)
_DAY_COUNTS = ("365", "360")


def read_formula(text: str, parts: Sequence[PhrasePart], asked: PeriodSpec | None) -> Expression:
    """Years in the formula count back from the period asked, so that it can be applied to other periods too."""
    return _Reader(text, parts, asked).whole()


class _Reader:
    def __init__(self, text: str, parts: Sequence[PhrasePart], asked: PeriodSpec | None) -> None:
        self.text, self.written = text, text[parts[0].start : parts[-1].end] if parts else text
        over = (PhrasePart(Role.OVER, p.start, p.end) if text[p.start : p.end].lower() == "over" else p for p in parts)
        self.parts = [part for part in over if part.role not in _PASSED_OVER]
        years = [period.year for part in parts if part.role is Role.PERIOD for period in part.value.periods]
        self.year = (asked and asked.year) or max(filter(None, years), default=0)

    def whole(self) -> Expression:
        expression = self.operation(0, 0)
        return self.fail() if self.parts else expression

    def fail(self) -> NoReturn:
        where = f'"{self.text[self.parts[0].start : self.parts[0].end]}"' if self.parts else "the end"
        raise RequestError(
            f'the formula "{self.written[:200]}" cannot be read at {where}; '
            "write it with + - * / and the names that `recipe list` shows"
        )

    def take(self, *roles: Role) -> PhrasePart | None:
        return self.parts.pop(0) if self.parts and self.parts[0].role in roles else None

    def operation(self, level: int, depth: int) -> Expression:
        if level == len(_OPERATORS):
            return self.operand(depth) if depth < MAX_DEPTH else self.fail()
        left = self.operation(level + 1, depth)
        while operator := self.take(*_OPERATORS[level]):
            depth += 1
            left = call(_OPERATORS[level][operator.role], left, self.operation(level + 1, depth))
        return left

    def operand(self, depth: int) -> Expression:
        if number := self.take(Role.NUMBER):
            written = self.text[number.start : number.end].replace(",", "")
            days = written in _DAY_COUNTS
            if days and self.parts and self.text[self.parts[0].start : self.parts[0].end].lower() == "days":
                self.parts.pop(0)
            return parse_formula(written + ("%" if self.take(Role.PERCENT) else " days" if days else ""))
        if self.take(Role.SUM):
            terms = [self.operand(depth + 1)]
            while self.take(Role.AND):
                terms.append(self.operand(depth + 1))
            return call("add", *terms) if len(terms) > 1 else terms[0]
        before = self.take(Role.PERIOD)
        tool = self.take(Role.AVERAGE, Role.CHANGE, Role.OPENING)
        before = before or self.take(Role.PERIOD)
        if self.take(Role.OPEN):
            inner, balance = self.operation(0, depth + 1), False
            if not self.take(Role.CLOSE):
                self.fail()
        else:
            measure: Measure = (self.take(Role.MEASURE) or self.fail()).value
            inner = call("growth", measure.expression) if measure.over_time else measure.expression
            balance = measure.is_balance
        dates = before or self.take(Role.PERIOD)
        return self.in_time(inner, tool and tool.role, dates.value if dates else Dates(), balance=balance)

    def in_time(self, of: Expression, tool: Role | None, dates: Dates, *, balance: bool) -> Expression:
        years = [period.year for period in dates.periods if period.year and period.span is Span.YEAR]
        if len(years) < len(dates.periods) or dates.part or (len(years) > 1 and tool in (None, Role.OPENING)):
            self.fail()
        apart = max(years) - min(years) if len(years) > 1 else 1
        if dates.count and not dates.earlier:
            apart = dates.count - (tool is Role.AVERAGE) if tool else self.fail()
        if tool is Role.AVERAGE:
            plain = apart == 1 and (balance or len(years) < 2)
            of = call("average_balance", of) if plain else call("mean_over", of, years=apart + 1)
        elif tool is Role.CHANGE:
            of = call("change", of) if apart == 1 else call("change", of, years=apart)
        elif tool is Role.OPENING:
            of = call("opening", of)
        back = self.year - max(years) if years else (dates.count or 0) * dates.earlier
        if back < 0:
            return call("at", of, period=f"FY{max(years)}")
        return call("prior", of, years=back) if back else of
