"""Where the printed line has a concept of the company's own, a standard one may hold only a part of it."""

from collections.abc import Iterator

from ...remarks import FigureFault
from ...rules.rulebook import ConceptGroups
from ..resolved import Refusal, Resolved

_TOKEN_CAPEX = 40  # depreciation and the cash invested are both more than this many times the capex
_TOKEN_MARGIN = 0.01  # cost of revenue as a share of gross profit
_TOKEN_COST = 0.035  # cost of revenue as a share of the other operating costs
_LARGE_CLAIMS = 0.1  # of revenue
_INTEREST_TO_FEES = 2
_INTANGIBLES_TO_DEPRECIATION = 4  # at a yearly rate
_INTEREST_PAID_TO_EXPENSE = 4
_LARGE_MINORITY = 0.05  # of profit


def token_capex(resolved: Resolved) -> Iterator[Refusal]:
    """Capex is a sliver both of depreciation and of the cash invested other than in acquisitions.

    Sunrun, FY2025 (0001628280-26-012289), has a concept of its own for what it spends on solar energy systems.
    """
    charges, amortised = resolved.of("depreciation_amortization"), resolved.of("amortization")
    invested, bought = resolved.of("investing_cash_flow"), resolved.of("acquisitions")
    for number, capex in resolved.of("capex").items():
        depreciation = charges.get(number, 0) - amortised.get(number, 0)
        if 0 <= _TOKEN_CAPEX * capex < min(depreciation, -invested.get(number, 0) - bought.get(number, 0)):
            yield "capex", number, FigureFault.TOKEN_CAPEX(amount=capex)


def fees_as_revenue(resolved: Resolved) -> Iterator[Refusal]:
    """A lender's revenue from contracts with customers is only its fees, and leaves out its interest."""
    gross, net = map(resolved.of, ("interest_income", "net_interest_income"))
    for number, fees in resolved.found("revenue", lambda origin: any("Contract" in name for name in origin.concepts)):
        interest = max(gross.get(number, 0), net.get(number, 0))
        if interest > _INTEREST_TO_FEES * fees and number not in resolved.of("operating_income"):
            yield "revenue", number, FigureFault.FEES_AS_REVENUE(amount=fees, other=interest)


def token_cost_of_revenue(resolved: Resolved) -> Iterator[Refusal]:
    """Gross profit is derived from a cost of revenue that is only a token.

    CenterPoint Energy, FY2024 (0001130310-25-000040), tags 3 million of non-utility costs, without its fuel and power.
    """
    costs, incomes = resolved.of("cost_of_revenue"), resolved.of("operating_income")
    for number, profit in resolved.found("gross_profit", lambda origin: origin.derived):
        cost, operating = costs.get(number, profit), incomes.get(number)
        # Against the other operating costs where they are known, since a real margin can be 97%.
        least = _TOKEN_MARGIN * profit if operating is None else _TOKEN_COST * min(profit, profit - operating)
        if cost < least:
            yield "gross_profit", number, FigureFault.TOKEN_COST_OF_REVENUE(other=cost)


def cost_without_claims(resolved: Resolved) -> Iterator[Refusal]:
    """Gross profit is derived from a cost of revenue that leaves out an insurer's claims.

    UnitedHealth, FY2024 (0000731766-25-000063), would have a gross margin of 88% before its medical costs.
    """
    costs, all_claims = resolved.of("cost_of_revenue"), resolved.of("claims_incurred")
    for number, profit in resolved.found("gross_profit", lambda origin: origin.derived):
        if _LARGE_CLAIMS * (profit + costs.get(number, profit)) < (claims := all_claims.get(number, 0)) < profit:
            yield "gross_profit", number, FigureFault.COST_WITHOUT_CLAIMS(other=claims)


def depreciation_without_amortization(resolved: Resolved, groups: ConceptGroups) -> Iterator[Refusal]:
    """Depreciation cannot stand for depreciation and amortization where there are large intangibles.

    Marriott, FY2023 (0001628280-24-004372), tags 122 million of depreciation, and its total with a concept of its own.
    """
    name, intangibles = "depreciation_amortization", resolved.by_filing("intangible_assets")
    for number, charge in resolved.found(name, lambda origin: origin.concepts == groups.depreciation_alone):
        column = resolved.columns[number]
        days = column.end - column.start + 1
        if intangibles.get(column.filing, 0) > _INTANGIBLES_TO_DEPRECIATION * charge * 365 / days:
            yield name, number, FigureFault.DEPRECIATION_ALONE()


def interest_on_some_debt(resolved: Resolved, groups: ConceptGroups) -> Iterator[Refusal]:
    """Interest on debt that is far below the interest paid is that of one instrument.

    Extra Space Storage, FY2022 (0001628280-23-005628), tags it as zero, in a year in which it paid 197 million.
    """
    name = "interest_expense"
    for number, expense in resolved.found(name, lambda origin: origin.concepts == groups.interest_on_debt):
        if (paid := resolved.of("interest_paid").get(number, 0)) > _INTEREST_PAID_TO_EXPENSE * expense:
            yield name, number, FigureFault.INTEREST_ON_SOME_DEBT(amount=expense, other=paid)


def equity_with_minorities(resolved: Resolved) -> Iterator[Refusal]:
    """Total equity cannot stand for the parent's where minorities, unless redeemable, take much of the profit.

    Sanmina, Q2 FY2024 (0000897723-24-000031), tags neither the parent's equity nor the minorities'.
    """
    profits, redeemable = resolved.of("net_income_including_minorities"), resolved.of("temporary_equity")
    shared = {
        resolved.columns[number].closing
        for number, share in resolved.of("minority_income").items()
        if abs(share) > _LARGE_MINORITY * abs(profits.get(number, share))
    }
    for number, _ in resolved.found("equity", lambda origin: origin.metrics == ("total_equity",)):
        if resolved.columns[number].closing in shared and number not in redeemable:
            yield "equity", number, FigureFault.EQUITY_WITH_MINORITIES()
