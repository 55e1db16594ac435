"""The bridge of a margin between two periods, from the lines of the income statement."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate

from ...engine.analysis.bridge import BridgeAmounts, MarginBridge, MarginTerm, bridge_of
from ...engine.core.periods import PeriodSpec
from ...engine.core.values import ZERO
from ...metrics.ledger import StatementLedger
from ...sources.comparatives.compare import compare
from ...sources.comparatives.table import ComparedRow, ComparedTable
from ...sources.retrieval import Topic


def margin_bridge(
    revenue: MarginTerm, terms: Sequence[MarginTerm], ledger: StatementLedger, ends: Sequence[PeriodSpec]
) -> MarginBridge | None:
    """By printed lines or, if those do not come to the margin's profit, by standard ones.

    None if the margin rests on no total of the income statement.
    """
    for standard in (False, True):
        table = compare(ledger, Topic.INCOME, ends, standard=standard)
        lines = {term.name: found for term in terms if (found := _breakdown(table, term, revenue.filed))}
        if lines:
            for term in (term for term in terms if term.name not in lines):
                title = ledger.history.rulebook.rules[term.name].metric.title
                lines[term.name] = [BridgeAmounts(f"{title}, {'added' if term.sign > 0 else 'taken off'}", *term.filed)]
            return bridge_of(revenue, terms, lines, printed=table.printed)
    return None


def _breakdown(table: ComparedTable, term: MarginTerm, revenue: tuple[Decimal, Decimal]) -> list[BridgeAmounts]:
    """The lines of the term's total or, where it is not printed, the first lines of a later one that add up to it."""
    if total := _total_of(table, term):
        return list(_lines_of(table, *total, revenue))
    for row in table.rows if table.printed else ():
        lines = list(_lines_of(table, row, 1, revenue)) if _has_parts(table, row) else []
        so_far = zip(accumulate(line.before for line in lines), accumulate(line.after for line in lines), strict=True)
        for count, amounts in enumerate(so_far, 1):
            if count > 1 and amounts == term.filed:
                return lines[:count]
    return []


def _total_of(table: ComparedTable, term: MarginTerm) -> tuple[ComparedRow, int] | None:
    """The first total that has the term's amounts in both periods, and the sign that it prints them with."""
    for row in table.rows:
        for sign in (1, -1):
            if _has_parts(table, row) and [cell and cell.value for cell in row.cells] == [sign * a for a in term.filed]:
                return row, sign
    return None


def _has_parts(table: ComparedTable, row: ComparedRow) -> bool:
    return all(any(table.parts(row, column)) for column in range(len(table.columns)))


def _lines_of(
    table: ComparedTable, total: ComparedRow, sign: int, revenue: tuple[Decimal, Decimal]
) -> Iterator[BridgeAmounts]:
    """What each line adds to the total in both periods. Revenue is not broken down.

    A printed statement that has no such line has none of it, but an absent standard line may be among the others.
    """
    before, after = (dict(_effects(table, total, column, sign, revenue[column])) for column in (0, 1))
    for row in table.rows:
        is_known = row in before and row in after
        if not is_known and table.printed and (row in before or row in after):
            is_known = not any(cell and cell.value is None for cell in row.cells)
        if is_known and row.line.role != "remainder":
            yield BridgeAmounts(row.line.label, before.get(row, ZERO), after.get(row, ZERO))


def _effects(
    table: ComparedTable, total: ComparedRow, column: int, sign: int, revenue: Decimal
) -> Iterator[tuple[ComparedRow, Decimal]]:
    """A subtotal that only one period breaks down counts as one line."""
    for row, cell in table.parts(total, column):
        amount = sign * cell.weight * (cell.value or ZERO)
        is_in_both = all(each and each.value is not None for each in row.cells)
        if amount != revenue and any(table.parts(row, column)) and (_has_parts(table, row) or not is_in_both):
            yield from _effects(table, row, column, sign * cell.weight, revenue)
        else:
            yield row, amount
