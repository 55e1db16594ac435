"""Runs the published workings of FinQA and TAT-QA through the arithmetic tools, one call for each step."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ..book.book import Book
from ..engine.core.errors import RatiobookError, RequestError, SourceError
from ..engine.core.values import EXACT, plain
from ..engine.language import functions
from ..engine.language.parser import parse_formula
from ..engine.language.syntax import Call, Expression, Number
from ..engine.text.amounts import SCALE_NAMES, any_of
from ..engine.text.encoding import decode
from ..tools.sets import math

T = TypeVar("T")

_TOOLS = {tool.name: tool for tool in math.TOOLS}
_STEP = re.compile(r"(\w+)\(([^()]*)\)")
_NEGATIVE_IN_BRACKETS = re.compile(r"\(\s*([\d.]+)\s*\)")
_SCALE_WORD = re.compile(any_of(SCALE_NAMES))
# Half a unit of the last decimal place that each set publishes.
_FINQA_SLACK, _TATQA_SLACK = Decimal("0.000005"), Decimal("0.005")


class Disagreement(msgspec.Struct, frozen=True):
    id: str
    working: str
    published: str
    computed: str


class Agreement(msgspec.Struct, frozen=True):
    suite: str
    run: int
    left_out: int
    disagreements: list[Disagreement]

    def __str__(self) -> str:
        heading = (
            f"{self.suite}: {self.run - len(self.disagreements):,} of {self.run:,} agree, {self.left_out:,} left out"
        )
        lines = (f"  {d.id}: {d.working} gives {d.computed}, published {d.published}" for d in self.disagreements)
        return "\n".join([heading, *lines])


class _Program(msgspec.Struct):
    id: str
    program: str
    answer: str


class _Question(msgspec.Struct):
    uid: str
    answer_type: str
    answer: Any
    derivation: str
    scale: str


class _Context(msgspec.Struct):
    questions: list[_Question]


def run_finqa(book: Book, path: Path) -> Agreement:
    """Every program in this JSON-lines file that has no table operation."""
    programs = _read(path, msgspec.json.Decoder(_Program).decode_lines)
    runnable = [item for item in programs if "table_" not in item.program]
    wrong = (_check_program(book, item) for item in runnable)
    return Agreement("FinQA", len(runnable), len(programs) - len(runnable), list(filter(None, wrong)))


def run_tatqa(book: Book, path: Path) -> Agreement:
    """Every question in this file whose answer is arithmetic; the others are spans of text or counts."""
    contexts = _read(path, msgspec.json.Decoder(list[_Context]).decode)
    questions = [question for context in contexts for question in context.questions]
    runnable = [question for question in questions if question.answer_type == "arithmetic"]
    wrong = (_check_derivation(book, question) for question in runnable)
    return Agreement("TAT-QA", len(runnable), len(questions) - len(runnable), list(filter(None, wrong)))


def _check_program(book: Book, item: _Program) -> Disagreement | None:
    results: dict[str, str] = {}
    try:
        for name, operands in (step.groups("") for step in _STEP.finditer(item.program)):
            # FinQA writes 100 as const_100, -1 as const_m1, and the result of the first step as #0.
            written = [each.strip().replace("const_m", "-").removeprefix("const_") for each in operands.split(",")]
            values = [results.get(operand, operand) for operand in written]
            results[f"#{len(results)}"] = _call(book, "power" if name == "exp" else name, values)
    except RatiobookError as error:
        return Disagreement(item.id, item.program, item.answer, str(error))
    computed = results.get(f"#{len(results) - 1}", "nothing")
    agrees = _close(computed, {"yes": "1", "no": "0"}.get(item.answer, item.answer), _FINQA_SLACK)
    return None if agrees else Disagreement(item.id, item.program, item.answer, computed)


def _check_derivation(book: Book, question: _Question) -> Disagreement | None:
    formula = re.sub("[$,]", "", question.derivation).replace("[", "(").replace("]", ")")
    published = str(question.answer)
    try:
        readings = [_evaluate(book, parse_formula(_NEGATIVE_IN_BRACKETS.sub(r"(-\1)", formula)))]
        if question.scale == "percent":
            # The set does not say whether a derivation gives a fraction or is already in percentage points.
            readings.append(_call(book, "multiply", [readings[0], "100"]))
        elif question.scale and _SCALE_WORD.search(formula):
            readings = [_call(book, "convert_scale", [readings[0], question.scale])]
    except RatiobookError as error:
        readings = [str(error)]
    agrees = any(_close(reading, published, _TATQA_SLACK) for reading in readings)
    return None if agrees else Disagreement(question.uid, question.derivation, published, " or ".join(readings))


def _evaluate(book: Book, expression: Expression) -> str:
    if isinstance(expression, Number):
        return plain(expression.value)
    if not isinstance(expression, Call):
        raise RequestError("it is not plain arithmetic")
    return _call(book, expression.name, (_evaluate(book, argument) for argument in expression.arguments))


def _call(book: Book, name: str, operands: Iterable[str]) -> str:
    if name not in _TOOLS:
        raise RequestError(f"{name} is not an arithmetic tool")
    tool = functions.TOOLS[name]
    arguments = {"values": list(operands)} if tool.variadic else dict(zip(tool.roles, operands, strict=False))
    data = _TOOLS[name].call(book, arguments).data
    if data["value"] is None:
        raise RequestError(data["reason"])
    return data["value"]


def _close(computed: str, published: str, slack: Decimal) -> bool:
    try:
        return EXACT.subtract(Decimal(computed), Decimal(published)).copy_abs() <= slack
    except ArithmeticError:
        return False


def _read(path: Path, parse: Callable[[str], T]) -> T:
    try:
        return parse(decode(path.read_bytes()))
    except (OSError, msgspec.DecodeError) as error:
        raise SourceError(f"cannot read questions from {path}: {error}") from None
