"""Which kind of business a company is: by its SIC code where that settles it, else by the shape of its statements."""

from collections.abc import Mapping

from ...engine.core.company import Industry
from .table import Amount

# The metrics that `shape_of` looks at.
TELLING = (
    "current_assets total_assets revenue deposits net_interest_income noninterest_income noninterest_expense "
    "premiums_earned real_estate_net regulated_revenue regulatory_assets"
).split()

_BY_SIC = (
    (range(6020, 6037), Industry.BANK),
    (range(6310, 6400), Industry.INSURER),
    (range(6798, 6799), Industry.REIT),
    (range(4900, 4950), Industry.UTILITY),
)
# Lenders, brokers and property firms: some report like banks or REITs, and some like anyone else.
_UNSETTLED = range(6000, 6800)


def industry_of(sic: int | None, shape: str | None) -> Industry:
    by_code = next((industry for codes, industry in _BY_SIC if sic in codes), None)
    if by_code or (sic and sic not in _UNSETTLED):
        return by_code or Industry.GENERAL
    return Industry(shape or Industry.GENERAL)


def shape_of(figures: Mapping[str, Amount]) -> Industry:
    """`figures` are those of one filing's own period."""

    def at_least(part: str, share: float, whole: str) -> bool:
        return figures.get(part, 0) >= share * figures.get(whole, 0) > 0

    if at_least("premiums_earned", 0.3, "revenue"):
        return Industry.INSURER
    if "current_assets" in figures:
        regulated = at_least("regulatory_assets", 0.01, "total_assets") or at_least("regulated_revenue", 0.5, "revenue")
        return Industry.UTILITY if regulated else Industry.GENERAL
    lends = "net_interest_income" in figures and not figures.keys().isdisjoint(
        ("noninterest_income", "noninterest_expense")
    )
    if lends or at_least("deposits", 0.2, "total_assets"):
        return Industry.BANK
    return Industry.REIT if at_least("real_estate_net", 0.4, "total_assets") else Industry.GENERAL
