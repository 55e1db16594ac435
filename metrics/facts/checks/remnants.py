"""Notices when a filer moves a line to a concept of its own and leaves a remnant under a standard one.

The sign is in the comparatives: the same statement as last time, but this metric a fraction of what it was, and
found another way. From then on that way gives only a part, for the filing's own period too.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ....engine.core.remarks import Remark
from ....engine.language.definitions import Kind
from ...remarks import FigureFault
from ...rules.rulebook import Rule, Rulebook
from ..resolved import Refusal, Resolved
from ..table import Amount, Dates, Origin, close, origin_of

# Lines that filers often split up or move to concepts of their own.
_WATCHED = ("receivables", "long_term_debt", "total_debt", "capex")
_REMNANT = 0.35  # of what the line was
# A statement is the same one if this total is, within `_SAME_TOTAL`.
_TOTALS = {"balance": "total_assets", "cashflow": "operating_cash_flow"}
_SAME_TOTAL = 0.01
_MATERIAL_BALANCE, _MATERIAL_FLOW = 0.02, 0.05  # of that total


class _Line(NamedTuple):
    column: int
    origin: Origin
    value: Amount
    total: Amount
    whole: Amount = 0  # for a remnant, what the whole line was


def remnants(resolved: Resolved, rulebook: Rulebook) -> Iterator[Refusal]:
    """A line is repeated at a fraction of what it was, under another concept.

    International Flavors & Fragrances, FY2022 (0000051253-23-000009), leaves 131 of 1,906 million of receivables.
    """
    for name in _WATCHED:
        for number, fault in _remnants_of(rulebook.rules[name], resolved):
            yield name, number, fault


def _remnants_of(rule: Rule, resolved: Resolved) -> Iterator[tuple[int, Remark]]:
    best = origin_of(rule.candidates[0].terms) if rule.candidates else None
    earlier: dict[Dates, _Line] = {}
    for lines in _by_filing(rule, resolved):
        wholes: dict[Origin, Amount] = {}  # for each way that gives only a part in this filing, what the line was
        for dates, line in lines.items():
            # A line may really shrink, if the best concept says so.
            if (old := earlier.get(dates)) and (line.origin != best or not line.value):
                wholes[line.origin] = max(_whole_line(old, line, rule), wholes.get(line.origin, 0))
        for dates, line in lines.items():
            whole = wholes.get(line.origin, 0)
            if not whole or line.value >= _REMNANT * whole:
                earlier[dates] = line
            else:
                earlier.setdefault(dates, line._replace(whole=whole))
                yield line.column, FigureFault.REMNANT_OF_LINE(origin=line.origin, other=whole)


def _by_filing(rule: Rule, resolved: Resolved) -> list[dict[Dates, _Line]]:
    """The metric on the face of each filing's statements, oldest filing first."""
    layers, statement = resolved.layers.get(rule.metric.name, []), rule.metric.statement
    if len(layers) < 2 or statement not in _TOTALS:
        return []
    totals, filings = resolved.of(_TOTALS[statement]), dict[int, dict[Dates, _Line]]()
    for layer in layers:
        for number in resolved.whole[statement] & layer.values.keys() & totals.keys():
            column, line = resolved.columns[number], _Line(number, layer.origin, layer.values[number], totals[number])
            filings.setdefault(column.filing, {})[column.start, column.end] = line
    return [filings[index] for index in sorted(filings)]


def _whole_line(old: _Line, new: _Line, rule: Rule) -> Amount:
    """What the line was, if `new` repeats `old` with only a remnant of it; otherwise zero."""
    if old.origin == new.origin:
        return old.whole
    material = _MATERIAL_BALANCE if rule.metric.kind is Kind.BALANCE else _MATERIAL_FLOW
    shrank = new.value < _REMNANT * old.value and old.value - new.value > material * abs(old.total)
    return old.value if shrank and close(old.total, new.total, _SAME_TOTAL) else 0
