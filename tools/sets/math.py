"""The arithmetic tools of the recipe language, on numbers that the caller gives."""

import re
from datetime import date
from decimal import Context, Decimal
from functools import partial
from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, create_model

from ...book.book import Book
from ...engine.compiler.catalogue import Catalogue
from ...engine.compiler.planner import plan_formula
from ...engine.core.company import Company, Industry
from ...engine.core.errors import FormulaError
from ...engine.core.ledger import Leaf
from ...engine.core.periods import LATEST, Move, Period, PeriodSpec, Span
from ...engine.core.remarks import Wording
from ...engine.core.units import Unit
from ...engine.core.values import Value, missing, plain
from ...engine.evaluation.exact import evaluate
from ...engine.evaluation.result import Result
from ...engine.language import functions as language
from ...engine.language.definitions import Metric
from ...engine.language.parser import parse_formula
from ...engine.language.syntax import Call, Expression, Name, Number, Text, walk
from ..answers import STATUS_SCHEMA
from ..arguments import Arguments, decoded
from ..schemas import record
from ..tool import Tool, ToolAnswer

DEFAULT = False
MAX_VALUES = 1_000
DIGITS_SHOWN = 8
CENTS = 2  # decimals that are shown however large the number

ABSENT = Name("absent")  # stands for a figure that was not reported

_FOR_RECIPES_ONLY = ("number", "require", "and", "or", "not")
_TAKE_ABSENCE = ("first_of", "stand_in", "or_zero")
_GROUPED = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(,\d{3})+(?![\d,])")
_FIELDS = ("status", "reason", "value", "unit", "currency", "display", "formula", "assumptions", "notes", "codes")
_OUTPUT = record(status=STATUS_SCHEMA, reason="string?", value="string?", unit="string", display="string")


class CalculatorRemark(Wording):
    OPERAND_NOT_GIVEN = "no value was given"


def calculate(formula: str | Expression) -> Result:
    """A formula with no company, by the engine's own arithmetic and unit checks. `calculate("10 / 4").value` is 2.5."""
    expression = parse_formula(formula) if isinstance(formula, str) else formula
    unit = next((part.unit for part in walk(expression) if isinstance(part, Number) and part.unit), Unit.RATIO)
    plan = plan_formula(expression, Catalogue((), [Metric(name=ABSENT.name, title=ABSENT.name, unit=unit)]), {})
    return evaluate(plan, dict.fromkeys([None, *(company for company, _ in plan.anchors)], _NoFigures()), LATEST)


class _NoFigures:
    """The ledger of a calculation that is about no company. Whatever is read from it may be taken as zero."""

    company, source, vantage, industry = Company("no company"), "given", None, Industry.GENERAL

    def period(self, asked: PeriodSpec) -> Period:
        return Period("this calculation", Span.YEAR, date.min, date.max, 0)

    def move(self, period: Period, move: Move) -> Period:
        return period

    def read(self, leaf: Leaf, period: Period) -> Value:
        return missing(CalculatorRemark.OPERAND_NOT_GIVEN(), omitted=True)


def _number(given: Any) -> Number:
    written = _GROUPED.sub(lambda match: match[0].replace(",", ""), str(given))
    try:
        parsed = parse_formula(written)
    except FormulaError:
        parsed = None
    # Brackets mean a negative in a statement and nothing in a formula, so neither reading is safe.
    if not isinstance(parsed, Number) or "(" in written:
        raise ValueError(f"{written[:40]} is not a number; write it like -1234.5, 15% or 2.5 billion USD")
    return parsed


def _values(given: Any) -> Any:
    given = decoded(given)
    if isinstance(given, str) and re.search(r"\d,\d{3}(?!\d)", given):
        raise ValueError("its commas may separate values or thousands; give a list")
    if isinstance(given, str):
        return given.split(",")
    return [given] if isinstance(given, int | float) else given


_Operand = Annotated[Any, PlainValidator(_number), WithJsonSchema({"type": ["number", "string"]})]
_OperandOrNull = Annotated[
    Any,
    PlainValidator(lambda given: None if given in (None, "", "null") else _number(given)),
    WithJsonSchema({"type": ["number", "string", "null"], "description": 'A number, or "null" if absent'}),
]


def _field(tool: language.Function, role: str) -> tuple[Any, Any]:
    """The argument for one of the function's roles, which ends in "?" if it is optional."""
    name, may_be_absent = role.strip("*?"), tool.name in _TAKE_ABSENCE
    operand: Any = _OperandOrNull if may_be_absent else _Operand
    if tool.variadic:
        values = Annotated[list[operand], Field(min_length=1, max_length=MAX_VALUES), BeforeValidator(_values)]
        return values, Field(alias=name)
    kind = str if name in (*language.WORDS, "source") else operand
    return kind, Field(None if may_be_absent or role.endswith("?") else ..., alias=name)


def _expression(tool: language.Function, given: Arguments) -> Call:
    bound = {role.strip("*?"): value for role, (_, value) in zip(tool.roles, given, strict=True)}
    if tool.variadic:
        return Call(tool.name, tuple(map(_argument, *bound.values())))
    if tool.name == "convert_currency" and bound["of"].unit is None:
        bound["of"] = replace(bound["of"], unit=Unit.MONEY)
    given_roles = (value for role, value in bound.items() if value is not None or role in tool.roles)
    return Call(tool.name, tuple(map(_argument, given_roles)))


def _argument(value: Number | str | None) -> Expression:
    return ABSENT if value is None else Text(value) if isinstance(value, str) else value


def _answer(tool: language.Function, _: Book, given: Arguments) -> ToolAnswer:
    result = calculate(_expression(tool, given))
    everything = result.to_dict(inputs=False)
    if result.value is None:
        outcome = f": {result.display} ({result.reason})"
    else:
        outcome = f" = {_rounded(result.value)}" + ("" if result.unit is Unit.RATIO else f" ({result.display})")
    remarks = [*(f"Assumed: {text}" for text in result.assumptions), *(f"Note: {text}" for text in result.notes)]
    return ToolAnswer("\n".join([result.formula + outcome, *remarks]), {name: everything[name] for name in _FIELDS})


def _rounded(value: Decimal) -> str:
    """For reading; the data has every digit. Whole digits are kept, so that an amount is never changed."""
    rounded = Context(prec=max(DIGITS_SHOWN, value.adjusted() + 1 + CENTS)).plus(value)
    return plain(value) if rounded == value else f"{plain(rounded)} (rounded)"


def _tool(name: str, tool: language.Function) -> Tool:
    # Fields are numbered because roles such as "from" and "else" are not Python names.
    fields: dict[str, Any] = {f"role_{place}": _field(tool, role) for place, role in enumerate(tool.roles)}
    description = tool.summary if name == tool.name else f"{tool.summary} The same as {tool.name}."
    return Tool(name, description, create_model(name, __base__=Arguments, **fields), _OUTPUT, partial(_answer, tool))


TOOLS = tuple(
    _tool(name, tool)
    for name, tool in language.TOOLS.items()
    if tool.group == "arithmetic" and name not in _FOR_RECIPES_ONLY
)
