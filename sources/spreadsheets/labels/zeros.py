"""Debt, dividends and buybacks are zero where a statement adds up and each line is known to be something else."""

from collections.abc import Iterator
from typing import NamedTuple

from ....metrics.rules.line_rules import Belongs
from ....metrics.statements.classify import MATERIAL_LINE
from ..layout.tables import SheetLine
from .debt import CURRENT_DEBTS, DEBTS, SUBTOTALS
from .identities import balances, line_of
from .tree import SheetTree, words_of

# A condensed sheet may lump loans or payouts under "Other". Past this share of all the lines, nothing is proved.
_MOST_IN_OTHER = 0.1
_ANY_SIDE = ("total_debt", "finance_lease_liabilities")
ALL_DEBTS = (*DEBTS, *_ANY_SIDE)
# A proof gives way to any figure or doubt about these, in whichever file.
CONTRADICTED_BY = {
    "total_debt": ALL_DEBTS,
    "short_term_debt": (*CURRENT_DEBTS, *_ANY_SIDE),
    "long_term_debt": ("long_term_debt", *_ANY_SIDE),
    "dividends_paid": ("dividends_paid",),
    "share_repurchases": ("share_repurchases",),
}


class Proof(NamedTuple):
    metric: str
    total: SheetLine
    lines: list[SheetLine]  # that add up to it
    others: list[SheetLine]  # those of them that are material, and do not say what they hold


def proofs(tree: SheetTree) -> dict[int, list[Proof]]:
    """By the position of their column. Call it before signs are turned and scales applied."""
    found: dict[int, list[Proof]] = {}
    for metric, total, lines in (*_without_debt(tree), *_without_payouts(tree)):
        others = [line for line in lines if words_of(line).removeprefix("total ").startswith("other") and not line.key]
        others = [line for line in others if _is_catch_all(tree, line)]
        for at in total.values:
            sizes = {line: abs(float(line.printed.get(at, 0))) for line in lines}
            whole, unread = sum(sizes.values()), any(at in line.doubts for line in lines)
            if whole and not unread and sum(sizes[line] for line in others) <= _MOST_IN_OTHER * whole:
                material = [line for line in others if sizes[line] > MATERIAL_LINE * whole]
                found.setdefault(at, []).append(Proof(metric, total, lines, material))
    return found


def _is_catch_all(tree: SheetTree, line: SheetLine) -> bool:
    return not (tree.is_like_debt(line) or "tax" in line.label.lower())


def _without_debt(tree: SheetTree) -> Iterator[tuple[str, SheetLine, list[SheetLine]]]:
    total, lines = _liabilities(tree)
    if not total or not all(_is_known(tree, line) for line in lines):
        return
    loans = [line for line in lines if line.metric in ALL_DEBTS]
    if not loans:
        yield "total_debt", total, lines
    if current := tree.parts(line_of(tree.table, "current_liabilities")):
        if not any(line in current for line in loans):
            yield "short_term_debt", total, lines
        if all(line in current for line in loans):
            yield "long_term_debt", total, lines


def _liabilities(tree: SheetTree) -> tuple[SheetLine | None, list[SheetLine]]:
    """A total and every liability, if they and equity make up the whole balance sheet."""
    table = tree.table
    equity, minority = line_of(table, "total_equity") or line_of(table, "equity"), line_of(table, "minority_interest")
    if owed := line_of(table, "total_liabilities"):
        is_all = equity and (balances(table, equity) or balances(table, equity, minority))
        return owed if is_all else None, tree.parts(owed)
    whole = line_of(table, "total_liabilities_and_equity")
    if not (equity and whole) or whole not in tree.totals_over(equity):
        return None, []
    # A loan that happens to equal equity would seem to be its only account.
    accounts = [equity, minority, *(line for line in tree.parts(equity) if tree.is_equity(line))]
    return whole, [line for line in tree.parts(whole) if line not in accounts]


def _is_known(tree: SheetTree, line: SheetLine) -> bool:
    """Whether it is plain what the liability is. A total that is printed without its lines may hold anything."""
    if line.metric in (*SUBTOTALS, "loans") or line.misnamed:
        return not line.has_amounts
    if line.metric in ALL_DEBTS or line.key or not any(line.printed.values()):
        return True
    return not line.is_total and bool(line.metric or tree.is_not_debt(line))


def _without_payouts(tree: SheetTree) -> Iterator[tuple[str, SheetLine, list[SheetLine]]]:
    total = line_of(tree.table, "financing_cash_flow")
    lines = [line for line, _ in tree.leaves(total)]
    if not total or not all(_is_known_flow(tree, line) for line in lines):
        return
    # Some companies pay their dividends out of operating activities.
    printed = [line for line in tree.table.lines if line.cells and not line.ignored]
    for name in ("dividends_paid", "share_repurchases"):
        if not any(tree.rules.claim(name, "", line.label) in (Belongs.YES, Belongs.MAYBE) for line in printed):
            yield name, total, lines


def _is_known_flow(tree: SheetTree, line: SheetLine) -> bool:
    if line.metric or line.ignored or not any(line.printed.values()):
        return True
    return tree.is_like_debt(line) or tree.says("not_payout", line) or words_of(line).startswith("other")
