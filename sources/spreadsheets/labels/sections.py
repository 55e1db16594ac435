"""Bookkeeping programs list accounts, and an account may bear a metric's name while holding only part of it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..layout.tables import Feed, SheetLine, SheetTable
from ..words.vocabulary import spelling
from .identities import first_lines, ties

_SALES = re.compile(r"(?:trading|operating|ordinary)?(?:income|revenue|sales|turnover)")
_BANK = re.compile(r"bank(?:accounts)?|checkingsavings")
_ON_PROFIT = re.compile(r"income|profit|corporat|provision", re.I)
_DEDUCTION = re.compile(r"less\b|accumulated (?:dep|amort)|(?:allowance|provision|reserve) for (?:doubt|bad)", re.I)
_AFTER_DEDUCTION = re.compile(r"\b(?:net|less|excluding)\b|_", re.I)
_NOT_REVENUE = ("other_nonoperating_income", "interest_income")
_NET_BALANCES = ("ppe_net", "receivables", "inventory", "intangible_assets", "long_term_debt")


def tell_accounts_from_metrics(table: SheetTable) -> None:
    """Moves a metric from one account to its section's total, or withholds it. The mapping file's word stands."""
    first = first_lines(table.lines)
    bank = None
    for name, accounts, total in _sections(table):
        if _SALES.fullmatch(name):
            _settle_sales(accounts, total, first)
        elif _BANK.fullmatch(name) and not (total.metric or total.key or any(line.key for line in accounts)):
            bank = total
            _promote(total, "cash", accounts)
        elif name == "currentassets" and bank and bank not in accounts and not total.key:
            total.metric, total.remark = None, f'with "{bank.label}" it makes up the current assets'
            total.feeds = bank.feeds = [Feed("current_assets", 1)]
        elif name in ("expense", "operatingexpense"):
            _settle_expenses(accounts, total, first)
    if "revenue" not in first_lines(table.lines):  # a collapsed report has the total without its accounts
        for total in (line for line in table.lines if line.values and spelling(line.label) == "totalincome"):
            _settle_sales([], total, first)
    _settle_deductions(table)


def _sections(table: SheetTable) -> Iterator[tuple[str, list[SheetLine], SheetLine]]:
    """From a heading such as "Income" to its "Total Income": the heading's spelling, the lines between, the total."""
    opened: dict[str, int] = {}
    for position, line in enumerate(table.lines):
        key = spelling(line.label)
        if not line.cells:
            opened[key] = position
        elif key.startswith("total") and (name := key.removeprefix("total").removeprefix("for")) in opened:
            yield name, [inner for inner in table.lines[opened.pop(name) + 1 : position] if inner.cells], line


def _settle_sales(accounts: list[SheetLine], total: SheetLine, first: dict[str, SheetLine]) -> None:
    """Takes "Total income" for revenue if gross profit follows from it. Otherwise it may include other income."""
    sales = [line for line in accounts if line.metric == "revenue"]
    if total.metric or total.key or any(line.key for line in accounts):
        return
    profit, cost = first.get("gross_profit"), first.get("cost_of_revenue")
    leads_to_gross_profit = profit and ties(profit, [total], [cost] if cost else [])
    profit, costs = (
        first.get("operating_income"),
        first.get("total_costs_and_expenses") or first.get("operating_expenses"),
    )
    leads_to_operating_profit = profit and costs and ties(profit, [total], [*filter(None, [cost]), costs])
    is_trade = bool(accounts) and not any(line.metric in _NOT_REVENUE for line in accounts)
    if leads_to_gross_profit or (leads_to_operating_profit and is_trade) or (sales and ties(total, sales[-1:])):
        _promote(total, "revenue", accounts)
    elif any(not (line.metric or line.label.lower().startswith("other")) for line in accounts):
        for line in sales:
            line.withhold(f"is one of the accounts in {total.cited}; map it or that total to revenue")


def _settle_expenses(accounts: list[SheetLine], total: SheetLine, first: dict[str, SheetLine]) -> None:
    for line in accounts:
        if line.metric == "income_tax" and not (line.key or _ON_PROFIT.search(line.label)):
            line.metric, line.remark = None, f'among "{total.label}" it need not be tax on profit'
    cost = first.get("cost_of_revenue")
    if total.metric == "total_costs_and_expenses" and not total.key and cost and cost not in accounts:
        total.metric, total.remark = None, f'it leaves out "{cost.label}"'


def _settle_deductions(table: SheetTable) -> None:
    """A balance that is followed by "Less: ..." is not yet the net amount."""
    last = {line.metric: line for line in table.lines}
    for line, below in pairwise(table.lines):
        if not stands_before_deduction(line, below):
            continue
        if line.metric == "ppe_net":
            line.metric, line.remark = "ppe_gross", f'it stands before "{below.label}"'
        elif last[line.metric] is not line:
            line.metric, line.remark = None, f'it stands before "{below.label}"'
        else:
            deduction = f"{'-' if max(below.values.values()) > 0 else '+'}{line.metric}"
            line.withhold(f"stands before {below.cited}; map it to {line.metric} and that line to {deduction}")


def stands_before_deduction(line: SheetLine, below: SheetLine) -> bool:
    if line.metric not in _NET_BALANCES or line.key or _AFTER_DEDUCTION.search(line.label):
        return False
    return bool(_DEDUCTION.match(below.label)) and below.has_amounts


def _promote(total: SheetLine, metric: str, accounts: list[SheetLine]) -> None:
    total.metric, total.remark = metric, "it is the total of its accounts"
    for line in accounts:
        if line.metric == metric:
            line.metric, line.remark = None, f'is part of "{total.label}"'
