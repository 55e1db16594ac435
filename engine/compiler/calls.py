"""How a call of a tool becomes steps: arithmetic, shorthand, and the special forms for choice, time, peers and data."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..core.errors import Misuse, PeriodError, Place, did_you_mean
from ..core.ledger import Leaf, default_unit
from ..core.peers import CLASSIFICATIONS
from ..core.periods import Move, parse_period
from ..core.units import PLAIN, Unit, is_currency, scale_of
from ..language import shapes
from ..language.aggregates import STATISTICS
from ..language.definitions import Kind, Metric
from ..language.functions import COUNTS, PERIODS_PER_YEAR, WORDS, Function
from ..language.operations import OPERATIONS
from ..language.shapes import Operand, Shape, Timing
from ..language.syntax import Expression, call
from .aggregate import Aggregate
from .builder import Abandoned, Builder
from .scope import Namespace, Scope
from .steps import Apply, Convert, FirstOf, If, Named, OrConstant, OrZero, PerYear, Plan, Require, StandIn, Step, Where

MAX_BACK = 100
SEGMENT_KINDS = ("business", "geographic", "product")

_TIMINGS = {
    Kind.FLOW: Timing.FLOW,
    Kind.PER_SHARE: Timing.FLOW,
    Kind.BALANCE: Timing.BALANCE,
    Kind.AVERAGE: Timing.LEVEL,
}
_CONCEPT = r"(?a)[A-Za-z][\w-]*:[A-Za-z][\w.-]*"


class Use(Struct):
    """One call of a tool, in the place where it is being compiled."""

    builder: Builder
    names: Namespace
    compile: Callable[[Expression, Scope, Where, Place], int | None]
    tool: Function
    arguments: dict[str, Expression]
    text: str
    scope: Scope
    where: Where
    place: Place

    def operands(self, *roles: str) -> list[Operand]:
        """Compiles these arguments or, with no roles, all. Each is tried, so that all their problems are reported."""
        arguments = [self.arguments[role] for role in roles or self.arguments]
        indexes = [self.compile(argument, self.scope, self.where, self.place) for argument in arguments]
        return list(map(self.operand, arguments, indexes))

    def operand(self, expression: Expression, index: int | None) -> Operand:
        if index is None:
            raise Abandoned
        return Operand(self.builder.shape(index), self.builder.text(expression), index)

    def add(self, kind: type[Step], shape: Shape, operands: Iterable[Operand] = (), **fields: Any) -> int:
        indexes = tuple(operand.index for operand in operands)
        return self.builder.add(kind(text=self.text, shape=shape, where=self.where, operands=indexes, **fields))

    def add_shorthand(self, shape: Shape, meaning: Operand) -> int:
        """Keeps the call as it was written, for explanations."""
        return self.add(Named, shape, [meaning], name=self.text, role="shorthand", tool=self.tool.name)

    def word(self, role: str) -> str:
        return self.scope.word(self.arguments[role])

    def scale(self, role: str) -> Decimal:
        written = self.word(role)
        if (scale := scale_of(written)) is None:
            raise Misuse("arguments", f'"{written}" is not a scale', "use thousands, millions, billions or 0 to 12")
        return scale

    def choice(self, role: str, choices: Iterable[str]) -> str | None:
        if role not in self.arguments:
            return None
        if (word := self.word(role)) not in choices:
            remedy = did_you_mean(word, choices) or f"use one of {', '.join(choices)}"
            raise Misuse("arguments", f'{role} cannot be "{word}"', remedy)
        return word

    def count(self, role: str, least: int = 1) -> int:
        """A whole number that is known before any data is read."""
        index = self.compile(self.arguments[role], self.scope, self.where, self.place)
        known = self.builder.constants.get(index) if index is not None else None
        number = known.number if known else None
        if number is None or not least <= number <= MAX_BACK or number != number.to_integral_value():
            message = f"{role} of {self.tool.name} must be a whole number from {least} to {MAX_BACK}"
            raise Misuse("arguments", message, f"write {role}=3, for example")
        return int(number)

    def moved(self, *moves: Move) -> Where:
        joined = _joined(self.where.moves, moves)
        if sum(move.count for move in joined) > 2 * MAX_BACK:
            raise Misuse("limit", f"the formula reaches more than {2 * MAX_BACK} periods back", "reach less far")
        return replace(self.where, moves=joined)


def compile_call(use: Use) -> int:
    form = _shorthand if use.tool.expand else _SPECIAL_FORMS.get(use.tool.name, _operation)
    return form(use)


def metric_shape(metric: Metric) -> Shape:
    return Shape(metric.unit.dimension, _TIMINGS[metric.kind], metric.unit, whole=metric.whole)


def _joined(moves: tuple[Move, ...], further: Iterable[Move]) -> tuple[Move, ...]:
    """Moves of one kind merge, so that prior(prior(x)) and prior(x, years=2) are one read."""
    for move in further:
        if moves and moves[-1].to == move.to:
            moves = (*moves[:-1], Move(move.to, 1 if move.to == "ttm" else moves[-1].count + move.count))
        elif move.count:
            moves = (*moves, move)
    return moves


def _check_timing(tool: Function, subject: Operand) -> None:
    timing, text = subject.shape.timing, subject.text
    if tool.name == "sum_over" and subject.shape.dimension == PLAIN and subject.shape.reads_as is not Unit.COUNT:
        raise Misuse("timing", f"{text} is a ratio, and ratios do not add up over time", "sum its parts, then divide")
    if not tool.takes or timing in (*tool.takes, Timing.UNKNOWN, Timing.CONSTANT):
        return
    if timing is Timing.BALANCE:
        remedy = f"use it as it stands, or opening({text}), average_balance({text}) or mean_over"
        raise Misuse("timing", f"{text} is a balance, and balances do not add up over time", remedy)
    if Timing.BALANCE in tool.takes:
        raise Misuse("timing", f"{tool.name} takes a balance, and {text} is not one", "use prior or mean_over")
    raise Misuse("timing", f"{tool.name} takes a flow, and {text} is not one", f"apply {tool.name} to the flow inside")


def _operation(use: Use) -> int:
    operation, operands = OPERATIONS[use.tool.name], use.operands()
    texts = tuple(operand.text for operand in operands)
    return use.add(Apply, operation.shape(*operands), operands, operation=operation, operand_texts=texts)


def _shorthand(use: Use) -> int:
    tool = use.tool
    assert tool.expand
    arguments: dict[str, Any] = dict(use.arguments)
    arguments |= {role: use.count(role) for role in use.arguments if role in COUNTS}
    arguments |= {role: use.scale(role) for role in use.arguments if role in WORDS}
    expansion, gives = tool.expand(**arguments), tool.gives
    if "of" in arguments:
        (subject,) = use.operands("of")
        _check_timing(tool, subject)
        if tool.name == "change" and len(arguments) == 1 and subject.shape.timing is Timing.BALANCE:
            expansion, gives = call("subtract", arguments["of"], call("opening", arguments["of"])), Timing.FLOW
    meaning = use.operand(expansion, use.compile(expansion, use.scope, use.where, use.place))
    if tool.takes == (Timing.FLOW,):
        meaning = replace(meaning, index=use.builder.insisting(meaning.index, "flow"))
    if tool.group == "retrieval":
        return meaning.index
    shape = meaning.shape
    if tool.reads_as and shape.dimension != PLAIN:
        raise Misuse("unit-clash", f"{tool.name} gives {shape.dimension} here", "give it amounts of one unit")
    reads_as, points = tool.reads_as or shape.reads_as, shape.points and not tool.reads_as
    return use.add_shorthand(Shape(shape.dimension, gives or shape.timing, reads_as, points=points), meaning)


def _if(use: Use) -> int:
    operands = use.operands()
    return use.add(If, shapes.chosen(*operands), operands)


def _first_of(use: Use) -> int:
    operands = use.operands()
    shape = shapes.alike(*operands)
    # Nothing after a constant is ever reached.
    last = next((n for n, operand in enumerate(operands) if operand.index in use.builder.constants), 0)
    if not last:
        return use.add(FirstOf, shape, operands)
    return use.add(OrConstant, shape, operands[: last + 1], subject=operands[0].text, constant=operands[last].text)


def _stand_in(use: Use) -> int:
    wanted, substitute = operands = use.operands("of", "substitute")
    return use.add(StandIn, shapes.alike(*operands), operands, subject=wanted.text, substitute=substitute.text)


def _or_zero(use: Use) -> int:
    (subject,) = use.operands()
    # Lines that are left out add up to zero, but a ratio or a comparison of them is not zero.
    if part := use.builder.beyond_sums.get(subject.index):
        what = "is neither" if part.text == subject.text else f"computes {part.text}"
        raise Misuse(
            "arguments",
            f"or_zero takes a line or a sum of lines, and {subject.text} {what}",
            "put or_zero around each line that may be left out, as in or_zero(inventory) / revenue",
        )
    return use.add(OrZero, subject.shape, [subject], subject=subject.text)


def _require(use: Use) -> int:
    value, test = use.operands("of", "test")
    shapes.plain(test)
    return use.add(Require, value.shape, [value, test], otherwise=use.word("otherwise"))


def _convert_currency(use: Use) -> int:
    amount, rate = use.operands("of", "rate")
    shapes.plain(rate)
    if amount.shape.dimension.money != 1:
        raise Misuse("unit-clash", f"{amount} is not an amount of money", "convert its parts")
    original, currency = use.word("from").upper(), use.word("to").upper()
    for code in (original, currency):
        if not is_currency(code):
            raise Misuse("arguments", f'"{code}" is not a currency', "use an ISO code such as USD")
    citation = use.word("source")
    return use.add(Convert, amount.shape, [amount, rate], original=original, currency=currency, citation=citation)


def _elsewhere(use: Use, where: Where, gives: Timing | None = None) -> int:
    """The argument `of` for another period or company. `gives` is its timing there, if that depends on the period."""
    use = replace(use, where=where)
    (subject,) = use.operands("of")
    _check_timing(use.tool, subject)
    if use.tool.takes == (Timing.BALANCE,):
        subject = replace(subject, index=use.builder.insisting(subject.index, "balance"))
    shape = subject.shape
    if gives and shape.timing in (Timing.FLOW, Timing.INVERSE, Timing.UNKNOWN):
        shape = replace(shape, timing=gives)
    return use.add_shorthand(shape, subject)


def _prior(use: Use) -> int:
    back = {role: use.count(role, least=0) for role in use.arguments if role in COUNTS} or {"years": 1}
    moves = Move("years_back", back.get("years", 0)), Move("quarters_back", back.get("quarters", 0))
    return _elsewhere(use, use.moved(*moves))


def _at(use: Use) -> int:
    where = replace(use.where, company=use.word("company")) if "company" in use.arguments else use.where
    if "period" not in use.arguments:
        return _elsewhere(use, where)
    if where.moves:
        raise Misuse("timing", "a time tool cannot move a period that `at` has fixed", "put `at` outside the time tool")
    try:
        period = parse_period(use.word("period"))
    except PeriodError as error:
        raise Misuse("arguments", str(error.cause), error.remedy or "") from None
    # A fixed period no longer grows with the period asked, so it must not be annualised from outside.
    return _elsewhere(use, replace(where, period=period), Timing.LEVEL)


def _aggregate(use: Use) -> int:
    statistic, group, builder = STATISTICS[use.tool.name], use.word("peers").strip(), use.builder
    if not group.strip(", "):
        raise Misuse("arguments", "peers names no company", 'write peers="WMT,COST", the name of a group, or "sic"')
    (subject,) = replace(use, where=Where(moves=use.where.moves)).operands("of")
    if (unit := subject.shape.unit) is None:
        raise Misuse("wrong-unit", f"{subject} has no unit that peers can be compared in", "divide it by a like amount")
    plan = builder.subjects.setdefault(subject.index, Plan.of(builder.leading_to(subject.index), subject.text, unit))
    if plan.has_peers:
        raise Misuse("arguments", f"{subject.text} has peers of its own", "take one statistic, then do the arithmetic")
    shape = replace(subject.shape, literal=None)
    own = use.operands("of") if statistic.standing or shape.dimension.money else []
    if statistic.standing:
        shape = Shape(PLAIN, Timing.LEVEL, statistic.standing)
    group = group.lower() if group.lower() in CLASSIFICATIONS else group
    return use.add(Aggregate, shape, own, statistic=statistic, group=group, subject=plan)


def _unit(use: Use, default: Unit) -> Unit:
    return Unit(use.choice("unit", list(Unit)) or default)


def _concept(use: Use) -> int:
    concept = use.word("name")
    if not re.fullmatch(_CONCEPT, concept):
        raise Misuse("arguments", f'"{concept}" is not a concept', 'name its taxonomy too, as in "us-gaap:Goodwill"')
    known = use.names.metric_holding(concept)
    unit = _unit(use, known.unit if known else default_unit(concept))
    timing = _TIMINGS[known.kind] if known else Timing.UNKNOWN
    members = use.word("members").strip() if "members" in use.arguments else None
    if members == "":
        raise Misuse("arguments", "members names no member", "leave it out to read the company as a whole")
    leaf = Leaf("concept", concept, unit, members=members)
    return use.builder.read(leaf, Shape(unit.dimension, timing, unit), use.where)


def _line(use: Use) -> int:
    label = use.word("label")
    unit = _unit(use, default_unit(label))
    return use.builder.read(Leaf("line", label, unit), Shape(unit.dimension, Timing.UNKNOWN, unit), use.where)


def _segment(use: Use) -> int:
    name, names = use.word("item"), use.names
    metric = names.find(name)
    if not isinstance(metric, Metric):
        raise Misuse("unknown-name", f'"{name}" is not a metric', did_you_mean(name, names.metrics) or "use revenue")
    member = use.word("member") if "member" in use.arguments else None
    leaf = Leaf("segment", metric.name, metric.unit, member, use.choice("by", SEGMENT_KINDS))
    return use.builder.read(leaf, replace(metric_shape(metric), whole=False), use.where, metric)


_SPECIAL_FORMS: Mapping[str, Callable[[Use], int]] = {
    "if": _if,
    "first_of": _first_of,
    "stand_in": _stand_in,
    "or_zero": _or_zero,
    "require": _require,
    "convert_currency": _convert_currency,
    "prior": _prior,
    "opening": lambda use: _elsewhere(use, use.moved(Move("opening"))),
    "ttm": lambda use: _elsewhere(use, use.moved(Move("ttm")), use.tool.gives),
    "at": _at,
    **dict.fromkeys(STATISTICS, _aggregate),
    PERIODS_PER_YEAR: lambda use: use.add(PerYear, Shape(PLAIN, Timing.CONSTANT)),
    "concept": _concept,
    "line": _line,
    "segment": _segment,
    "largest_segment": _segment,
}
