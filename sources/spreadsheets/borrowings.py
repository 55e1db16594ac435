"""A loan's name does not say when it falls due. The subtotal that it is part of does."""

import re

from .debt_labels import BORROWING, FINANCING, INSTALMENT, LIKE_DEBT, NOT_DEBT
from .liabilities import CURRENT_DEBTS, DEBTS, SUBTOTALS, are_itemised, listed, summed
from .sections import stands_before_deduction, withhold
from .subtotals import is_total, parts_of
from .tables import SheetLine, SheetTable


def place_borrowings(table: SheetTable) -> None:
    sums, whole, explained = summed(table), are_itemised(table), _under_known_totals(table)
    for parts, lines, metrics in zip(sums, listed(table), (CURRENT_DEBTS, ("long_term_debt",)), strict=True):
        loans = [line for line in parts if _is_loan(line)]
        # Placed in part of the liabilities, a loan would pass for all the debt.
        placeable = whole or all(line.metric in (*DEBTS, "total_debt") for line in loans)
        unknown = [line for line in lines if line not in explained and _may_be_debt(line)]
        others = [line for line in unknown if line not in loans]
        if placeable and not others and not any(map(_is_deducted, loans)):
            _place(loans, current=metrics is CURRENT_DEBTS)
        elif unknown:
            for line in unknown:
                line.metric = None
            for line in (doubtful := others or unknown):
                line.may_be = (*line.may_be, *metrics[:2], "total_debt")
            debts = [line for line in lines if line.metric in metrics or (_is_loan(line) and line.metric not in DEBTS)]
            _withhold_beside(table, doubtful[0], [*debts, *loans])


def _is_loan(line: SheetLine) -> bool:
    return line.metric in DEBTS or bool(not line.key and BORROWING.fullmatch(_words(line)))


def _may_be_debt(line: SheetLine) -> bool:
    """Accounts name a loan as they please, so a liability is one until its label shows otherwise."""
    if line.key or line.metric not in (None, "loans") or not (any(line.values.values()) or line.doubts):
        return False
    return not _is_something_else(line)


def _is_something_else(line: SheetLine) -> bool:
    return bool(NOT_DEBT.search(line.label) and not (LIKE_DEBT.search(line.label) or FINANCING.search(line.label)))


def _under_known_totals(table: SheetTable) -> set[SheetLine]:
    """Totals whose parts are listed, and the parts of a total that says what they are."""
    found: set[SheetLine] = set()
    for position, line in enumerate(table.lines):
        if not is_total(line) or line.metric in SUBTOTALS or line.statement not in ("balance", None):
            continue
        if re.match("total assets less", line.label, re.I):
            found.add(line)
        elif parts := parts_of(table, position):
            named = "other" not in line.label.lower() and (line.key or _is_something_else(line))
            found |= {line, *(parts if named or line.metric in DEBTS else ())}
    return found


def _withhold_beside(table: SheetTable, doubtful: SheetLine, loans: list[SheetLine]) -> None:
    why = f'may leave out "{doubtful.label}" ({doubtful.cell.address}), which is not mapped; map or ignore that'
    above = table.lines[table.lines.index(doubtful) - 1]
    for line in loans:
        # A balance before its deduction is withheld later, with the entries that would join the two.
        if line.metric and not line.key and not (line is above and stands_before_deduction(line, doubtful)):
            withhold(line, why)


def _place(loans: list[SheetLine], *, current: bool) -> None:
    # "Short-term debt" is all of it only when it stands alone, or when the mapping file gathers the parts there.
    gathered = any(line.key and line.metric == "short_term_debt" for line in loans)
    soon = CURRENT_DEBTS[:1] if gathered else CURRENT_DEBTS[len(loans) > 1 :]
    fitting = soon if current else ("long_term_debt",)
    for line in loans:
        if not (line.key or line.metric in fitting):
            kind = "current_portion_of_long_term_debt" if INSTALMENT.search(_words(line)) else "short_term_borrowings"
            line.metric, line.is_part = kind if kind in fitting else fitting[0], True
            line.remark = f"it is part of the {'current' if current else 'non-current'} liabilities"
    for line in loans:
        line.is_part |= sum(other.metric == line.metric for other in loans) > 1


def _is_deducted(line: SheetLine) -> bool:
    return line.label.lower().startswith("less") or any(value < 0 for value in line.values.values())


def _words(line: SheetLine) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", line.label.lower().replace("&", " and ")))
