"""Where a table's own sums and a label disagree, the sums are believed. The mapping file's word stands."""

from itertools import takewhile

from ..layout.tables import Feed, SheetLine
from ..words.vocabulary import is_a, is_whole_revenue
from .identities import line_of, ties
from .tree import Addend, SheetTree

WRITE_DOWNS = ("depreciation_amortization", "depreciation", "amortization")


def prefer_totals(tree: SheetTree) -> None:
    """Unmaps a line such as "Sales" that is summed into "Total revenue", or indented under a line of its metric."""
    for line in tree.table.lines:
        if line.metric in ("revenue", "ppe_net") and not line.key and (other := _foreign_part(tree, line)):
            line.metric, line.remark = None, f'it includes "{other.label}"'
    for line in tree.table.lines:
        for total in tree.totals_over(line) if line.metric and not line.key else ():
            if total.metric == line.metric and not total.key and _is_the_whole(tree, total, line):
                line.metric, line.remark = None, f'is part of "{total.label}"'
                break


def _foreign_part(tree: SheetTree, total: SheetLine) -> SheetLine | None:
    """Indian accounts call revenue and other income "Total revenue", and British fixed assets need not be tangible."""
    if total.metric == "ppe_net":
        inside = (line for line in tree.table.lines if total in tree.totals_over(line))
        kinds = (line for line in inside if line.has_amounts and is_a("not_tangible", line.label))
        return next(kinds, None) if "fixed" in total.label.lower() and "tangible" not in total.label.lower() else None
    terms = [term.line for term in tree.terms(total)]
    is_pair = [line.metric for line in terms] == ["revenue", "other_nonoperating_income"]
    return terms[1] if is_pair and is_whole_revenue(terms[0].label.removeprefix("Total ")) else None


def _is_the_whole(tree: SheetTree, total: SheetLine, part: SheetLine) -> bool:
    """Of two profits with one name, neither need be the metric, although one leads to the other."""
    if total.metric == "revenue" and (total.label.lower().startswith("net") or is_whole_revenue(total.label)):
        return True
    if total.metric == "operating_cash_flow":  # "Cash generated from operations" is struck before tax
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
        if line.metric in ("operating_expenses", "total_costs_and_expenses"):
            _mind_finance_costs(tree, line)
    if (revenue := line_of(tree.table, "revenue")) and not (revenue.key or is_whole_revenue(revenue.label)):
        _complete_revenue(tree, revenue)
    _name_main_totals(tree)
    _complete_tax(tree)
    _complete_assets(tree)


def _name_main_totals(tree: SheetTree) -> None:
    for name in ("pretax_income", "operating_cash_flow", "investing_cash_flow", "financing_cash_flow"):
        line = tree.main_totals.get(name)
        if line and not (line.metric or line.key or line_of(tree.table, name) or "interest" in line.label.lower()):
            line.metric, line.remark = name, "by its label and its sum"
    assets, owed = line_of(tree.table, "total_assets"), line_of(tree.table, "total_liabilities")
    if (
        assets
        and owed
        and not owed.key
        and ties(owed, [assets])
        and not line_of(tree.table, "total_liabilities_and_equity")
    ):
        owed.metric, owed.remark = "total_liabilities_and_equity", "it equals the assets, so it includes equity"


def _mind_finance_costs(tree: SheetTree, total: SheetLine) -> None:
    """Expenses that lead straight to pre-tax income, with interest among them, are not operating costs."""
    interest, profit = line_of(tree.table, "interest_expense"), line_of(tree.table, "operating_income")
    if interest and not profit and total in tree.totals_over(interest):
        total.metric, total.remark = None, f'it includes "{interest.label}"'


def _complete_tax(tree: SheetTree) -> None:
    """Current and deferred tax may stand between the profits before and after tax, with no total of their own."""
    pretax = line_of(tree.table, "pretax_income")
    terms = tree.terms(next(tree.totals_over(pretax), None)) if pretax else []
    taxes = [term for term in terms if term.line.metric == "income_tax" or is_a("tax_on_profit", term.line.label)]
    taxes = [term for term in taxes if term.line is not pretax]
    if not pretax or Addend(pretax, 1) not in terms or any(term.line.key for term in taxes):
        return
    is_all = all(term in taxes or term.line is pretax or not term.line.has_amounts for term in terms)
    if len(taxes) > 1 or (is_all and taxes and taxes[0].line.metric != "income_tax"):
        for line, weight in taxes:
            line.metric = None if line.metric == "income_tax" else line.metric
            line.feeds, line.remark = [Feed("income_tax", -weight)], "it is part of the tax on profit"


def _complete_assets(tree: SheetTree) -> None:
    """British accounts give total assets only after taking away the current liabilities."""
    owed = line_of(tree.table, "current_liabilities")
    rest = next((line for line in tree.table.lines if line.values and is_a("capital_employed", line.label)), None)
    if owed and rest and rest.values.keys() == owed.values.keys() and not line_of(tree.table, "total_assets"):
        rest.feeds, rest.remark = [Feed("total_assets", 1)], "with the current liabilities added back"
        owed.feeds = [Feed("total_assets", -1 if min(owed.printed.values()) < 0 else 1)]


def _deduct_write_downs(tree: SheetTree, profit: SheetLine) -> None:
    """An operating profit from which depreciation is still to be deducted is EBITDA."""
    beside = tree.terms(next(tree.totals_over(profit), None))
    if later := [term.line for term in beside if term.line.metric in WRITE_DOWNS and not term.raises]:
        profit.less, profit.is_part = later, True
        profit.remark = f'it is struck before "{later[0].label}", which is deducted from it'


def _widen_expenses(tree: SheetTree, total: SheetLine) -> None:
    costs = (line for line in tree.table.lines if line.metric == "cost_of_revenue")
    revenue, profit = line_of(tree.table, "revenue"), line_of(tree.table, "operating_income")
    is_all = bool(revenue and profit and ties(profit, [revenue], [total]))
    if cost := next((line for line in costs if (is_all and line.has_amounts) or total in tree.totals_over(line)), None):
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
