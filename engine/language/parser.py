"""Parses formula text into expressions. Nothing here executes anything."""

import re
from decimal import Decimal
from typing import NamedTuple, NoReturn

from msgspec.structs import replace

from ..core.errors import FormulaError, Place, Problem
from ..core.units import Unit, is_currency
from ..core.values import EXACT
from ..text.amounts import CURRENCY_SIGNS, SCALE_WORDS
from .repairs import repaired, suggestion
from .syntax import COMPARISON, NEGATION, NOT, NOWHERE, OPERATORS, POWER, Call, Expression, Name, Number, Text

MAX_LENGTH = 10_000
MAX_DEPTH = 60
MAX_EXPONENT = 60

_TOKEN = re.compile(
    r"""(?P<number>(?:[0-9][0-9_]*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4}(?![0-9]))?)
      | (?P<name>[A-Za-z_][A-Za-z0-9_]*)
      | (?P<text>"[^"]*"|'[^']*'|“[^”]*”)
      | (?P<symbol>\*\*|[<>=!]=|[-+*/^%(),<>=$€£−–×÷≤≥])
      | (?P<other>\S)""",
    re.VERBOSE,
)
_SAME_AS = {"**": "^", "−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">="}
_SAME_AS |= {"AND": "and", "OR": "or", "NOT": "not"}
_CURRENCY_SIGNS = {sign: CURRENCY_SIGNS[sign] for sign in "$€£"}
_SCALE_WORDS = SCALE_WORDS | {"unit": 0, "units": 0}
_UNIT_WORDS = {"day": Unit.DAYS, "year": Unit.YEARS, "share": Unit.SHARES}
_CHAINS = ("add", "multiply", "and", "or")  # a + b + c is one call with three arguments


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def parse_formula(text: str, place: Place = NOWHERE) -> Expression:
    """`place` is where the text starts in its file, so that problems point into the file."""
    try:
        return _Parser(text, place).whole()
    except FormulaError as error:
        (problem,) = error.problems
        if problem.code == "syntax" and _parses(meant := repaired(text)):
            raise FormulaError(replace(problem, advice=suggestion(meant))) from None
        raise


def _parses(text: str) -> bool:
    try:
        _Parser(text, NOWHERE).whole()
    except FormulaError:
        return False
    return True


class _Parser:
    def __init__(self, text: str, place: Place) -> None:
        self.text, self.origin = text, place
        if len(text) > MAX_LENGTH:
            self.fail(0, f"the formula is longer than {MAX_LENGTH:,} characters", "split it into nodes", "limit")
        tokens = [_Token(m.lastgroup or "", _SAME_AS.get(m[0], m[0]), *m.span()) for m in _TOKEN.finditer(text)]
        end = _Token("end", "", len(text), len(text))
        self.tokens = [*tokens, end, end]  # two, since the parser looks one token ahead
        self.position = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.position]

    def take(self) -> _Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, text: str) -> bool:
        found = self.next.text == text
        if found:
            self.position += 1
        return found

    def fail(self, offset: int, message: str, remedy: str, code: str = "syntax") -> NoReturn:
        raise FormulaError(Problem(self.origin.after(offset), code, message, remedy))

    def unexpected(self, remedy: str) -> NoReturn:
        token = self.next
        if token.text == "=":
            remedy = "compare with =="
        elif token.kind == "other" and token.text in "\"'“":
            remedy = "close the quotation marks"
        self.fail(token.start, f'unexpected "{token.text[:40]}"' if token.text else "the formula ends too soon", remedy)

    def whole(self) -> Expression:
        expression = self.expression(0, depth=0)
        if self.next.text == "," and isinstance(expression, Number | Call) and self.text[self.next.end :][:1].isdigit():
            self.unexpected("write numbers without commas, and decimals with a point")
        if self.next.text == ")":
            self.unexpected("remove it, or open a bracket before it")
        if self.next.text == "%":
            self.unexpected("% follows only a number; for one figure as a share of another, write percentage(a, b)")
        if self.next.kind != "end":
            self.unexpected("join the parts with an operator such as + - * /")
        return expression

    def expression(self, floor: int, depth: int) -> Expression:
        """Precedence climbing: takes operators that bind more tightly than `floor`."""
        left, previous = self.operand(depth), ""
        while self.next.text in OPERATORS and OPERATORS[self.next.text][1] > floor:
            token = self.take()
            tool, strength = OPERATORS[token.text]
            if strength == COMPARISON and previous and OPERATORS[previous][1] == COMPARISON:
                self.fail(token.start, "comparisons cannot be chained", "write a < b and b < c")
            right = self.expression(strength - 1 if strength == POWER else strength, depth + 1)
            if token.text == previous and tool in _CHAINS and isinstance(left, Call):
                left = Call(tool, (*left.arguments, right), place=left.place)
            else:
                left, depth = Call(tool, (left, right), place=self.origin.after(token.start)), depth + 1
            previous = token.text
        return left

    def operand(self, depth: int) -> Expression:
        token, place = self.next, self.origin.after(self.next.start)
        if depth > MAX_DEPTH:
            self.fail(token.start, f"the formula nests more than {MAX_DEPTH} deep", "split it into nodes", "limit")
        if self.accept("("):
            inner = self.expression(0, depth + 1)
            return inner if self.accept(")") else self.unexpected("close the bracket")
        if self.accept("+"):
            return self.expression(NEGATION, depth + 1)
        if self.accept("-"):
            inner = self.expression(NEGATION, depth + 1)
            if isinstance(inner, Number) and not inner.written.startswith("-"):
                return Number(inner.value.copy_negate(), f"-{inner.written}", inner.unit, inner.currency, place)
            return Call("negate", (inner,), place=place)
        if self.accept("not"):
            return Call("not", (self.expression(NOT, depth + 1),), place=place)
        if token.kind == "number" or token.text in _CURRENCY_SIGNS:
            return self.number(place)
        if token.kind == "text":
            return Text(self.take().text[1:-1], place)
        if token.kind != "name":
            self.unexpected("a name, a number or a bracket belongs here")
        self.take()
        return self.call(token.text, place, depth + 1) if self.accept("(") else Name(token.text, place)

    def call(self, name: str, place: Place, depth: int) -> Call:
        arguments: list[Expression] = []
        keywords: list[tuple[str, Expression]] = []
        while not self.accept(")"):
            if self.next.kind == "name" and self.tokens[self.position + 1].text == "=":
                keyword, _ = self.take(), self.take()
                keywords.append((keyword.text, self.expression(0, depth)))
            elif keywords:
                self.unexpected("name this argument too, or put it first")
            else:
                arguments.append(self.expression(0, depth))
            if not self.accept(",") and self.next.text != ")":
                self.unexpected("separate arguments with commas and close the bracket")
        return Call(name, tuple(arguments), tuple(keywords), place)

    def number(self, place: Place) -> Number:
        """15%, 365 days, 2.5 billion USD, $4.20 per share."""
        start = self.next.start
        currency = _CURRENCY_SIGNS[self.take().text] if self.next.text in _CURRENCY_SIGNS else None
        if self.next.kind != "number":
            self.unexpected("an amount belongs after the currency sign")
        value, unit = Decimal(self.take().text.replace("_", "")), None
        if abs(value.adjusted()) > MAX_EXPONENT:
            self.fail(start, "the number is out of range", f"keep it within 10^±{MAX_EXPONENT}", "limit")
        if self.next.text.lower() in _SCALE_WORDS:
            value = EXACT.multiply(value, 10 ** _SCALE_WORDS[self.take().text.lower()])
        word = self.next.text
        if len(word) == 3 and word.isupper() and not currency and is_currency(word):
            currency = self.take().text
        if currency and self.next.text == "per" and self.tokens[self.position + 1].text == "share":
            self.position += 2
            unit = Unit.MONEY_PER_SHARE
        elif currency:
            unit = Unit.MONEY
        elif self.accept("%"):
            value, unit = value.scaleb(-2, EXACT), Unit.PERCENT
        elif word.removesuffix("s") in _UNIT_WORDS:
            unit = _UNIT_WORDS[self.take().text.removesuffix("s")]
        else:
            self.accept("x")  # a multiple, as in "3.5x"
        return Number(value, self.text[start : self.tokens[self.position - 1].end], unit, currency, place)
