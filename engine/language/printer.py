"""Writes expressions back as formulas, with operators and no more brackets than are needed."""

import json
from collections.abc import Mapping

from ..core.errors import Misuse
from .definitions import RESULT, Node
from .functions import TOOLS
from .syntax import ATOM, COMPARISON, NEGATION, NOT, OPERATORS, POWER, Call, Expression, Name, Number, Text, names_in

# Past this length a formula reads better with its parts named.
MAX_INLINE = 160

_SYMBOLS = {tool: (symbol, strength) for symbol, (tool, strength) in OPERATORS.items()}
_PREFIXES = {"negate": ("-", NEGATION), "not": ("not ", NOT)}
_NAMED_ROLES = frozenset(
    {"years", "quarters", "company", "period", "scale", "by", "unit", "from", "to", "source", "peers"}
)

_Written = tuple[str, int]  # the text, and how tightly its outermost operator binds


def write(expression: Expression) -> str:
    return _write(expression, {})[0]


def write_recipe(nodes: Mapping[str, Node]) -> str:
    """The result as one formula over metrics and recipes or, when that is too long, with its parts defined."""
    order = _used_first(nodes)
    inlined: dict[str, _Written] = {}
    for name in order:
        inlined[name] = _write(nodes[name].expression, inlined)
        if len(inlined[name][0]) > MAX_INLINE and len(order) > 1:
            parts = [f"{part} = {write(nodes[part].expression)}" for part in order[:-1]]
            return f"{write(nodes[RESULT].expression)}, where {'; '.join(parts)}"
    return inlined[RESULT][0]


def _used_first(nodes: Mapping[str, Node]) -> list[str]:
    """The nodes that lead to the result, each after those that it uses."""
    seen, order = {RESULT}, []

    def visit(name: str) -> None:
        for used in names_in(nodes[name].expression):
            if used in nodes and used not in seen:
                seen.add(used)
                visit(used)
        order.append(name)

    visit(RESULT)
    return order


def _write(expression: Expression, inlined: Mapping[str, _Written]) -> _Written:
    match expression:
        case Number(written=written):
            return written, NEGATION if written.startswith("-") else ATOM
        case Text(value=text):
            return f"'{text}'" if '"' in text else json.dumps(text, ensure_ascii=False), ATOM
        case Name(name=name):
            return inlined.get(name, (name, ATOM))
        case Call():
            return _write_call(expression, inlined)


def _write_call(use: Call, inlined: Mapping[str, _Written]) -> _Written:
    tool = TOOLS.get(use.name)
    try:
        bound = tool.bind(use) if tool else None
    except Misuse:
        bound = None
    if tool is None or bound is None:
        arguments = [_write(argument, inlined)[0] for argument in use.arguments]
        arguments += [f"{key}={_write(value, inlined)[0]}" for key, value in use.keywords]
        return f"{use.name}({', '.join(arguments)})" if arguments else use.name, ATOM
    operands = [_write(argument, inlined) for argument in bound.values()]
    if tool.name in _PREFIXES:
        symbol, strength = _PREFIXES[tool.name]
        return symbol + _bracketed(operands[0], strength + 1), strength
    if tool.name in _SYMBOLS and len(operands) > 1:
        symbol, strength = _SYMBOLS[tool.name]
        groups_from_left = strength not in (POWER, COMPARISON)
        first = _bracketed(operands[0], strength if groups_from_left else strength + 1)
        return f" {symbol} ".join([first, *(_bracketed(operand, strength + 1) for operand in operands[1:])]), strength
    if tool.group == "retrieval" and list(bound) == ["item"] and isinstance(bound["item"], Name) and tool.expand:
        return operands[0]  # get_income_statement(revenue) is just revenue
    parts, naming = [], False
    for role, (text, _) in zip(bound, operands, strict=True):
        naming = naming or role in _NAMED_ROLES
        parts.append(f"{role}={text}" if naming else text)
    return f"{tool.name}({', '.join(parts)})", ATOM


def _bracketed(written: _Written, needed: int) -> str:
    text, strength = written
    return text if strength >= needed else f"({text})"
