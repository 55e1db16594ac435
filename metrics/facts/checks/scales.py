"""Amounts that are tagged a thousand or a million times too large or too small."""

from collections.abc import Collection, Iterator

from ....engine.core.units import Unit
from ...rules.rulebook import Rulebook
from ..resolved import Refusal, Resolved
from ..table import Amount, Dates, Series, close
from .remarks import CheckFault

_SCALES = (1_000, 1_000_000)
_SAME_DIGITS = 0.002
_SAME_SIZE = 30  # two periods of one line are within this multiple of each other, if they are in one scale
_BEYOND_ASSETS = 2  # times total assets
_COSTS_OF_NOTES = ("interest_paid", "income_taxes_paid")  # which the cash flow statement gives beneath its totals


def beyond_the_company(resolved: Resolved, rulebook: Rulebook) -> Iterator[Refusal]:
    """A cost in the notes, which no total ties down, is several times all assets and all revenue.

    Verizon, FY2021 (0000732712-22-000008), tags 1,841 million of capitalised interest as 1,841 billion.
    """
    costs, columns = rulebook.costs_in_notes.union(_COSTS_OF_NOTES), resolved.columns
    sizes = _largest_by_filing(resolved, "total_assets", "revenue", "operating_expenses")
    for name in filter(costs.__contains__, resolved.values):
        for number, amount in resolved.values[name].items():
            if amount > _BEYOND_ASSETS * (size := sizes.get(columns[number].filing, amount)) > 0:
                yield name, number, CheckFault.BEYOND_THE_COMPANY(amount=amount, other=size)


def repeated_in_another_scale(resolved: Resolved, rulebook: Rulebook) -> Iterator[Refusal]:
    """A filing repeats an earlier figure in another scale, and has the line's other periods in that scale too.

    Southwest Airlines, Q3 FY2011 (0000092380-11-000088), tags its statements in dollars where it prints millions.
    """
    if len({column.filing for column in resolved.columns}) < 2:
        return
    assets = _largest_by_filing(resolved, "total_assets")
    numbers: dict[Dates, int] = {}
    periods = [numbers.setdefault((column.start, column.end), len(numbers)) for column in resolved.columns]
    for name, series in resolved.values.items():
        is_suspect = rulebook.rules[name].metric.unit is Unit.MONEY and _spans_scales(series.values())
        if is_suspect and _spans_scales(_restated(series, periods)):
            yield from _rescaled(resolved, name, assets)


def _restated(series: Series, periods: list[int]) -> list[Amount]:
    """The amounts of the periods that have more than one. `periods` numbers the dates of each column."""
    last = {periods[number]: amount for number, amount in series.items()}
    return [each for n, amount in series.items() if amount != last[periods[n]] for each in (amount, last[periods[n]])]


def _rescaled(resolved: Resolved, name: str, assets: dict[int, Amount]) -> Iterator[Refusal]:
    series, columns, by_filing = resolved.of(name), resolved.columns, dict[int, list[int]]()
    for number in series:
        by_filing.setdefault(columns[number].filing, []).append(number)
    earlier: dict[Dates, Amount] = {}
    before: Amount = 0  # the assets in the last filing that had the line right
    for filing, numbers in sorted(by_filing.items()):
        dates = {number: (columns[number].start, columns[number].end) for number in numbers}
        pairs = [(series[n], earlier[dates[n]]) for n in numbers if series[n] and earlier.get(dates[n])]
        wrong = next(
            (pair for pair in pairs if _is_wrong(abs(pair[0]), abs(pair[1]), assets.get(filing, 0), before)), None
        )
        before = before if wrong else assets.get(filing, before)
        for number in numbers:
            amount = series[number]
            if wrong and amount != earlier.get(dates[number]) and 1 / _SAME_SIZE < abs(amount / wrong[0]) < _SAME_SIZE:
                yield name, number, CheckFault.REPEATED_IN_ANOTHER_SCALE(amount=wrong[0], other=wrong[1])
            elif number not in resolved.refused.get(name, ()):
                earlier[dates[number]] = amount


def _is_wrong(repeat: Amount, first: Amount, assets: Amount, assets_before: Amount) -> bool:
    """The repeat may be a correction. The smaller is taken to be wrong, unless the larger is absurd."""
    if repeat == first or not any(
        close(min(repeat, first) * scale, max(repeat, first), _SAME_DIGITS) for scale in _SCALES
    ):
        return False
    if repeat > first:
        return repeat > _BEYOND_ASSETS * assets > 0
    return not first > _BEYOND_ASSETS * assets_before > 0


def _spans_scales(amounts: Collection[Amount]) -> bool:
    if (least := min(amounts, default=0)) <= 0:
        amounts = list(map(abs, filter(None, amounts)))
        least = min(amounts, default=0)
    return least > 0 and max(amounts) >= (1 - _SAME_DIGITS) * _SCALES[0] * least


def _largest_by_filing(resolved: Resolved, *names: str) -> dict[int, Amount]:
    largest: dict[int, Amount] = {}
    for name in names:
        for number, amount in resolved.of(name).items():
            filing = resolved.columns[number].filing
            if amount >= largest.setdefault(filing, 0):
                largest[filing] = amount
    return largest
