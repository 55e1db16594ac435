"""Which lines of a table are its liabilities, and whether they are all listed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .debt_labels import LIKE_DEBT, LIKE_EQUITY
from .subtotals import is_total, line_of, parts_of, position_of, ties
from .tables import SheetLine, SheetTable

CURRENT_DEBTS = ("short_term_debt", "short_term_borrowings", "current_portion_of_long_term_debt", "commercial_paper")
DEBTS = (*CURRENT_DEBTS, "long_term_debt")
SUBTOTALS = ("current_liabilities", "noncurrent_liabilities", "total_liabilities")
EQUITY_ACCOUNTS = ("retained_earnings", "additional_paid_in_capital", "preferred_equity", "treasury_stock")
_ITEMS = (*DEBTS, "accounts_payable", "accrued_liabilities", "payables_and_accruals", "other_current_liabilities")
_AFTER = ("equity", "total_equity", *EQUITY_ACCOUNTS, "total_liabilities_and_equity")
_ELSEWHERE = ("cash", "ppe_net", "current_assets", "total_assets", "revenue", "net_income", "operating_cash_flow")
_STRUCK = re.compile(r"net (?:current )?(?:assets|liabilities)|(?:net )?working capital$|(?:balance )?check", re.I)


class Liabilities(NamedTuple):
    """Where nothing says when a line falls due, it is on both sides."""

    current: list[SheetLine]
    later: list[SheetLine]


def summed(table: SheetTable) -> Liabilities:
    """The lines that add up to the subtotals."""
    current = position_of(table, "current_liabilities")
    later = parts_of(table, position_of(table, "noncurrent_liabilities"))
    if not later and current is not None:
        later = parts_of(table, position_of(table, "total_liabilities"), besides=table.lines[current])
    return Liabilities(parts_of(table, current), later)


def listed(table: SheetTable) -> Liabilities:
    """Those, and the lines that stand among the liabilities although no sum shows it."""
    current, later = summed(table)
    divided, itemised = bool(line_of(table, "current_liabilities")), bool(current)
    for run, end in _runs(table):
        if end not in SUBTOTALS:
            run = [line for line in run if not is_equity(line)] if end or itemised else []
        if end == "current_liabilities" or not (divided or end == "noncurrent_liabilities"):
            current += run
        if end != "current_liabilities":
            later += run
    rest = [line for line in parts_of(table, position_of(table, "total_liabilities")) if line not in current + later]
    return Liabilities(_amounts(current + rest), _amounts(later + rest))


def _runs(table: SheetTable) -> Iterator[tuple[list[SheetLine], str | None]]:
    """The lines from where liabilities begin, and the subtotal or equity that ends them, if any does."""
    run: list[SheetLine] | None = None
    for line in table.lines:
        heading = "" if line.cells else line.label.lower()
        if line.statement not in ("balance", None) or line.metric in _ELSEWHERE or heading.endswith("assets"):
            yield run or [], None
            run = None
        elif line.metric in (*SUBTOTALS, *_AFTER) or re.search("equity|reserves", heading):
            yield run or [], line.metric or "equity"
            run = [] if line.metric in SUBTOTALS[:2] else None
        elif run is not None:
            run.append(line)
        elif line.metric in _ITEMS or re.search("liabilit|creditors", heading):
            run = [line]
    yield run or [], None


def _amounts(lines: list[SheetLine]) -> list[SheetLine]:
    return [line for line in dict.fromkeys(lines) if line.cells and not _STRUCK.match(line.label)]


def are_itemised(table: SheetTable) -> bool:
    """False if a total shows that more is owed than the lines account for."""
    current, later = summed(table)
    if any(line.metric in SUBTOTALS and any(line.values.values()) for line in current + later):
        return False
    for name, parts in zip(SUBTOTALS, (current, later), strict=False):
        if (subtotal := line_of(table, name)) and any(subtotal.values.values()) and not parts:
            return False
    if total := line_of(table, "total_liabilities"):
        return ties(total, current + later)
    whole = line_of(table, "total_assets", "total_liabilities_and_equity")
    equity = line_of(table, "total_equity") or line_of(table, "equity")
    if not (whole and equity):
        return True
    others = [line for line in listed(table).later if not (line in later or is_total(line))]
    minority = line_of(table, "minority_interest") if equity.metric == "equity" else None
    return ties(whole, [*current, *later, *others, equity, *filter(None, [minority])])


def is_equity(line: SheetLine) -> bool:
    named = LIKE_EQUITY.search(line.label) and not LIKE_DEBT.search(line.label)
    return bool(named) or line.metric in (*EQUITY_ACCOUNTS, "minority_interest")
