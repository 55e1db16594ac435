"""A covenant memo: ratios as filed, as the lender adjusts them, and in a downside case, with the headroom of each.

Usage: covenant_memo.py [FILE.xlsx]. The adjustments and the downside are in the folder covenant_memo/.
"""

import sys
from pathlib import Path

import ratiobook

COMPANY, PERIOD = "TGT", "FY2023"
COVENANTS = {"debt_to_ebitda": "<= 3.5", "net_debt_to_ebitda": "<= 3.0", "interest_coverage": ">= 6"}
FIGURES = ["revenue", "operating_income", "ebitda", "interest_expense", "net_income", "total_debt", "net_debt"]

book = ratiobook.Book(recipes=Path(__file__).with_suffix(""))
table = book.table([*COVENANTS, *FIGURES], COMPANY, PERIOD, scenario="filed,downside")
print(table)
print(book.solve("debt_to_ebitda", COMPANY, PERIOD, "ebitda", "3.5"))
table.to_xlsx(sys.argv[1] if len(sys.argv) > 1 else "covenant_memo.xlsx", limits=COVENANTS)
