"""An earnings review: eight quarters of ratios and statements, and what moved the operating margin in the last.

Usage: earnings_review.py [FILE.xlsx]
"""

import sys

import ratiobook

COMPANY, QUARTERS, YEAR_ON_YEAR = "AAPL", "Q1 FY2023..Q4 FY2024", "Q4 FY2023,Q4 FY2024"
RATIOS = [
    "revenue",
    "revenue_growth",
    "gross_margin",
    "R&D share of revenue: research_and_development / revenue as percent",
    "operating_margin",
    "Operating margin, change on the year: change(operating_margin)",
    "net_margin",
    "eps_diluted",
    "free_cash_flow",
]

book = ratiobook.Book()
ratios = book.table(RATIOS, COMPANY, QUARTERS)
bridge = book.why("operating_margin", COMPANY, YEAR_ON_YEAR)
statements = book.statement(COMPANY, QUARTERS, income=True, cash_flow=True)
print(ratios, bridge, sep="\n\n")
ratios.to_xlsx(sys.argv[1] if len(sys.argv) > 1 else "earnings_review.xlsx", sheets=[bridge, statements])
