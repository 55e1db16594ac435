"""Candidate statements from the order of an instance's facts, for filings that come with neither links nor tables.

An instance that EDGAR extracted from an inline document keeps the printed order. Others are in any order, so a
candidate counts as a statement only if it then adds up.
"""

import re
from collections.abc import Callable, Sequence
from datetime import date

from ..filing import Fact, FilingSection, PresentedLine
from ..names import local_name, readable

# How far a statement can reach back from the total that it is found by, and on from there.
_LINES_BEFORE, _LINES_AFTER = 90, 15
_NET_INCOME = ("NetIncomeLoss", "ProfitLoss")
_OPERATING_CASH = ("NetCashProvidedByUsedInOperatingActivities", "CashFlowsFromUsedInOperatingActivities")
_FINANCING_CASH = ("NetCashProvidedByUsedInFinancingActivities", "CashFlowsFromUsedInFinancingActivities")
_TAX = ("IncomeTaxExpense", "IncomeLossFromContinuingOperationsBeforeIncomeTaxes", "OperatingIncomeLoss")
_CLAIMS = ("LiabilitiesAndStockholdersEquity", "EquityAndLiabilities")
# Concepts whose positive amounts a balance sheet or cash flow statement deducts. The sums correct what this misses.
_DEDUCTED = re.compile(
    r"^(Payment|Repayment|Purchase|TreasuryStock|OtherNoncashIncome|AccretionAmortization|IncomeLossFromEquityMethod)"
    r"|Gains?Loss|ExcessTaxBenefit.*Operating|^AccumulatedDepreciation"
    r"|^IncreaseDecreaseIn(?!(?!.*(Asset|Receivable|Prepaid)).*(Payable|Liabilit|Revenue|Accrued|Pension|Obligation))"
)
_MOVES_EQUITY = re.compile(r"Comprehensive|^StockIssued|^StockRepurchased|^AdjustmentsToAdditional|^Dividends")


def sections_by_order(facts: Sequence[Fact], end: date) -> tuple[FilingSection, ...]:
    """The runs of facts that may be the balance sheet, the income statement and the cash flow statement."""
    own = [fact for fact in facts if fact.unit and fact.end == end and not _is_equity_column(fact)]
    starts = [fact.start for fact in own if fact.start and _is(_NET_INCOME)(fact)]
    year_to_date = min((start for start in starts if (end - start).days < 380), default=None)
    balances = [fact for fact in own if fact.start is None]
    flows = [fact for fact in own if year_to_date and fact.start == year_to_date]
    runs = (_balance_sheet(balances), _income_statement(flows), _cash_flows(flows))
    return tuple(FilingSection("", tuple(map(_line, run))) for run in runs if run)


def _balance_sheet(balances: list[Fact]) -> list[Fact]:
    last = _first(balances, _is(_CLAIMS))
    return [] if last is None else _once(balances[max(last - _LINES_BEFORE, 0) : last + 1])


def _income_statement(flows: list[Fact]) -> list[Fact]:
    tax = _first(flows, lambda fact: local_name(fact.concept).startswith(_TAX) and not fact.dimensions)
    profit = None if tax is None else _first(flows, _is(_NET_INCOME), tax)
    if profit is None:
        return []
    # The statement ends with its amounts per share and its share counts.
    after = range(profit, min(profit + _LINES_AFTER, len(flows)))
    last = max((index for index in after if "shares" in (flows[index].unit or "")), default=profit)
    return _once(flows[max(profit - _LINES_BEFORE, 0) : profit]) + flows[profit : last + 1]


def _cash_flows(flows: list[Fact]) -> list[Fact]:
    operating = _first(flows, lambda fact: local_name(fact.concept).startswith(_OPERATING_CASH))
    if operating is None:
        return []
    profits = [index for index in range(max(operating - _LINES_BEFORE, 0), operating) if _is(_NET_INCOME)(flows[index])]
    financing = _first(flows, lambda fact: local_name(fact.concept).startswith(_FINANCING_CASH), operating)
    change = _first(flows, lambda fact: "PeriodIncreaseDecrease" in fact.concept, operating)
    last = max(financing or operating, change or operating)
    if not profits or last - operating > _LINES_BEFORE:
        return []
    # Where net income is not repeated, the run starts in the statement of equity before.
    return _once([fact for fact in flows[profits[-1] : last + 1] if not _MOVES_EQUITY.search(local_name(fact.concept))])


def _is(names: Sequence[str]) -> Callable[[Fact], bool]:
    return lambda fact: local_name(fact.concept) in names and not fact.dimensions


def _first(facts: list[Fact], test: Callable[[Fact], bool], start: int = 0) -> int | None:
    return next((index for index in range(start, len(facts)) if test(facts[index])), None)


def _once(run: list[Fact]) -> list[Fact]:
    """Where a fact recurs, its last place is the one in the statement that ends the run."""
    return list({(fact.concept, fact.dimensions): fact for fact in reversed(run)}.values())[::-1]


def _is_equity_column(fact: Fact) -> bool:
    return any("EquityComponents" in axis for axis, _ in fact.dimensions)


def _line(fact: Fact) -> PresentedLine:
    negated = bool(_DEDUCTED.search(local_name(fact.concept)))
    return PresentedLine(fact.concept, readable(fact.concept), negated=negated, dimensions=fact.dimensions)
