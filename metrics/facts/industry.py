"""Which kind of business a company is: by its SIC code where that settles it, else by the shape of its statements."""

from collections.abc import Mapping

from ...engine.core.company import Industry
from .table import Amount

SHAPE_METRICS = (
    "current_assets total_assets revenue deposits net_interest_income noninterest_income noninterest_expense "
    "premiums_earned real_estate_net regulated_revenue regulatory_assets"
).split()

_BY_SIC = (
    (range(6020, 6037), Industry.BANK),
    (range(6310, 6400), Industry.INSURER),
    (range(6798, 6799), Industry.REIT),
    (range(4900, 4950), Industry.UTILITY),
    (range(4991, 4992), Industry.UTILITY),  # independent power producers
)
# Lenders, brokers and property firms: some report like banks or REITs, and some like anyone else.
_UNSETTLED = range(6000, 6800)
# The least share of revenue, and then of assets, that marks an industry.
_PREMIUMS, _REGULATED_REVENUE = 0.3, 0.5
_REGULATORY_ASSETS, _DEPOSITS, _REAL_ESTATE = 0.01, 0.2, 0.4


def industry_of(sic: int | None, shape: str | None) -> Industry:
    by_code = next((industry for codes, industry in _BY_SIC if sic in codes), None) if sic else None
    if by_code or (sic and sic not in _UNSETTLED):
        return by_code or Industry.GENERAL
    return Industry(shape or Industry.GENERAL)


def shape_of(figures: Mapping[str, Amount]) -> Industry:
    """`figures` are the `SHAPE_METRICS` of one filing's own period."""

    def at_least(part: str, share: float, whole: str) -> bool:
        return figures.get(part, 0) >= share * figures.get(whole, 0) > 0

    if at_least("premiums_earned", _PREMIUMS, "revenue"):
        return Industry.INSURER
    if "current_assets" in figures:
        regulated = at_least("regulatory_assets", _REGULATORY_ASSETS, "total_assets")
        regulated |= at_least("regulated_revenue", _REGULATED_REVENUE, "revenue")
        return Industry.UTILITY if regulated else Industry.GENERAL
    lends = "net_interest_income" in figures and ("noninterest_income" in figures or "noninterest_expense" in figures)
    if lends or at_least("deposits", _DEPOSITS, "total_assets"):
        return Industry.BANK
    return Industry.REIT if at_least("real_estate_net", _REAL_ESTATE, "total_assets") else Industry.GENERAL
