"""The topics of a brief: the words that raise each one, and the measures that cover it."""

import re

from msgspec import Struct

from .contents import BriefTopic

USUAL_TOPICS = (BriefTopic.PROFITABILITY, BriefTopic.BALANCE_SHEET)
ON_DEBT = frozenset({BriefTopic.BALANCE_SHEET, BriefTopic.LEVERAGE})


class TopicMeasures(Struct, frozen=True):
    cue: re.Pattern[str]
    table: str  # the names of its rows; those that do not apply to a company's industry are left out
    summary: str  # the names of those that the summary reports


def cue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


TOPICS = {
    BriefTopic.PROFITABILITY: TopicMeasures(
        cue(r"profit\w*|margins?|earnings|returns? on|roe|roic|roa"),
        table="revenue revenue_growth gross_margin operating_margin net_interest_margin efficiency_ratio "
        "combined_ratio net_income net_margin return_on_equity roic",
        summary="revenue operating_margin net_income return_on_equity",
    ),
    BriefTopic.BALANCE_SHEET: TopicMeasures(
        cue(r"balance[ -]sheets?|credit\w*|financial (?:health|risk|strength|position)|default"),
        table="cash total_debt net_debt equity debt_to_equity debt_to_ebitda interest_coverage current_ratio "
        "equity_to_assets loans_to_deposits nonperforming_loan_ratio goodwill_and_intangibles_to_assets "
        "days_inventory_outstanding days_sales_outstanding",
        summary="total_debt debt_to_equity interest_coverage current_ratio",
    ),
    BriefTopic.LEVERAGE: TopicMeasures(
        cue(r"debts?|leverage\w*|solven\w+|gearing|borrowings?|indebted\w*|capital structure|interest cover\w*"),
        table="total_debt net_debt equity debt_to_equity debt_to_ebitda net_debt_to_ebitda interest_coverage "
        "equity_to_assets",
        summary="total_debt debt_to_equity interest_coverage",
    ),
    BriefTopic.LIQUIDITY: TopicMeasures(
        cue(r"liquid\w*"),
        table="cash working_capital current_ratio quick_ratio cash_ratio loans_to_deposits",
        summary="cash current_ratio quick_ratio cash_ratio loans_to_deposits",
    ),
    BriefTopic.CASH_FLOW: TopicMeasures(
        cue(r"cash[ -]?flows?|cash (?:generat|burn)\w*|burn\w* cash|fcf|capex|earnings quality|dividends?|buybacks?"),
        table="operating_cash_flow capex free_cash_flow free_cash_flow_margin cash_conversion "
        "shareholder_distributions",
        summary="operating_cash_flow free_cash_flow cash_conversion",
    ),
    BriefTopic.GROWTH: TopicMeasures(
        cue(r"grow\w*|grew|revenues?|sales|top line"),
        table="revenue revenue_growth operating_income_growth net_income_growth eps_growth",
        summary="revenue_growth operating_income_growth eps_growth",
    ),
    BriefTopic.EFFICIENCY: TopicMeasures(
        cue(r"efficien\w+|working capital|inventor(?:y|ies)|receivables|turnover"),
        table="asset_turnover days_inventory_outstanding days_sales_outstanding days_payables_outstanding "
        "cash_conversion_cycle",
        summary="asset_turnover cash_conversion_cycle",
    ),
    BriefTopic.VALUATION: TopicMeasures(
        cue(r"valuation|multiples?|p/e|expensive|cheap"),
        table="market_capitalization price_to_earnings ev_to_ebitda free_cash_flow_yield",
        summary="price_to_earnings ev_to_ebitda free_cash_flow_yield",
    ),
}
