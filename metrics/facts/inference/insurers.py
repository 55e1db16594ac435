"""An insurer's costs as its analysts read them: claims as a direct cost, and overheads net of fees."""

from ....engine.core.display import amount_text
from ...rules.evidence import Lines
from ...rules.rulebook import ConceptGroups, SignedName
from ..resolved import Resolved
from ..table import Amount, FactTable, Origin
from .remarks import Inferred
from .ties import Tagged

_AFTER_CLAIMS = Origin(
    (SignedName("revenue"), SignedName("cost_of_revenue", -1), SignedName("claims_incurred", -1)), derived=True
)
LARGE_CLAIMS = 0.1  # of revenue
_MOST_FEES = 0.05  # of premiums; more would be a business of its own, with its own profit
_STEADY = 1.5  # the most that their share of premiums varies among a filing's periods


def deduct_claims(resolved: Resolved) -> set[str]:
    """Takes a health plan's medical costs out of its gross profit. Returns the metrics that changed.

    Cost of revenue stays as printed, since inventory turns over against it.
    UnitedHealth, FY2024 (0000731766-25-000063), prints medical costs of 264,185 million and products' of 46,694.
    """
    claims, changed = resolved.of("claims_incurred"), set[str]()
    revenues, costs, incomes = map(resolved.of, ("revenue", "cost_of_revenue", "operating_income"))
    derived = dict(resolved.found("gross_profit", lambda origin: origin.derived)) if claims else {}
    for number in derived.keys() & claims.keys() & costs.keys() & incomes.keys():
        # Claims that fit between gross profit and operating income, at this size, are not inside cost of revenue.
        if LARGE_CLAIMS * revenues[number] < claims[number] < derived[number] - incomes[number]:
            resolved.drop_with_derived("gross_profit", {number})
            resolved.replace("gross_profit", number, derived[number] - claims[number], _AFTER_CLAIMS)
            resolved.note("gross_profit", number, Inferred.AFTER_CLAIMS(amount=amount_text(claims[number])))
            changed.add("gross_profit")
    return changed


def net_fees_against_overheads(table: FactTable, resolved: Resolved, groups: ConceptGroups) -> None:
    """Where all overheads stand for underwriting expenses, they also earn the fees, which insurers net against them.

    Travelers, Q3 FY2023 (0000086312-23-000063), has 213 million of fees and other revenue, half of it untagged.
    """
    name, tagged = "underwriting_expenses", Tagged(table, resolved)
    by_filing: dict[int, dict[int, tuple[Lines, Amount]]] = {}
    for number, _ in resolved.found(name, lambda origin: not set(origin.names).isdisjoint(groups.all_overheads)):
        gains = next((each for each in groups.investment_gains if number in tagged.series(each)), None)
        lines = {"revenue": -1, "premiums_earned": 1, "net_investment_income": 1, gains or "": 1}
        if all(number in tagged.series(line) for line in lines) and tagged.amount("premiums_earned", number):
            fees = -sum(sign * tagged.series(line)[number] for line, sign in lines.items())
            by_filing.setdefault(resolved.columns[number].filing, {})[number] = lines, fees
    for found in by_filing.values():
        # What is left of revenue is fees if it is small and steady. Gains that have a line of their own are not steady.
        shares = [fees / resolved.of("premiums_earned")[number] for number, (_, fees) in found.items()]
        if len(shares) > 1 and 0 < max(shares) <= min(_MOST_FEES, _STEADY * min(shares)):
            for number, (lines, fees) in found.items():
                origin = tagged.origin({name: 1} | lines, number)
                resolved.replace(name, number, resolved.of(name)[number] - fees, origin, Inferred.NET_OF_FEES())
