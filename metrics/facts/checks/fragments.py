"""Where the printed line has a concept of the company's own, a standard one may hold only a part of it."""

from collections.abc import Callable, Iterator
from math import ceil, gcd

from ....engine.core.display import amount_text
from ...remarks import FigureFault
from ...rules.rulebook import ConceptGroups
from ..inference.insurers import LARGE_CLAIMS
from ..resolved import Refusal, Resolved
from ..table import Amount, FactTable, Origin
from .remarks import CheckDoubt, CheckFault

_TOKEN_CAPEX = 40  # depreciation and the cash invested are both more than this many times the capex
_TOKEN_MARGIN = 0.01  # cost of revenue as a share of gross profit
_TOKEN_COST = 0.035  # cost of revenue as a share of the other operating costs
# Costs that are not those of making what is sold, or that filers keep out of cost of revenue.
_INDIRECT = (
    "sga",
    "research_and_development",
    "depreciation_amortization",
    "restructuring",
    "goodwill_impairment",
    "impairment",
)
_SLIVER_OF_COSTS = 0.1  # cost of revenue as a share of all costs
_UNPLACED_TO_COST = 3  # the costs that no metric accounts for, as a multiple of cost of revenue
_SIDE_BUSINESS = 0.05  # of the costs that no metric accounts for
_MATERIAL_UNPLACED = 0.2  # of all costs
_TOKEN_DEPRECIATION = 0.005  # of property and equipment, at a yearly rate; even dams wear out faster
_CASH_FLOWS = ("operating_cash_flow", "investing_cash_flow", "financing_cash_flow")
_ZEROS_IN_ALL = 3  # so many trailing zeros, over all periods, come by chance once in a thousand filings
_MATERIAL_AMORTIZATION = 0.05  # of depreciation
_LESS_COST = ("revenue", "cost_of_revenue")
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


def fees_as_revenue(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> Iterator[Refusal]:
    """A lender's fees and rents leave out its interest, so they are not its revenue.

    Blackstone Mortgage Trust, FY2025 (0001061630-26-000009), tags 66 million of rents beside 1,356 million of interest.
    """
    earned = [table.series.get(concept, {}) for concept in groups.interest_earned]
    for number, fees in resolved.found("revenue", lambda origin: origin.is_among(groups.fees_and_rents)):
        interest = max(series.get(number, 0) for series in earned)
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


def one_of_many_costs(resolved: Resolved) -> Iterator[Refusal]:
    """Gross profit is derived from a cost of revenue that is a sliver of all costs, beside far larger unnamed ones.

    Golden Entertainment, FY2024 (0001071255-25-000010), tags 46 of its 555 million of costs, without 222 of labour.
    """
    for number, cost, unplaced, costs in _unplaced_costs(resolved):
        if cost < _SLIVER_OF_COSTS * costs and unplaced > _UNPLACED_TO_COST * cost:
            yield "gross_profit", number, CheckFault.ONE_OF_MANY_COSTS(amount=cost, other=costs)


def cost_of_a_side_business(resolved: Resolved) -> Iterator[Refusal]:
    """Cost of revenue is next to nothing beside unnamed costs, so inventory and payables have little to do with it.

    CenterPoint Energy, FY2023 (0001130310-24-000010), tags 99 million of non-utility costs, of 6,936 million in all.
    """
    for number, cost, unplaced, costs in _unplaced_costs(resolved):
        if cost < _SIDE_BUSINESS * unplaced and unplaced > _MATERIAL_UNPLACED * costs:
            yield "cost_of_revenue", number, CheckFault.COST_OF_A_SIDE_BUSINESS(amount=cost, other=costs)


def other_direct_costs(resolved: Resolved) -> Iterator[Refusal]:
    """Gross profit is derived, and the costs that no metric accounts for exceed cost of revenue.

    Cracker Barrel, FY2024 (0001558370-24-013061), has its restaurants' labour and running costs on other lines.
    """
    for number, cost, unplaced, costs in _unplaced_costs(resolved):
        if unplaced > max(cost, _MATERIAL_UNPLACED * costs):
            yield "gross_profit", number, CheckDoubt.OTHER_COSTS_UNPLACED(amount=amount_text(unplaced))


def _unplaced_costs(resolved: Resolved) -> Iterator[tuple[int, Amount, Amount, Amount]]:
    """Where gross profit is derived: the column, cost of revenue, the costs that no metric names, and all costs."""
    direct, incomes = resolved.of("cost_of_revenue"), resolved.of("operating_income")
    for number, profit in resolved.found("gross_profit", lambda origin: origin.derived):
        if number in direct and number in incomes and number in resolved.whole["income"]:
            others = profit - incomes[number]
            unplaced = others - sum(resolved.of(name).get(number, 0) for name in _INDIRECT)
            yield number, direct[number], unplaced, direct[number] + others


def cost_without_claims(resolved: Resolved) -> Iterator[Refusal]:
    """Gross profit is derived from a cost of revenue that leaves out an insurer's claims.

    Where operating income shows them to be a line beside it, they have been deducted already.
    """
    costs, all_claims = resolved.of("cost_of_revenue"), resolved.of("claims_incurred")
    for number, profit in resolved.found("gross_profit", lambda origin: origin.metrics == _LESS_COST):
        if LARGE_CLAIMS * (profit + costs.get(number, profit)) < (claims := all_claims.get(number, 0)) < profit:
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


def depreciation_from_a_note(resolved: Resolved, groups: ConceptGroups) -> Iterator[Refusal]:
    """Depreciation alone is a note's figure, so the statement's line is another, and holds more.

    Tesla, FY2024 (0001628280-25-003063), gives 4.12 billion in a note, and prints 5,368 million.
    """
    for number in _rounded_as_in_a_note(resolved, lambda origin: origin.concepts == groups.depreciation_alone):
        yield "depreciation_amortization", number, CheckFault.DEPRECIATION_FROM_NOTE()


def notes_leave_out_more(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> Iterator[Refusal]:
    """Depreciation from a note, plus next to no amortization, is no total where the notes give a third charge.

    Tesla, FY2021 (0000950170-22-000796), gives 1.91 billion, 51 million and 415 on leases, and prints 2,911 million.
    """
    for number in _rounded_as_in_a_note(resolved, lambda origin: origin.concepts == groups.depreciation_in_parts):
        leased = (table.series.get(concept, {}).get(number, 0) for concept in groups.leased_asset_depreciation)
        if (
            resolved.of("amortization")[number]
            < _MATERIAL_AMORTIZATION * resolved.of("depreciation")[number]
            < max(leased)
        ):
            yield "depreciation_amortization", number, CheckFault.DEPRECIATION_FROM_NOTE()


def sum_of_notes(resolved: Resolved, groups: ConceptGroups) -> Iterator[Refusal]:
    """Depreciation from a note, plus amortization, may fall short of the statement's line.

    Microsoft, FY2024 (0000950170-24-087843), gives 15.2 and 4.8 billion in notes, and prints 22,287 million.
    """
    for number in _rounded_as_in_a_note(resolved, lambda origin: origin.concepts == groups.depreciation_in_parts):
        yield "depreciation_amortization", number, CheckDoubt.FROM_THE_NOTES()


def _rounded_as_in_a_note(resolved: Resolved, how: Callable[[Origin], bool]) -> Iterator[int]:
    """The columns of filings in which every period's depreciation is rounder than the statement's own amounts."""
    by_filing: dict[int, list[int]] = {}
    depreciation, flows = resolved.of("depreciation"), [resolved.of(name) for name in _CASH_FLOWS]
    for number, _ in resolved.found("depreciation_amortization", how):
        if number in resolved.whole["cashflow"] and depreciation.get(number):
            by_filing.setdefault(resolved.columns[number].filing, []).append(number)
    for numbers in by_filing.values():
        unit = gcd(*(round(series.get(number, 0)) for series in flows for number in numbers))
        zeros = 10 ** ceil(_ZEROS_IN_ALL / len(numbers))
        if unit and all(depreciation[number] % (unit * zeros) == 0 for number in numbers):
            yield from numbers


def token_depreciation(resolved: Resolved) -> Iterator[Refusal]:
    """Depreciation and amortization is next to nothing beside the assets that wear out.

    AZZ, Q3 FY2023 (0000008947-23-000012), tags 0.3 million for the quarter.
    """
    held = resolved.by_closing("ppe_net")
    for number, charge in resolved.of("depreciation_amortization").items():
        column = resolved.columns[number]
        yearly, assets = charge * 365 / (column.end - column.start + 1), held.get(column.closing, 0)
        if 0 < yearly < _TOKEN_DEPRECIATION * assets:
            yield "depreciation_amortization", number, CheckFault.TOKEN_DEPRECIATION(amount=charge, other=assets)


def total_is_depreciation(resolved: Resolved) -> Iterator[Refusal]:
    """Depreciation and amortization equals depreciation, though there is amortization. Either tag may be loose.

    eXp World, FY2024 (0001558370-25-001223), tags its depreciation with both concepts.
    """
    name, depreciation, amortised = (
        "depreciation_amortization",
        resolved.of("depreciation"),
        resolved.of("amortization"),
    )
    for number, charge in resolved.of(name).items():
        if charge == depreciation.get(number) and amortised.get(number, 0) > _MATERIAL_AMORTIZATION * charge:
            yield name, number, CheckDoubt.MAY_LEAVE_OUT_AMORTIZATION(amount=amount_text(amortised[number]))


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
