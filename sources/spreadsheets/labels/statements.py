"""A table's lines as printed statements, which the shared `add_up` turns into trees."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from ....engine.core.units import Unit
from ....engine.core.values import ONE
from ....engine.language.definitions import Metric
from ....metrics.facts.table import Amount
from ....metrics.rules.line_rules import LineRules, is_called_total
from ....metrics.stated import ALSO_EXPENSES, plain
from ....metrics.statements.tree import STATEMENT_NAMES, Line, Statement, StatementKind
from ..layout.tables import SheetLine, SheetTable
from ..words.vocabulary import is_a

MOST_SEARCHED = 250  # lines of a statement that are in no known sum; searching more would take minutes
_KINDS: dict[str | None, StatementKind] = {kind: kind for kind in STATEMENT_NAMES}
# The metrics that are main totals of a tree, where they are not named alike.
_MAIN_TOTALS = {"total_equity": "equity", "net_income_including_minorities": "net_income"}
_ALSO_SUMS = ("noncurrent_assets", "noncurrent_liabilities", "stated_ebitda")
_PER_SHARE = re.compile(r"per (?:\w+ )?share|\b[ed]ps\b", re.I)
_NO_MONEY = re.compile(
    r"%|\b(?:percent\w*|growth|margins|ratios?|days|multiple|headcount|ftes?|count|(?:no\.?|number) of)\b"
    r"|(?:(?<!gross )margin|rate|yield|\(x\))$|^(?:average |total )?(?:employees|staff|stores|customers|units)$"
    r"|^\W*(?:davon|thereof|of which)\b|weighted|shares ?(?:used|outstanding|number)",
    re.I,
)
# Amounts are taken to be rounded to the coarsest of these steps that fits this share of them.
_STEPS, _MOST = (Decimal(1), Decimal("0.1"), Decimal("0.01")), 0.8


class Section(NamedTuple):
    """The lines of a table that make one statement."""

    kind: StatementKind
    lines: list[SheetLine]
    rounding: Decimal  # in the units that the amounts are written in


def sections_of(table: SheetTable, metrics: Mapping[str, Metric]) -> list[Section]:
    """Where no title names the statement, a line goes with the next one whose metric does, as totals come last."""
    _set_units(table, metrics)
    sections: dict[StatementKind, list[SheetLine]] = {}
    waiting: list[SheetLine] = []
    kind: StatementKind | None = None
    shown = _kinds_shown(table.lines, metrics)
    for line in table.lines:
        if kind and line.after_gap and any(each.cells for each in waiting):
            sections[kind] += waiting
            waiting = []
        waiting.append(line)
        if line in shown:
            kind = shown[line]
            sections.setdefault(kind, []).extend(waiting)
            waiting = []
    if kind:
        sections[kind] += waiting
    return [Section(kind, lines, _rounding_of(lines)) for kind, lines in sections.items()]


def _kinds_shown(lines: list[SheetLine], metrics: Mapping[str, Metric]) -> dict[SheetLine, StatementKind]:
    """The lines whose title or metric says which statement they are on."""
    shown: dict[SheetLine, StatementKind] = {}
    last, has_profit = None, False
    for line in lines:
        # Profit recurs among the equity accounts and at the head of the cash flows, as depreciation does there.
        recurs = line.metric in ALSO_EXPENSES or (line.metric == "net_income" and has_profit and last != "income")
        by_metric = metrics[line.metric].statement if line.metric and not recurs else None
        if kind := _KINDS.get(line.statement or by_metric):
            shown[line] = last = kind
        has_profit |= line.metric == "net_income"
    # A lone name of a cash flow, such as "Deferred tax", is also that of a liability and of a cost.
    order = list(shown)
    for before, line, after in zip(order, order[1:], order[2:], strict=False):
        if shown[line] == "cashflow" and not line.statement and shown[before] == shown[after]:
            shown[line] = shown[before]
    return shown


def _set_units(table: SheetTable, metrics: Mapping[str, Metric]) -> None:
    """A line without a metric holds money, unless its label or its heading says otherwise."""
    heading = ""
    for line in table.lines:
        heading = line.label if not line.cells else "" if line.after_gap else heading
        if line.metric:
            line.unit = metrics[line.metric].unit
        elif _NO_MONEY.search(line.label) or _NO_MONEY.search(heading):
            line.unit = None
        elif _PER_SHARE.search(f"{heading} {line.label}"):
            line.unit = Unit.MONEY_PER_SHARE


def statement_of(
    section: Section, columns: Mapping[int, tuple[int, int]], rules: LineRules, scale: Decimal = ONE
) -> Statement:
    """Not yet summed. `columns` has each column's dates by its position. `scale` is what the amounts were scaled by."""
    totals, rounding = rules.totals[section.kind], float(section.rounding * scale)
    lines = [Line(line.label, _amounts(line, columns), unit=line.unit or Unit.RATIO) for line in section.lines]
    known: dict[int, str] = {}
    for position, line in enumerate(section.lines):
        name = _MAIN_TOTALS.get(line.metric or "", line.metric)
        if name and not line.stand_in and (name in totals or name in _ALSO_SUMS):
            known[position] = name if name in totals else ""
        elif line.label.lower() in ("ebit", "pbit") or _is_unfamiliar_total(line):
            known[position] = ""
    for position, parts in _nested(section.lines) if len(lines) <= MOST_SEARCHED else _accounts(section.lines):
        lines[position].total = known.setdefault(position, "")
        for part in parts:
            lines[part].parent = position
    return Statement(section.kind, list(columns.values()), lines, known_totals=known, rounding=rounding)


def _is_unfamiliar_total(line: SheetLine) -> bool:
    """One that the rules for filings would not take for a sum."""
    return bool(line.cells) and (line.is_total or is_a("net_assets", line.label)) and not is_called_total(line.label)


def _amounts(line: SheetLine, columns: Mapping[int, object]) -> tuple[Amount | None, ...]:
    return tuple(plain(line.printed[at]) if at in line.printed else None for at in columns) if line.cells else ()


def _nested(lines: Sequence[SheetLine]) -> Iterator[tuple[int, list[int]]]:
    """Data sites print a total first, and indent its lines beneath it."""
    for position, line in enumerate(lines):
        depth = line.cell.indent
        below = list(takewhile(lambda at, depth=depth: lines[at].cell.indent > depth, range(position + 1, len(lines))))
        parts = [at for at in below if lines[at].cell.indent == lines[below[0]].cell.indent]
        if parts and line.unit is Unit.MONEY and _is_sum(line, [lines[at] for at in parts]):
            yield position, parts


def _accounts(lines: Sequence[SheetLine]) -> Iterator[tuple[int, list[int]]]:
    """A long chart of accounts is summed by its headings, which leaves few lines to be searched."""
    positions = {line: position for position, line in enumerate(lines)}
    for position, line in enumerate(lines):
        if line.sum_of and all(part in positions for part in line.sum_of):
            yield position, [positions[part] for part in line.sum_of]


def _is_sum(total: SheetLine, parts: list[SheetLine]) -> bool:
    sums = ((value, sum(part.printed.get(at, 0) for part in parts)) for at, value in total.printed.items())
    return any(total.printed.values()) and all(value == summed for value, summed in sums)


def _rounding_of(lines: list[SheetLine]) -> Decimal:
    amounts = [value for line in lines if line.unit is Unit.MONEY for value in line.printed.values()]
    fitting = (step for step in _STEPS if sum(_is_whole(value / step) for value in amounts) >= _MOST * len(amounts))
    return next(fitting, _STEPS[-1])


def _is_whole(value: Decimal) -> bool:
    return value == value.to_integral_value()
