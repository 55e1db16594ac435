"""What is wrong with a model's plan, in words that let the model mend it."""

import re
from collections.abc import Iterator
from decimal import Decimal

import msgspec

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.errors import RequestError
from ...engine.core.periods import MAX_PERIODS
from ...engine.language.functions import COUNTS, TOOLS
from ...engine.language.parser import parse_formula
from ...engine.language.syntax import Call, Expression, Number, Text
from ...engine.text.amounts import SCALE, SCALE_WORDS
from ..runtime.grounding import numbers_in, own_numbers, unsupported_numbers
from ..runtime.plan import MOST_CHARACTERS, MOST_ITEMS, QuestionPlan
from .write import REFERENCE

CONSTANTS = frozenset(map(Decimal, (0, 1, 2, 3, 4, 12, 100, 360, 365, 1000)))
_SCALED = re.compile(rf"([0-9][0-9,.]*) ?(%|percent|{SCALE}\b)")
_POWERS = {"%": -2, "percent": -2} | SCALE_WORDS
_PLACES = ("period", "company", "peers", "variant", "member")  # arguments whose digits are part of a name


def faults_in(plan: QuestionPlan, question: str, catalogue: Catalogue) -> list[str]:
    """The faults that can be seen before the plan is run. Quotes are checked against their passages later."""
    faults = [*_cut_short(msgspec.to_builtins(plan)), *_in_shape(plan, catalogue)]
    faults += [*_in_formulas(plan, question, catalogue), *_in_words(plan, question)]
    return list(dict.fromkeys(faults))


def _cut_short(value: object, name: str = "") -> Iterator[str]:
    """A server ends a field at its bound without saying so, and half a formula or half a list may still compute."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _cut_short(each, key)
    elif isinstance(value, list | tuple):
        if name in ("calculations", "periods") and len(value) >= MOST_ITEMS[name]:
            yield f"give fewer than {MOST_ITEMS[name]} {name}, each once, or decline"
        for each in value:
            yield from _cut_short(each, name)
    elif isinstance(value, str) and name in MOST_CHARACTERS and len(value) >= MOST_CHARACTERS[name]:
        yield f"{name} must be shorter than {MOST_CHARACTERS[name]} characters"


def _in_shape(plan: QuestionPlan, catalogue: Catalogue) -> Iterator[str]:
    if not (plan.calculations or plan.searches or plan.lookups or plan.quotes or plan.decline):
        yield "the plan is empty; give calculations or searches, or decline"
    if plan.decline and plan.calculations:
        yield "give calculations or decline, not both"
    if plan.rank and sum(len(calculation.periods) for calculation in plan.calculations) == 1:
        yield "rank needs several results; add the others, or make it null"
    if plan.headline is not None and not 0 <= plan.headline < len(plan.calculations):
        yield "headline must be the position of a calculation, counted from zero, or null"
    if not all(calculation.periods for calculation in plan.calculations):
        yield 'every calculation needs a period, such as "latest"'
    names = [quote.name for quote in plan.quotes]
    for name in names:
        if not re.fullmatch(r"[a-z][a-z_]*", name) or name in TOOLS or catalogue.find(name) or names.count(name) > 1:
            yield f'"{name[:40]}" cannot name a quote; use lower-case letters that name nothing else'


def _in_formulas(plan: QuestionPlan, question: str, catalogue: Catalogue) -> Iterator[str]:
    given = numbers_in(question)
    for match in _SCALED.finditer(question.lower()):
        given |= {size.scaleb(_POWERS[match[2]]) for size in numbers_in(match[1])}
    for calculation in plan.calculations:
        if catalogue.find(calculation.formula):
            continue
        try:
            expression = parse_formula(calculation.formula)
        except RequestError as error:
            yield str(error)
            continue
        for number in _invented(expression, given):
            yield f"{number} is not in the question; name a metric, or quote the number from a passage"
        if _is_only_constants(expression, given):
            yield f'"{calculation.formula[:80]}" reads nothing; name a metric, a quote or a number in the question'


def _invented(expression: Expression, given: set[Decimal], role: str = "") -> Iterator[str]:
    """The numbers in a formula that are not given in the question, nor a count of periods, nor a usual constant."""
    if isinstance(expression, Number):
        size = expression.value.copy_abs()
        is_count = role in COUNTS and size == size.to_integral() and size <= MAX_PERIODS
        is_constant = size in CONSTANTS and expression.currency is None and "%" not in expression.written
        if not (size in given or is_count or is_constant):
            yield expression.written
    elif isinstance(expression, Text) and role not in _PLACES:
        yield from (str(size) for size in numbers_in(expression.value) - given)
    elif isinstance(expression, Call):
        tool = TOOLS.get(expression.name)
        names = [each.rstrip("?") for each in tool.roles] if tool else []
        for position, argument in enumerate(expression.arguments):
            yield from _invented(argument, given, names[position] if position < len(names) else "")
        for keyword, argument in expression.keywords:
            yield from _invented(argument, given, keyword if tool or keyword != "quarters" else "")


def _is_only_constants(expression: Expression, given: set[Decimal]) -> bool:
    """Any number can be built from the allowed constants, so such a formula is a figure that the model made up."""
    if isinstance(expression, Call):
        operands = (*expression.arguments, *(value for _, value in expression.keywords))
        is_arithmetic = expression.name in TOOLS and TOOLS[expression.name].group != "retrieval"
        return is_arithmetic and all(_is_only_constants(each, given) for each in operands)
    return isinstance(expression, Text) or (isinstance(expression, Number) and expression.value not in given)


def _in_words(plan: QuestionPlan, question: str) -> Iterator[str]:
    prose = plan.prose or ""
    if numbers := own_numbers(REFERENCE.sub("", prose)):
        yield f'prose must hold no number, not even a year, but has "{numbers[0][:40]}"; write {{0}} for a result'
    if any(int(position) >= len(plan.calculations) for position in REFERENCE.findall(prose)):
        yield "prose refers to a calculation that is not in the plan; they are counted from zero"
    for text in (plan.decline, *plan.readings, *(calculation.title for calculation in plan.calculations)):
        strange = [word for word in own_numbers(text or "") if word.lower().strip(".,;:()") not in question.lower()]
        if strange or unsupported_numbers(text or "", sources=[question]):
            yield "titles, readings and decline may hold no number that is not in the question"
