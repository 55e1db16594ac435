"""Finds the loans among a table's liabilities, and tells from its subtotals when each falls due."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..layout.tables import SheetLine, SheetTable
from .identities import line_of, ties
from .sections import stands_before_deduction
from .tree import EQUITY_ACCOUNTS, SheetTree, words_of

_INSTALMENT = re.compile(r"current (?:portion|maturities)|due within one year|(?<!short )\bterm\b|ltd|mortgage")
_CURRENT_PARTS = ("short_term_borrowings", "current_portion_of_long_term_debt", "commercial_paper")
CURRENT_DEBTS = ("short_term_debt", *_CURRENT_PARTS)
DEBTS = (*CURRENT_DEBTS, "long_term_debt")
SUBTOTALS = ("current_liabilities", "noncurrent_liabilities", "total_liabilities")
_ITEMS = (*DEBTS, "accounts_payable", "accrued_liabilities", "payables_and_accruals", "other_current_liabilities")
_AFTER = ("equity", "total_equity", *EQUITY_ACCOUNTS, "total_liabilities_and_equity")
_ELSEWHERE = ("cash", "ppe_net", "current_assets", "total_assets", "revenue", "net_income", "operating_cash_flow")
_STRUCK = re.compile(
    r"total assets less|net (?:current )?(?:assets|liabilities)|(?:net )?working capital$|(?:balance )?check", re.I
)


class _Liabilities(NamedTuple):
    """A table's liabilities by when they fall due. A line is in both lists if nothing shows which it belongs to."""

    current: list[SheetLine]
    later: list[SheetLine]


def place_borrowings(tree: SheetTree) -> None:
    """Maps the loans of each side, or withholds them all if an unknown line beside them may be a loan too."""
    sums, whole = _summed(tree), _are_itemised(tree)
    for parts, lines, metrics in zip(sums, _listed(tree), (CURRENT_DEBTS, ("long_term_debt",)), strict=True):
        loans = [line for line in parts if _is_loan(tree, line)]
        # If some liabilities are not itemised, a loan that is newly mapped would pass for all the debt.
        placeable = whole or all(line.metric in (*DEBTS, "total_debt") for line in loans)
        unknown = [line for line in lines if _may_be_debt(tree, line)]
        others = [line for line in unknown if line not in loans]
        if placeable and not others and not any(map(_is_deducted, loans)):
            _place(loans, current=metrics is CURRENT_DEBTS)
        elif unknown:
            for line in unknown:
                line.metric = None
            doubtful = others or unknown
            for line in doubtful:
                line.may_be = (*line.may_be, *metrics[:2], "total_debt")
            debts = [
                line for line in lines if line.metric in metrics or (_is_loan(tree, line) and line.metric not in DEBTS)
            ]
            _withhold_beside(tree.table, doubtful[0], [*debts, *loans])


def _summed(tree: SheetTree) -> _Liabilities:
    """The lines that add up to the subtotals."""
    current, later, total = (line_of(tree.table, name) for name in SUBTOTALS)
    rest = tree.parts(later)
    if not rest and current and total and total in tree.totals_over(current):
        rest = [line for line in tree.parts(total) if current not in (line, *tree.totals_over(line))]
    return _Liabilities(tree.parts(current), rest)


def _listed(tree: SheetTree) -> _Liabilities:
    """The summed lines, and those that stand among the liabilities although no sum shows it."""
    table, (current, later) = tree.table, _summed(tree)
    divided, itemised = bool(line_of(table, "current_liabilities")), bool(current)
    for run, end in _runs(table):
        if not (end or itemised):
            continue
        if end not in SUBTOTALS:
            run = [line for line in run if not tree.is_equity(line)]
        if end == "current_liabilities" or not (divided or end == "noncurrent_liabilities"):
            current += run
        if end != "current_liabilities":
            later += run
    rest = [line for line in tree.parts(line_of(table, "total_liabilities")) if line not in current + later]
    return _Liabilities(_amounts(current + rest), _amounts(later + rest))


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


def _are_itemised(tree: SheetTree) -> bool:
    """False if a total shows that more is owed than the lines account for."""
    table, (current, later) = tree.table, _summed(tree)
    bare = (line for line in current + later if line.metric in SUBTOTALS or line.is_total)
    if any(line.has_amounts and line.metric not in DEBTS for line in bare):
        return False
    for name, parts in zip(SUBTOTALS, (current, later), strict=False):
        if (subtotal := line_of(table, name)) and subtotal.has_amounts and not parts:
            return False
    if total := line_of(table, "total_liabilities"):
        return ties(total, current + later)
    whole = line_of(table, "total_assets", "total_liabilities_and_equity")
    equity = line_of(table, "total_equity") or line_of(table, "equity")
    if not (whole and equity):
        return True
    others = [line for line in _listed(tree).later if not (line in later or line.is_total or tree.parts(line))]
    minority = line_of(table, "minority_interest") if equity.metric == "equity" else None
    return ties(whole, [*current, *later, *others, equity, *filter(None, [minority])])


def _is_loan(tree: SheetTree, line: SheetLine) -> bool:
    return line.metric in DEBTS or (not line.key and tree.is_like_debt(line) and tree.says("plain_loan", line))


def _may_be_debt(tree: SheetTree, line: SheetLine) -> bool:
    """A loan may have any name, so every unmapped liability may be one unless a label shows that it is not."""
    if line.key or line.metric not in (None, "loans") or not (line.has_amounts or line.doubts):
        return False
    if tree.parts(line) or any(_speaks_for_its_lines(tree, total) for total in tree.totals_over(line)):
        return False
    return not tree.is_not_debt(line)


def _speaks_for_its_lines(tree: SheetTree, total: SheetLine) -> bool:
    if total.metric in (*SUBTOTALS, *_AFTER) or not tree.parts(total):
        return False
    is_named = "other" not in total.label.lower() and bool(total.key or tree.is_not_debt(total))
    return is_named or total.metric in DEBTS


def _withhold_beside(table: SheetTable, doubtful: SheetLine, loans: list[SheetLine]) -> None:
    why = f"may leave out {doubtful.cited}, which is not mapped; map or ignore that"
    above = table.lines[table.lines.index(doubtful) - 1]
    for line in loans:
        # A balance above its "Less: ..." line is left to `sections`, whose message says how to map the two.
        if line.metric and not line.key and not (line is above and stands_before_deduction(line, doubtful)):
            line.withhold(why)


def _place(loans: list[SheetLine], *, current: bool) -> None:
    # "Short-term debt" is all of it only when it stands alone, or when the mapping file gathers the parts there.
    gathered = any(line.key and line.metric == "short_term_debt" for line in loans)
    if not current:
        fitting = ("long_term_debt",)
    elif gathered:
        fitting = ("short_term_debt",)
    else:
        fitting = _CURRENT_PARTS if len(loans) > 1 else CURRENT_DEBTS
    for line in loans:
        if not (line.key or line.metric in fitting):
            kind = (
                "current_portion_of_long_term_debt" if _INSTALMENT.search(words_of(line)) else "short_term_borrowings"
            )
            line.metric, line.is_part = kind if kind in fitting else fitting[0], True
            line.remark = f"it is part of the {'current' if current else 'non-current'} liabilities"
    for line in loans:
        line.is_part |= sum(other.metric == line.metric for other in loans) > 1


def _is_deducted(line: SheetLine) -> bool:
    return line.label.lower().startswith("less") or any(value < 0 for value in line.values.values())


def place_short_term_debt(tree: SheetTree) -> None:
    """Beside the current portion of long-term debt, "Short-term debt" is another part, unless it is their sum."""
    parts = [line for line in tree.table.lines if line.metric in _CURRENT_PARTS]
    for line in tree.table.lines if parts else ():
        if line.metric != "short_term_debt" or line.key or re.search(r"total|portion|_", line.label, re.I):
            continue
        if not (ties(line, parts) or all(line in tree.totals_over(part) for part in parts)):
            line.metric, line.remark = "short_term_borrowings", f'it does not include "{parts[0].label}"'
