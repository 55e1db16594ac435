"""Notices when a filer moves a line to a concept of its own and leaves a remnant under a standard one.

The sign is in the comparatives: the same statement as last time, but this metric a fraction of what it was, and
found another way. From then on that way gives only a part, for the filing's own period too.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.language.definitions import Kind
from ..rules.rulebook import Rule, Rulebook
from .resolved import Resolved
from .table import Amount, Column, Dates, Series, close, origin_of

_REMNANT = 0.35
# A statement is the same one if this total is.
_TOTALS = {"balance": "total_assets", "cashflow": "operating_cash_flow"}


class _Entry(NamedTuple):
    column: int
    origin: str
    value: Amount
    total: Amount
    once: Amount = 0  # for a remnant, what the whole line was


def remnants(rule: Rule, columns: list[Column], resolved: Resolved) -> Iterator[tuple[int, str]]:
    """The columns in which the metric is only a remnant, each with the reason."""
    best = origin_of(rule.candidates[0].terms) if rule.candidates else None
    earlier: dict[Dates, _Entry] = {}
    for entries in _by_filing(rule, columns, resolved):
        once: dict[str, Amount] = {}  # by origin
        for dates, entry in entries.items():
            if (old := earlier.get(dates)) and (entry.origin != best or not entry.value):
                whole = old.once if old.origin == entry.origin else old.value if _shrank(old, entry, rule) else 0
                once[entry.origin] = max(whole, once.get(entry.origin, 0))
        for dates, entry in entries.items():
            whole = once.get(entry.origin, 0)
            if entry.value >= _REMNANT * whole:
                earlier[dates] = entry
                continue
            earlier.setdefault(dates, entry._replace(once=whole))
            yield entry.column, f"{entry.origin} holds only part of a line that an earlier filing has as {whole:,}"


def _by_filing(rule: Rule, columns: list[Column], resolved: Resolved) -> list[dict[Dates, _Entry]]:
    layers, statement = resolved.layers.get(rule.metric.name, []), rule.metric.statement
    if len(layers) < 2 or statement not in _TOTALS:
        return []
    totals, filings = resolved.of(_TOTALS[statement]), dict[int, dict[Dates, _Entry]]()
    for layer in layers:
        for number in resolved.whole[statement] & layer.values.keys() & totals.keys():
            column, entry = columns[number], _Entry(number, layer.origin, layer.values[number], totals[number])
            filings.setdefault(column.filing, {})[column.start, column.end] = entry
    return [filings[index] for index in sorted(filings)]


def _shrank(old: _Entry, new: _Entry, rule: Rule) -> bool:
    material = old.value - new.value > (0.02 if rule.metric.kind is Kind.BALANCE else 0.05) * abs(old.total)
    return new.value < _REMNANT * old.value and material and close(old.total, new.total, 0.01)


# MERGED A quarter's figure from a note, where the quarter is better derived from the statement's year to date.


def drop_strays(columns: list[Column], resolved: Resolved, rulebook: Rulebook) -> None:
    """It goes if it wrongly repeats the longer figure or, on the cash flow statement, if it has another concept."""
    for statement in ("income", "cashflow"):
        whole = resolved.whole[statement]
        longest_last = sorted(whole, key=lambda number: -columns[number].start)
        to_date = {columns[number].closing: number for number in longest_last}
        within = {
            number: longer
            for number, column in enumerate(columns)
            if number not in whole
            and (longer := to_date.get(column.closing)) is not None
            and column.start > columns[longer].start + 60
        }
        for name, values in resolved.values.items() if within else ():
            rule = rulebook.rules[name]
            if rule.metric.statement != statement or rule.per:
                continue
            for number in [number for number in values.keys() & within.keys() if within[number] in values]:
                repeats = values[number] == values[within[number]] and _began_earlier(columns, values, within[number])
                alike = any(number in each.values and within[number] in each.values for each in resolved.layers[name])
                if repeats or (statement == "cashflow" and not alike):
                    resolved.drop(name, number)


def _began_earlier(columns: list[Column], values: Series, number: int) -> bool:
    """Whether a report filed by then shows some of this amount in an earlier part of the same span."""
    span = columns[number]
    return any(
        amount and part.start == span.start and part.end < span.end and part.filing <= span.filing
        for other, amount in values.items()
        for part in [columns[other]]
    )
