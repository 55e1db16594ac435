"""Where a table's own sums and a label disagree, the sums are believed. The mapping file's word stands."""

from itertools import takewhile

from ..layout.tables import SheetLine
from .identities import line_of
from .tree import Addend, SheetTree

WRITE_DOWNS = ("depreciation_amortization", "depreciation", "amortization")


def prefer_totals(tree: SheetTree) -> None:
    """Unmaps a line such as "Sales" that is summed into "Total revenue", or indented under a line of its metric."""
    for line in tree.table.lines:
        for total in tree.totals_over(line) if line.metric and not line.key else ():
            if total.metric == line.metric and not total.key and _is_the_whole(tree, total, line):
                line.metric, line.remark = None, f'is part of "{total.label}"'
                break


def _is_the_whole(tree: SheetTree, total: SheetLine, part: SheetLine) -> bool:
    """Of two profits with one name, neither need be the metric, although one leads to the other."""
    if total.metric == "revenue" and total.label.lower().startswith("net"):
        return True
    return bool(tree.parts(total)) and (total.is_total or total.cell.row < part.cell.row)


def believe_sums(tree: SheetTree) -> None:
    for line in tree.table.lines:
        if line.key:
            continue
        if line.metric == "operating_income":
            _deduct_write_downs(tree, line)
        elif line.metric == "operating_expenses":
            _widen_expenses(tree, line)
    if (revenue := line_of(tree.table, "revenue")) and not revenue.key:
        _complete_revenue(tree, revenue)


def _deduct_write_downs(tree: SheetTree, profit: SheetLine) -> None:
    """An operating profit from which depreciation is still to be deducted is EBITDA."""
    beside = tree.terms(next(tree.totals_over(profit), None))
    if later := [term.line for term in beside if term.line.metric in WRITE_DOWNS and not term.raises]:
        profit.less, profit.is_part = later, True
        profit.remark = f'it is struck before "{later[0].label}", which is deducted from it'


def _widen_expenses(tree: SheetTree, total: SheetLine) -> None:
    costs = (line for line in tree.table.lines if line.metric == "cost_of_revenue")
    if cost := next((line for line in costs if total in tree.totals_over(line)), None):
        total.metric, total.remark = "total_costs_and_expenses", f'it includes "{cost.label}"'


def _complete_revenue(tree: SheetTree, revenue: SheetLine) -> None:
    """Revenue may be one of several lines from which the first profit is struck, with no total of their own."""
    profit = next(tree.totals_over(revenue), None)
    if not profit or profit.metric not in ("gross_profit", "operating_income"):
        return

    def is_before_costs(term: Addend) -> bool:
        return term.raises or not term.line.has_amounts or tree.says("deducted_from_revenue", term.line)

    opening = list(takewhile(is_before_costs, tree.terms(profit)))
    if Addend(revenue, 1) not in opening:
        return
    rest = [term for term in opening if term.line.has_amounts and not term.line.key]
    rest = [term for term in rest if term.line.metric in (None, "revenue") and term.line is not revenue]
    rest = [term for term in rest if not tree.says("other_income", term.line)]
    sure = [term.line for term in rest if term.raises and term.weight == 1 and tree.says("more_revenue", term.line)]
    if unsure := next((term.line for term in rest if term.line not in sure), None):
        revenue.withhold(f"leads to {profit.cited} together with {unsure.cited}; map both or ignore that")
        return
    for line in sure:
        line.metric, line.remark = "revenue", f'it is added to "{revenue.label}" before any cost'
        line.is_part = revenue.is_part = True
