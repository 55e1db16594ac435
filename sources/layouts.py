"""The order in which capital structure and pensions are shown in standard lines. An asterisk marks a total."""

CAPITAL = {
    "Debt": """
        commercial_paper short_term_borrowings current_portion_of_long_term_debt short_term_debt long_term_debt
        total_debt*
    """,
    "Debt by maturity": """
        debt_due_year_1 debt_due_year_2 debt_due_year_3 debt_due_year_4 debt_due_year_5 debt_due_after_year_5
    """,
    "Leases": "finance_lease_liabilities operating_lease_liabilities",
    "Equity": "temporary_equity preferred_equity equity minority_interest total_equity*",
    "Shares": "shares_outstanding cover_shares_outstanding treasury_shares",
}
PENSIONS = {
    "": """
        pension_obligation pension_plan_assets pension_surplus* pension_service_cost pension_interest_cost
        pension_expected_return pension_cost* pension_contributions
    """
}
