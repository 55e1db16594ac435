"""Every tool that a formula may call: its arguments, its wording and, for shorthand, what it stands for."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from msgspec import Struct

from ..core.errors import Misuse, did_you_mean
from ..core.units import Unit
from .aggregates import STATISTICS
from .operations import OPERATIONS
from .shapes import Timing
from .syntax import Call, Expression, Number, call

PERIODS_PER_YEAR = "periods_per_year"
ADDING_OVER_TIME = ("annualized", "sum_over")  # these make sense for flows only
COMPARING_PERIODS = ("growth", "change", "cagr")  # these mean nothing across a large recast


class Function(Struct, frozen=True):
    name: str
    group: str  # arithmetic, time, peers or retrieval
    summary: str
    # "*values" takes any number of arguments and "years?" may be left out.
    roles: tuple[str, ...]
    # Shorthand: builds the expression that the call stands for. The compiler handles other tools itself.
    expand: Callable[..., Expression] | None = None
    takes: tuple[Timing, ...] = ()  # what its first argument must be over time; empty for anything
    gives: Timing | None = None  # the timing of its result; None for that of what it stands for
    reads_as: Unit | None = None
    aliases: tuple[str, ...] = ()

    @property
    def variadic(self) -> bool:
        return bool(self.roles) and self.roles[0].startswith("*")

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.roles)})".replace("*values", "a, b, ...").replace("*tests", "a, b, ...")

    def bind(self, use: Call) -> dict[str, Expression]:
        """The arguments by role, in the order of the roles. A variadic tool numbers them."""
        if self.variadic:
            arguments = [*use.arguments, *(value for _, value in use.keywords)]
            if not arguments:
                raise Misuse("arguments", f"{self.name} needs at least one value", f"write {self.signature}")
            return {str(position): argument for position, argument in enumerate(arguments)}
        roles = [role.rstrip("?") for role in self.roles]
        if len(use.arguments) > len(roles):
            raise Misuse("arguments", f"{self.name} was given too many arguments", f"write {self.signature}")
        bound = dict(zip(roles, use.arguments, strict=False))
        for keyword, value in use.keywords:
            role = "company" if keyword == "comp_name" else keyword
            if role not in roles:
                remedy = did_you_mean(keyword, roles) or f"write {self.signature}"
                raise Misuse("arguments", f'{self.name} has no argument "{keyword}"', remedy)
            if role in bound:
                raise Misuse("arguments", f'{self.name} was given "{role}" twice', "give it once")
            bound[role] = value
        if lacking := [role for role in self.roles if role not in bound and not role.endswith("?")]:
            raise Misuse("arguments", f'{self.name} needs "{lacking[0]}"', f"write {self.signature}")
        return {role: bound[role] for role in roles if role in bound}


# Shorthand receives these arguments as plain values, since they decide the shape of the graph.
COUNTS = frozenset({"years", "quarters"})
WORDS = frozenset({"to", "from", "scale"})


def _if_positive(value: Expression, base: Expression, otherwise: str) -> Expression:
    return call("require", value, call("greater", base, 0), otherwise)


def _percentage_change(old: Expression, new: Expression) -> Expression:
    return _if_positive(call("divide", call("subtract", new, old), old), old, "the base is zero or negative")


def _cagr(of: Expression, years: int) -> Expression:
    first = call("prior", of, years=years)
    rate = call("subtract", call("power", call("divide", of, first), call("divide", 1, years)), 1)
    rate = _if_positive(rate, of, "the last value is zero or negative")
    return _if_positive(rate, first, "the base is zero or negative")


def _yearly(tool: str) -> Callable[[Expression, int], Expression]:
    return lambda of, years: call(tool, *(call("prior", of, years=back) for back in range(years - 1, 0, -1)), of)


def _convert_scale(of: Expression, to: Decimal, **rest: Decimal) -> Expression:
    old, new = (Number(scale, f"{scale:f}") for scale in (rest.get("from", Decimal(1)), to))
    return call("divide", call("multiply", call("number", of), old), new)


def _retrieved(item: Expression, scale: Decimal | None = None, **pinned: Expression) -> Expression:
    located = call("at", item, **pinned) if pinned else item
    return _convert_scale(located, scale) if scale not in (None, 1) else located


def _segment_of(by: str) -> Callable[..., Expression]:
    def expand(member: Expression, item: Expression | None = None, **rest: Any) -> Expression:
        return _retrieved(call("segment", item or "revenue", member, by=by), **rest)

    return expand


def _printed(item: Expression, **rest: Any) -> Expression:
    return _retrieved(call("line", item, unit=rest.pop("unit", "count")), **rest)


_WHERE = ("company?", "period?", "scale?")
_ITEM, _MEMBER = ("item", *_WHERE), ("member", "item?", *_WHERE)
_FLOW, _BALANCE = (Timing.FLOW,), (Timing.BALANCE,)
_NOT_A_BALANCE = (Timing.FLOW, Timing.INVERSE, Timing.LEVEL)

_TOOLS = (
    *(Function(op.name, "arithmetic", op.summary, op.roles, aliases=op.aliases) for op in OPERATIONS.values()),
    Function("if", "arithmetic", "One value when the test holds, another when it does not.", ("test", "then", "else")),
    Function("first_of", "arithmetic", "The first of the values that is present.", ("*values",)),
    Function("stand_in", "arithmetic", "A value, or else a substitute; the answer says so.", ("of", "substitute")),
    Function("or_zero", "arithmetic", "Zero for a line that the statement omits; the answer says so.", ("of",)),
    Function("require", "arithmetic", "The value if the test holds; else not meaningful.", ("of", "test", "otherwise")),
    Function(
        "percentage",
        "arithmetic",
        "A part as a share of a whole.",
        ("part", "whole"),
        lambda part, whole: call("divide", part, whole),
        reads_as=Unit.PERCENT,
    ),
    Function(
        "percentage_change",
        "arithmetic",
        "The change from old to new as a share of old; not meaningful unless old is positive.",
        ("old", "new"),
        _percentage_change,
        reads_as=Unit.PERCENT,
    ),
    Function(
        "convert_scale",
        "arithmetic",
        "An amount as a plain number of thousands, millions or billions.",
        ("of", "to", "from?"),
        _convert_scale,
    ),
    Function(
        "convert_currency",
        "arithmetic",
        "An amount in another currency, at a rate whose source the answer cites.",
        ("of", "rate", "from", "to", "source"),
    ),
    Function(
        "prior", "time", "The same period a year earlier, or some years or quarters.", ("of", "years?", "quarters?")
    ),
    Function("opening", "time", "A balance at the start of the period.", ("of",), takes=_BALANCE),
    Function(
        "ttm", "time", "Over the twelve months up to the period's end.", ("of",), None, _NOT_A_BALANCE, Timing.LEVEL
    ),
    Function("at", "time", "For another company, another period, or both.", ("of", "company?", "period?")),
    Function(PERIODS_PER_YEAR, "time", "1 for a year or TTM, 2 for a half, 4 for a quarter.", ()),
    Function(
        "average_balance",
        "time",
        "The mean of the opening and closing balance.",
        ("of",),
        lambda of: call("average", call("opening", of), of),
        takes=_BALANCE,
        gives=Timing.LEVEL,
    ),
    Function(
        "annualized",
        "time",
        "A flow at a yearly rate: a half doubled, a quarter quadrupled, a year or TTM unchanged.",
        ("of",),
        lambda of: call("multiply", of, call(PERIODS_PER_YEAR)),
        takes=_FLOW,
        gives=Timing.LEVEL,
    ),
    Function(
        "growth",
        "time",
        "The percentage change on the same period a year earlier, or some years or quarters.",
        ("of", "years?", "quarters?"),
        lambda of, **back: _percentage_change(call("prior", of, **back), of),
        reads_as=Unit.PERCENT,
    ),
    Function(
        "change",
        "time",
        "The difference from a year earlier. For a balance, its movement during the period.",
        ("of", "years?", "quarters?"),
        lambda of, **back: call("subtract", of, call("prior", of, **back)),
    ),
    Function("cagr", "time", "Compound yearly growth over some years.", ("of", "years"), _cagr, reads_as=Unit.PERCENT),
    Function("mean_over", "time", "The mean of this and earlier years.", ("of", "years"), _yearly("average")),
    Function(
        "sum_over", "time", "The sum of this and earlier years.", ("of", "years"), _yearly("add"), _FLOW, Timing.LEVEL
    ),
    *(Function(each.name, "peers", each.summary, ("of", "peers")) for each in STATISTICS.values()),
    Function("concept", "retrieval", 'Any XBRL concept, such as "us-gaap:Goodwill".', ("name", "unit?", "members?")),
    Function("line", "retrieval", "Any line of the statements, by its printed label.", ("label", "unit?")),
    Function("segment", "retrieval", "One segment's part of a metric.", ("item", "member", "by?")),
    Function("largest_segment", "retrieval", "The largest segment's part of a metric.", ("item", "by?")),
    Function("get_income_statement", "retrieval", "A line of the income statement.", _ITEM, _retrieved),
    Function("get_balancesheet_statement", "retrieval", "A line of the balance sheet.", _ITEM, _retrieved),
    Function("get_cashflow_statement", "retrieval", "A line of the cash flow statement.", _ITEM, _retrieved),
    Function("get_capital_structure", "retrieval", "A debt, lease, equity or share figure.", _ITEM, _retrieved),
    Function("get_pension_plan", "retrieval", "A pension figure.", _ITEM, _retrieved),
    Function("get_business_segments", "retrieval", "A business segment's figure.", _MEMBER, _segment_of("business")),
    Function("get_geographic_segments", "retrieval", "A region's figure.", _MEMBER, _segment_of("geographic")),
    Function("get_product_segments", "retrieval", "A product's figure.", _MEMBER, _segment_of("product")),
    Function(
        "get_operating_metrics", "retrieval", "A count by its label, such as stores.", (*_ITEM, "unit?"), _printed
    ),
    Function(
        "get_acquisitions",
        "retrieval",
        "Cash paid for acquisitions.",
        _WHERE,
        lambda **where: _retrieved(call("acquisitions"), **where),
    ),
)

TOOLS: Mapping[str, Function] = {name: tool for tool in _TOOLS for name in (tool.name, *tool.aliases)}
