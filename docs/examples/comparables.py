"""Three retailers valued on one day, in a workbook whose ratios, medians and quartiles are live formulas.

Usage: comparables.py [FILE.xlsx]. The figures are the last twelve months that each had filed by the day.
"""

import sys

import ratiobook

DAY = "2024-04-30"
# Illustrative round numbers, not market closes. Type the closes over them in the workbook, or import a file of prices.
PRICES = {"WMT": 60, "COST": 720, "TGT": 160}
VALUATION = ["market_cap", "enterprise_value", "ev_to_sales", "ev_to_ebitda", "P/E"]
OPERATIONS = ["revenue_growth", "operating_margin", "roic", "net_debt_to_ebitda"]

comps = ratiobook.Book().comps(list(PRICES), [*VALUATION, *OPERATIONS], on=DAY, price=PRICES)
print(comps)
path = sys.argv[1] if len(sys.argv) > 1 else "comparables.xlsx"
comps.to_xlsx(path, title=f"US retailers on {DAY}: last twelve months, at illustrative prices")
