"""A margin's change as the sum of the changes in each line's share of revenue."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations, product
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..core.display import display, shown_change
from ..core.periods import Period
from ..core.units import Unit
from ..core.values import EXACT, ZERO, Basis, Input, plain
from ..evaluation.result import Result

OTHER_LINES, ADJUSTMENTS = "Other items", "Your adjustments"
_MOST_TERMS = 4  # figures that are added up to make a margin's profit
_SAME_MARGIN = Decimal("1e-20")


class MarginTerm(NamedTuple):
    """A figure that the margin's profit adds or subtracts, in the two periods."""

    name: str
    sign: int
    used: tuple[Decimal, Decimal]
    filed: tuple[Decimal, Decimal]  # before the user's adjustments


class BridgeAmounts(NamedTuple):
    """What a line adds to profit in each period, so that a cost is negative."""

    label: str
    before: Decimal
    after: Decimal


class BridgeLine(Struct, frozen=True):
    label: str
    before: Decimal  # what it adds to profit
    after: Decimal
    share_before: Decimal  # of revenue
    share_after: Decimal
    effect: Decimal  # on the margin: 0.01 is one point


class MarginBridge(Struct, frozen=True):
    lines: list[BridgeLine]
    revenue: tuple[Decimal, Decimal]
    printed: bool  # its lines are the statement's own, and not standard ones

    @property
    def method(self) -> str:
        kind = "printed line" if self.printed else "standard line"
        return f"the change in each {kind}'s share of revenue; a cost's share is negative"

    def texts(self) -> list[tuple[str, str, str, str]]:
        return [
            (line.label, *_percentages(line.share_before, line.share_after), shown_change(line.effect, Unit.PERCENT))
            for line in self.lines
        ]

    def to_dict(self) -> dict[str, Any]:
        numbers = ("before", "after", "share_before", "share_after", "effect")
        lines = [
            {"name": line.label, **{name: plain(getattr(line, name)) for name in numbers}}
            | {"display": shown_change(line.effect, Unit.PERCENT)}
            for line in self.lines
        ]
        revenue = dict(zip(("before", "after"), map(plain, self.revenue), strict=True))
        return {"printed": self.printed, "revenue": revenue, "lines": lines}


def margin_terms(before: Result, after: Result) -> tuple[MarginTerm, list[MarginTerm]] | None:
    """Revenue, and the fewest inputs whose sum over it is the result in both periods. None if it is no such margin."""
    if before.value is None or after.value is None or after.unit not in (Unit.PERCENT, Unit.RATIO):
        return None
    first, second = _own_flows(before), _own_flows(after)
    figures = {
        name: MarginTerm(name, 1, (first[name].value, figure.value), (_filed(first[name]), _filed(figure)))
        for name, figure in second.items()
        if name in first
    }
    if (revenue := figures.get("revenue")) is None or min(revenue.used) <= 0:
        return None
    for terms in _sums(list(figures.values())):
        totals = (sum((term.sign * term.used[end] for term in terms), ZERO) for end in (0, 1))
        margins = zip(totals, revenue.used, (before.value, after.value), strict=True)
        if all(abs(EXACT.divide(total, whole) - margin) < _SAME_MARGIN for total, whole, margin in margins):
            return revenue, terms
    return None


def _own_flows(result: Result) -> dict[str, Input]:
    period, own = result.period, (figure for figure in result.inputs if figure.company == result.company.name)
    dates = (period.start, period.end) if isinstance(period, Period) else None
    return {figure.metric: figure for figure in own if (figure.start, figure.end) == dates}


def _filed(figure: Input) -> Decimal:
    if figure.basis is not Basis.ADJUSTED:
        return figure.value
    return sum((part.value for part in figure.parts if part.basis not in (Basis.ADJUSTED, Basis.GIVEN)), ZERO)


def _sums(figures: Sequence[MarginTerm]) -> Iterator[list[MarginTerm]]:
    for size in range(1, _MOST_TERMS + 1):
        for chosen, signs in product(combinations(figures, size), product((1, -1), repeat=size)):
            yield [term._replace(sign=sign) for term, sign in zip(chosen, signs, strict=True)]


def bridge_of(
    revenue: MarginTerm, terms: Sequence[MarginTerm], lines: Mapping[str, Sequence[BridgeAmounts]], *, printed: bool
) -> MarginBridge:
    """`lines` break each term down. What they leave is a line too, so the effects sum to the change."""
    amounts: dict[str, list[Decimal]] = {}

    def add(label: str, sign: int, *ends: Decimal) -> None:
        amounts[label] = [
            so_far + sign * each for so_far, each in zip(amounts.get(label, [ZERO] * 2), ends, strict=True)
        ]

    for term in terms:
        for line in lines[term.name]:
            add(line.label, term.sign, line.before, line.after)
    add(OTHER_LINES, -1, *(sum((each[end] for each in amounts.values()), ZERO) for end in (0, 1)))
    for term in terms:
        add(OTHER_LINES, term.sign, *term.filed)
        add(ADJUSTMENTS, term.sign, *(used - filed for used, filed in zip(term.used, term.filed, strict=True)))
    found = [_line(label, ends[0], ends[1], revenue.used) for label, ends in amounts.items() if any(ends)]
    # The last digits that division leaves over go to the line with the largest effect.
    profits = (sum((ends[end] for ends in amounts.values()), ZERO) for end in (0, 1))
    before, after = (EXACT.divide(profit, whole) for profit, whole in zip(profits, revenue.used, strict=True))
    largest = max(found, key=lambda line: abs(line.effect), default=None)
    effect = EXACT.subtract(EXACT.subtract(after, before), sum(line.effect for line in found if line is not largest))
    return MarginBridge(
        [replace(line, effect=effect) if line is largest else line for line in found], revenue.used, printed
    )


def _line(label: str, before: Decimal, after: Decimal, revenue: tuple[Decimal, Decimal]) -> BridgeLine:
    shares = EXACT.divide(before, revenue[0]), EXACT.divide(after, revenue[1])
    effect = EXACT.subtract(shares[1], shares[0]).quantize(_SAME_MARGIN, context=EXACT)
    return BridgeLine(label, before, after, *shares, effect)


def _percentages(before: Decimal, after: Decimal) -> tuple[str, str]:
    return display(before, Unit.PERCENT), display(after, Unit.PERCENT)
