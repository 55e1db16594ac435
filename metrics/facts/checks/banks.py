"""A bank's figures that the rest of its filing does not bear out."""

from collections.abc import Iterator

from ...remarks import FigureFault
from ..resolved import Refusal, Resolved
from ..table import close

_UNEXPLAINED_ASSETS = 0.03  # of total assets
_TILL_CASH = 0.03  # of total assets; a larger line for cash holds deposits that earn interest
_LENDERS_INTEREST = 0.25  # the least share of revenue that marks a lender
_COSTS_TO_STAFF = 4  # staff are usually 40% to 65% of a bank's running costs
_LEAST_RISK_WEIGHT = 0.15  # of total assets
_GREATEST_CAPITAL_RATIO = 3  # a new bank that has lent little may pass 100%
_SAME_RISK_WEIGHTS = 0.02  # ratios are often rounded to a tenth of a point
_ALLOWANCE = "allowance_for_credit_losses"
_CAPITAL_BEHIND = {
    "stated_cet1_ratio": "common_equity_tier_1_capital",
    "stated_tier_1_ratio": "tier_1_capital",
    "stated_total_capital_ratio": "total_regulatory_capital",
}


def assets_unaccounted_for(resolved: Resolved) -> Iterator[Refusal]:
    """Earning and other assets do not add up to the total, so a line is lacking or is counted twice.

    JPMorgan Chase, FY2021 (0000019617-22-000272), does not tag the debt among its trading assets apart.
    """
    cash, others, allowances = map(resolved.of, ("cash_due_from_banks", "non_earning_assets", _ALLOWANCE))
    for number, earning in resolved.found("earning_assets", lambda origin: origin.derived):
        total = resolved.of("total_assets")[number]
        idle = min(cash.get(number, 0), _TILL_CASH * total) + others.get(number, 0)
        if (gap := abs(total - earning - idle + allowances.get(number, 0))) > _UNEXPLAINED_ASSETS * total:
            yield "earning_assets", number, FigureFault.ASSETS_UNACCOUNTED_FOR(amount=earning, other=gap)


def revenue_before_interest(resolved: Resolved) -> Iterator[Refusal]:
    """What a lender under IFRS calls revenue leaves far more for running costs than its staff costs allow.

    Shinhan, FY2024, tags its income before interest, trading losses and claims as revenue.
    """
    names = ("net_interest_income", "interest_income", "pretax_income", "staff_costs")
    _, interest, profit, staff = lines = [resolved.of(name) for name in names]
    for number, revenue in resolved.found("revenue", lambda origin: origin.concepts == ("ifrs-full:Revenue",)):
        if not all(number in line for line in lines) or interest[number] < _LENDERS_INTEREST * revenue:
            continue
        costs = revenue - profit[number] - resolved.of("provision_for_credit_losses").get(number, 0)
        if costs > _COSTS_TO_STAFF * staff[number]:
            fault = FigureFault.REVENUE_BEFORE_INTEREST(amount=revenue)
            yield "revenue", number, fault
            if (layer := resolved.layer_of("noninterest_expense", number)) and len(layer.origin.terms) > 1:
                yield "noninterest_expense", number, FigureFault.RESTS_ON_WITHHELD(term="revenue", cause=fault)


def capital_as_risk_weighted_assets(resolved: Resolved) -> Iterator[Refusal]:
    """Risk-weighted assets are a sliver of all assets.

    Generations Bancorp, FY2021, tags its total capital so.
    """
    for number, weighted in resolved.of("risk_weighted_assets").items():
        if weighted < _LEAST_RISK_WEIGHT * (assets := resolved.of("total_assets").get(number, 0)):
            yield "risk_weighted_assets", number, FigureFault.TOKEN_RISK_WEIGHTS(amount=weighted, other=assets)


def capital_ratio_out_of_line(resolved: Resolved) -> Iterator[Refusal]:
    """A ratio lacks its scale, or implies other risk-weighted assets than the two others, which agree.

    First Hawaiian, FY2019 (0001558370-20-001695), tags the required 4.5% as its common equity tier 1 ratio.
    """
    for name in (*_CAPITAL_BEHIND, "stated_tier_1_leverage_ratio"):
        for number, ratio in resolved.of(name).items():
            if ratio > _GREATEST_CAPITAL_RATIO:
                yield name, number, FigureFault.CAPITAL_RATIO_OUT_OF_SCALE(amount=ratio)
    ratios = {name: (resolved.of(name), resolved.of(capital)) for name, capital in _CAPITAL_BEHIND.items()}
    for number in resolved.of("stated_total_capital_ratio"):
        if not all(series.get(number) for pair in ratios.values() for series in pair):
            continue
        implied = {name: capital[number] / ratio[number] for name, (ratio, capital) in ratios.items()}
        for name, (ratio, capital) in ratios.items():
            one, other = (assets for each, assets in implied.items() if each != name)
            if close(one, other, _SAME_RISK_WEIGHTS) and not close(implied[name], one, 2 * _SAME_RISK_WEIGHTS):
                fault = FigureFault.CAPITAL_RATIO_OUT_OF_LINE(amount=ratio[number], other=capital[number] / one)
                yield name, number, fault
