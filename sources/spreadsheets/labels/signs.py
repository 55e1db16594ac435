"""What a table's own sums settle: the signs of its costs and credits."""

import re

from ....engine.core.units import Unit
from ....engine.language.definitions import Metric
from ..layout.tables import SheetLine
from ..words.vocabulary import LabelVocabulary, is_a
from .identities import first_lines
from .tree import Addend, SheetTree

_BEFORE_MINORITIES = ("income_continuing_operations", "net_income_including_minorities", "net_income")
_PROFITS = ("gross_profit", "ebitda", "ebit", "operating_income", "pretax_income", *_BEFORE_MINORITIES)
# Costs that can truly be negative, with the lines above and below that show which way they count.
_EITHER_WAY: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "income_tax": (("pretax_income",), _BEFORE_MINORITIES),
    "minority_income": (("net_income_including_minorities",), ("net_income",)),
    "net_interest_expense": (("operating_income",), ("pretax_income",)),
    **dict.fromkeys(("provision_for_credit_losses", "restructuring", "current_income_tax"), ((), ())),
    **dict.fromkeys(("pension_cost", "net_charge_offs"), ((), ())),
}
_MAIN_COSTS = ("cost_of_revenue", "operating_expenses", "sga", "staff_costs", "noninterest_expense")
_ADVERSE = re.compile(
    r"^(?:net |operating |accumulated )?(?:loss|deficit)\b(?! *[/)]| reserves)|^(?:net )?cash used|^jahresfehlbetrag$",
    re.I,
)
_PROFIT_IN_BRACKETS = re.compile(r"\(profit\)", re.I)
_EQUITY = ("equity", "total_equity", "retained_earnings")
_OWED = ("current_liabilities", "noncurrent_liabilities", "total_liabilities")
_LIABILITIES = ("accounts_payable", "payables_and_accruals", "short_term_borrowings", "long_term_debt", "total_debt")
_DEBT_PARTS = ("commercial_paper", "current_portion_of_long_term_debt")


def turn_liabilities(tree: SheetTree) -> None:
    """Accounts that lead down to net assets may print every liability as a negative amount."""
    lines = tree.table.lines
    totals = [line for line in lines if line.metric in _OWED and line.has_amounts and not line.sign]
    if not any(line.values and is_a("net_assets", line.label) for line in lines):
        return
    negative = [line for line in totals if _sign(line) == -1]
    for line in lines if negative else ():
        is_owed = line in negative or line.metric in _LIABILITIES or any(t in negative for t in tree.totals_over(line))
        if is_owed and _sign(line) == -1 and not line.sign:
            line.values = {at: -value if value else value for at, value in line.values.items()}


def settle_signs(tree: SheetTree, vocabulary: LabelVocabulary) -> None:
    """Makes costs positive, and withholds the values of a line whose sign could be meant either way."""
    lines = [line for line in tree.table.lines if line.metric and line.values]
    first = first_lines(lines)
    unread = any(line.metric in _MAIN_COSTS and line.doubts for line in tree.table.lines)
    usual = next((_sign(first[name]) or 1 for name in _MAIN_COSTS if name in first), None if unread else 1)
    # Revenue comes last, so that the others see its sign as written.
    for line in sorted(lines, key=lambda line: (line.metric == "revenue", line.metric in _EITHER_WAY)):
        metric = vocabulary.metrics[line.metric or ""]
        sign = line.sign or (-1 if _is_credit(tree, line) else None) or _direction(line, metric, first, usual)
        if isinstance(sign, str) and metric.statement == "income":
            sign = _beside_revenue(tree, line, metric, first) or sign
        if isinstance(sign, str):
            remedy = f'in a mapping file, map it to "+{metric.name}" to keep its signs or "-{metric.name}" to turn them'
            line.doubts |= {at: f"{sign}; {remedy}" for at, value in line.values.items() if value}
            line.values = {at: value for at, value in line.values.items() if not value}
        elif sign < 0:
            line.values = {at: -value if value else value for at, value in line.values.items()}
            line.remark = "; ".join(filter(None, (line.remark, "sign turned")))


def _beside_revenue(tree: SheetTree, line: SheetLine, metric: Metric, first: dict[str, SheetLine]) -> int | None:
    """In the sum of a profit, income counts the same way as revenue does and a cost the other way."""
    revenue = first.get("revenue")
    profits = (total for total in (line, *tree.totals_over(line)) if total.metric in _PROFITS)
    profit = next(profits, None)
    if not (revenue and profit and (way := (_sign(revenue) or 0) * (tree.weight_in(profit, revenue) or 0))):
        return None
    if line is profit:
        return way
    is_cost = metric.sign == "cost" or metric.name in _EITHER_WAY
    return way * (tree.weight_in(profit, line) or 0) * (-1 if is_cost else 1)


def _is_credit(tree: SheetTree, line: SheetLine) -> bool:
    """Income that is printed as negative among positive costs, and that the sum of a profit takes away."""
    profit = next((total for total in tree.totals_over(line) if total.metric in _PROFITS), None)
    return line.metric == "interest_income" and _sign(line) == -1 and Addend(line, -1) in tree.leaves(profit)


def _direction(line: SheetLine, metric: Metric, first: dict[str, SheetLine], usual: int | None) -> int | str:
    """1 to keep the line's signs, -1 to turn them, or why neither can be chosen."""
    own = _sign(line)
    is_income = metric.statement == "income" and metric.name != "revenue" and metric.unit is Unit.MONEY
    if is_income and (metric.sign != "cost" or metric.name in _EITHER_WAY) and _has_negative_revenue(first):
        return "has an ambiguous sign: revenue is negative, so other credits may be too"
    if metric.name in _PROFITS and _PROFIT_IN_BRACKETS.search(line.label):
        return f'has an ambiguous sign: "{line.label}" may show a profit as negative'
    if metric.name in _EITHER_WAY:
        if proven := _proven(line, first):
            return proven
        if (own and own == usual) or not line.has_amounts:
            return own or 1
        return "has an ambiguous sign: it could be a charge or a credit, and no subtotal shows which"
    if metric.name == "gain_on_asset_sales" and line.statement == "cashflow":
        return -1  # there it is taken back out of profit
    if metric.sign == "cost" and metric.name != "deferred_income_tax":
        return own or "has an ambiguous sign: this cost is positive in some periods and negative in others"
    if metric.name in ("revenue", "total_assets", "total_liabilities", "current_liabilities") and own == -1:
        return "has an ambiguous sign: it is negative, as a credit in a trial balance would be"
    if (
        metric.name in _EQUITY
        and own == -1
        and "total_liabilities" in first
        and _is_negative(first["total_liabilities"])
    ):
        return "has an ambiguous sign: the liabilities are negative, so equity may be too"
    if metric.name in _DEBT_PARTS and line.label.lower().startswith("less"):
        return own or 1
    if _ADVERSE.match(line.label) and own == 1 and line.has_amounts:
        return f'has an ambiguous sign: "{line.label}" is shown as a positive amount'
    return 1


def _has_negative_revenue(first: dict[str, SheetLine]) -> bool:
    return "revenue" in first and _sign(first["revenue"]) == -1


def _is_negative(line: SheetLine) -> bool:
    """Its values are gone if their sign has been found ambiguous."""
    return any(value < 0 for value in (line.printed | line.values).values())


def _sign(line: SheetLine) -> int | None:
    """The sign of all its values, or None if they differ."""
    signs = {1 if value > 0 else -1 for value in line.values.values() if value} or {1}
    return signs.pop() if len(signs) == 1 else None


def _proven(line: SheetLine, first: dict[str, SheetLine]) -> int | None:
    """The sign with which the line bridges the profits above and below it, to within a tenth of its value."""
    above, below = ([first[name].values for name in names if name in first] for names in _EITHER_WAY[line.metric or ""])
    signs = {
        sign
        for at, value in line.values.items()
        for before in above
        for after in below
        for sign in (1, -1)
        if value and at in before and at in after and abs(before[at] - after[at] - sign * value) <= abs(value) / 10
    }
    return signs.pop() if len(signs) == 1 else None
