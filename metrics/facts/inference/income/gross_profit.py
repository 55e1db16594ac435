"""Tells a note's gross margin from the statement's gross profit, since filers give both the same concept.

A table of quarterly results may give the margin on only a part of revenue, such as a retailer's without its fees.
"""

from ....rules.evidence import IncomeLines
from ...resolved import DIFFERS, Resolved
from ...table import Amount, FactTable
from ..ties import Tagged, tie

_NAME = "gross_profit"


def drop_partial_gross_profit(table: FactTable, resolved: Resolved, lines: IncomeLines) -> None:
    """Gross profit is then derived, as for any company that tags none.

    Costco, FY2019 (0000909832-19-000019), tags 16,465 million, which leaves out membership fees of 3,352.
    """
    revenues, costs, profits = map(resolved.of, ("revenue", "cost_of_revenue", _NAME))
    numbers = profits.keys() & revenues.keys() & costs.keys()
    short = {n for n in numbers if revenues[n] - costs[n] - profits[n] > DIFFERS * revenues[n]}
    tagged, filings = Tagged(table, resolved), set[int]()

    def leads_to_operating_income(profit: Amount, number: int) -> bool:
        income = tagged.amount("operating_income", number)
        return income is not None and tie(income - profit, tagged.amounts(lines.operating, number)) is not None

    for number in short & resolved.whole["income"]:
        whole = revenues[number] - costs[number]
        if leads_to_operating_income(whole, number) and not leads_to_operating_income(profits[number], number):
            filings.add(resolved.columns[number].filing)
    for number in short:
        if resolved.columns[number].filing in filings:
            resolved.drop(_NAME, number)
