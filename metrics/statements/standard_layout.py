"""Where each metric stands in a standard statement."""

from typing import NamedTuple

from .tree import StatementKind


class StandardSum(NamedTuple):
    """A total and its parts. A part with "-" is subtracted.

    One with "?" is often a figure from the notes that a neighbour already holds, so it counts only on evidence.
    """

    parts: str
    other: str  # the label of what the parts leave
    heading: str = ""  # opens the section that this total closes
    bounded: bool = False  # no part is negative, so parts that exceed the total must overlap


# The totals that are part of no other.
ROOTS: dict[StatementKind, tuple[str, ...]] = {
    "income": ("net_income_to_common",),
    "balance": ("total_assets", "total_liabilities_and_equity"),
    "cashflow": ("net_change_in_cash",),
}

SUMS: dict[StatementKind, dict[str, StandardSum]] = {
    "income": {
        "gross_profit": StandardSum("revenue -cost_of_revenue", "Other items in gross profit"),
        "operating_income": StandardSum(
            """gross_profit -provision_for_credit_losses? -claims_incurred -underwriting_expenses -fuel_costs?
            -purchased_power? -operations_and_maintenance? -research_and_development? -sga -staff_costs?
            -depreciation_amortization? -amortization? -restructuring? -goodwill_impairment? -impairment?
            -noninterest_expense""",
            "Other operating items",
        ),
        "pretax_income": StandardSum(
            "operating_income interest_income? -interest_expense -net_interest_expense? other_nonoperating_income?",
            "Other items before tax",
        ),
        "income_continuing_operations": StandardSum(
            "pretax_income -income_tax equity_method_income?", "Other items in continuing operations"
        ),
        "net_income_including_minorities": StandardSum(
            "income_continuing_operations income_discontinued_operations", "Other items after tax"
        ),
        "net_income": StandardSum("net_income_including_minorities -minority_income", "Other items in net income"),
        "net_income_to_common": StandardSum("net_income -preferred_dividends", "Other claims on income"),
    },
    "balance": {
        "current_assets": StandardSum(
            """cash restricted_cash? short_term_investments receivables inventory prepaid_expenses?
            other_current_assets?""",
            "Other items in current assets",
            bounded=True,
        ),
        "total_assets": StandardSum(
            """current_assets loans total_investments long_term_investments equity_method_investments? real_estate_net
            ppe_net operating_lease_assets? goodwill intangible_assets regulatory_assets? deferred_tax_assets?
            other_noncurrent_assets?""",
            "Other assets",
            "Assets",
            bounded=True,
        ),
        "current_liabilities": StandardSum(
            """payables_and_accruals current_deferred_revenue? short_term_debt current_operating_lease_liabilities?
            other_current_liabilities?""",
            "Other items in current liabilities",
            bounded=True,
        ),
        "total_liabilities": StandardSum(
            """current_liabilities deposits loss_reserves unearned_premiums long_term_debt
            noncurrent_operating_lease_liabilities? regulatory_liabilities? deferred_tax_liabilities?
            other_noncurrent_liabilities?""",
            "Other liabilities",
            "Liabilities",
            bounded=True,
        ),
        "equity": StandardSum(
            """preferred_equity additional_paid_in_capital retained_earnings accumulated_other_comprehensive_income
            -treasury_stock""",
            "Other equity, with common stock",
        ),
        "total_equity": StandardSum("equity minority_interest", "Other items in total equity", "Equity"),
        "total_liabilities_and_equity": StandardSum(
            "total_liabilities temporary_equity total_equity", "Other items outside liabilities and equity"
        ),
    },
    "cashflow": {
        "operating_cash_flow": StandardSum(
            """net_income depreciation_amortization share_based_compensation deferred_income_tax -gain_on_asset_sales
            other_noncash_items change_in_working_capital""",
            "Other operating cash flows",
            "Operating",
        ),
        "investing_cash_flow": StandardSum(
            "-capex -capitalized_software asset_sale_proceeds -real_estate_acquisitions -acquisitions divestitures",
            "Other investing cash flows",
            "Investing",
        ),
        "financing_cash_flow": StandardSum(
            """debt_issued -debt_repaid net_short_term_borrowing -finance_lease_payments share_issuance
            -share_repurchases -dividends_paid""",
            "Other financing cash flows",
            "Financing",
        ),
        "net_change_in_cash": StandardSum(
            "operating_cash_flow investing_cash_flow financing_cash_flow fx_effect_on_cash", "Other changes in cash"
        ),
    },
}

# The details of a line. They are memos under it, and take its place where it is not reported.
DETAILS: dict[StatementKind, dict[str, str]] = {
    "income": {
        "revenue": """product_revenue service_revenue regulated_revenue? rental_revenue? premiums_earned?
            net_investment_income? net_interest_income? noninterest_income?""",
        "cost_of_revenue": "cost_of_products cost_of_services",
        "underwriting_expenses": "policy_acquisition_costs",
        "sga": "selling_and_marketing general_and_administrative",
        "selling_and_marketing": "marketing_expense",
    },
    "balance": {
        "loans": "gross_loans -allowance_for_credit_losses",
        "real_estate_net": "real_estate_gross?",
        "ppe_net": "ppe_gross -accumulated_depreciation",
        "payables_and_accruals": "accounts_payable accrued_liabilities",
        "short_term_debt": "short_term_borrowings current_portion_of_long_term_debt",
        "short_term_borrowings": "commercial_paper",
    },
    "cashflow": {
        "depreciation_amortization": "depreciation amortization",
        "change_in_working_capital": """change_in_receivables change_in_inventory change_in_payables
            change_in_deferred_revenue""",
    },
}

# Where one of these had to be worked out, it says nothing that its parts do not, and they are shown in its place.
GIVE_WAY = frozenset(
    """sga net_interest_expense income_continuing_operations net_income_including_minorities net_income_to_common
    total_equity ppe_gross gross_loans""".split()
)

# A line that is sound by itself needs evidence too if the company also reports one of these, which may overlap it.
RIVALS = {
    "interest_expense": ("net_interest_income", "noninterest_income", "noninterest_expense"),
    "claims_incurred": ("cost_of_revenue",),
    "underwriting_expenses": ("cost_of_revenue", "sga"),
    "sga": ("noninterest_expense",),
    "selling_and_marketing": ("noninterest_expense",),
    "marketing_expense": ("noninterest_expense", "general_and_administrative"),
    "general_and_administrative": ("noninterest_expense",),
    "loans": ("current_assets", "receivables"),
    "total_investments": ("current_assets",),
    "short_term_investments": ("total_investments",),
    "long_term_investments": ("total_investments",),
    "real_estate_net": ("ppe_net", "total_investments"),
    "deposits": ("current_liabilities",),
    "loss_reserves": ("current_liabilities",),
    "unearned_premiums": ("current_liabilities",),
    "real_estate_acquisitions": ("capex",),
    "finance_lease_payments": ("debt_repaid",),
}
