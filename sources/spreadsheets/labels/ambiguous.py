"""Labels that mean one thing in some accounts and another elsewhere. Each counts only if the table bears it out."""

import re
from collections.abc import Callable

from ..layout.tables import SheetLine, SheetTable
from ..words.vocabulary import is_a, spelling
from .identities import balances, line_of, position_of, ties
from .totals import WRITE_DOWNS
from .tree import EQUITY_ACCOUNTS, SheetTree

_NOT_OPERATING = re.compile(
    r"other (?!operating).*(?:income|gains?)|^other expense|non.?operating|interest|gain|disposal|invest|dividend"
    r"|associate|affiliate|exchange|\bfx\b|share of|joint venture|\bjvs?\b|equity|fair value|revaluation"
    r"|financ(?:e|ing)|discontinued|currency|loss on",
    re.I,
)
_NO_AMOUNT = re.compile(r"%|margin|growth|ebitda", re.I)
_FINANCE_COST = re.compile(r"interest|financ(?:e|ing)|\bhp\b|leas(?:e|ing)", re.I)
_NO_COST = re.compile(r"income|receiv|earned|before|cover|minority|controlling", re.I)
_COST = re.compile(r"(?<!\()\b(?:expenses?|costs?|charges?|fees|loss(?:es)?)\b", re.I)
_OF_STOCK = re.compile(r"stock|inventor|\bwip\b|in.pro(?:gress|cess)|materials|goods|consumables|obsole", re.I)
_ACCOUNTS_SEARCHED = 20
_OFTEN_ZERO = ("inventory", "interest_expense")
# Among income and expenses these are protective equipment, disability insurance, a salary and dividends received.
_HOMONYMS = ("ppe", "ltd", "cfo", "dividends")


def read_loose_labels(tree: SheetTree) -> None:
    table = tree.table
    _drop_homonyms(table)
    for position, line in enumerate(table.lines):
        if not line.values or line.metric or line.key or line.remark:
            continue
        for pattern, metric, objection in _READINGS:
            if pattern.fullmatch(spelling(line.label)):
                why_not = objection(tree, position)
                line.metric = None if why_not else metric
                line.remark = f"not taken for {metric}: {why_not}" if why_not else "the other lines bear it out"
                line.stand_in = pattern is _EBIT  # an operating profit on another sheet is the surer figure
                line.may_be = (metric,) if metric in _OFTEN_ZERO else ()
    _settle_interest(tree)
    _read_german_loans(table)
    for position, line in enumerate(table.lines):
        if line.metric == "equity" and not line.key and _includes_minorities(tree, position):
            line.metric, line.remark = "total_equity", "the sums show that it includes the minority interests"


def _read_german_loans(table: SheetTable) -> None:
    """A German balance sheet lists its loans by lender, and not by when they fall due."""
    loans = [line for line in table.lines if line.values and not line.key and is_a("german_loan", line.label)]
    loans = [line for line in loans if line.unit is not None]
    other = next(
        (
            line
            for line in table.lines
            if line.has_amounts
            and not line.key
            and is_a("german_other_loan", line.label)
            and not line.label.startswith("Forderungen")
        ),
        None,
    )
    for line in loans:
        line.metric, line.is_part = "total_debt", True
        if other:
            line.withhold(f"may leave out {other.cited}, which is not mapped; map or ignore that")


def _drop_homonyms(table: SheetTable) -> None:
    start, end = position_of(table, "revenue"), position_of(table, "pretax_income", "net_income")
    if start is None or end is None:
        return
    for line in table.lines[start:end]:
        is_cost_of_debt = line.metric == "total_debt" and line.stand_in  # as "Debt" is under the heading "Interest"
        if line.metric and not line.key and (is_cost_of_debt or spelling(line.label) in _HOMONYMS):
            line.remark, line.may_be = f"among income and expenses it need not be {line.metric}", (line.metric,)
            line.metric = None


def _gross_margin(tree: SheetTree, position: int) -> str | None:
    table = tree.table
    revenues, costs = ([line for line in table.lines if line.metric == name] for name in ("revenue", "cost_of_revenue"))
    proven = any(ties(table.lines[position], [revenue], [cost]) for revenue in revenues[-2:] for cost in costs[-2:])
    return None if proven else "it is not shown to be revenue less its cost"


def _ebit(tree: SheetTree, position: int) -> str | None:
    table = tree.table
    if printed := line_of(table, "operating_income"):
        return f'that is "{printed.label}"'
    above = table.lines[position_of(table, "revenue") or 0 : position]
    outside = (
        line
        for line in above
        if line.has_amounts
        and not re.search(r"\bbefore\b", line.label, re.I)
        and (_NOT_OPERATING.search(line.label) or line.metric in ("pretax_income", "net_income"))
    )
    other = next(outside, None)
    return f'it may include "{other.label}"' if other else _adds_income(tree, position)


def _adds_income(tree: SheetTree, position: int) -> str | None:
    """Finds other income without knowing its label: EBIT is more than if every line above it were a cost."""
    table = tree.table
    starts = [at for at in range(position) if table.lines[at].metric in ("revenue", "gross_profit")]
    if not starts:
        return None
    costs = [
        line
        for at, line in enumerate(table.lines[:position])
        if at > starts[-1] and not _NO_AMOUNT.search(line.label) and not (line.is_total and tree.parts(line))
    ]
    ebit, start = table.lines[position], table.lines[starts[-1]]
    # Depreciation may be shown for information, being in the other costs already.
    if ties(ebit, [start], costs) or ties(ebit, [start], [c for c in costs if c.metric not in WRITE_DOWNS]):
        return None
    for at, value in ebit.values.items():
        if at in start.values and value > start.values[at] - sum(abs(cost.values.get(at, 0)) for cost in costs):
            return f'it is more than "{start.label}" less the lines between, so it may include other income'
    return None


def _interest(tree: SheetTree, position: int) -> str | None:
    table = tree.table
    line, span = table.lines[position], _financial_items(table)
    named = [other for other in span if other.metric == "interest_expense" and not (other.key or other.is_total)]
    if rival := next((other for other in (*_finance_costs(tree), *named) if other is not line), None):
        return f'"{rival.label}" may be interest too; map each line that is'
    after = line_of(table, "pretax_income")
    others = [other for other in span if other is not line and not other.is_total]
    # A cost that is printed as positive would be added, and could hide that the interest is received.
    unsigned = any(_COST.search(o.label) and max(o.values.values(), default=0) > 0 for o in others[1:])
    if after and line in span and not unsigned and ties(after, others, [line]) and not ties(after, others):
        for part in (line, *(other for other in others if other.key and other.metric == "interest_expense")):
            part.is_part = True
        return None
    return "no subtotals show that it is a cost"


def _financial_items(table: SheetTable) -> list[SheetLine]:
    """From the profit before interest up to pre-tax income."""
    after = position_of(table, "pretax_income") or 0
    before = next((at for at in range(after, -1, -1) if _is_before_interest(table.lines[at])), after)
    return table.lines[before:after]


def _finance_costs(tree: SheetTree) -> list[SheetLine]:
    """Unmapped lines above pre-tax income that may be interest. Among the overheads, only those that say so."""
    table = tree.table
    span = _financial_items(table)
    if not span:
        return []
    above = table.lines[position_of(table, "revenue") or 0 : position_of(table, "pretax_income") or 0]
    return [
        line
        for line in above
        if line.has_amounts
        and not (line.metric or line.key or line.is_total or _NO_COST.search(line.label))
        and (
            "interest" in line.label.lower()
            or (line in span and (_FINANCE_COST.search(line.label) or tree.is_like_debt(line)))
        )
    ]


def _settle_interest(tree: SheetTree) -> None:
    """Withholds "Interest expense" if unmapped interest stands beside it and does not add up to it."""
    table = tree.table
    others = _finance_costs(tree)
    if not others:
        return
    for line in _financial_items(table):
        whole = line.is_total or (len(others) > 1 and ties(line, others))
        if line.metric == "interest_expense" and not (line.key or whole):
            line.withhold(f"may leave out {others[0].cited}, which is not mapped; map both or ignore that")


def _is_before_interest(line: SheetLine) -> bool:
    return line.metric == "operating_income" or bool(_EBIT.fullmatch(spelling(line.label)))


def _stock(tree: SheetTree, position: int) -> str | None:
    table = tree.table
    current = tree.parts(line_of(table, "current_assets"))
    line = table.lines[position]
    if line not in current:
        return "it is not shown to be part of current assets"
    rivals = (other for other in current if other is not line and _OF_STOCK.search(other.label))
    rival = next((other for other in rivals if not other.key or other.metric), None)
    return rival and f'"{rival.label}" may be inventory too; map each line that is'


def _owners_equity(tree: SheetTree, position: int) -> str | None:
    """In bookkeeping programs "Owner's equity" may be one account or a subtotal, and not all the equity."""
    table = tree.table
    line, minority = table.lines[position], line_of(table, "minority_interest")
    if line_of(table, "total_assets", "total_liabilities_and_equity") and line_of(table, "total_liabilities"):
        balanced = balances(table, line) or balances(table, line, minority)
        return None if balanced else "with the liabilities it does not make up the assets"
    if minority in table.lines[:position] and line.is_total and not _includes_minorities(tree, position):
        return "no sum shows whether it includes the minority interests"
    if total := line_of(table, "total_equity"):
        agrees = ties(total, [line]) or bool(minority and ties(total, [line, minority]))
        return None if agrees else f'it differs from "{total.label}"'
    others = table.lines[position + 1 :] if line.is_total else [other for other in table.lines if other is not line]
    beside = table.lines[max(position - 1, 0) : position + 2]
    for other in others:
        if other.values and other.statement in ("balance", None) and other.metric != "total_liabilities_and_equity":
            unknown = other in beside and not other.key and (not other.metric or other.metric == "net_income")
            if unknown or other.metric in (*EQUITY_ACCOUNTS, "equity") or (not other.metric and tree.is_equity(other)):
                return f'it may be one account beside "{other.label}"'
    return None


def _includes_minorities(tree: SheetTree, position: int) -> bool:
    table = tree.table
    at, line = position_of(table, "minority_interest"), table.lines[position]
    if at is None or balances(table, line, table.lines[at]) or not table.lines[at].has_amounts:
        return False
    among_liabilities = at < (position_of(table, "total_liabilities") or 0) < position
    is_last_account = 0 < at == position - 1 and line.is_total and tree.is_equity(table.lines[at - 1])
    is_inside = is_last_account or line in tree.totals_over(table.lines[at])
    return not among_liabilities and (is_inside or balances(table, line))


def _net_assets(tree: SheetTree, position: int) -> str | None:
    """Net assets are equity, except in layouts that total them before the loans, listed under "Financed by"."""
    table = tree.table
    line, equity = table.lines[position], line_of(table, "total_equity") or line_of(table, "equity")
    if equity:
        minority = line_of(table, "minority_interest") if equity.metric == "equity" else None
        return None if ties(line, [equity, *filter(None, [minority])]) else f'it differs from "{equity.label}"'
    below = [other for other in table.lines[position + 1 :] if other.values and other.statement in ("balance", None)]
    owed = (o for o in below if tree.is_like_debt(o) or re.search("creditors|liabilit", o.label, re.I))
    # If the lines below add up to it, each of them must be an equity account.
    sums = (below[:count] for count in range(2, min(len(below), _ACCOUNTS_SEARCHED) + 1))
    parts = next((lines for lines in sums if ties(line, lines)), [])
    other = next(owed, None) or next((part for part in parts if not tree.is_equity(part)), None)
    return other and f'it may be struck before "{other.label}"'


_EBIT = re.compile(r"ebit|pbit|(?:earnings|profit|income)beforeinterest(?:income)?tax(?:ation)?(?:ebit)?")
# The spelling of a label, the metric that it may be, and a function that gives a reason against that, or None.
_READINGS: tuple[tuple[re.Pattern[str], str, Callable[[SheetTree, int], str | None]], ...] = (
    (re.compile("(?:total)?grossmargin"), "gross_profit", _gross_margin),
    (_EBIT, "operating_income", _ebit),
    (re.compile("(?:bank|loan)?interest"), "interest_expense", _interest),
    (re.compile("stock"), "inventory", _stock),
    (
        re.compile("(?:total)?(?:member|partner|owner|proprietor)s?(?:equity|capital)|totalcapital"),
        "equity",
        _owners_equity,
    ),
    (re.compile("(?:total)?netassets(?:liabilities)?"), "total_equity", _net_assets),
)
